"""Filters, ranges, unknown values and each column alone, against the rows themselves."""

import pandas as pd
import pytest

from fair.analysis.fit import analysed
from fair.analysis.question import Question
from fair.read.examples import example
from fair.words.errors import InputError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SCORED = "--score old --outcome good --threshold 6"
# ProPublica's COMPAS defendants at decile 5 and up.
COMPAS = """race,sex,tp,fn,fp,tn
Caucasian,Female,113,86,111,257
Caucasian,Male,392,375,238,882
Not Caucasian,Female,190,109,177,352
Not Caucasian,Male,1340,646,756,1190
"""


def sizes(part):
    return {group["key"][0]: group["people"] for group in part["groups"]}


def test_compas_women(report):
    found = report("--group race --where sex=Female", COMPAS)
    assert (found["people"], found["selected"]) == (1395, 591)


@pytest.mark.parametrize(
    ("conditions", "query"),
    [
        (["sex=F"], "sex == 'f'"),
        (["sex!=f"], "sex != 'f'"),
        (["site=east", "site=west"], "site in ['east', 'west']"),
        (["age>=25", "age<45", "sex=m"], "25 <= age < 45 and sex == 'm'"),
        (["age>25", "age<=45"], "25 < age <= 45"),
    ],
)
def test_a_filter_keeps_the_same_rows_while_reading_and_afterwards(report, read, people, conditions, query):
    kept = people.query(query)
    found = report(f"--group group {SCORED} " + " ".join(f"--where '{each}'" for each in conditions), people)
    assert (found["people"], found["selected"]) == (len(kept), (kept.old >= 6).sum())
    assert found["rows"]["skipped"] == {"filtered_out": len(people) - len(kept)}
    later = analysed(
        read(people, score="old", outcome="good"), Question(where=tuple(conditions), threshold="6")
    )
    assert later.comparison.total.selected == found["selected"]
    assert later.population.receipt.skipped[0].by_group == found["receipt"]["skipped"][0]["by_group"]


def test_a_filter_that_leaves_only_counts_of_zero_leaves_nobody(read):
    dataset = read("group,site,n,k\nA,x,5,1\nB,x,5,1\nA,y,0,0\n", count="n", selected_count="k")
    with pytest.raises(InputError, match="leaves nobody"):
        analysed(dataset, Question(where=("site=y",)))


def test_a_filter_can_leave_one_group():
    found = analysed(example("berkeley"), Question(where=("gender=Female",), within=("department",)))
    assert (found.reference.key, found.others, found.tally.people) == (("Female",), [], 1835)


def test_ranges_are_closed_on_the_left_and_in_numeric_order(report, people):
    counted = pd.cut(people.age, [0, 25, 45, 99], right=False).value_counts(sort=False).tolist()
    found = report(f"--group age --cut age=25,45 {SCORED}", people)
    assert list(sizes(found).items()) == list(zip(["<25", "25–44", "45+"], counted, strict=True))
    found = report(f"--group group --within age --cut age=25,45 {SCORED}", people)
    assert [each["people"] for each in found["within"]["strata"]] == counted


def test_an_unknown_value_joins_the_blanks(report, people):
    found, counted = report(f"--group group --unknown c {SCORED}", people), people.group.value_counts()
    assert sizes(found) == {"A": counted["A"], "B": counted["B"], None: counted["C"] + counted[""]}


@pytest.mark.parametrize("distinct", [10, 3000])
def test_an_unknown_number_falls_in_no_range(report, distinct):
    rows = pd.DataFrame({"pay": [-1] * 7 + list(range(distinct)), "old": 1})
    found = report("--group pay --cut pay=5 --unknown -1 --score old", rows)
    assert sizes(found) == {"<5": 5, "5+": distinct - 5, None: 7}


def test_each_column_is_reported_as_if_asked_alone(report, people):
    found = report(f"--group group --group sex --each --reference B,f {SCORED}", people)
    for each, column, reference in zip(found["each"], ("group", "sex"), "Bf", strict=True):
        alone = report(f"--group {column} --reference {reference} {SCORED}", people)
        assert (each["columns"], each["groups"]) == ([column], alone["groups"])


def test_each_column_shares_the_threshold_that_a_budget_buys(report, people):
    found = report("--group group --group sex --each --score new --budget 100", people)
    assert {each["selected"] for each in found["each"]} == {found["selected"]}


def test_each_of_one_column_is_that_column(report):
    found = report("--example compas --each")
    assert [each["groups"] for each in found["each"]] == [found["groups"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--group group --within sight", "no column “sight”. Choose from: “site”"),
        ("--group group --where sight=x", "no column “sight”"),
        ("--group group --other-score newer", "no column “newer”"),
        ("--group group --where site=south", "leaves nobody. Loosen it"),
        ("--group age --cut age=45,25", "rising order"),
        ("--group group --cut group=1", "holds words"),
        ("--group group --miss-cost 0", "--miss-cost cannot be"),
        ("--group group --miss-cost -2", "--miss-cost cannot be"),
        ("--group group --within copy", "Choose another column"),
        ("--group group --within group", "never meet"),
    ],
)
def test_bad_input_gets_one_message(run, people, options, message):
    result = run(f"{options} {SCORED}", people.assign(copy=people.group))
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert message in result.stderr


def test_an_id_column_is_refused_whatever_goes_with_it(run):
    rows = "group,id,old\n" + "".join(f"{'AB'[n % 2]},p{n},1\n" for n in range(33_000))
    result = run("--group group --group id --unknown p1 --score old", rows)
    assert (result.exit_code, "ID column" in result.stderr) == (2, True)
