"""Scores and counts as people write them."""

import math

import pytest

from fair.analysis.roles import Roles
from fair.read.columns.build import build_dataset
from fair.words.errors import InputError
from fair.words.numbers import parse_number
from fair.words.options import addressing


def column(name, cells, separator):
    rows = [separator.join([f"G{row}", f'"{cell}"', "0"]) for row, cell in enumerate(cells)]
    return "\n".join([separator.join(["group", name, "hired"]), *rows])


@pytest.fixture
def scores(table):
    def scores(cells, separator=",", **roles):
        roles = Roles(("group",), score="score", **roles)
        return build_dataset(
            table(column("score", cells, separator)), roles, ""
        ).entries.tool.scale.values.tolist()

    return scores


@pytest.fixture
def counts(table, tally):
    def counts(cells, separator):
        roles = Roles(("group",), count="people", selected_count="hired")
        return (
            tally(build_dataset(table(column("people", cells, separator)), roles, ""))
            .totals.sum(axis=1)
            .tolist()
        )

    return counts


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,5", "0,75", "2"], [0.5, 0.75, 2]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["0.5", "0,75"], [0.5, 0.75]),
        (["7%", "57 %", "70.5%"], [0.07, 0.57, 0.705]),
        (["0.5", "70%"], [0.5, 0.7]),
        (["০.৫", "৭২"], [0.5, 72]),
        (["０．５", "７２"], [0.5, 72]),
        (["−2", "-.5", "+3", "1e2"], [-2, -0.5, 3, 100]),
        (["980.5", "1,250"], [980.5, 1250]),
        (["980,5", "1.250,5"], [980.5, 1250.5]),
        (["980", "1\u00a0250", "2'000"], [980, 1250, 2000]),
        (["2.500", "3.125"], [2.5, 3.125]),
        (["'1", " 2 "], [1, 2]),
        (["0.7", "0.70", "7e-1"], [0.7]),
        (["1", "2", "inf", "NaN"], [1, 2, math.inf]),
        (["0,5", "−∞", "+Infinity", "NA"], [-math.inf, 0.5, math.inf]),
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_scores(scores, cells, separator, values):
    assert scores(cells, separator) == values


@pytest.mark.parametrize(("cell", "separator"), [("1,250", ","), ("1,250", ";"), ("1.250", ";")])
def test_a_doubtful_mark_needs_the_users_word(scores, cell, separator):
    with (
        addressing("command"),
        pytest.raises(InputError, match=f"“{cell}” could have a decimal mark.*--decimal"),
    ):
        scores(["980", cell], separator)
    assert scores(["980", cell], separator, decimal=cell[1]) == [1.25, 980]
    assert scores(["980", cell], separator, decimal=".,".replace(cell[1], "")) == [980, 1250]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["70%", "65"], "mixes percents"), (["high", "low"], "“low”, “high”.*--order"), (["n/a"], "“n/a”")],
)
def test_scores_that_cannot_be_read(scores, cells, cause):
    with addressing("command"), pytest.raises(InputError, match=cause):
        scores(cells)


@pytest.mark.parametrize(
    ("cell", "separator", "people"),
    [
        ("1,200", ",", 1200),
        ("1,200", "\t", 1200),
        ("1.200", ";", 1200),
        ("2.000", ";", 2000),
        ("1\u202f200", ";", 1200),
        ("1,23,456", ",", 123_456),
        ("1,200.00", ",", 1200),
        ("1.200,00", ";", 1200),
        ("12.0", ",", 12),
        ("12,0", ";", 12),
        ("১,২০০", ",", 1200),
        ("１２", ",", 12),
        ("1e+05", ",", 100_000),
    ],
)
def test_counts(counts, cell, separator, people):
    assert counts(["30", cell], separator) == [30, people]


def test_counts_all_written_to_three_places_are_not_thousands(counts):
    assert counts(["30.000", "2.000"], ",") == [30, 2]


@pytest.mark.parametrize(("cells", "separator"), [(["30", "2.000"], ","), (["30.000", "2.000"], "\t")])
def test_round_thousands_that_the_file_contradicts_are_refused(counts, cells, separator):
    with pytest.raises(InputError, match=r"“2\.000” could have a decimal mark"):
        counts(cells, separator)


@pytest.mark.parametrize("cell", ["-3", "2.5", "2,5", "1.125", "40%", "<5", "n/a", "inf", "1e12"])
def test_a_faulty_count_is_refused_by_row(counts, cell):
    with pytest.raises(InputError, match=f"Row 3 has “{cell}” in column “people”"):
        counts(["30", cell], ",")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, 0.7) for text in ("0.7", "0,7", "70%", "০.৭", " .7 ")],
        ("1.250", 1.25),
        ("1,250.5", 1250.5),
        *[(text, None) for text in ("1,250", "", "high", "nan", "inf", "1e999", "\udcff")],
    ],
)
def test_one_typed_number(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize(
    "bands",
    [
        ["(-inf, -2.5]", "(-2.5, 5]", "(5, 10]", "(10, inf]"],
        ["[0,5)", "[5,100)", "[100,1e+03]"],
        ["<20%", "20%-<30%", "36", "49", "50%-60%", ">60%"],
        ["under 5", "5 to 9", "10–99", "100+"],
        ["1", "2", "10 or more"],
    ],
)
def test_ranges_carry_their_own_order(table, bands):
    found = table(column("score", ["n/a", *sorted(bands)], ","))
    assert build_dataset(found, Roles(("group",), score="score"), "").entries.tool.scale.names == tuple(bands)


def test_a_range_that_overlaps_the_numbers_is_refused(scores):
    with pytest.raises(InputError, match="holds ranges, such as “>5”"):
        scores(["1", "7", "9", ">5"])
