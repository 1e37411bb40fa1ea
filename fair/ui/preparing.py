"""Who is compared: group columns, ranges, filters and strata, as controls that need no syntax."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from fair.analysis.analysis import MOST_DRAWN, Analysis
from fair.analysis.columns import Column, find
from fair.analysis.filters import Condition
from fair.ui import controls
from fair.ui.viewer import Viewer
from fair.words.language import _
from fair.words.names import clipped
from fair.words.options import OPTIONS

_MOST_LISTED = 200  # values to pick from
_REGROUPED = {"reference": None, "shown": (), "focus": None, "group_thresholds": ()}


def applies(analysis: Analysis) -> bool:
    return (
        len(analysis.population.ids) > 2
        or analysis.dataset.kind == "own"
        or bool(
            analysis.question.where or analysis.question.unknown or len(analysis.dataset.entries.columns) > 1
        )
    )


def other_columns(analysis: Analysis) -> list[str]:
    """Those that could be strata. A what-if has only its typed counts."""
    titles, receipt = analysis.dataset.entries.titles, analysis.dataset.receipt
    # Among people with the same decision, every gap is zero.
    decisions = [
        each.texts[0] for each in (receipt.findings if receipt else ()) if each.kind == "implied_threshold"
    ]
    return (
        []
        if analysis.is_edited
        else [each for each in titles if each not in (*analysis.population.by, *decisions)]
    )


def show(viewer: Viewer) -> None:
    analysis = viewer.analysis
    if not analysis.is_edited:
        _group_columns(viewer, analysis)
        _filter(viewer, analysis)
    if len(analysis.population.ids) > 2:
        ids = analysis.population.ids
        labels = {ids[group.index]: analysis.short_name(group) for group in analysis.comparison.groups}
        chosen = [ids[group.index] for group in analysis.shown] if analysis.question.shown else []
        looks = {"placeholder": _("All"), "select_all": False, **controls.among(labels)}
        controls.setting(st.multiselect, _("Groups shown"), "shown", chosen, **looks)


def _has_many_numbers(column: Column) -> bool:
    return column.numbers is not None and len(column) > MOST_DRAWN


def with_ranges(cut: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """A column of many numbers starts in ranges, since nobody can read a line for each."""
    already = {setting.rpartition("=")[0] for setting in cut}
    return [
        *cut,
        *(each.suggested_edges() for each in columns if _has_many_numbers(each) and each.name not in already),
    ]


def ranges(cut: Sequence[str], columns: Sequence[Column], name: str, choose: Callable[..., object]) -> None:
    """For each column of numbers, the edges of its ranges."""
    edges = {column: listed for column, _sign, listed in (setting.rpartition("=") for setting in cut)}
    for place, column in enumerate(columns):
        if column.numbers is not None and (len(column) > 2 or column.name in edges):

            def change(typed: str, title: str = column.name) -> None:
                choose(
                    cut=[
                        f"{each}={listed}"
                        for each, listed in (edges | {title: typed.strip()}).items()
                        if listed
                    ]
                )

            label = _("Ranges of {column} start at", column=controls.as_text(clipped(column.name, 30)))
            example = _("such as {edges}", edges=column.suggested_edges().rpartition("=")[2])
            controls.bound(
                st.text_input,
                label,
                f"{name}-{place}",
                edges.get(column.name, ""),
                change,
                placeholder=example,
                width=220,
            )


def _columns(analysis: Analysis, titles: Sequence[str]) -> list[Column]:
    return [analysis.population.entries.column(title) for title in titles]


def _group_columns(viewer: Viewer, analysis: Analysis) -> None:
    question, by, titles = analysis.question, analysis.population.by, analysis.dataset.entries.titles

    def regroup(**settings: Any) -> None:
        viewer.choose(**settings, **_REGROUPED)

    def group_by(chosen: list[str]) -> None:
        within = [title for title in question.within if find(title, titles) not in chosen]
        regroup(by=chosen, within=within, cut=with_ranges(question.cut, _columns(analysis, chosen)))

    if len(titles) > 1:
        looks = {
            "options": titles,
            "select_all": False,
            "help": _("Choose two or more to see their intersections."),
        }
        controls.bound(st.multiselect, _("Group by"), "by", list(by), group_by, **looks)
    if len(by) > 1:
        controls.setting(st.toggle, OPTIONS["each"].label(), "each")
    ranges(question.cut, _columns(analysis, by), "cut", regroup)
    labels = [label for column in _columns(analysis, by) for label in column.labels[:_MOST_LISTED] if label]
    if len(labels) > 2 or question.unknown:
        looks = {
            "options": list(dict.fromkeys([*labels, *question.unknown])),
            "select_all": False,
            "placeholder": _("Choose"),
        }
        controls.setting(
            st.multiselect, OPTIONS["unknown"].label(), "unknown", list(question.unknown), **looks
        )


def _filter(viewer: Viewer, analysis: Analysis) -> None:
    """One column at a time. The conditions on the others stay, and the page's label lists them all."""
    conditions, titles = analysis.population.conditions, analysis.dataset.entries.titles
    first = conditions[0].column if conditions else None
    picked = st.session_state.get("filter-column", first)
    title = picked if picked in titles else first
    controls.bound(
        st.selectbox,
        OPTIONS["where"].label(),
        "where-column",
        title,
        lambda chosen: st.session_state.update({"filter-column": chosen}),
        options=titles,
        index=None,
        placeholder=_("Choose a column"),
    )
    if title:
        _conditions(viewer, analysis.dataset.entries.column(title), conditions)
    if conditions:
        controls.button(_("Drop every filter"), where=())


def _conditions(viewer: Viewer, column: Column, conditions: Sequence[Condition]) -> None:
    def given(sign: str) -> list[str]:
        return [each.value for each in conditions if each[:2] == (column.name, sign)]

    def change(sign: str) -> Callable[[Any], object]:
        def to(values: str | list[str]) -> None:
            others = [each for each in conditions if each[:2] != (column.name, sign)]
            listed = [values.strip()] if isinstance(values, str) else values
            viewer.choose(
                where=list(map(str, others + [Condition(column.name, sign, each) for each in listed if each]))
            )

        return to

    if _has_many_numbers(column):
        for sign, label in ((">=", _("At least")), ("<=", _("At most"))):
            controls.bound(st.text_input, label, f"where{sign}", "".join(given(sign)[:1]), change(sign))
        return
    values = [label for label in column.labels if label]
    for sign, label in (("=", _("Is one of")), ("!=", _("Is not"))):
        looks = {
            "options": list(dict.fromkeys([*values, *given(sign)])),
            "select_all": False,
            "placeholder": _("Choose"),
        }
        controls.bound(st.multiselect, label, f"where{sign}", given(sign), change(sign), **looks)


def strata(viewer: Viewer) -> None:
    """The columns to compare within."""
    analysis, titles = viewer.analysis, other_columns(viewer.analysis)
    chosen = [find(title, analysis.dataset.entries.titles) for title in analysis.question.within]
    controls.bound(
        st.multiselect,
        OPTIONS["within"].label(),
        "within",
        chosen,
        lambda columns: viewer.choose(**within(analysis, columns)),
        options=list(dict.fromkeys([*titles, *chosen])),
        select_all=False,
        placeholder=OPTIONS["within"].label(),
        label_visibility="collapsed",
        width=260,
    )
    ranges(analysis.question.cut, _columns(analysis, analysis.question.within), "within-cut", viewer.choose)


def within(analysis: Analysis, titles: Sequence[str]) -> dict[str, Any]:
    return {"within": titles, "cut": with_ranges(analysis.question.cut, _columns(analysis, titles))}
