"""Tabled figures are the lesson's, which were computed with SciPy and statsmodels."""

from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from scipy.stats import binom
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from fair.core import sampling
from fair.core.intervals import z_score

Z = z_score(0.95)


@pytest.mark.parametrize(
    ("sizes", "chances"),
    [
        ((12, 6), (0.8698, 0.6225, 0.4104)),
        ((24, 24), (0.8854, 0.4709, 0.1934)),
        ((120, 120), (0.7470, 0.1064, 0.0015)),
    ],
)
def test_chance_that_equal_groups_differ(sizes, chances):
    found = [sampling.chance_of_gap_over(Fraction(percent, 100), *sizes, 0.5) for percent in (2, 10, 20)]
    assert found == pytest.approx(chances, abs=5e-5)


@pytest.mark.parametrize("rate", [0, 0.03, 0.7, 1])
@pytest.mark.parametrize(("first", "second"), [(1, 1), (10, 10), (7, 300)])
def test_chance_of_a_gap_against_the_whole_sum(first, second, rate):
    k1, k2 = np.ogrid[: first + 1, : second + 1]
    over = 10 * np.abs(k1 * second - k2 * first) > first * second
    expected = (binom.pmf(k1, first, rate) * binom.pmf(k2, second, rate) * over).sum()
    found = sampling.chance_of_gap_over(Fraction(1, 10), first, second, rate)
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("n", "chance"), [(6, 0.1656), (24, 0.4506), (120, 0.9831)])
def test_chance_of_detecting(n, chance):
    assert sampling.chance_of_detecting(n, 0.5, 0.75, Z) == pytest.approx(chance, abs=5e-5)


def test_chance_of_detecting_against_statsmodels():
    expected = sum(
        binom.pmf(k1, 12, 0.6) * binom.pmf(k2, 12, 0.4)
        for k1, k2 in np.ndindex(13, 13)
        if np.prod(confint_proportions_2indep(k1, 12, k2, 12, method="newcomb", alpha=0.2)) > 0
    )
    assert sampling.chance_of_detecting(12, 0.6, 0.4, z_score(0.8)) == pytest.approx(expected)


def test_it_takes_59_people_to_tell_a_half_from_three_quarters():
    assert sampling.people_to_detect(0.5, 0.75, Z) == (59, True)


@pytest.mark.parametrize(
    ("first", "second", "confidence"),
    [
        *(
            (*pair, level)
            for pair in [(0, 1), (0, 0.1), (0.2, 0.5), (0.99, 0.9)]
            for level in (0.8, 0.95, 0.99)
        ),
        (0.5, 0.6, 0.95),
        (0.02, 0.06, 0.99),
        (0, 0.006715, 0.95),  # exactly 1,000
        (0, 0.007, 0.95),  # the normal approximation says about 1,120; the answer is under 1,000
    ],
)
def test_people_to_detect_against_a_scan_from_one(first, second, confidence):
    z = z_score(confidence)
    expected = next(n for n in count(1) if sampling.chance_of_detecting(n, first, second, z) >= 0.8)
    assert sampling.people_to_detect(first, second, z) == (expected, True)


def test_past_a_thousand_people_the_answer_is_marked_approximate():
    # 9,806.0 from samplesize_proportions_2indep_onetail in statsmodels.
    assert sampling.people_to_detect(0.5, 0.52, Z) == (9806, False)


def test_an_approximation_is_never_a_size_that_the_exact_sums_ruled_out():
    assert sampling.people_to_detect(0.5, 0.5762, z_score(0.99)) == (1001, False)


@pytest.mark.parametrize(("first", "second"), [(0.3, 0.3), (0, 1e-320)])
def test_no_gap_cannot_be_detected(first, second):
    assert sampling.people_to_detect(first, second, Z) is None


@pytest.mark.parametrize(("n", "chance"), [(6, 0.9688), (24, 0.9361), (40, 0.9615)])
def test_coverage_at_a_half(n, chance):
    assert sampling.coverage(n, 0.5, Z) == pytest.approx(chance, abs=5.1e-5)


def test_coverage_of_a_large_sample_against_the_whole_sum():
    k = np.arange(100_001)
    low, high = proportion_confint(k, 100_000, method="wilson")
    expected = binom.pmf(k, 100_000, 0.01)[(low <= 0.01) & (high >= 0.01)].sum()
    assert sampling.coverage(100_000, 0.01, Z) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("rate", [0, 1])
def test_a_certain_outcome_is_always_covered(rate):
    assert sampling.coverage(24, rate, Z) == pytest.approx(1)


@pytest.mark.parametrize(("margin", "people"), [(0.10, 93), (0.05, 381), (0.5, 1)])
def test_people_for_a_margin(margin, people):
    assert sampling.people_for_margin(margin, 0.5, Z) == people


def test_repeated_samples_follow_the_seed_and_the_rate():
    first, again, other = (sampling.repeated_samples(24, 0.3, Z, 2000, seed) for seed in (1, 1, 2))
    assert first.value.tolist() == again.value.tolist() != other.value.tolist()
    assert first.value.mean() == pytest.approx(0.3, abs=0.01)
    assert sampling.covers(first, 0.3).mean() == pytest.approx(sampling.coverage(24, 0.3, Z), abs=0.02)
