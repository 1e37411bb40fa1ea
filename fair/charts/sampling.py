"""Pictures for the interval explorer."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from fair.charts.picture import PLAIN, Picture, Plot, Row, Style, row_picture, style_of
from fair.core import sampling
from fair.core.gaps import Gap, Rules
from fair.core.intervals import Estimate
from fair.core.rates import Rate
from fair.sentences.figures import READINGS, gap_with_interval, tolerance_key
from fair.sentences.sampling import fine_span, one_person
from fair.words import numbers
from fair.words.language import _
from fair.words.names import SHORT, clipped

_FIRST, _SECOND = style_of(0), style_of(1)


def arithmetic() -> str:
    return _("Toy data: arithmetic on the numbers chosen")


def _rate_row(name: str, rate: Rate, style: Style, note: str = "") -> Row:
    figure = f"{numbers.decimal(rate.value)} ({fine_span(rate)})"
    return Row(name, figure, style, rate.value, rate.low, rate.high, note)


def sizes(rates: Sequence[Rate], chosen: int) -> Picture:
    rows = [
        _rate_row(
            numbers.out_of(rate.k, rate.n),
            rate,
            _SECOND if rate.n == chosen else _FIRST,
            _("one person moves it by {step}", step=one_person(rate.n)),
        )
        for rate in rates
    ]
    return row_picture(_("One rate across sample sizes"), arithmetic(), rows)


def pair(
    names: tuple[str, str], rates: tuple[Rate, Rate], styles: tuple[Style, Style], stamp: str
) -> Picture:
    rows = [
        _rate_row(name, rate, style, numbers.out_of(rate.k, rate.n))
        for name, rate, style in zip(names, rates, styles, strict=True)
    ]
    return row_picture(_("Each group's interval"), stamp, rows)


def pair_gap(names: tuple[str, str], gap: Gap, style: Style, rules: Rules, stamp: str) -> Picture:
    row = Row(
        " − ".join(clipped(name, SHORT) for name in names),
        gap_with_interval(gap),
        style,
        gap.value,
        gap.low,
        gap.high,
        f"{READINGS[gap.reading]()} · {tolerance_key(rules)}",
        not gap.compared,
    )
    return row_picture(
        _("The gap's own interval"), stamp, [row], extent=(-1, 1), guide=0, shade=float(rules.tolerance)
    )


def _spread_sizes(largest: int) -> list[int]:
    return sorted({round(size) for size in np.geomspace(2, largest, 30)})


def luck(first: int, second: int, rate: float, rules: Rules) -> Picture:
    """Both groups grow or shrink together, keeping their proportion."""
    smaller, proportion = min(first, second), min(max(first, second) / min(first, second), 50)
    largest = max(1_000, smaller)
    sizes = _spread_sizes(largest)
    plot = Plot((1, largest), (0, 1))
    chances = [sampling.chance_of_gap_over(rules.tolerance, n, round(n * proportion), rate) for n in sizes]
    plot.line(_FIRST, sizes, chances)
    plot.point(_SECOND, smaller, sampling.chance_of_gap_over(rules.tolerance, first, second, rate), size=220)
    description = _("The chance falls, unevenly, as the groups grow. The mark shows the sizes chosen.")
    axes = _("People in the smaller group"), _("Chance")
    title = _("The chance of a gap over {tolerance} by luck", tolerance=numbers.setting(rules.tolerance))
    return plot.picture(title, description, arithmetic(), axes, "log")


def margins(wanted: float, rate: float, rules: Rules) -> Picture:
    needed = sampling.people_for_margin(wanted, rate, rules.z)
    largest = max(1_000, 2 * needed)
    sizes = [1, *_spread_sizes(largest)]
    plot = Plot((1, largest), (0, 0.5))
    plot.line(_FIRST, sizes, [sampling.margin(n, rate, rules.z) for n in sizes])
    plot.guide((1, wanted), (largest, wanted))
    plot.point(_SECOND, needed, wanted, size=220)
    plot.label(needed, wanted, numbers.whole(needed))
    description = _("Halving the margin takes about four times the people.")
    return plot.picture(
        _("People needed for a margin"), description, arithmetic(), (_("People"), _("Margin, ±")), "log"
    )


@lru_cache(maxsize=256)
def detection_chances(first: float, second: float, z: float) -> dict[int, float]:
    """Exact, at sizes up to twice what is needed. Past EXACT_UP_TO the sums would hold up a class."""
    needed = sampling.people_to_detect(first, second, z)
    largest = min(max(2 * needed.people, 20), sampling.EXACT_UP_TO) if needed else 200
    sizes = {
        *np.linspace(1, largest, 20).round().astype(int).tolist(),
        min(needed.people if needed else 1, largest),
    }
    return {n: sampling.chance_of_detecting(n, first, second, z) for n in sorted(sizes)}


def detection(chances: dict[int, float]) -> Picture:
    largest = max(chances)
    plot = Plot((0, largest), (0, 1))
    plot.line(_FIRST, list(chances), list(chances.values()))
    plot.guide((0, sampling.POWER), (largest, sampling.POWER))
    if needed := next((n for n, chance in chances.items() if chance >= sampling.POWER), None):
        plot.point(_SECOND, needed, chances[needed], size=220)
        plot.label(needed, chances[needed], numbers.whole(needed))
    description = _("The chance that the gap's interval excludes zero, as both groups grow.")
    return plot.picture(
        _("The chance of detecting the gap"),
        description,
        arithmetic(),
        (_("People in each group"), _("Chance")),
    )


def samples(drawn: Estimate, rate: float) -> Picture:
    count = len(drawn.value)
    plot = Plot((0, count + 1), (0, 1), height=280)
    plot.guide((0, rate), (count + 1, rate))
    holding = sampling.covers(drawn, rate).tolist()
    for x, (value, low, high, holds) in enumerate(
        zip(*(part.tolist() for part in drawn), holding, strict=True), 1
    ):
        plot.point(_FIRST if holds else _SECOND, x, value, (low, high), 22 if holds else 110, muted=holds)
    plot.key([(PLAIN, _("true rate"), rate), (_FIRST, _("holds it"), 1), (_SECOND, _("misses it"), 1)])
    description = _("Each upright line is one sample's interval. The dashed line is the true rate.")
    return plot.picture(_("Repeated samples"), description, arithmetic(), (_("Sample"), _("Rate")))
