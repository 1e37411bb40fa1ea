"""Sentences on tables unlike the toy data, where the toy data's story would be false."""

import pytest

from fair.core.calibration import shares_by_band
from fair.scenario.settings import Scenario
from fair.sentences import calibration, context, odds, selection, thresholds
from fair.analysis.edits import Edits
from fair.read.examples import example
from fair.view import View


def table(shape="confusion", wording=None, **groups):
    """Each group as tp, fn, fp, tn, or as people and positives in the bands low and high."""
    if shape == "confusion":
        rows = tuple((name, *cells, 0, 0) for name, cells in groups.items())
    else:
        rows = tuple(
            (name, band, *cells[place : place + 2], 0)
            for name, cells in groups.items()
            for band, place in (("low", 0), ("high", 2))
        )
    return View(example("applicants-160"), Scenario(edits=Edits(shape, rows), reference="A", wording=wording))


@pytest.mark.parametrize(
    ("b", "said"),
    [
        ((40, 10, 30, 20), "shortlisted more often than in A"),
        ((20, 30, 5, 45), "shortlisted less often than in A"),
        ((20, 30, 25, 25), "both errors are more common in B"),
        ((45, 5, 5, 45), "both errors are less common in B"),
        ((30, 20, 25, 25), "The other gap is zero"),
        ((35, 15, 15, 35), "the same size, 0.10"),
        ((60, 40, 20, 80), "Both gaps between B and A are zero"),
    ],
)
def test_the_direction_of_two_gaps(b, said):
    assert said in " ".join(odds.reading(table(A=(30, 20, 10, 40), B=b)))


def test_a_refused_gap_never_feeds_a_headline():
    view = table(A=(30, 20, 10, 40), B=(25, 25, 10, 40), Tiny=(0, 3, 3, 0))
    assert "Tiny" not in " ".join([*odds.headline(view), *odds.reading(view), *odds.widest_elsewhere(view)])


def test_a_small_reference_is_named_as_the_cause_of_a_refusal():
    assert "A needs 7 more suitable people" in odds.headline(table(A=(2, 1, 10, 40), B=(25, 25, 10, 40)))[0]


def test_where_selection_is_a_harm_the_ratio_counts_those_not_flagged():
    said = selection.headline(table(wording="risk", A=(10, 40, 10, 40), B=(30, 20, 30, 20)))[0]
    assert said.startswith("Not flagged: 40 of 100 (40%) for B, against 80 of 100 (80%) for A")
    assert "ratio of 0.50" in said


def test_a_ratio_just_under_four_fifths_is_not_printed_as_four_fifths():
    view = table(A=(500, 0, 0, 500), B=(399, 0, 0, 601))
    assert selection.ratio_text(view, view.others[0]).startswith("0.798")


def test_an_impossible_rate_is_called_impossible():
    # A's precision is 0.5 and its tpr 0.8, so at base rate 0.9 fpr would be 9 · 1 · 0.8.
    view = table(A=(40, 10, 40, 10), B=(45, 45, 5, 5))
    assert "would need fpr 7.20. No rate exceeds 1" in calibration.conflict(view, view.others[0], "fpr")[0]


def test_equal_base_rates_have_no_conflict():
    view = table(A=(40, 10, 10, 40), B=(20, 30, 5, 45))
    assert "all three can be equal" in calibration.conflict(view, view.others[0], "fpr")[0]


def test_a_score_that_is_not_calibrated_is_not_called_so():
    view = table("bands", A=(100, 20, 100, 80), B=(100, 21, 100, 50))
    said = " ".join(calibration.headline(view, shares_by_band(view.tally, 0, view.rules)))
    assert "calibrated" not in said
    assert "excludes zero: 1 of 2" in said
    assert "band high: 50 of 100 (50%) for B" in said


def test_a_step_that_finds_nobody_has_no_price_for_each():
    view = table("bands", A=(10, 0, 10, 8), B=(10, 0, 10, 5))
    assert thresholds.trade(view).endswith("20 more CVs to read, 0 fewer suitable people missed.")


def test_many_comparisons_are_counted():
    view = table(**dict.fromkeys("ABCD", (30, 20, 10, 40)))
    assert context.many_comparisons(view, ("tpr", "fpr"))[0].startswith("6 comparisons")


def test_a_gap_beyond_the_tolerance_is_not_hidden_behind_a_larger_group():
    view = table(A=(300, 200, 100, 400), Large=(290, 210, 100, 400), Apart=(20, 80, 20, 80))
    assert "80 of 100 (80%) for Apart" in odds.headline(view)[0]
    assert odds.beyond_tolerance(view, ("tpr", "fpr"))[0].endswith(": tpr (Apart).")
    assert "for Large" in odds.headline(view.changed(tolerance=0.5))[0]


@pytest.mark.parametrize(("b", "luck"), [((29, 21, 11, 39), True), ((10, 40, 40, 10), False)])
def test_a_direction_that_luck_could_give_says_so(b, luck):
    assert ("may be luck" in odds.reading(table(A=(30, 20, 10, 40), B=b))[-1]) == luck


def test_a_group_under_the_minimum_is_not_matched():
    view = table("bands", A=(50, 0, 50, 40), B=(50, 20, 50, 0), C=(4, 2, 4, 0)).changed(per_group="tpr")
    assert view.thresholds(view.group_cuts()) == ["high", "low", "high"]
    assert thresholds.not_matched(view)[0].endswith(": C.")
    assert thresholds.not_matched(view.changed(reference="C"))[1] == "C needs 8 more suitable people."


def test_the_group_in_focus_holds_still_while_the_threshold_moves():
    view = table("bands", A=(500, 100, 500, 400), B=(400, 80, 400, 320), C=(300, 200, 100, 50))
    focus = [odds.featured(view.changed(threshold=at)).key for at in ("low", "high", "nobody")]
    assert focus == [("C",)] * 3
