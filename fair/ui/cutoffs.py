"""Setting thresholds other than by dragging: a budget, a typed score, and one for each group."""

from functools import partial

import streamlit as st

from fair.read.columns.numeric import MOST_PEOPLE
from fair.ui import controls, slider
from fair.ui.viewer import Viewer
from fair.words.language import _

_GROUPS_ACROSS = 3


def typed(viewer: Viewer) -> None:
    view = viewer.view
    current = view.thresholds([view.cut])[0]

    def set_budget(budget: int | None) -> None:
        viewer.choose(budget=budget, threshold=current)

    def set_threshold(threshold: str) -> None:
        if view.cut_of(threshold) is not None:
            viewer.choose(threshold=threshold, budget=None)
        else:
            viewer.notices = [_("That threshold is not a number, so it is left as it was.")]

    with st.container(horizontal=True, vertical_alignment="bottom"):
        limits = {"min_value": 0, "max_value": MOST_PEOPLE, "step": 10, "placeholder": _("No limit")}
        controls.bound(
            controls.blank_number,
            view.wording.budget(),
            "budget",
            view.scenario.budget,
            set_budget,
            width=220,
            **limits,
        )
        if view.tally.scale.kind == "numbers":
            shown = current if view.value_at(view.cut) is not None else ""
            controls.bound(
                st.text_input, _("Type an exact threshold"), "typed", shown, set_threshold, width=220
            )
        st.button(
            _("Pin this threshold"),
            icon=":material/push_pin:",
            help=_("Then move the threshold, and the sentence above compares the two."),
            on_click=lambda: viewer.choose(versus=current),
        )


def for_each_group(viewer: Viewer) -> list[int] | None:
    """None while it is off."""
    view = viewer.view
    ways = {"off": _("Off"), "own": _("Set each myself"), "selection": _("Match the selection rate")}
    if view.comparison.has_error_rates:
        ways |= {"tpr": _("Match tpr"), "fpr": _("Match fpr")}
    way = view.scenario.per_group if view.scenario.per_group in ways else "off"
    controls.segments(_("A threshold for each group"), "per_group", ways, value=way, wrap=True)
    if way == "off":
        return None
    slider.threshold(view)
    cuts = view.group_cuts()
    if way == "own":
        named = [group for group in view.shown if group.named]
        for start in range(0, len(named), _GROUPS_ACROSS):
            for column, group in zip(st.columns(_GROUPS_ACROSS, gap="medium"), named[start:], strict=False):
                with column:
                    set_one = partial(_set_one, viewer, view.ids[group.index])
                    slider.of_group(view, group, cuts[group.index], set_one)
    return cuts


def _set_one(viewer: Viewer, group: str, threshold: str) -> None:
    viewer.choose(
        group_thresholds=list((dict(viewer.scenario.group_thresholds) | {group: threshold}).items())
    )
