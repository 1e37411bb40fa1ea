"""Parts that more than one page shows."""

import streamlit as st

from fair.charts import groups
from fair.scenario.file import write_scenario
from fair.sentences import context, odds, overview, selection
from fair.ui import charts, controls, text
from fair.ui.viewer import Viewer, current_viewer
from fair.view import View
from fair.words.language import _

_SMALL_SHARE = 0.02


def selection_rates(view: View, stacked: bool = False) -> None:
    """Selection rates and impact ratios, which need no outcome."""
    pictures = groups.rate_rows(view, "selection", roomy=True), groups.impact_ratios(view)
    charts.side_by_side(*pictures, stacked=stacked)
    controls.bound(
        st.toggle,
        _("Leave groups under 2% of the people out of the impact ratios"),
        "exclude_under",
        bool(view.scenario.exclude_under),
        lambda on: current_viewer().choose(exclude_under=_SMALL_SHARE * on),
    )
    text.prose(selection.caution())
    text.cautions(view)
    charts.details(
        context.stamp(view), pictures, lambda: [selection.impact_table(view), overview.counts_table(view)]
    )
    text.about(view, *context.many_comparisons(view, ("selection",)))


def selection_instead(view: View, stacked: bool = False) -> None:
    """Under a view that cannot apply, what this data can still show."""
    if view.tally.people and view.others:
        text.headline(selection.headline(view))
        selection_rates(view, stacked)


def focus(view: View) -> None:
    """With several groups, which one the sentences speak of."""
    if len(view.others) > 1 and (group := odds.featured(view)):
        labels = controls.among({view.ids[other.index]: view.short_name(other) for other in view.others})
        controls.setting(
            st.selectbox, _("Group in focus"), "focus", view.ids[group.index], width=220, **labels
        )


def receipt(view: View) -> None:
    if found := view.base.receipt:
        text.prose(" ".join(context.receipt_lines(found)))
        for table in context.receipt_tables(found):
            text.table(table)


def save_scenario(viewer: Viewer) -> None:
    text.remarks(
        _(
            "A scenario file holds the counts for each group, score and outcome, the group and column "
            "names, your settings and your note. It holds no other cells, but a small count or a rare score "
            "can still point to one person."
        )
    )
    charts.download(_("Save the scenario"), "fairgap-scenario.json", lambda: write_scenario(viewer.saved()))
