import json
from dataclasses import replace
from itertools import pairwise

import altair as alt
import pytest

from fair.charts import groups, thresholds
from fair.charts.picture import Plot, Row, row_picture, style_of
from fair.scenario.settings import Scenario
from fair.analysis.edits import Edits
from fair.read.examples import example
from fair.view import View
from fair.words.names import short_labels

TOY = View(example("applicants-160"), Scenario())


def test_a_gap_is_drawn_where_the_lesson_puts_it():
    b = groups.gaps(TOY, "tpr", 0.6).tables["rows"][1]
    drawn = [b[field] for field in ("low", "high", "shade_low", "shade_high")]
    assert drawn == pytest.approx([-0.5308, -0.1081, -0.1, 0.1], abs=5e-5)


def test_the_workload_curve_passes_through_both_thresholds():
    everybody = [
        (row["x"], row["y"]) for row in thresholds.workload(TOY).tables["lines"] if not row["series"]
    ]
    assert sorted(everybody) == [(0, 83), (60, 35), (110, 10), (160, 0)]


def test_neither_spec_nor_axes_change_while_the_threshold_moves():
    t1, t2 = (
        groups.gaps(view, "tpr", groups.gap_extent(view)) for view in (TOY, TOY.changed(threshold="mid"))
    )
    assert t1.tables["rows"] != t2.tables["rows"]
    assert (t1.spec(), t1.tables["frame"]) == (t2.spec(), t2.tables["frame"])


@pytest.mark.parametrize(
    "picture", [groups.gaps(TOY, "tpr", 1), groups.people(TOY, "tpr"), thresholds.roc(TOY)]
)
def test_a_spec_is_valid_and_carries_the_label(picture):
    alt.LayerChart.validate(picture.spec())
    assert "Toy data" in json.dumps(picture.spec())


@pytest.mark.parametrize(
    ("k", "n", "per_dot", "drawn"),
    [
        (8, 24, 1, (8, 24)),
        (0, 0, 1, (0, 0)),
        (1, 1000, 50, (1, 20)),
        (999, 1000, 50, (19, 20)),
        (1, 3, 50, (0, 0)),
        (1, 75, 50, (1, 2)),
        (1, 1, 1, (1, 1)),
    ],
)
def test_only_none_or_all_look_like_none_or_all(k, n, per_dot, drawn):
    assert groups.dots(k, n, per_dot) == drawn


def test_twelve_names_at_one_height_do_not_overlap():
    plot = Plot((0, 1), (0, 1))
    plot.key([(style_of(group), f"G{group}", 0.1) for group in range(12)])
    pixels = [entry["y"] * plot.height for entry in plot.tables["key"]]
    assert all(upper - lower >= 15 for upper, lower in pairwise(pixels))
    assert pixels[-1] >= 0


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Group A", "Group B"], ["Group A", "Group B"]),
        (["Staff of the north office", "Staff of the far south office"], ["…north…", "…far south…"]),
        (["Asian or Asian British", "Asian or Asian British (other)"], ["…British", "…British (other)"]),
        (["The only group, with a long name", None], ["The only group, with a long name", "(unknown)"]),
    ],
)
def test_long_names_keep_what_tells_them_apart(names, short):
    assert short_labels([(name,) for name in names]) == short


def test_among_many_groups_a_tiny_one_does_not_set_the_axis():
    def extent(minimum):
        rows = (*((name, 500, 500, 500, 500, 0, 0) for name in "ABCDE"), ("F", 0, 1, 1, 0, 0, 0))
        edited = TOY.changed(edits=Edits("confusion", rows)).dataset
        return groups.gap_extent(View(replace(edited, what_if=False), Scenario(minimum=minimum)))

    assert (extent(10), extent(1)) == (0.2, 1.0)


def test_what_is_off_the_axis_is_not_drawn_at_its_edge():
    rows = [Row("part", "", style_of(0), 1.6, 1.2, 2.0), Row("whole", "", style_of(1), 3.0, 2.0, 4.0)]
    drawn = row_picture("", "", rows, extent=(0, 1.5)).tables["rows"]
    assert [(row["x"], row["low"], row["high"]) for row in drawn] == [(None, 1.2, 1.5), (None, None, None)]
