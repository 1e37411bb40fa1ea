"""A table of printed figures, and the cells that recur in them."""

from collections.abc import Sequence
from typing import NamedTuple

from fair.core.gaps import Gap, Rules
from fair.core.rates import Rate
from fair.words import numbers
from fair.words.language import Text, _

READINGS = {
    "within": Text("within tolerance"),
    "beyond": Text("beyond tolerance"),
    "unclear": Text("unclear"),
    "not_compared": Text("not compared"),
}


class Muted(str):
    """A cell that stays visible but is not compared."""


class Figures(NamedTuple):
    """Any line of a cell after its first is small print."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def lines(*parts: str, muted: bool = False) -> str:
    text = "\n".join(filter(None, parts))
    return Muted(text) if muted else text


def rate_cell(rate: Rate, sampled: bool = True, minimum: int = 0) -> str:
    interval = numbers.span(rate.low, rate.high) if sampled else ""
    value = f"{numbers.decimal(rate.value)} ({numbers.whole(rate.k)}/{numbers.whole(rate.n)})"
    return lines(value if rate.n else numbers.decimal(None), interval, muted=sampled and rate.n < minimum)


def gap_cell(gap: Gap, sampled: bool = True) -> str:
    if not sampled:
        return numbers.signed(gap.value)
    interval = numbers.signed_span(gap.low, gap.high)
    return lines(numbers.signed(gap.value), interval, READINGS[gap.reading](), muted=not gap.compared)


def gap_with_interval(gap: Gap, sampled: bool = True) -> str:
    interval = numbers.signed_span(gap.low, gap.high) if sampled else ""
    return f"{numbers.signed(gap.value)} ({interval})" if interval else numbers.signed(gap.value)


def share(k: int, n: int) -> str:
    return f"{numbers.out_of(k, n)} ({numbers.percent(k / n if n else None)})"


def yes_no(answer: bool | None) -> str:
    return "–" if answer is None else _("yes") if answer else _("no")


def tolerance_key(rules: Rules) -> str:
    return _("shaded: tolerance ±{tolerance}", tolerance=numbers.setting(rules.tolerance))
