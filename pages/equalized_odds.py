"""Equalized odds: two gaps for each group, and who bears which error."""

import streamlit as st

from fair.charts import groups
from fair.core.rates import ERROR_RATES
from fair.scenario.settings import BLANK
from fair.sentences import context, odds, overview, selection
from fair.ui import charts, controls, editor, needs, panels, slider, text
from fair.ui.viewer import current_viewer
from fair.words.language import _

viewer = current_viewer()
view = viewer.view


def answer() -> None:
    if view.comparison.has_error_rates and view.others:
        text.headline(odds.headline(view))
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            slider.threshold(view)
            panels.focus(view)


def gaps() -> None:
    extent = groups.gap_extent(view)
    pictures = [groups.gaps(view, rate, extent) for rate in ERROR_RATES]
    charts.side_by_side(*pictures, stacked=view.scenario.editing)
    others = [*odds.widest_elsewhere(view), *odds.beyond_tolerance(view, ERROR_RATES)]
    text.prose(" ".join(odds.reading(view)), " ".join(others))
    text.table(odds.who_bears(view))
    text.cautions(view)
    charts.details(
        context.stamp(view), pictures, lambda: [overview.gaps_table(view, ERROR_RATES), odds.who_bears(view)]
    )
    if view.sampled:
        text.remarks(
            *odds.refusals(view, ERROR_RATES),
            odds.readings_key(view),
            *context.many_comparisons(view, ERROR_RATES),
        )


def people() -> None:
    pictures = [groups.people(view, rate) for rate in ERROR_RATES]
    charts.side_by_side(*pictures, stacked=view.scenario.editing)
    text.cautions(view)
    charts.details(context.stamp(view), pictures, lambda: [overview.counts_table(view)])


def rates() -> None:
    tables = [
        overview.rates_table(view, gaps=True),
        overview.counts_table(view),
        selection.impact_table(view),
    ]
    for table in tables:
        text.table(table)
    text.cautions(view)
    charts.details(context.stamp(view), [], lambda: [*tables, overview.gaps_table(view)])
    text.remarks(selection.caution(), *context.many_comparisons(view))


text.heading(_("Do both kinds of error fall equally?"), view)
if not view.scenario.tour:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        controls.views("equalized-odds", _("Two gaps"), _("In people"), _("All rates"))
        controls.setting(st.toggle, _("What if the counts were different?"), "editing")

chosen = controls.open_view("equalized-odds")
# Above a blank table, the answer would appear with the first count and push the table from under the hand.
if view.scenario.data != BLANK:
    answer()
with editor.beside(viewer):
    if view.scenario.data == BLANK:
        answer()
    if needs.met(view, outcomes=chosen != "rates", groups=chosen == "gaps"):
        {"gaps": gaps, "people": people, "rates": rates}[chosen]()
        text.about(view)
    else:
        panels.selection_instead(view, stacked=view.scenario.editing)
