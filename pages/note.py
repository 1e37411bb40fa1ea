"""The findings note: the data writes five parts, and the author the rest."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from fair.report import render
from fair.report.as_csv import csv_report
from fair.report.checklist import checklist
from fair.report.note import FIELDS, HEADINGS, Note, findings_note
from fair.scenario.notes import LONGEST_TEXT
from fair.ui import charts, controls, needs, note_preview, panels, slider, text
from fair.ui.viewer import current_viewer
from fair.words.language import _

viewer = current_viewer()
view = viewer.view


def write(field: str, words: str) -> None:
    viewer.note = replace(viewer.note, **{field: words})  # type: ignore[arg-type]


def add(part: int, words: str) -> None:
    additions = tuple(words if at == part else kept for at, kept in enumerate(viewer.note.additions))
    viewer.note = replace(viewer.note, additions=additions)


def field(name: str, long: bool = False) -> None:
    widget = partial(st.text_area, height=76) if long else st.text_input
    words = getattr(viewer.note, name)
    controls.bound(
        widget, FIELDS[name](), f"note-{name}", words, partial(write, name), max_chars=LONGEST_TEXT
    )


def fits_this_data() -> None:
    viewer.note_about = view.base.name


def author() -> None:
    if viewer.note_about is None or not viewer.note.everything.strip():
        fits_this_data()
    if viewer.note_about != view.base.name:
        text.notice([_("Your text was written about other data. Check that it fits this data.")])
        st.button(_("It fits"), on_click=fits_this_data)
    first, second = st.columns(2, gap="medium")
    with first:
        field("title")
        field("question", long=True)
        field("tolerance_reason", long=True)
    with second:
        field("recommendation", long=True)
        field("owner")
        field("review")
    if box := controls.unfolded(_("Add to any part"), "additions"):
        for part, (heading, words) in enumerate(zip(HEADINGS, viewer.note.additions, strict=True)):
            controls.bound(
                box.text_area,
                heading(),
                f"addition-{part}",
                words,
                partial(add, part),
                max_chars=LONGEST_TEXT,
            )


def downloads() -> None:
    """Behind a first click, which sends what was just typed. A bare button could miss those words."""
    with st.container(horizontal=True):
        with st.popover(_("Download the note"), type="primary", icon=":material/download:"):
            charts.download(_("Note as HTML, to print"), "findings-note.html", as_file(render.html_note))
            charts.download(_("Note as Markdown"), "findings-note.md", as_file(render.markdown_note))
            charts.download(
                _("All figures as CSV"), "findings.csv", lambda: csv_report(view).encode("utf-8-sig")
            )
        with st.popover(_("Save your work"), icon=":material/save:"):
            panels.save_scenario(viewer)


def as_file(form: Callable[[Note], str]) -> Callable[[], str]:
    return lambda: form(findings_note(view, viewer.note))


text.heading(_("What will you tell the people who decide?"), view)
if needs.met(view):
    if not viewer.scenario.present:
        text.prose(
            _(
                "The data fills in the figures below. The question, the recommendation and its owner are "
                "yours."
            )
        )
        author()
    downloads()  # above the checklist, which changes height and would move them from under a click
    if not viewer.scenario.present:
        text.checklist(checklist(viewer.note))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if view.has_scores:
            slider.both(view)
        if view.comparison.has_error_rates:
            panels.focus(view)
    note_preview.show(findings_note(view, viewer.note))
