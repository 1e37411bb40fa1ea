from fractions import Fraction

import numpy as np
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from fair.core.calibration import band_edges, forced, is_calibrated, shares_by_band
from fair.core.gaps import Gap, Rules
from fair.core.rates import Counts
from fair.core.tally import Scale, Tally

A_AT_T1 = {"tpr": Fraction(40, 59), "fpr": Fraction(10, 41), "precision": Fraction(40, 50)}


def test_the_lessons_score_is_calibrated(toy):
    bands = shares_by_band(toy, 0, Rules())
    assert [[share.value for share in band.shares] for band in bands] == [[0.2] * 3, [0.5] * 3, [0.8] * 3]
    assert is_calibrated(bands, [0, 1, 2])


@pytest.mark.parametrize(
    ("other", "calibrated"),
    [
        ([(50, 10), (0, 0), (9, 3)], True),
        ([(10**8, 2 * 10**7 + 1), (2, 1), (0, 0)], False),
        ([(0, 0), (0, 0), (9, 3)], False),  # no band in common
    ],
)
def test_calibrated_means_exactly_equal_in_every_shared_band(of_bands, other, calibrated):
    bands = shares_by_band(of_bands(A=[(10, 2), (10, 5), (0, 0)], B=other), 0, Rules())
    assert is_calibrated(bands, [0, 1]) is calibrated


def test_gaps_by_band(of_bands):
    tally = of_bands(A=[(20, 4), (9, 3), (0, 0)], B=[(30, 15)] * 3, blank=[(30, 3)] * 3)
    low, mid, high = shares_by_band(tally, 1, Rules())
    assert low.shares[0][2:] == pytest.approx(proportion_confint(4, 20, method="wilson"))
    expected = confint_proportions_2indep(4, 20, 15, 30, method="newcomb")
    assert low.gaps[0][:3] == pytest.approx((-0.3, *expected))
    assert (low.gaps[0].compared, mid.gaps[0].compared) == (True, False)
    assert high.gaps[0] == low.gaps[2] == Gap()


def test_scores_fall_in_at_most_ten_bins_that_hold_every_known_outcome(of_rows, rows):
    tally = of_rows(*rows)
    bands = shares_by_band(tally, 0, Rules())
    assert len(bands) <= 10
    for band in bands:
        outcome = rows[2][np.isin(rows[1], tally.scale.values[band.start : band.stop]) & (rows[0] == 1)]
        assert band.shares[1][:2] == ((outcome == 0).sum(), (outcome < 2).sum())
    assert sum(share.n for band in bands for share in band.shares) == (rows[2] < 2).sum()


def test_named_bands_are_never_merged():
    zeros = np.zeros(12, dtype=int)
    tally = Tally([("A",)], Scale.of_bands("abcdefghijkl"), zeros, np.arange(12), zeros)
    assert band_edges(tally).tolist() == list(range(13))


def test_to_match_a_at_t1_b_would_need_fpr_0_11():
    assert forced("fpr", Fraction(24, 60), **A_AT_T1) == pytest.approx(0.11, abs=0.005)  # from the lesson


def test_a_high_base_rate_can_force_an_impossible_fpr():
    assert forced("fpr", Fraction(9, 10), **A_AT_T1) == Fraction(90, 59)  # 40/59 × 9 × 1/4


@pytest.mark.parametrize("rate", ["tpr", "fpr", "precision"])
def test_any_counts_obey_the_identity(rate):
    for cells in np.random.default_rng(0).integers(1, 99, size=(20, 4)).tolist():
        own = {name: Fraction(*Counts(*cells).fraction(name)) for name in ("base", *A_AT_T1)}
        assert forced(rate, **own | {rate: Fraction(0)}) == own[rate]


@pytest.mark.parametrize(
    ("rate", "base", "tpr", "fpr", "precision"),
    [
        ("precision", 0.5, 0, 0, 0.5),
        ("fpr", 0.5, 0, 0.5, 0),
        ("tpr", 0.5, 0.5, 0, 1),
        ("precision", 0, 0.5, 0.5, 0.5),
        ("precision", 1, 0.5, 0.5, 0.5),
    ],
)
def test_two_rates_do_not_always_fix_the_third(rate, base, tpr, fpr, precision):
    assert forced(rate, base, tpr=tpr, fpr=fpr, precision=precision) is None
