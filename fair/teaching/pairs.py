"""Pairs of rates from the current data, as starting points for the interval explorer."""

from typing import NamedTuple

from fair.core.comparison import Group
from fair.core.rates import GOALS
from fair.sentences import odds, overview
from fair.view import View
from fair.words.wordings import SHORT_RATES

FourCounts = tuple[int, int, int, int]  # k and n of a group, then of the reference


class Pair(NamedTuple):
    title: str
    group: Group
    rate: str
    overlap_misleads: bool


def pairs(view: View) -> dict[FourCounts, Pair]:
    found: dict[FourCounts, Pair] = {}
    for cut in dict.fromkeys([view.cut, view.other_cut] if view.has_scores else [view.cut]):
        comparison = view.compare_at(cut)
        at = [view.threshold_label(cut)] if view.has_scores else []
        for group in (comparison.groups[other.index] for other in view.others):
            for rate in odds.measurable(view, GOALS):
                own, reference = group.rates[rate], comparison.reference.rates[rate]
                if own.n and reference.n:
                    title = " · ".join([*at, SHORT_RATES[rate](), overview.difference(view, group)])
                    misleads = bool(group.gaps[rate].excludes_zero) and odds.overlap(own, reference)
                    found.setdefault(
                        (own.k, own.n, reference.k, reference.n), Pair(title, group, rate, misleads)
                    )
    return found


def most_telling(found: dict[FourCounts, Pair]) -> FourCounts:
    """One whose two intervals overlap while the gap's own excludes zero, if there is one; tpr first."""
    return max(found, key=lambda counts: (found[counts].overlap_misleads, found[counts].rate == "tpr"))
