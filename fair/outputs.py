"""Every format that an analysis can be written in."""

from fair.analysis.analysis import Analysis
from fair.panels.note import findings_note, interactive_page, text_report
from fair.render.as_csv import csv_report
from fair.render.as_json import json_report
from fair.render.as_markdown import markdown
from fair.render.as_text import text
from fair.render.document import html_file
from fair.scenario.notes import NoteText
from fair.teaching.handout import handout

_WRITERS = {
    "text": lambda analysis, _note: text(text_report(analysis)),
    "json": lambda analysis, _note: json_report(analysis),
    "csv": lambda analysis, _note: csv_report(analysis),
    "md": lambda analysis, note: markdown(findings_note(analysis, note)),
    "html": lambda analysis, note: html_file(findings_note(analysis, note)),
    "page": lambda analysis, note: html_file(interactive_page(analysis, note)),
    "lesson": lambda analysis, _note: html_file(handout(analysis)),
}
FORMATS = tuple(_WRITERS)


def written(form: str, analysis: Analysis, note: NoteText) -> str:
    return _WRITERS[form](analysis, note)


def as_file(form: str, analysis: Analysis, note: NoteText) -> bytes:
    """Without its byte-order mark, Excel would guess the encoding of a CSV file."""
    return written(form, analysis, note).encode("utf-8-sig" if form == "csv" else "utf-8")
