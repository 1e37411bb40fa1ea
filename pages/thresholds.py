"""Threshold trade-offs: what each threshold costs, and whom."""

from functools import partial

import streamlit as st

from fair.charts import groups
from fair.charts import thresholds as curves
from fair.core.rates import ERROR_RATES, GOALS
from fair.sentences import context, odds, overview, selection, thresholds
from fair.ui import charts, controls, cutoffs, needs, panels, slider, text
from fair.ui.viewer import current_viewer
from fair.words.language import _
from fair.words.wordings import SHORT_RATES

viewer = current_viewer()
view = viewer.view
details = partial(charts.details, context.stamp(view))


def counter() -> None:
    text.headline(thresholds.budget(view) or [thresholds.trade(view)])
    slider.threshold(view, people=True)
    cutoffs.typed(viewer)
    text.cautions(view)
    details(
        [], lambda: [overview.counts_table(view), thresholds.sweep_table(view, ["selection"], gaps=False)]
    )


def compare() -> None:
    before, after = map(view.compare_at, view.two_cuts)
    labels = view.threshold_labels(view.two_cuts)
    group = odds.featured(view)
    text.headline([thresholds.trade(view), *thresholds.gap_changes(view, before, after, group)])
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        slider.both(view)
        panels.focus(view)
    pictures = []
    if group:
        rates = odds.measurable(view, GOALS)
        extent = groups.gap_extent(view, rates, only=group)
        pictures = [curves.gap_at_both(view, group, rate, (before, after), extent) for rate in rates]
        charts.in_pairs(pictures)
    people = thresholds.people_compared(view, before, after, labels)
    text.table(people)
    text.table(thresholds.gaps_compared(view, before, after, labels, group))
    text.cautions(view)
    details(pictures, lambda: [people, thresholds.gaps_compared(view, before, after, labels)])
    text.remarks(thresholds.change_caution(), odds.readings_key(view), *context.many_comparisons(view))


def across_thresholds() -> None:
    rates = odds.measurable(view, GOALS)
    rate = view.scenario.curve if view.scenario.curve in rates else rates[0]
    text.headline([thresholds.standing(view)])
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        slider.threshold(view)
        controls.segments(_("Gap"), "curve", {name: SHORT_RATES[name]() for name in rates}, value=rate)
    pictures = [curves.workload(view)] if view.comparison.has_error_rates else []
    pictures += [curves.gap_curves(view, rate)] if view.others else []
    if pictures or needs.met(view, groups=True):
        charts.side_by_side(*pictures)
    text.cautions(view)
    details(pictures, lambda: [thresholds.sweep_table(view, [rate], gaps=True)])
    text.remarks(thresholds.curves_key(view))


def roc() -> None:
    if needs.met(view, outcomes=True):
        text.headline(odds.headline(view) or [thresholds.standing(view)])
        slider.threshold(view)
        picture = curves.roc(view)
        charts.beside(picture, *(groups.rate_rows(view, rate) for rate in ERROR_RATES))
        text.cautions(view)
        details([picture], lambda: [thresholds.sweep_table(view, ERROR_RATES, gaps=False)])
        text.remarks(thresholds.roc_key())


def per_group() -> None:
    if not needs.met(view, groups=True):
        return
    text.notice([thresholds.per_group_caution()])
    if cuts := cutoffs.for_each_group(viewer):
        before, after = view.comparison, view.compare_at(cuts)
        labels = _("one threshold"), _("a threshold each")
        group = odds.featured(view)
        text.headline(
            [
                thresholds.own_thresholds(view, before, after),
                *thresholds.gap_changes(view, before, after, group),
            ]
        )
        text.prose(thresholds.group_thresholds(view, cuts), *thresholds.not_matched(view))
        people = thresholds.people_compared(view, before, after, labels)
        text.table(people)
        panels.focus(view)
        text.table(thresholds.gaps_compared(view, before, after, labels, group))
        details([], lambda: [people, thresholds.gaps_compared(view, before, after, labels)])
        text.remarks(
            thresholds.change_caution(),
            _("Thresholds fitted to these counts will match less well on new people."),
        )


text.heading(_("What does each threshold cost, and whom?"), view)
controls.views(
    "thresholds",
    _("The counter"),
    _("Compare two"),
    _("Curves"),
    _("ROC"),
    _("Selection"),
    _("One for each group"),
)
chosen = controls.open_view("thresholds")
if chosen == "selection":
    if needs.met(view):
        text.headline(selection.headline(view))
        slider.threshold(view)
        panels.selection_rates(view)
elif needs.met(view, scores=True):
    {"counter": counter, "compare": compare, "curves": across_thresholds, "roc": roc, "per-group": per_group}[
        chosen
    ]()
    text.about(view)
else:
    panels.selection_instead(view)
