"""A second threshold or tool, against counts of the rows themselves."""

import numpy as np
import pytest

from fair.analysis.fit import analysed
from fair.analysis.question import Question
from fair.analysis.switch import between, other_tool

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
OPTIONS = "--group group --score old --outcome good"


def assert_changes(changes, people, before, after):
    """`changes` has a dict for each of A, B, C and the blank group."""
    among = {"selection": True, "tpr": people.good == "yes", "fpr": people.good == "no"}
    for name, found in zip(["A", "B", "C", ""], changes, strict=True):
        for rate, counted in among.items():
            own = (people.group == name) & counted
            gained, lost = (own & after & ~before).sum(), (own & before & ~after).sum()
            assert (found[rate]["gained"], found[rate]["lost"]) == (gained, lost)
            assert found[rate]["value"] == pytest.approx(after[own].mean() - before[own].mean())


def test_the_new_tool_misses_fewer_people_but_more_women(report):
    old = report("--example two-tools --threshold 7")
    new = old["other"]
    assert (new["selected"], old["selected"]) == (1148, 1283)
    assert [sum(group["fn"] for group in each["groups"]) for each in (new, old)] == [648, 670]
    assert [each["groups"][1]["fn"] for each in (new, old)] == [343, 269]
    expected = {"gained": 56, "lost": 130, "value": -0.1233, "low": -0.1665, "high": -0.0794}
    assert new["groups"][1]["changes"]["tpr"] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("threshold", [0, 4, 11])
def test_a_second_score_selects_no_more_people(report, people, sign, threshold):
    options = f"{OPTIONS} --other-score new --threshold {threshold}" + " --lower-is-selected" * (sign < 0)
    before, new = sign * people.old >= sign * threshold, sign * people.new
    after = new >= min(at for at in [*new, np.inf] if (new >= at).sum() <= before.sum())
    assert_changes(
        [each["changes"] for each in report(options, people)["other"]["groups"]], people, before, after
    )


def test_a_second_decision_on_counts(report, people):
    people["hired"] = np.where(people.new > 0, "yes", "no")
    counts = people.groupby(["group", "old", "hired", "good"]).size().reset_index(name="n")
    found = report(f"{OPTIONS} --count n --other-decision hired --threshold 6", counts)["other"]
    assert_changes([each["changes"] for each in found["groups"]], people, people.old >= 6, people.new > 0)


@pytest.mark.parametrize("versus", [3, 8])
def test_a_second_threshold(report, people, versus):
    found = report(f"{OPTIONS} --threshold 6 --versus {versus}", people)["versus"]
    assert_changes(
        [each["changes"] for each in found["groups"]], people, people.old >= 6, people.old >= versus
    )


def test_thresholds_are_echoed_as_typed(report):
    found = report("--example compas --threshold 4.2 --versus 4.7")
    assert (found["settings"]["threshold"], found["versus"]["threshold"]) == (4.2, 4.7)


def test_a_threshold_for_each_group_is_what_a_change_starts_from(read, people):
    own = {"per_group": "own", "group_thresholds": (("B", "3"),)}
    dataset = read(people, score="old", outcome="good", other_score="new")
    found = analysed(dataset, Question(threshold="6", versus="8", other_threshold="0.5", **own))
    before, stricter = (people.old >= np.where(people.group == "B", 3, at) for at in (6, 8))
    for switch, after in [
        (other_tool(found), people.new >= 0.5),
        (between(found, found.threshold, found.versus), stricter),
    ]:
        changes = [
            {rate: each._asdict() for rate, each in switch.changes(group).items()} for group in found.shown
        ]
        assert_changes(changes, people, before, after)
        a, b, _c, blank = found.shown
        gaps = [each.groups[b.index].gaps["tpr"].value for each in (switch.after, switch.before)]
        assert switch.gap_change(b, "tpr").value == pytest.approx(gaps[0] - gaps[1])
        assert [switch.gap_change(group, "tpr") for group in (a, blank)] == [None, None]


def test_outcomes_known_only_for_the_first_tools_choices_give_the_second_no_error_rates(report, people):
    people["good"] = people.good.where(people.old >= 6, "")
    group = report(f"{OPTIONS} --threshold 6 --other-score new", people)["other"]["groups"][1]
    assert [group[part]["tpr"]["value"] for part in ("rates", "gaps", "changes")] == [None] * 3
