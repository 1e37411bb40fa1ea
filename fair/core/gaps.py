"""A group's rate minus the reference group's, and how it reads against a tolerance."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from fair.core.intervals import wilson, z_score
from fair.core.rates import Rate

Reading = Literal["not_compared", "within", "beyond", "unclear"]


@dataclass(frozen=True)
class Rules:
    """The user's choices of what counts. Limits are fractions, since in floats 0.8 - 0.7 > 0.1."""

    tolerance: Fraction = Fraction(1, 10)
    minimum: int = 10
    confidence: float = 0.95
    exclude_under: Fraction = Fraction(0)

    @property
    def z(self) -> float:
        return z_score(self.confidence)


class Gap(NamedTuple):
    exact: Fraction | None = None
    low: float | None = None
    high: float | None = None
    reading: Reading = "not_compared"
    exceeds_tolerance: bool | None = None
    excludes_zero: bool | None = None

    @property
    def value(self) -> float | None:
        return None if self.exact is None else float(self.exact)

    @property
    def size(self) -> Fraction:
        return abs(self.exact or Fraction(0))

    @property
    def compared(self) -> bool:
        return self.reading != "not_compared"

    def reversed(self) -> "Gap":
        """The gap in the opposite event, such as missed for found."""
        if self.exact is None or self.low is None or self.high is None:
            return self
        return self._replace(exact=-self.exact, low=-self.high, high=-self.low)


def shortfall(rate: Rate, minimum: int) -> int:
    """How many more people the denominator needs before the rate is compared."""
    return max(0, max(minimum, 1) - rate.n)


def read_gap(rate: Rate, reference: Rate, low: float, high: float, rules: Rules) -> Gap:
    if not (rate.n and reference.n):
        return Gap()
    exact = Fraction(rate.k * reference.n - reference.k * rate.n, rate.n * reference.n)
    return judged(exact, low, high, min(rate.n, reference.n), rules)


def judged(exact: Fraction, low: float, high: float, fewest: int, rules: Rules) -> Gap:
    """Refuse first; otherwise place the whole interval against ±tolerance."""
    if fewest < rules.minimum:
        return Gap(exact, low, high)
    tolerance = float(rules.tolerance)
    reading: Reading = "unclear"
    if -tolerance <= low and high <= tolerance:
        reading = "within"
    elif low > tolerance or high < -tolerance:
        reading = "beyond"
    return Gap(exact, low, high, reading, abs(exact) > rules.tolerance, low > 0 or high < 0)


def rate_of(k: int, n: int, rules: Rules) -> Rate:
    estimate = wilson(k, n, rules.z)
    return Rate(k, n, float(estimate.low), float(estimate.high)) if n else Rate(0, 0)


def direction(first: Gap, second: Gap) -> Literal["same", "opposite"] | None:
    """Whether two gaps point the same way. A zero or undefined gap has no direction."""
    if not first.exact or not second.exact:
        return None
    return "same" if (first.exact > 0) == (second.exact > 0) else "opposite"


def change(before: Gap, after: Gap) -> Literal["narrower", "wider", "same", "not_compared"]:
    if not (before.compared and after.compared):
        return "not_compared"
    if before.size == after.size:
        return "same"
    return "narrower" if after.size < before.size else "wider"
