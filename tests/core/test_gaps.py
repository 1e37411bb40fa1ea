"""Expected values follow from the definitions in docs/methods.md."""

from fractions import Fraction

import pytest

from fair.core.gaps import Gap, Rules, change, direction, rate_of, read_gap, shortfall
from fair.core.intervals import newcombe, wilson
from fair.core.rates import Rate


def gap_between(rate, reference, rules):
    ends = newcombe(*(wilson(each.k, each.n, rules.z) for each in (rate, reference)))
    return read_gap(rate, reference, float(ends.low), float(ends.high), rules)


def gap(tenths, reading="unclear"):
    return Gap(None if tenths is None else Fraction(tenths, 10), reading=reading)


@pytest.mark.parametrize(
    ("low", "high", "reading", "excludes_zero"),
    [
        (-0.1, 0.1, "within", False),
        (0.01, 0.09, "within", True),
        (0.0, 0.11, "unclear", False),
        (-0.5, 0.5, "unclear", False),
        (0.1, 0.3, "unclear", True),
        (0.11, 0.3, "beyond", True),
    ],
)
def test_a_reading_places_the_whole_interval(low, high, reading, excludes_zero):
    for ends in [(low, high), (-high, -low)]:
        found = read_gap(Rate(5, 10), Rate(5, 10), *ends, Rules())
        assert (found.reading, found.excludes_zero) == (reading, excludes_zero)


@pytest.mark.parametrize(("k", "exceeds"), [(800, False), (801, True), (600, False), (599, True)])
def test_a_gap_on_the_tolerance_does_not_exceed_it(k, exceeds):
    # In floats, 0.8 - 0.7 > 0.1.
    assert gap_between(Rate(k, 1000), Rate(700, 1000), Rules()).exceeds_tolerance is exceeds


@pytest.mark.parametrize(("n", "reference_n", "compared"), [(10, 10, True), (9, 10, False), (10, 9, False)])
def test_both_groups_must_reach_the_minimum(n, reference_n, compared):
    found = gap_between(Rate(9, n), Rate(0, reference_n), Rules())
    assert found.compared is compared
    assert found.value == 9 / n  # a refused gap stays visible
    assert (found.exceeds_tolerance, found.excludes_zero) == (compared or None,) * 2


def test_an_empty_denominator_is_refused_even_with_no_minimum():
    rules = Rules(minimum=0)
    assert gap_between(Rate(0, 0), Rate(1, 2), rules) == gap_between(Rate(1, 2), Rate(0, 0), rules) == Gap()
    assert shortfall(rate_of(0, 0, rules), 0) == 1


def test_intervals_follow_the_confidence():
    # From statsmodels, at alpha 0.2.
    rules = Rules(confidence=0.8)
    assert rate_of(9, 12, rules) == pytest.approx((9, 12, 0.5666, 0.8732), abs=1e-4)
    assert gap_between(Rate(3, 6), Rate(9, 12), rules)[1:3] == pytest.approx((-0.5125, 0.0455), abs=1e-4)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(1, 2, "same"), (-1, -2, "same"), (1, -2, "opposite"), (0, 2, None), (2, 0, None), (None, 2, None)],
)
def test_direction(first, second, expected):
    assert direction(gap(first), gap(second)) == expected


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (gap(-3), gap(1), "narrower"),
        (gap(1), gap(-3), "wider"),
        (gap(2), gap(-2), "same"),
        (gap(3, "not_compared"), gap(1), "not_compared"),
        (gap(3), gap(1, "not_compared"), "not_compared"),
    ],
)
def test_change_compares_sizes(before, after, expected):
    assert change(before, after) == expected
