import random
import sqlite3
from contextlib import closing

import pytest

from fair.analysis.analysis import Analysis
from fair.analysis.question import Question
from fair.read.columns.build import build_dataset
from fair.read.columns.guess import guess_roles
from fair.read.examples import EXAMPLES, example
from fair.read.templates import SUMMARY_QUERY, TEMPLATES

# For groups A and B: people with a positive, negative and unknown outcome; then those at the top level.
IN_TEMPLATES = {
    "people": ([[1, 2, 0], [2, 1, 0]], 1),
    "head-counts": ([[42, 58, 0], [25, 35, 0]], 59),
    "bands": ([[43, 57, 0], [24, 36, 0]], 35),
    "selected": ([[0, 0, 200], [0, 0, 120]], 87),
    "confusion": ([[42, 58, 0], [25, 35, 0]], 59),
}
IN_EXAMPLES = {"applicants-160": 160, "applicants-40": 40, "perfect": 160, "compas": 7214, "resumes": 4870}
IN_EXAMPLES |= {"berkeley": 4526, "two-tools": 4000}


def guessed(table):
    return Analysis(build_dataset(table, guess_roles(table), ""), Question()).tally


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_loads_on_the_guesses_alone(table, name):
    tally = guessed(table(TEMPLATES[name].csv))
    assert tally.groups == (("A",), ("B",))
    assert (tally.totals.tolist(), tally.selected_at(len(tally.scale) - 1)) == IN_TEMPLATES[name]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_uses_every_row(tally, name):
    assert tally(example(name)).people == IN_EXAMPLES[name]
    assert example(name).receipt.skipped == example(name).receipt.findings == ()


def test_the_summary_query_gives_the_same_tally_as_the_rows(table):
    chance = random.Random(0)
    choices = (["A", "B", "NA", None], [*range(10), None], [0, 1, None])
    rows = [tuple(map(chance.choice, choices)) for _row in range(2000)]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE applicants (group_name, score, outcome)")
        database.executemany("INSERT INTO applicants VALUES (?, ?, ?)", rows)

        def exported(query):
            cursor = database.execute(query)
            lines = [[column[0] for column in cursor.description], *cursor]
            return "\n".join(",".join("" if cell is None else str(cell) for cell in line) for line in lines)

        whole, summary = (
            guessed(table(exported(query))) for query in ("SELECT * FROM applicants", SUMMARY_QUERY)
        )
    assert summary.people == sum(score is not None for _group, score, _outcome in rows)
    assert (summary.groups, summary.scale.values.tolist()) == (whole.groups, list(range(10)))
    assert summary.below(range(11)).tolist() == whole.below(range(11)).tolist()
