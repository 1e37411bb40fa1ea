"""Every threshold at once: workload against people missed, one gap's curve, and the ROC curves."""

import math
from functools import cache

import numpy as np

from fair.analysis.analysis import Analysis
from fair.core.intervals import Array
from fair.core.rates import RATES, Counts
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Headline, Table
from fair.panels.gaps import across_stops, extent, gap_title
from fair.panels.live import Panel, slider
from fair.panels.notices import cautions
from fair.panels.pictures import Axis, Plot, Point, Series, Spot, Tag
from fair.panels.tradeoff import as_it_stands
from fair.words import names, numbers
from fair.words.language import _

_MOST_BANDS = 3  # of intervals; more would hide each other
_MISSED = Counts._fields.index("fn")


def round_up(value: float) -> float:
    step = 10 ** math.floor(math.log10(max(value, 1))) / 2
    return max(1, math.ceil(value / step) * step)


def workload_axis(analysis: Analysis) -> Axis:
    return Axis(names.capital(analysis.wording.work()), (0, analysis.tally.people), "number")


def _points(*columns: Array) -> tuple[Point, ...]:
    return tuple(Point(*values) for values in zip(*(column.tolist() for column in columns), strict=True))


def _selected(analysis: Analysis) -> Array:
    return analysis.steady(across_stops).cells[..., ::2].sum(axis=(1, 2))


def _lines(analysis: Analysis) -> dict[str, dict[int | None, Series]]:
    """For each plot, each group's line."""
    swept, selected, minimum = analysis.steady(across_stops), _selected(analysis), analysis.rules.minimum
    missed, everybody = swept.cells[..., _MISSED], Tag(_("Everybody"))
    found: dict[str, dict[int | None, Series]] = {rate: {} for rate in (*RATES, "roc")}
    found["missed"] = {None: Series(everybody, _points(selected, missed.sum(axis=1)))}
    for group in analysis.shown:
        tag, own = sentences.tag(analysis, group), group.index
        found["missed"][own] = Series(tag, _points(selected, missed[:, own]))
        if min(group.rates["tpr"].n, group.rates["fpr"].n) >= max(minimum, 1):
            found["roc"][own] = Series(
                tag, _points(*swept.rates.value[:, own, [RATES.index("fpr"), RATES.index("tpr")]].T)
            )
        for column, rate in enumerate(RATES if group.named and group.gaps else ()):
            enough = swept.n[:, [own, analysis.reference_index], column].min(axis=1) >= max(minimum, 1)
            value, low, high = swept.gaps.at(np.s_[enough, own, column])
            told = (-value, -high, -low) if rate == "tpr" else (value, low, high)
            banded = analysis.sampled and len(analysis.others) <= _MOST_BANDS
            found[rate][own] = Series(tag, _points(selected[enough], *told[: 3 if banded else 1]))
    return found


def _drawn(analysis: Analysis, plot: str) -> tuple[Series, ...]:
    lines = analysis.steady(_lines)[plot]
    return tuple(
        lines[index] for index in (None, *(group.index for group in analysis.drawn)) if index in lines
    )


def _missed(analysis: Analysis) -> Plot:
    total, lines = analysis.comparison.total, _drawn(analysis, "missed")
    spots = [
        Spot(sentences.tag(analysis, group), total.selected, group.counts.fn) for group in analysis.drawn
    ]
    spots.append(Spot(lines[0].tag, total.selected, total.fn, numbers.whole(total.fn)))
    missed = Axis(names.capital(analysis.wording.cell("fn")), (0, round_up(total.tp + total.fn)), "number")
    return Plot(_("Workload against people missed"), workload_axis(analysis), missed, lines, spots)


def _gap(analysis: Analysis, rate: str) -> Plot:
    selected, tolerance = analysis.comparison.total.selected, float(analysis.rules.tolerance)
    spots = [
        Spot(sentences.tag(analysis, group), selected, sentences.told_gap(group.gaps[rate], rate).value or 0)
        for group in analysis.drawn
        if group.gaps and group.gaps[rate].compared
    ]
    caption = _("A gap is drawn where it is compared, with its interval. Shaded grey: the tolerance.")
    points = Axis(_("Points"), extent(analysis, [rate]), "points")
    title, band = gap_title(analysis, rate), (-tolerance, tolerance)
    return Plot(title, workload_axis(analysis), points, _drawn(analysis, rate), spots, band, caption)


def _roc(analysis: Analysis) -> Plot:
    lines = _drawn(analysis, "roc")
    drawn = [analysis.comparison.groups[line.tag.group or 0].rates for line in lines]
    spots = [
        Spot(line.tag, at["fpr"].value or 0, at["tpr"].value or 0)
        for line, at in zip(lines, drawn, strict=True)
    ]
    guessing = Series(Tag(_("guessing")), (Point(0, 0), Point(1, 1)), "dashed")
    axes = (Axis(analysis.wording.rate(rate), (0, 1)) for rate in ("fpr", "tpr"))
    caption = _(
        "Equalized odds puts every group's mark on the same spot. A group under the minimum has no curve."
    )
    return Plot(_("ROC curves by group"), next(axes), next(axes), (*lines, guessing), spots, caption=caption)


@cache
def curves(rate: str) -> Panel:
    """With this gap's curve, or with the ROC curves."""

    def panel(analysis: Analysis) -> list[Block]:
        plots = [_missed(analysis)] if analysis.comparison.has_error_rates else []
        if rate == "roc" or analysis.others:
            plots.append(_roc(analysis) if rate == "roc" else _gap(analysis, rate))
        told = "tpr" if rate == "roc" else rate
        detail = sentences.finding(analysis, analysis.focus, told) if analysis.focus else ""
        urgent, rest = (cautions(analysis, urgent) for urgent in (True, False))
        return [Headline(as_it_stands(analysis), detail), *urgent, *slider(analysis), Beside(plots), *rest]

    return panel


def table(analysis: Analysis) -> list[Block]:
    """The curves as figures, at up to 21 of the stops."""
    stops, rows = analysis.population.axis.stops, []
    for stop in stops[:: math.ceil(len(stops) / 21)]:
        at = analysis.compare_at(analysis.cuts_at(stop.cut))
        shares = (
            sentences.told(at.groups[group.index], rate)
            for group in analysis.drawn
            for rate in analysis.lead_rates
        )
        rows.append(
            [
                analysis.ruler.label(stop),
                numbers.whole(at.total.selected),
                *(numbers.percent(each.value) for each in shares),
            ]
        )
    titles = (
        f"{analysis.name(group)}: {analysis.wording.told(rate)}"
        for group in analysis.drawn
        for rate in analysis.lead_rates
    )
    return [
        Table(_("Across thresholds"), [_("Threshold"), names.capital(analysis.wording.work()), *titles], rows)
    ]
