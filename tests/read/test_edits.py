"""What-ifs. The expected counts are the lesson's 160 applicants."""

import pytest

from fair.analysis.edits import MOST_ROWS, Edits, as_edits, blank_table, checked, edited
from fair.analysis.roles import Roles
from fair.read.columns.build import build_dataset
from fair.read.examples import example
from fair.words.errors import InputError

BAND = {"group": "A", "band": "low", "people": 10, "positive": 4}


def bands(*rows):
    return Edits("bands", tuple((*row, 0) for row in rows))


def test_bands_as_a_table():
    assert as_edits(example("applicants-160").tally, "bands", 2) == bands(
        *[("A", "low", 20, 4), ("A", "mid", 30, 15), ("A", "high", 50, 40)],
        *[("B", "low", 30, 6), ("B", "mid", 20, 10), ("B", "high", 10, 8)],
    )


@pytest.mark.parametrize(("cut", "b"), [(2, (8, 16, 2, 34)), (1, (18, 6, 12, 24))])
def test_confusion_counts_follow_the_threshold(cut, b):
    row = as_edits(example("applicants-160").tally, "confusion", cut).records()[1]
    assert (row["group"], row["tp"], row["fn"], row["fp"], row["tn"]) == ("B", *b)


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("applicants-160", "bands"),
        ("compas", "bands"),
        ("applicants-40", "confusion"),
        ("resumes", "confusion"),
    ],
)
def test_a_table_left_alone_gives_the_same_people_marked_as_a_what_if(name, shape):
    before = example(name)
    after = edited(before, checked(shape, as_edits(before.tally, shape, 1).records()))
    cuts = range(len(before.tally.scale) + 1)
    assert after.tally.groups == before.tally.groups
    assert after.tally.cells_at(cuts).tolist() == before.tally.cells_at(cuts).tolist()
    assert (after.what_if, after.receipt, before.what_if) == (True, None, False)


@pytest.mark.parametrize("lower", [False, True])
def test_continuous_scores_become_ranges_in_the_same_direction(table, lower):
    content = "group,score,good\n" + "".join(f"{'A' * (i % 2)},{i},{int(i > 90)}\n" for i in range(1, 101))
    before = build_dataset(
        table(content), Roles(("group",), "good", score="score", lower_is_selected=lower), ""
    )
    after = edited(before, as_edits(before.tally, "bands", 0)).tally
    assert after.groups == (("A",), (None,))
    assert after.scale.names[-1] == ("1–10" if lower else "91–100")
    assert after.cells_at([9])[0, 0, :4].tolist() == ([0, 5, 5, 40] if lower else [5, 0, 0, 45])


@pytest.mark.parametrize(
    ("typed", "order"),
    [(["HIGH", "low"], ("low", "HIGH")), (["low", "so-so", "high"], ("low", "so-so", "high"))],
)
def test_known_bands_keep_their_order_and_new_ones_go_as_typed(typed, order):
    edits = bands(*[("A", band, 10, 5) for band in typed])
    assert edited(example("applicants-160"), edits).tally.scale.names == order


def test_typed_scores_are_ordered_as_numbers():
    tally = edited(example("compas"), bands(("A", "10", 4, 3), ("a", "2,5", 6, 1), ("A", "0", 1, 0))).tally
    assert (tally.groups, tally.scale.values.tolist()) == ((("A",),), [0, 2.5, 10])
    assert tally.cells_at([2])[0, 0, :4].tolist() == [3, 1, 1, 6]


def test_a_blank_table_can_be_filled_in():
    records = as_edits(blank_table().tally, "bands", 2).records()
    assert [(row["group"], row["band"], row["people"]) for row in records] == [
        (group, band, 0) for group in "AB" for band in ("low", "mid", "high")
    ]
    records[2] |= {"people": 10, "positive": 7}
    assert edited(blank_table(), checked("bands", records)).tally.totals.tolist() == [[7, 3, 0], [0, 0, 0]]


@pytest.mark.parametrize("blank", [None, float("nan")])
def test_a_blank_count_is_zero(blank):
    assert checked("bands", [BAND | {"people": 10.0, "positive": blank}]) == bands(("A", "low", 10, 0))


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        *[([BAND | {"people": count}], "Row 1 has a count") for count in (-1, 4.5, "7", True, float("inf"))],
        *[([BAND | {"group": name}], "Row 1 needs a name") for name in (None, " ", "x" * 201)],
        ([BAND | {"unknown": 7}], "Row 1 counts more outcomes than it has people"),
        ([BAND, BAND | {"group": " a "}], "Row 2 repeats"),
        ([BAND | {"group": "(unknown)"}], "At least one group needs a name"),
        ([BAND | {"people": 10**9}, BAND | {"group": "B"}], "must add up"),
        ([], "from 1 to 240 rows"),
        ([BAND] * (MOST_ROWS + 1), "from 1 to 240 rows"),
    ],
)
def test_an_impossible_entry_is_explained(records, cause):
    with pytest.raises(InputError, match=cause):
        checked("bands", records)
