"""When a view cannot apply to the data: why not, and the click that fixes it."""

import streamlit as st

from fair.scenario.settings import Scenario
from fair.ui import text
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words.language import _


def met(view: View, *, scores: bool = False, outcomes: bool = False, groups: bool = False) -> bool:
    """Whether the data has what is asked for. If it does not, the page says so here."""
    viewer, comparison = current_viewer(), view.comparison
    if not view.tally.people:
        text.notice([_("The table has nobody in it yet. Type some counts.")])
        if not (viewer.page == "equalized-odds" and viewer.scenario.editing):
            st.button(
                _("Open the table"), on_click=lambda: viewer.go("equalized-odds", editing=True, view=None)
            )
        return False
    if outcomes and not comparison.has_outcomes:
        why = _(
            "This view needs each person's outcome, and this data has none. Only selection can be compared."
        )
    elif outcomes and not comparison.has_error_rates:
        why = _(
            "Outcomes are known only for people who were selected. Those who were missed cannot be seen, "
            "so tpr, fpr and the base rate cannot be measured."
        )
    elif scores and not view.has_scores:
        why = _("This view needs scores, and this data holds only the decisions that were made.")
    elif groups and not view.others:
        why = _("A comparison needs two named groups, and only one is shown.")
    else:
        return True
    text.notice([why])
    with st.container(horizontal=True):
        if groups and not view.others and len(view.shown) < len(view.ids):
            st.button(_("Show the other groups"), on_click=lambda: viewer.choose(shown=()))
        st.button(_("See it on the 160 applicants"), on_click=_to_toy_data)
    return False


def _to_toy_data() -> None:
    viewer = current_viewer()
    viewer.switch_data(Scenario.data)
    viewer.scenario = viewer.scenario.on_data(Scenario.data)
