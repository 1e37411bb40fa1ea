"""The four outcomes, and the five rates that they give."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fair.core.intervals import Array


class Counts(NamedTuple):
    """One group's people at one threshold."""

    tp: int
    fn: int
    fp: int
    tn: int
    unknown_selected: int = 0
    unknown_rest: int = 0

    @property
    def people(self) -> int:
        return sum(self)

    @property
    def selected(self) -> int:
        return self.tp + self.fp + self.unknown_selected

    @property
    def unknown(self) -> int:
        return self.unknown_selected + self.unknown_rest

    def fraction(self, rate: str) -> tuple[int, int]:
        top, bottom = (sum(getattr(self, cell) for cell in cells) for cells in _FRACTIONS[rate])
        return top, bottom


# Selection divides by everyone; the other rates by people whose outcome is known.
_FRACTIONS = {
    "base": (("tp", "fn"), ("tp", "fn", "fp", "tn")),
    "selection": (("tp", "fp", "unknown_selected"), Counts._fields),
    "tpr": (("tp",), ("tp", "fn")),
    "fpr": (("fp",), ("fp", "tn")),
    "precision": (("tp",), ("tp", "fp")),
}
RATES = tuple(_FRACTIONS)
ERROR_RATES = ("tpr", "fpr")
GOALS = ("selection", "tpr", "fpr", "precision")

_TOP, _BOTTOM = (
    np.array([[cell in _FRACTIONS[rate][side] for rate in RATES] for cell in Counts._fields], dtype=np.int64)
    for side in (0, 1)
)


def fractions(cells: Array) -> tuple[Array, Array]:
    """Numerators and denominators: the last axis goes from the fields of Counts to RATES."""
    return cells @ _TOP, cells @ _BOTTOM


class Rate(NamedTuple):
    """k of n, with its interval. With n = 0 it is undefined, never 0."""

    k: int
    n: int
    low: float | None = None
    high: float | None = None

    @property
    def value(self) -> float | None:
        return self.k / self.n if self.n else None

    @property
    def exact(self) -> Fraction | None:
        return Fraction(self.k, self.n) if self.n else None

    def reversed(self) -> "Rate":
        """The rest of the n, such as the missed for the found."""
        if self.low is None or self.high is None:
            return Rate(self.n - self.k, self.n)
        return Rate(self.n - self.k, self.n, 1 - self.high, 1 - self.low)
