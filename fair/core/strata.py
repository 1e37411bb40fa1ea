"""Like with like: each group against the reference inside strata, with Mantel-Haenszel weights."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fair.core.gaps import Gap, Rules, judged
from fair.core.intervals import Array, Estimate, mover_ratio, newcombe, wilson
from fair.core.rates import RATES


class Standardised(NamedTuple):
    """A group's rate and the reference's, as if both were spread over the strata in the same way."""

    gap: Gap
    rate: float | None = None
    reference_rate: float | None = None
    left_out: int = 0  # of the two denominators, people in strata where one of them is empty


class Ratio(NamedTuple):
    value: float
    low: float
    high: float


class Combined(NamedTuple):
    """Arrays of [group, rate]."""

    own: Estimate
    reference: Estimate
    fewest: Array  # the smaller of the two denominators, over the strata used
    left_out: Array

    def gaps(self, group: int, rules: Rules) -> dict[str, Standardised]:
        own, reference = self.own.at(group), self.reference.at(group)
        parts = (
            *newcombe(own, reference),
            own.value,
            reference.value,
            self.fewest[group],
            self.left_out[group],
        )
        found = {}
        for name, value, low, high, rate, other, fewest, left in zip(
            RATES, *(part.tolist() for part in parts), strict=True
        ):
            if not fewest:
                found[name] = Standardised(Gap(), left_out=left)
                continue
            # The nearest simple fraction, so that a gap on the tolerance or at zero stays there.
            exact = Fraction(value).limit_denominator(10**12)
            found[name] = Standardised(judged(exact, low, high, fewest, rules), rate, other, left)
        return found

    def ratio(self, group: int, selection_is_harm: bool) -> Ratio | None:
        """The group's rate of the favourable decision over the reference's."""
        own, reference = (each.at((group, RATES.index("selection"))) for each in (self.own, self.reference))
        if selection_is_harm:
            own, reference = (
                Estimate(1 - each.value, 1 - each.high, 1 - each.low) for each in (own, reference)
            )
        return Ratio(*map(float, mover_ratio(own, reference))) if reference.value > 0 else None


def combine(
    stratum: Array, group: Array, k: Array, n: Array, groups: int, reference: int, z: float
) -> Combined:
    """From k of n as [pair, rate], where a pair is one group in one stratum."""

    def of_reference(counts: Array) -> Array:
        by_stratum = np.zeros((stratum.max() + 1, counts.shape[1]))
        by_stratum[stratum[group == reference]] = counts[group == reference]
        return by_stratum[stratum]

    def added(values: Array) -> Array:
        return np.column_stack([np.bincount(group, column, groups) for column in values.T])

    def standardised(hits: Array, size: Array) -> Estimate:
        size = np.maximum(size, 1)
        rate = added(weight * (hits / size)) / total
        effective = total**2 / added(weight**2 / size)
        return wilson(rate * effective, effective, z)

    k2, n2 = of_reference(k), of_reference(n)
    weight = n * n2 / np.maximum(n + n2, 1)
    total = np.where((total := added(weight)) > 0, total, np.nan)
    used, used2 = (added(np.where(weight > 0, size, 0)).astype(np.int64) for size in (n, n2))
    everyone = added(n).astype(np.int64)
    left_out = everyone + everyone[reference] - used - used2
    return Combined(standardised(k, n), standardised(k2, n2), np.minimum(used, used2), left_out)


def tells_another_story(pooled: Gap, within: Gap) -> bool:
    """A pooled gap that luck cannot explain, which within strata turns round or loses over half its size."""
    if not (pooled.excludes_zero and within.compared and pooled.exact) or within.exact is None:
        return False
    return within.exact / pooled.exact < Fraction(1, 2)
