"""Fitting a scenario to a data set. Expected figures are the lesson's, or counted by hand from ROWS."""

import io

import pytest

from fair.scenario.settings import OWN, Scenario
from fair.read.columns.build import build_dataset
from fair.analysis.edits import Edits, blank_table
from fair.read.examples import example
from fair.read.formats.files import read_table
from fair.analysis.roles import Roles
from fair.read.formats.table import FileOptions
from fair.view import View

ROWS = """group,score,percent,band,people
A,10,10%,low,1
A,20,20%,mid,2
B,30,30%,mid,4
B,40,40%,high,8
,40,40%,high,16
"""
BANDS = {"score": "band", "order": ("low", "mid", "high")}


def bundled(data="applicants-160", **settings):
    return View(example(data), Scenario(data=data, **settings))


def own(roles=(), rows=ROWS, **settings):
    table = read_table(io.BytesIO(rows.encode()), FileOptions())
    roles = Roles(("group",), **{"score": "score", "count": "people", **dict(roles)})
    return View(build_dataset(table, roles, "mine.csv"), Scenario(data=OWN, **settings))


def named(view, groups):
    return [view.name(group) for group in groups]


def confusion(**people):
    return Edits("confusion", tuple((name, size, 0, 0, 0, 0, 0) for name, size in people.items()))


@pytest.mark.parametrize(
    ("threshold", "selected", "label", "value", "written"),
    [
        (None, 60, "T1 (high)", "high", "high"),
        ("t2", 110, "T2 (mid and up)", "mid", "mid"),
        ("LOW", 160, "low and up", "low", "low"),
        ("nobody", 0, "nobody", None, "nobody"),
    ],
)
def test_a_band_as_a_threshold(threshold, selected, label, value, written):
    view = bundled(threshold=threshold)
    assert (view.comparison.total.selected, view.problems) == (selected, {})
    assert (view.threshold_label(view.cut), view.value_at(view.cut)) == (label, value)
    assert view.thresholds([view.cut]) == [written]


@pytest.mark.parametrize(
    ("roles", "threshold", "selected", "label", "value"),
    [
        ({}, "30", 28, "≥ 30", 30),
        ({}, "30.5", 24, "≥ 30.5", 30.5),
        ({}, "99", 0, "≥ 99", 99),
        ({}, "nobody", 0, "nobody", None),
        ({}, None, 24, "≥ 40", 40),
        ({"lower_is_selected": True}, "20", 3, "≤ 20", 20),
        ({"score": "percent"}, "30", 28, "≥ 0.3", 0.3),
        ({"score": "percent"}, "30%", 28, "≥ 0.3", 0.3),
        ({"score": "percent"}, "0.3", 28, "≥ 0.3", 0.3),
        ({"score": "percent"}, "1", 0, "≥ 1", 1),
        ({"score": "percent"}, "150%", 0, "≥ 1.5", 1.5),
        (BANDS | {"lower_is_selected": True}, "mid", 7, "mid and below", "mid"),
    ],
)
def test_a_threshold_is_shown_as_it_was_typed(roles, threshold, selected, label, value):
    view = own(roles, threshold=threshold)
    assert (view.comparison.total.selected, view.problems) == (selected, {})
    assert (view.threshold_label(view.cut), view.value_at(view.cut)) == (label, value)


def test_a_percent_threshold_inside_the_range_of_the_scores_is_not_rescaled():
    view = own(rows="group,score,people\nA,50%,1\nA,150%,2\nA,300%,4\n", threshold="2")
    assert view.comparison.total.selected == 4


@pytest.mark.parametrize(("budget", "selected"), [(59, 0), (60, 60), (109, 60), (110, 110), (999, 160)])
def test_a_budget_overrides_the_threshold(budget, selected):
    assert bundled(threshold="low", budget=budget).comparison.total.selected == selected


