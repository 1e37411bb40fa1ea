"""Words on the page. All go out as escaped HTML, since Markdown would bring users' names to life."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from fair.report.blocks import html_block
from fair.report.checklist import Check
from fair.sentences import context
from fair.sentences.figures import Figures
from fair.ui.viewer import Viewer, current_viewer
from fair.view import View
from fair.words.language import _, current_language

_STYLES = (Path(__file__).parent / "style.css").read_text(encoding="utf-8")
_ARRIVE = (Path(__file__).parent / "arrive.js").read_text(encoding="utf-8")
_PRESENTER_STYLES = "html { font-size: clamp(17px, 1.3vw, 30px); }"
_TOUR_STYLES = ".fg-headline { min-height: 0; }"


def styles(viewer: Viewer) -> None:
    more = _PRESENTER_STYLES * viewer.scenario.present + _TOUR_STYLES * bool(viewer.scenario.tour)
    st.html(f"<style>{_STYLES}{more}</style>")


def html(template: str, *values: object) -> None:
    st.html(str(Markup(template).format(*values)))


def _paragraphs(kind: str, paragraphs: Iterable[str], announced: bool = False) -> None:
    if body := Markup().join(Markup("<p>{}</p>").format(words) for words in paragraphs if words):
        html('<div class="fg-{}"{}>{}</div>', kind, Markup(' role="status"') * announced, body)


def heading(question: str, view: View | None, label: str = "") -> None:
    """The page's question, and whose data answers it. With no view, the figures are invented."""
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", gap="xxsmall"
    ):
        st.title(question, anchor=False, width="content")
        label = label or (context.stamp(view) if view else _("Toy data"))
        viewer = current_viewer()
        arrive = Markup(f'({_ARRIVE})("{current_language()}", "{viewer.page} {viewer.scenario.tour or 0}")')
        labelled = Markup('<span class="fg-label">{}</span><script>{}</script>').format(label, arrive)
        st.html(str(labelled), width="content", unsafe_allow_javascript=True)


def headline(sentences: Sequence[str]) -> None:
    """A sentence that does not fit after the one before starts a line of its own."""
    spans = Markup(" ").join(Markup("<span>{}</span>").format(sentence) for sentence in sentences)
    _paragraphs("headline", [spans], announced=True)


def prose(*paragraphs: str) -> None:
    _paragraphs("text", paragraphs)


def remarks(*paragraphs: str) -> None:
    """Small print, which the presenter view leaves out."""
    if not current_viewer().scenario.present:
        _paragraphs("remark", paragraphs)


def notice(paragraphs: Sequence[str]) -> None:
    _paragraphs("notice", paragraphs, announced=True)


def cautions(view: View) -> None:
    """What to know before trusting the figures."""
    notice([found.message for found in context.notices(view)])


def about(view: View, *more: str) -> None:
    remarks(*more, *context.hidden_groups(view), f"{context.kind_label(view)}: {context.credit(view)}")


def table(figures: Figures) -> None:
    if figures.rows:
        st.html(html_block(figures))


def checklist(checks: Sequence[Check]) -> None:
    items = [Markup("<p>{} {}</p>").format("☑" if check.done else "☐", check.message) for check in checks]
    html('<div class="fg-check" role="status">{}</div>', Markup().join(items))


def mark(check: Check) -> None:
    """What an exercise says of an answer."""
    kind, sign = ("notice fg-right", "✓") if check.done else ("notice fg-again", "✗")
    _paragraphs(kind, [Markup("<b>{}</b> {}").format(sign, check.message)], announced=True)


def terms(entries: Iterable[tuple[str, str]]) -> None:
    items = [Markup("<div><dt>{}</dt><dd>{}</dd></div>").format(*entry) for entry in entries]
    html('<dl class="fg-terms">{}</dl>', Markup().join(items))
