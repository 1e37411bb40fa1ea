"""The what-if editor: a table of counts to type over, which keeps the last good state and can be undone."""

from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fair.analysis.edits import COUNTS, MOST_ROWS, NAMES, Edits, Shape, as_edits, checked
from fair.scenario.settings import OF_DATA
from fair.ui import controls, text
from fair.ui.viewer import Viewer
from fair.view import View
from fair.words.errors import InputError
from fair.words.language import _, speaking
from fair.words.names import SHORT

_STEPS_KEPT = 50
_NAME_PIXELS = 130


@dataclass
class Sheet:
    """Streamlit reports all that was typed since `start`, so `start` must hold still while the grid is up."""

    key: str
    start: Edits
    last_good: Edits
    error: str = ""


def commit(viewer: Viewer, edits: Edits | None) -> None:
    viewer.undo = [*viewer.undo[1 - _STEPS_KEPT :], viewer.scenario]
    viewer.notices, viewer.scenario = [], replace(viewer.scenario, edits=edits)


def beside(viewer: Viewer) -> DeltaGenerator:
    """Where the page goes on: next to the editor while that is open, so that the charts stay in view."""
    if not viewer.scenario.editing:
        return st.container()
    table, page = st.columns(2, gap="medium")
    with table:
        _show(viewer)
    return page


def _show(viewer: Viewer) -> None:
    view = viewer.view
    shape = _shape(viewer)
    current = view.scenario.edits
    if current is None or current.shape != shape:
        current = as_edits(view.tally, shape, view.cut, view.versus)
    if len(current.rows) > MOST_ROWS:
        text.notice([_("This table would have over {most} rows. Group by fewer columns.", most=MOST_ROWS)])
        return
    sheet = viewer.sheet
    if not (sheet and sheet.last_good == current and sheet.key in st.session_state):
        sheet = viewer.sheet = Sheet(f"sheet-{uuid4().hex}", current, current)
    st.data_editor(
        pd.DataFrame(sheet.start.records()),
        key=sheet.key,
        on_change=_typed,
        args=(viewer, sheet),
        num_rows="dynamic",
        hide_index=True,
        column_config=_columns(view, shape),
        height=min(len(sheet.start.rows) + 2, 9) * 35 + 3,
        alt=_("Counts to type over"),
    )
    if sheet.error:
        text.notice([f"{sheet.error} {_('The charts keep the last good counts.')}"])
    with st.container(horizontal=True):
        st.button(_("Add a group"), on_click=_add_group, args=(viewer, sheet), icon=":material/add:")
        nothing = not (viewer.undo or sheet.error)
        st.button(_("Undo"), on_click=_undo, args=(viewer, sheet), icon=":material/undo:", disabled=nothing)
        st.button(_("Start again"), on_click=commit, args=(viewer, None), disabled=not view.scenario.edits)
    if shape == "confusion" and not _counts_only_selection(view):
        text.remarks(" · ".join(f"{cell}: {title()}" for cell, title in view.wording.cells.items()))


def _shape(viewer: Viewer) -> Shape:
    """Once the four outcomes are typed over, the scores behind them are gone until that is undone."""
    if not viewer.view.has_scores:
        return "confusion"
    shapes = {"bands": _("People in each band"), "confusion": _("The four outcomes")}
    options = {"required": True, "label_visibility": "collapsed", **controls.among(shapes)}
    shape: Shape = controls.answer(st.segmented_control, _("What to edit"), "shape", "bands", **options)
    return shape


def _columns(view: View, shape: Shape) -> dict[str, Any]:
    titles = {
        "group": _("Group"),
        "band": _("Band"),
        "people": _("People"),
        "positive": view.wording.positives(),
        "unknown": _("Outcome unknown"),
        "unknown_selected": _("Unknown, selected"),
        "unknown_rest": _("Unknown, not selected"),
    }
    if only_selection := _counts_only_selection(view):
        titles |= {"unknown_selected": view.wording.selected(), "unknown_rest": view.wording.unselected()}
    # Long names would push the counts out of sight.
    width = _NAME_PIXELS if max(map(len, view.ids)) > SHORT else None
    columns: dict[str, Any] = {
        name: st.column_config.TextColumn(titles[name], width=width if name == "group" else None)
        for name in NAMES[shape]
    }
    for name in COUNTS[shape]:
        unknown = name.startswith("unknown")
        needless = not view.comparison.total.unknown if unknown else only_selection and shape == "confusion"
        columns[name] = None if needless else st.column_config.NumberColumn(titles.get(name, name), step=1)
    return columns


def _counts_only_selection(view: View) -> bool:
    return bool(view.tally.people) and not view.comparison.has_outcomes


def _typed(viewer: Viewer, sheet: Sheet) -> None:
    typed = st.session_state[sheet.key]
    records = [
        record | typed["edited_rows"].get(row, {})
        for row, record in enumerate(sheet.start.records())
        if row not in typed["deleted_rows"]
    ]
    added = [record for record in typed["added_rows"] if any(value is not None for value in record.values())]
    _try(viewer, sheet, records + added)


def _try(viewer: Viewer, sheet: Sheet, records: list[dict[str, Any]]) -> None:
    try:
        with speaking(viewer.scenario.lang):
            edits = checked(sheet.start.shape, records)
    except InputError as error:
        sheet.error = str(error)
        return
    sheet.error = ""
    if edits != sheet.last_good:
        sheet.last_good = edits
        commit(viewer, edits)


def _add_group(viewer: Viewer, sheet: Sheet) -> None:
    """As a copy of the reference group, so that its gaps start at zero."""
    view, records = viewer.view, sheet.last_good.records()
    candidates = (letter + "′" * primes for primes in count() for letter in ascii_uppercase)
    name = next(name for name in candidates if view.index_of(name) is None)
    copies = [
        record | {"group": name} for record in records if record["group"] == view.ids[view.reference.index]
    ]
    _try(viewer, sheet, records + copies)
    if not sheet.error:
        viewer.sheet = None
        viewer.choose(shown=view.scenario.shown and (*view.scenario.shown, name))


def _undo(viewer: Viewer, sheet: Sheet) -> None:
    """An impossible entry is undone first."""
    viewer.sheet = None
    if viewer.undo and not sheet.error:
        earlier = viewer.undo.pop()
        viewer.choose(**{name: getattr(earlier, name) for name in OF_DATA})
