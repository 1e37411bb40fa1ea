import csv
import io

import pytest

from fair.scenario.settings import OWN, Scenario
from fair.sources.build import build_dataset
from fair.sources.examples import example
from fair.sources.files import read_table
from fair.sources.roles import Roles
from fair.sources.table import FileOptions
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