@pytest.mark.parametrize(
    ("settings", "bands"),
    [
        ({}, ["high", "mid"]),
        ({"threshold": "low"}, ["mid", "low"]),
        ({"threshold": "low", "versus": "high"}, ["high", "low"]),
    ],
)
def test_two_thresholds_run_from_strict_to_generous(settings, bands):
    view = bundled(**settings)
    assert view.thresholds(view.two_cuts) == bands


@pytest.mark.parametrize(
    ("settings", "bands"),
    [
        ({"per_group": "own", "group_thresholds": (("B", "low"),)}, ["high", "low"]),
        ({"per_group": "tpr"}, ["high", "mid"]),  # B's 0.75 is nearer A's 0.68 than its 0.33 is
    ],
)
def test_a_threshold_for_each_group(settings, bands):
    view = bundled(**settings)
    assert view.thresholds(view.group_cuts()) == bands


@pytest.mark.parametrize(
    ("data", "setting", "value", "message"),
    [
        ("applicants-160", "threshold", "top", "no band"),
        ("applicants-160", "versus", "5", "no band"),
        ("compas", "threshold", "high", "not a number"),
        ("applicants-40", "threshold", "1", "decisions"),
        ("applicants-40", "budget", 5, "decisions"),
        ("applicants-160", "reference", "Z", "no group"),
        ("applicants-160", "shown", ("Z",), "not in this data"),
        ("resumes", "by", ("race", "age"), "group columns"),
    ],
)
def test_a_setting_that_does_not_fit_is_named_and_changes_nothing(data, setting, value, message):
    view, plain = bundled(data, **{setting: value}), bundled(data)
    assert (list(view.problems), plain.problems) == ([setting], {})
    assert message in view.problems[setting]
    assert (view.comparison, view.shown) == (plain.comparison, plain.shown)


def test_decisions_have_no_threshold():
    view = bundled("applicants-40")
    assert (view.has_scores, view.value_at(view.cut), view.comparison.total.selected) == (False, None, 16)


def test_only_a_construction_is_no_sample():
    assert (bundled().sampled, bundled("perfect").sampled) == (True, False)


def test_a_wording_replaces_the_data_sets_own_only_if_it_differs():
    assert bundled(wording="risk").wording.selection_is_harm
    assert bundled("compas", wording="risk").wording is example("compas").wording


def test_the_reference_is_chosen_or_the_data_sets_own_or_the_largest_with_a_name():
    assert bundled("compas", reference="hispanic").reference.key == ("Hispanic",)
    assert bundled("compas").reference.key == ("Caucasian",)
    assert own().reference.key == ("B",)
    assert list(own(reference="(unknown)").problems) == ["reference"]


def test_a_what_if_keeps_the_reference_while_it_keeps_the_groups():
    assert bundled(edits=confusion(A=1, B=50, C=99)).reference.key == ("A",)
    assert bundled(edits=confusion(X=1, B=50)).reference.key == ("B",)
    assert View(blank_table(), Scenario(edits=confusion(A=1, B=50))).reference.key == ("B",)


def test_the_blank_group_is_shown_and_not_compared():
    view = own()
    assert (named(view, view.shown), named(view, view.others)) == (["A", "B", "(unknown)"], ["A"])


def test_hiding_groups_keeps_the_reference_and_the_totals():
    view = bundled("compas", shown=("Hispanic",))
    assert (named(view, view.shown), view.problems) == (["Caucasian", "Hispanic"], {})
    assert view.comparison == bundled("compas").comparison


def test_the_largest_groups_are_shown_first():
    view = View(example("compas"), Scenario(reference="Hispanic"), most_shown=2)
    assert named(view, view.shown) == ["African-American", "Hispanic"]


@pytest.mark.parametrize("name", ["black × Boston", "black,boston", "black / Boston"])
def test_an_intersection_is_found_by_any_usual_joiner(name):
    view = bundled("resumes", by=("City", "race"), reference=name)
    assert (view.reference.key, len(view.ids), view.problems) == (("black", "Boston"), 4, {})


def test_every_group_column_can_be_chosen():
    assert len(bundled("resumes", by=("race", "gender", "city")).ids) == 8
