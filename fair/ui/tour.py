"""The tour's bar, above the real page."""

import streamlit as st

from fair.teaching.tour import STEPS, Step, answer
from fair.ui import controls, text
from fair.ui.viewer import Viewer
from fair.words.language import _


def visit(viewer: Viewer, number: int) -> None:
    viewer.visit_step(number)
    viewer.going_to = STEPS[number - 1].page


def _leave(viewer: Viewer) -> None:
    viewer.leave_tour()
    viewer.going_to = ""


def show(viewer: Viewer) -> bool:
    """Whether the page is to be drawn: on the tour, only once the audience has predicted."""
    number, revealed = viewer.scenario.tour, viewer.scenario.revealed
    if number is None:
        return True
    step = STEPS[number - 1]
    with st.container(border=True, gap="xsmall"):
        _bar(viewer, number, step)
        if revealed:
            predicted = viewer.answers.get(f"tour-{number}")
            yours = (
                "" if predicted is None else _("You predicted: {option}.", option=step.options[predicted]())
            )
            said = _("Answer: {option}.", option=answer(step))
            text.html('<div class="fg-text"><b>{}</b> {} {}</div>', said, step.point(), yours)
    if not revealed:
        text.heading(step.title(), viewer.view)
        text.html(
            '<p class="fg-scene">{}</p><p class="fg-scene"><b>{}</b></p>', step.scene(), step.question()
        )
        options = controls.among({place: option() for place, option in enumerate(step.options)})
        controls.answer(st.pills, _("Your prediction"), f"tour-{number}", size="large", wrap=True, **options)
        st.button(_("Reveal"), type="primary", size="large", on_click=lambda: viewer.choose(revealed=True))
    return revealed


def _bar(viewer: Viewer, number: int, step: Step) -> None:
    last = number == len(STEPS)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        place = _(
            "Tour, step {number} of {steps}: {title}", number=number, steps=len(STEPS), title=step.title()
        )
        text.html("<b>{}</b>", place)
        st.button(_("Back"), on_click=visit, args=(viewer, number - 1), disabled=number == 1, size="small")
        st.button(
            _("Finish") if last else _("Next"),
            on_click=lambda: _leave(viewer) if last else visit(viewer, number + 1),
            type="primary" if viewer.scenario.revealed else "secondary",
            size="small",
        )
        st.button(_("Leave the tour"), on_click=_leave, args=(viewer,), type="tertiary", size="small")
        if viewer.scenario.present:
            leave_presenter_view(viewer)


def leave_presenter_view(viewer: Viewer) -> None:
    st.button(
        _("Leave presenter view"),
        on_click=lambda: viewer.choose(present=False),
        type="tertiary",
        size="small",
    )
