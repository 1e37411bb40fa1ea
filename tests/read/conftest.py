"""Files go in through the command, as a user's would."""

import io
import json
import shlex

import openpyxl
import pytest
from click.testing import CliRunner

from fair.analysis.analysis import Analysis
from fair.analysis.question import Question
from fair.cli import main
from fair.read.formats.files import read_table
from fair.read.formats.table import FileOptions


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def run(tmp_path):
    def run(content, options):
        path = tmp_path / "export"
        path.write_bytes(_bytes(content))
        arguments = ["report", str(path), *shlex.split(options), "--format", "json"]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture
def report(run):
    """The JSON report, with two short forms added: each group's `cells`, and its `selection`."""

    def report(content, options=""):
        result = run(content, options)
        assert result.exit_code == 0, result.stderr
        found = json.loads(result.stdout)
        groups = {"/".join(part or "?" for part in group["key"]): group for group in found["groups"]}
        return found | {
            "said": {notice["code"]: notice["message"] for notice in found["notices"]},
            "cells": {name: (g["tp"], g["fn"], g["fp"], g["tn"]) for name, g in groups.items()},
            "selection": {name: (g["selected"], g["people"]) for name, g in groups.items()},
        }

    return report


@pytest.fixture
def refusal(run):
    """The one line that the command stops with."""

    def refusal(content, options=""):
        result = run(content, options)
        assert (result.exit_code, result.stdout) == (2, "")
        [message] = result.stderr.splitlines()
        return message

    return refusal


@pytest.fixture
def table():
    """A file as the dashboard reads it: before any column is named."""
    return lambda content, **options: read_table(io.BytesIO(_bytes(content)), FileOptions(**options))


@pytest.fixture
def tally():
    return lambda dataset, **settings: Analysis(dataset, Question(**settings)).tally


@pytest.fixture
def xlsx():
    """A workbook from {sheet: rows}. `change` may alter the last sheet before it is saved."""

    def xlsx(sheets, change=lambda sheet: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(sheet)
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    return xlsx
