import pytest

from fair.analysis.costs import costs
from fair.analysis.fit import analysed
from fair.analysis.question import Question


def test_the_160_applicants(report):
    found = report("--example applicants-160 --miss-cost 2")
    assert (found["settings"]["threshold"], found["costs"]["total"]) == ("high", 82)
    assert found["costs"]["cheapest"] == {
        "threshold": "mid",
        "total": 57,
        "selected": 110,
        "low": 1,
        "high": 4,
    }


@pytest.mark.parametrize(
    ("budget", "threshold", "total"), [(59, None, 166), (109, "high", 82), (160, "mid", 57)]
)
def test_the_cheapest_within_a_budget(report, budget, threshold, total):
    found = report(f"--example applicants-160 --miss-cost 2 --budget {budget}")["costs"]
    assert (found["within_budget"]["threshold"], found["within_budget"]["total"]) == (threshold, total)
    assert found["cheapest"]["threshold"] == "mid"


def test_decisions_have_a_total_and_no_cheapest(report):
    found = report("--miss-cost 0.1", "group,tp,fn,fp,tn\nA,5,1,4,9\nB,5,2,3,9\n")["costs"]
    assert (found["total"], found["cheapest"], found["ranges"]) == (7.3, None, [])


def test_every_stop_has_a_cost_though_the_lowest_score_has_no_outcome(read):
    dataset = read("group,score,good\nA,1,\nA,2,no\nB,3,yes\nB,4,no\n", score="score", outcome="good")
    found = analysed(dataset, Question(miss_cost=5))
    assert [costs(found.at(stop)).total for stop in found.population.axis.stops] == [2, 2, 1, 6, 5]


def test_misses_that_cannot_be_seen_have_no_cost(run, people):
    people["good"] = people.good.where(people.old >= 6, "")
    result = run("--group group --score old --outcome good --threshold 8 --miss-cost 2", people)
    assert (result.exit_code, "needs the outcomes" in result.stderr) == (2, True)
