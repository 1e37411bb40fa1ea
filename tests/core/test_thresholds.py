"""Chosen cuts against a search of every cut."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from fair.core import thresholds
from fair.core.comparison import compare
from fair.core.gaps import Rules


def test_a_budget_buys_the_most_people_that_keeps_ties_whole(of_rows, rows):
    tally, score = of_rows(*rows), rows[1]
    possible = [0, *((score >= value).sum() for value in score)]
    for budget in range(len(score) + 3):
        cut = thresholds.cut_within_budget(tally, budget)
        assert tally.selected_at(cut) == max(people for people in possible if people <= budget)


def test_the_middle_cut_selects_nearest_to_half(of_rows, rows):
    tally, score = of_rows(*rows), rows[1]
    nearest = min(abs((score >= value).sum() - len(score) / 2) for value in score)
    assert abs(tally.selected_at(thresholds.middle_cut(tally)) - len(score) / 2) == nearest


@pytest.mark.parametrize(("score", "cut"), [([1] * 10, 0), ([1] + [2] * 9, 1), ([1] * 9 + [2], 1)])
def test_the_middle_cut_selects_some_but_not_all_where_it_can(of_rows, score, cut):
    assert thresholds.middle_cut(of_rows([0] * 10, score, [0] * 10)) == cut


def test_spread_cuts_are_quantiles_with_ties_whole(of_rows):
    def cuts(score, steps):
        return thresholds.spread_cuts(of_rows([0] * len(score), score, [0] * len(score)), steps).tolist()

    assert cuts(range(100), 4) == [0, 25, 50, 75, 100]
    assert cuts([0] * 60 + list(range(1, 41)), 4) == [0, 1, 16, 41]
    assert cuts([0] * 97 + [1, 2, 3], 4) == [0, 1, 2, 3, 4]


def test_the_neighbour_is_a_band_or_a_tenth_of_the_people_away(toy, of_rows):
    assert [thresholds.neighbouring_cut(toy, cut) for cut in range(4)] == [1, 0, 1, 2]
    fine = of_rows([0] * 100, range(100), [0] * 100)
    assert [thresholds.neighbouring_cut(fine, cut) for cut in (0, 5, 50, 100)] == [10, 0, 40, 90]
    tied = of_rows([0] * 100, [0] * 80 + list(range(1, 21)), [0] * 100)
    assert [thresholds.neighbouring_cut(tied, cut) for cut in (0, 1)] == [1, 0]
    deciles = of_rows([0] * 100, [0] * 91 + list(range(1, 10)), [0] * 100)
    assert thresholds.neighbouring_cut(deciles, 9) == 8


@pytest.mark.parametrize("rate", ["tpr", "fpr", "selection"])
def test_matching_cuts_come_nearest_to_the_reference(of_rows, rows, rate):
    tally = of_rows(*rows)
    cuts = range(len(tally.scale) + 1)
    cells = tally.cells_at(cuts).tolist()
    at = [compare(tally, cut, 1, Rules()).groups for cut in cuts]
    for cut in cuts[::4]:
        matched = thresholds.matching_cuts(tally, cut, 1, rate, minimum=0)
        assert matched[1] == cut
        for group in (0, 2):
            misses = [np.divide(*groups[group].counts.fraction(rate)) for groups in at]
            misses = np.abs(np.subtract(misses, np.divide(*at[cut][1].counts.fraction(rate))))
            best = np.flatnonzero(np.isclose(misses, misses.min(), rtol=0, atol=1e-12))
            nearest = best[np.abs(best - cut) == np.abs(best - cut).min()]
            assert cells[matched[group]][group] in [cells[each][group] for each in nearest]
            assert matched[group] == cut or cut not in best


def test_groups_that_cannot_be_matched_keep_the_common_cut(of_bands):
    high, low = [(0, 0), (0, 0), (10, 5)], [(10, 5), (0, 0), (0, 0)]
    tally = of_bands(A=high, B=low, C=[(10, 0)] * 3, blank=low)
    assert thresholds.matching_cuts(tally, 2, 0, "tpr", minimum=5) == [2, 0, 2, 2]
    assert thresholds.matching_cuts(tally, 2, 0, "tpr", minimum=6) == [2, 2, 2, 2]
    assert thresholds.matching_cuts(tally, 2, 2, "tpr", minimum=0) == [2, 2, 2, 2]


def test_running_against_the_outcome_is_an_auc_under_half(of_rows, rows):
    _, score, outcome = (column[rows[2] < 2] for column in rows)
    auc = roc_auc_score(outcome == 0, score)
    assert thresholds.runs_against_outcome(of_rows(*rows)) == (auc < 0.5)
    assert thresholds.runs_against_outcome(of_rows(*rows, lower=True)) == (auc > 0.5)


def test_a_constant_score_does_not_run_against_the_outcome(of_rows):
    assert not thresholds.runs_against_outcome(of_rows([0, 0], [1, 1], [0, 1]))


@pytest.mark.parametrize("small", ["A", "B"])
def test_a_match_needs_the_minimum_in_both_groups(of_bands, small):
    people = {"A": 50, "B": 50} | {small: 4}
    tally = of_bands(A=[(0, 0), (0, 0), (50, people["A"])], B=[(50, people["B"]), (0, 0), (0, 0)])
    assert thresholds.matching_cuts(tally, 2, 0, "tpr", minimum=5) == [2, 2]
