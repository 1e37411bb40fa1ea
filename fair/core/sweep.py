"""Every rate and gap, with its interval, at many thresholds at once."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fair.core.intervals import Array, Estimate, newcombe, wilson
from fair.core.rates import RATES, fractions
from fair.core.tally import UNKNOWN, Tally

_NEED_EVERYONES_OUTCOME = np.isin(RATES, ("base", "tpr", "fpr"))
_TOO_MANY_FOR_CHANCE = 10
_ENOUGH_TO_MATTER = 20  # one person in this many


class Sweep(NamedTuple):
    """Arrays of [cut, group, rate]; the last axis of `cells` is the fields of Counts."""

    cells: Array
    k: Array
    n: Array
    rates: Estimate
    gaps: Estimate
    only_selected_known: Array  # for each cut


def sweep(tally: Tally, cuts: ArrayLike, reference: int, z: float) -> Sweep:
    cells = tally.cells_at(cuts)
    return sweep_cells(cells, _only_selected_known(tally, cells), reference, z)


def measurable_fractions(cells: Array, only_selected_known: ArrayLike) -> tuple[Array, Array]:
    """As `fractions`, with nothing to divide by where a rate needs outcomes that were never seen."""
    hidden = np.logical_and(only_selected_known, _NEED_EVERYONES_OUTCOME)
    k, n = fractions(cells)
    return np.where(hidden, 0, k), np.where(hidden, 0, n)


def sweep_cells(cells: Array, only_selected_known: Array, reference: int, z: float) -> Sweep:
    k, n = measurable_fractions(cells, only_selected_known[:, None, None])
    rates = wilson(k, n, z)
    return Sweep(cells, k, n, rates, newcombe(rates, rates.at(np.s_[:, [reference]])), only_selected_known)


def _only_selected_known(tally: Tally, cells: Array) -> Array:
    """Whether outcomes were recorded for selected people alone, so that nobody missed can be seen."""
    tp, fn, fp, tn, _, unknown_rest = cells.sum(axis=1).T
    return (tp + fp > 0) & (fn + tn == 0) & (unknown_rest > 0) | _cut_off_earlier(tally)


def _cut_off_earlier(tally: Tally) -> bool:
    """An earlier threshold shows as most unknown outcomes lying under the lowest known one.

    A handful of such people among thousands is ordinary missing data, and hides no rate.
    """
    unknown = int(tally.pooled_below[-1, UNKNOWN])
    if unknown in (0, tally.people):
        return False
    levels = range(len(tally.scale) + 1)
    past_first_known = bisect_left(
        levels, True, key=lambda cut: bool(tally.pooled_below[cut, :UNKNOWN].any())
    )
    unseen = int(tally.people_below[past_first_known - 1])
    return unseen >= max(_TOO_MANY_FOR_CHANCE, tally.people / _ENOUGH_TO_MATTER) and 2 * unseen > unknown
