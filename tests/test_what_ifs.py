"""A what-if changes the counts that were typed over, and nothing else."""

import io

import pytest

from fair.scenario.settings import OWN, Scenario
from fair.read.columns.build import build_dataset
from fair.analysis.edits import as_edits
from fair.read.formats.files import read_table
from fair.analysis.roles import Roles
from fair.read.formats.table import FileOptions
from fair.view import View

ROWS = "group,score,outcome\n" + "".join(
    f"{'AB'[n % 2]},{n * 0.37 - 20:.2f},{n % 3 % 2}\n" for n in range(203)
)


def opened(lower=False, **settings):
    table = read_table(io.BytesIO(ROWS.encode()), FileOptions())
    roles = Roles(("group",), "outcome", score="score", lower_is_selected=lower)
    return View(build_dataset(table, roles, "mine.csv"), Scenario(data=OWN, **settings))


def selected(view):
    return [(group.counts.tp, group.counts.fp) for group in view.shown]


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("settings", [{}, {"threshold": "33.3"}, {"threshold": "-7"}, {"budget": 47}])
def test_more_people_in_the_last_band_select_the_same_people(lower, settings):
    view = opened(lower, **settings)
    edits = as_edits(view.tally, "bands", view.cut)
    (name, band, people, *outcomes), *rest = edits.rows
    after = view.changed(edits=edits._replace(rows=((name, band, people + 500, *outcomes), *rest)))
    assert (selected(after), after.problems) == (selected(view), {})


def test_the_second_threshold_selects_the_same_people_too():
    view = opened(threshold="33.3", versus="31")
    after = view.changed(edits=as_edits(view.tally, "bands", view.cut, view.versus))
    assert after.tally.selected_at(after.versus) == 65  # rows 138 to 202


def test_ranges_keep_their_order_when_a_row_is_removed():
    view = opened(threshold="33.3")
    edits = as_edits(view.tally, "bands", view.cut)
    assert selected(view.changed(edits=edits._replace(rows=edits.rows[1:]))) == selected(view)


def test_the_threshold_waits_while_the_four_outcomes_are_edited():
    view = opened(threshold="33.3", budget=47)
    assert view.changed(edits=as_edits(view.tally, "confusion", view.cut)).problems == {}
