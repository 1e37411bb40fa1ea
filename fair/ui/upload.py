"""Taking in a file or a pasted table. Nothing replaces the loaded data until the viewer confirms it."""

import io
import re
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from fair.analysis.dataset import Dataset
from fair.analysis.roles import Roles
from fair.read.columns.build import build_dataset
from fair.read.columns.guess import guess_roles, likely_wording
from fair.read.formats.files import read_table
from fair.read.formats.table import FileOptions, Table
from fair.sentences.figures import Figures
from fair.ui import controls, text
from fair.ui.viewer import Viewer
from fair.words.errors import InputError
from fair.words.language import _, current_language
from fair.words.names import clipped

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 30
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1256",
    "cp932",
    "gbk",
    "cp949",
)
_COMMAND_OPTION = re.compile(r" \(--[\w-]+\)")


@dataclass
class Upload:
    name: str
    data: bytes
    options: FileOptions = field(default_factory=FileOptions)
    key: str = field(default_factory=lambda: uuid4().hex)
    table: Table | None = None
    sheets: tuple[str, ...] = ()
    roles: Roles = field(default_factory=Roles)
    kind: str = "score"  # the role that says who was selected
    wording: str = "neutral"
    error: str = ""
    _built: tuple[object, Dataset | str] = (None, "")

    def read(self) -> None:
        bar = st.progress(0.0, _("Reading the table…"))
        options = replace(
            self.options, progress=lambda share: bar.progress(min(share, 1.0), _("Reading the table…"))
        )
        try:
            self.table = read_table(io.BytesIO(self.data), options)
            self.sheets = self.table.sheets
            self.roles = guess_roles(self.table)
        except InputError as error:
            self.error = _on_a_page(error)
        bar.empty()
        named = [kind for kind in ("score", "decision", "selected_count") if getattr(self.roles, kind)]
        self.kind = named[0] if named else "confusion" if self.table and self.table.has("tp") else "score"
        self.wording = likely_wording(self.roles)

    def dataset(self, table: Table) -> Dataset | str:
        """The table under the roles chosen, or why it cannot be read that way."""
        asked = (self.roles, current_language())
        if self._built[0] != asked:
            try:
                with st.spinner(_("Counting the rows…")):
                    self._built = asked, build_dataset(table, self.roles, self.name)
            except InputError as error:
                self._built = asked, _on_a_page(error)
        return self._built[1]


def _on_a_page(error: InputError) -> str:
    return _COMMAND_OPTION.sub("", str(error))


def receive(viewer: Viewer) -> None:
    def uploaded() -> None:
        if file := st.session_state.file:
            viewer.upload = Upload(file.name, file.getvalue())

    def pasted() -> None:
        if table := st.session_state.pasted.strip("\r\n"):
            viewer.upload = Upload("pasted", table.encode(errors="replace"))

    st.file_uploader(_("A CSV, TSV, xlsx or Parquet file"), key="file", on_change=uploaded)
    text.remarks(
        _(
            "Your data stays in this server's memory until just after you leave. It is never written to "
            "disk, put in the address or shown to another viewer. Real group columns need a privacy review: "
            "ask before you load them."
        )
    )
    with st.expander(_("Or paste a table")), st.form("paste", border=False):
        st.text_area(_("Cells copied from a spreadsheet, with the header row"), key="pasted")
        st.form_submit_button(_("Read the pasted table"), on_click=pasted)


def file_options(viewer: Viewer, upload: Upload) -> None:
    def reread(**options: Any) -> None:
        viewer.upload = Upload(
            upload.name, upload.data, replace(upload.options, **options), sheets=upload.sheets
        )

    def option(widget: Any, label: str, name: str, value: object, **more: Any) -> None:
        controls.bound(widget, label, f"{upload.key}-{name}", value, lambda to: reread(**{name: to}), **more)

    with st.container(horizontal=True):
        if len(upload.sheets) > 1:
            sheet = upload.table.origin.sheet if upload.table else upload.options.sheet
            option(st.selectbox, _("Sheet"), "sheet", sheet, options=upload.sheets)
        found = _("Found by itself")
        limits = {"min_value": 1, "max_value": 100, "placeholder": found}
        option(controls.blank_number, _("Header row"), "header_row", upload.options.header_row, **limits)
        if not upload.table or upload.table.origin.encoding:
            choices = {"options": _ENCODINGS, "index": None, "placeholder": found}
            option(st.selectbox, _("Encoding"), "encoding", upload.options.encoding, **choices)


def preview(name: str, table: Table) -> Figures:
    columns = list(table.columns.values())[:_PREVIEW_COLUMNS]
    rows = [
        [
            str(table.row_numbers[row]),
            *(clipped(" ".join(column.text(row).split()), 30) for column in columns),
        ]
        for row in range(min(len(table), _PREVIEW_ROWS))
    ]
    header = [_("Row"), *(clipped(column.name, 30) for column in columns)]
    return Figures(_("The first rows of {name}", name=clipped(name, 60)), header, rows)
