import io
import json
import shlex

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from fair.analysis.roles import Roles
from fair.cli import main
from fair.read.columns.build import build_dataset
from fair.read.formats.files import read_table
from fair.read.formats.table import FileOptions


def _csv(rows):
    return rows if isinstance(rows, str) else rows.to_csv(index=False)


@pytest.fixture
def read():
    """A dataset from text or a frame, as an upload gives it: with every suitable column kept."""

    def dataset(rows, groups=("group",), **roles):
        table = read_table(io.BytesIO(_csv(rows).encode()), FileOptions())
        return build_dataset(table, Roles(groups, **roles), "mine.csv", every_column=True)

    return dataset


@pytest.fixture
def run(tmp_path):
    def result(options, rows=None, form="json"):
        file = tmp_path / "mine.csv"
        if rows is not None:
            file.write_text(_csv(rows), encoding="utf-8")
        arguments = [
            "report",
            *([] if rows is None else [str(file)]),
            *shlex.split(options),
            "--format",
            form,
        ]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return result


@pytest.fixture
def report(run):
    def parsed(options, rows=None):
        result = run(options, rows)
        assert result.exit_code == 0, result.stderr
        found = json.loads(result.stdout)
        return found | {"codes": {notice["code"] for notice in found["notices"]}}

    return parsed


@pytest.fixture
def people():
    """Seeded rows with blank groups, sites and outcomes. Group C is at one site only."""
    random, size = np.random.default_rng(5), 400
    frame = pd.DataFrame(
        {
            "group": random.choice(["A", "B", "C", ""], size, p=[0.45, 0.35, 0.15, 0.05]),
            "sex": random.choice(["f", "m", ""], size, p=[0.45, 0.5, 0.05]),
            "site": random.choice(["east", "north", "west", ""], size),
            "age": random.integers(18, 70, size),
            "old": random.integers(1, 11, size),
            "new": random.normal(size=size).round(2),
            "good": random.choice(["yes", "no", ""], size, p=[0.45, 0.45, 0.1]),
        }
    )
    frame.loc[frame.group == "C", "site"] = "west"
    return frame
