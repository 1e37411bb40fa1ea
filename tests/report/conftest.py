import csv
import io

import pytest

from fair.scenario.settings import OWN, Scenario
from fair.read.columns.build import build_dataset
from fair.read.examples import example
from fair.read.formats.files import read_table
from fair.analysis.roles import Roles
from fair.read.formats.table import FileOptions
from fair.view import View


@pytest.fixture
def bundled():
    return lambda name, **settings: View(example(name), Scenario(data=name, **settings), most_shown=None)


@pytest.fixture
def uploaded():
    def view(rows, header=("group", "tp", "fn", "fp", "tn"), roles=None, name="mine.csv", **settings):
        text = io.StringIO()
        csv.writer(text).writerows([header, *rows])
        table = read_table(io.BytesIO(text.getvalue().encode()), FileOptions())
        dataset = build_dataset(table, roles or Roles(), name)
        return View(dataset, Scenario(data=OWN, **settings), most_shown=None)

    return view
