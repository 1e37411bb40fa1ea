"""Every format that an analysis can be written in."""

from fair.analysis.analysis import Analysis
from fair.render.as_csv import csv_report
from fair.render.as_json import json_report
from fair.scenario.notes import NoteText

FORMATS = ("text", "json", "csv", "md", "html", "page", "lesson")


def written(form: str, analysis: Analysis, note: NoteText) -> str:
    return {"json": json_report, "csv": csv_report}[form](analysis)
