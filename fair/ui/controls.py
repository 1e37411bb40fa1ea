"""Widgets that show a value held by the viewer, and hand each change back."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from fair.scenario.settings import VIEWS
from fair.ui.viewer import current_viewer
from fair.words.language import _, current_language, speaking

_UNSET = object()


def bound(
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    on_change: Callable[[Any], object],
    **options: Any,
) -> None:
    # With the language in its key, a widget is rebuilt on a switch instead of losing its translated choice.
    language = current_language()
    key = f"{name}-{language}"
    if st.session_state.get(key, _UNSET) != value:
        st.session_state[key] = value

    def changed() -> None:
        with speaking(language):
            on_change(st.session_state[key])

    widget(label, key=key, on_change=changed, **options)


def among(labels: Mapping[Any, str]) -> dict[str, Any]:
    """The options of a widget that picks from these values."""
    return {"options": list(labels), "format_func": lambda value: labels.get(value, "")}


def blank_number(label: str, **options: Any) -> None:
    """A number input that may be left empty."""
    st.number_input(label, value=None, **options)


def setting(widget: Callable[..., Any], label: str, name: str, value: Any = _UNSET, **options: Any) -> None:
    """A widget for one setting of the scenario. `value` is what its default stands for on this data."""
    viewer = current_viewer()
    shown = getattr(viewer.scenario, name) if value is _UNSET else value
    bound(widget, label, name, shown, lambda chosen: viewer.choose(**{name: chosen}), **options)


def segments(label: str, name: str, labels: Mapping[Any, str], **options: Any) -> None:
    setting(st.segmented_control, label, name, required=True, **among(labels), **options)


def open_view(page: str) -> str:
    return current_viewer().scenario.view or VIEWS[page][0]


def views(page: str, *titles: str) -> None:
    """One idea at a time: only the view that is open is computed."""
    viewer = current_viewer()
    if viewer.scenario.tour:  # a step shows one view, and needs the room
        return
    labels = dict(zip(VIEWS[page], titles, strict=True))
    bound(
        st.segmented_control,
        _("View"),
        f"view-{page}",
        open_view(page),
        lambda chosen: viewer.choose(view=chosen),
        required=True,
        label_visibility="collapsed",
        wrap=True,
        **among(labels),
    )


def answer(widget: Callable[..., Any], label: str, name: str, empty: Any = None, **options: Any) -> Any:
    """A widget whose value outlives page and language switches, and is never in the address."""
    answers = current_viewer().answers
    bound(
        widget, label, name, answers.get(name, empty), lambda given: answers.update({name: given}), **options
    )
    return answers.get(name, empty)


def unfolded(label: str, name: str, icon: str | None = None) -> Any:
    """An expander that is closed until asked for; None while it is, so that nothing in it is computed."""
    expander = st.expander(label, key=f"{name}-{current_language()}", on_change="rerun", icon=icon)
    return expander if expander.open else None
