"""Impact ratios: each group's rate of the favourable decision over the highest such rate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fair.core.gaps import Rules
from fair.core.intervals import mover_ratio, wilson
from fair.core.rates import Counts

FOUR_FIFTHS = Fraction(4, 5)


class Impact(NamedTuple):
    favoured: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    below_four_fifths: bool | None = None  # None where the group is not compared
    excluded: bool = False


def impact_ratios(
    counts: Sequence[Counts], named: Sequence[bool], rules: Rules, selection_is_harm: bool
) -> tuple[int | None, list[Impact]]:
    """The index of the group with the highest rate, and every group's ratio to it."""
    people = [group.people for group in counts]
    favoured = [group.people - group.selected if selection_is_harm else group.selected for group in counts]
    floor = rules.exclude_under * sum(people)
    impacts = [Impact(k, excluded=ok and n < floor) for k, n, ok in zip(favoured, people, named, strict=True)]
    rate = {
        index: Fraction(impact.favoured, people[index])
        for index, impact in enumerate(impacts)
        if named[index] and people[index] and not impact.excluded
    }
    large_enough = [index for index in rate if people[index] >= rules.minimum]
    top = max(large_enough, key=lambda index: (rate[index], people[index]), default=None)
    if top is None or rate[top] == 0:
        return None, impacts
    estimates = wilson(favoured, people, rules.z)
    ratios = mover_ratio(estimates, estimates.at(top))
    for index in rate:
        exact = rate[index] / rate[top]
        low, high = (None, None) if index == top else (float(ratios.low[index]), float(ratios.high[index]))
        below = exact < FOUR_FIFTHS if people[index] >= rules.minimum else None
        impacts[index] = Impact(favoured[index], float(exact), low, high, below)
    return top, impacts
