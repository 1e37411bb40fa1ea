"""The gaps with their intervals: their size, their direction, and who bears which error."""

import math
from collections.abc import Sequence

import numpy as np

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.gaps import Gap, direction
from fair.core.rates import ERROR_RATES, RATES
from fair.core.sweep import Sweep, sweep
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Table, lines, prose
from fair.panels.notices import cautions, small_gap_low_ratio
from fair.panels.pictures import Mark, Row, Rows, Tag
from fair.words import names, numbers
from fair.words.language import _


def gaps(analysis: Analysis) -> list[Block]:
    return [*charts(analysis), *beside_the_headline(analysis), *cautions(analysis, urgent=False)]


def charts(analysis: Analysis) -> list[Block]:
    return [Beside([gap_chart(analysis, rate) for rate in analysis.lead_rates])] if analysis.others else []


def beside_the_headline(analysis: Analysis) -> list[Block]:
    """The other error, and how the two gaps stand to each other."""
    if not (group := analysis.focus):
        return []
    second = [
        say(analysis, group, rate)
        for rate in analysis.lead_rates[1:]
        for say in (sentences.finding, sentences.multiple)
    ]
    return prose(*second, *_directions(analysis, group), stand_out(analysis), small_gap_low_ratio(analysis))


def across_stops(analysis: Analysis) -> Sweep:
    stops = analysis.population.axis.stops if analysis.has_scores else [analysis.threshold]
    cuts = [analysis.cuts_at(stop.cut) for stop in stops]
    return sweep(analysis.tally, cuts, analysis.reference_index, analysis.rules.z)


def _extents(analysis: Analysis) -> dict[str, float]:
    swept, groups = analysis.steady(across_stops), [group.index for group in analysis.others]
    enough = np.minimum(swept.n[:, groups], swept.n[:, [analysis.reference_index]]) >= analysis.rules.minimum
    ends = np.nan_to_num(np.maximum(-swept.gaps.low, swept.gaps.high)[:, groups])
    widest = np.where(enough | ~enough.any(axis=(0, 1)), ends, 0).max(axis=(0, 1), initial=0)
    return dict(zip(RATES, widest.tolist(), strict=True))


def extent(analysis: Analysis, rates: Sequence[str]) -> tuple[float, float]:
    """Wide enough for every threshold, so that the axis holds still during a drag."""
    widest = (analysis.steady(_extents)[rate] for rate in rates)
    return _around_zero(float(analysis.rules.tolerance) + 0.01, *widest) if analysis.sampled else (-1, 1)


def _around_zero(*sizes: float) -> tuple[float, float]:
    end = min(math.ceil(max(sizes) * 5 - 1e-9) / 5, 1)
    return -end, end


def gap_row(analysis: Analysis, label: str, tag: Tag, gap: Gap) -> Row:
    ends = (gap.low, gap.high) if analysis.sampled else (None, None)
    muted = not sentences.is_told(analysis, gap)
    marks = [] if gap.value is None else [Mark(tag, gap.value, *ends, hollow=muted)]
    text = lines(
        sentences.in_points(gap, analysis.sampled), sentences.reading(gap) if analysis.sampled else ""
    )
    return Row(label, marks, text, muted)


def gap_rows(analysis: Analysis, title: str, rows: Sequence[Row], rates: Sequence[str]) -> Rows:
    """Another tool's gap, or one within strata, can lie outside every threshold's."""
    ends = (end for row in rows if not row.muted for mark in row.marks for end in (mark.low, mark.high))
    both_ways = _around_zero(extent(analysis, rates)[1], *(abs(end or 0) for end in ends))
    if not analysis.sampled:
        return Rows(title, rows, both_ways, "points", rule=0)
    tolerance = float(analysis.rules.tolerance)
    caption = _("Shaded: the tolerance, {tolerance}.", tolerance=sentences.tolerance(analysis.rules))
    return Rows(title, rows, both_ways, "points", 0, (-tolerance, tolerance), caption)


def gap_title(analysis: Analysis, rate: str) -> str:
    what = names.capital(analysis.wording.told(rate))
    return _("{what}: gap from {reference}", what=what, reference=analysis.short_name(analysis.reference))


def gap_chart(analysis: Analysis, rate: str) -> Rows:
    rows = [
        gap_row(analysis, tag.name, tag, sentences.told_gap(group.gaps[rate], rate))
        for group in analysis.drawn
        if group.named and group.gaps and (tag := sentences.tag(analysis, group))
    ]
    return gap_rows(analysis, gap_title(analysis, rate), rows, analysis.lead_rates)


def _directions(analysis: Analysis, group: Group) -> list[str]:
    """Equalized odds is two gaps, never their average: which is larger, and do they point the same way?"""
    tpr, fpr = (group.gaps[rate] for rate in ERROR_RATES)
    if not (
        analysis.comparison.has_error_rates and all(sentences.is_told(analysis, gap) for gap in (tpr, fpr))
    ):
        return []
    words = {
        "group": sentences.called(analysis, group),
        "reference": sentences.called(analysis, analysis.reference),
        "selected": analysis.wording.selected,
    }
    if not (tpr.exact or fpr.exact):
        return [_("Both error gaps are zero in these counts.")]
    said, fewer_found = [], (tpr.exact or 0) < 0
    if direction(tpr, fpr) == "same" and fewer_found:
        said = [
            _(
                "Whatever their outcome, people in {group} are {selected} less often than in {reference}.",
                **words,
            )
        ]
    elif direction(tpr, fpr) == "same":
        said = [
            _(
                "Whatever their outcome, people in {group} are {selected} more often than in {reference}.",
                **words,
            )
        ]
    elif direction(tpr, fpr) and fewer_found:
        said = [_("Both errors are more common in {group} than in {reference}.", **words)]
    elif direction(tpr, fpr):
        said = [_("Both errors are less common in {group} than in {reference}.", **words)]
    if said and analysis.sampled and not (tpr.excludes_zero and fpr.excludes_zero):
        said.append(_("That is so in these counts, and may be luck: an interval includes zero."))
    if tpr.size != fpr.size:
        said.append(
            _(
                "The larger gap is in {what}.",
                what=analysis.wording.told("tpr" if tpr.size > fpr.size else "fpr"),
            )
        )
    return said


def stand_out(analysis: Analysis) -> str:
    """Among several groups, those besides the headline's that the counts set apart."""
    found = [
        f"{analysis.name(group)} ({analysis.wording.told(rate)}, {sentences.in_points(gap, False)})"
        for group in analysis.others
        for rate in analysis.lead_rates
        if group is not analysis.focus and group.gaps[rate].reading == "beyond"
        for gap in [sentences.told_gap(group.gaps[rate], rate)]
    ]
    if not (found and analysis.sampled):
        return ""
    return _(
        "Other groups past the tolerance: {gaps}.", gaps="; ".join([*found[:6], *["…"][: len(found) > 6]])
    )


def at_reference_rate(analysis: Analysis, group: Group, rate: str) -> int:
    """How many of the group it would be, at the reference's rate."""
    share = sentences.told(analysis.reference, rate).exact or 0
    return int(numbers.rounded(group.rates[rate].n * share, 0))


def who_bears(analysis: Analysis) -> list[Block]:
    def borne(group: Group, rate: str) -> str:
        count = numbers.out_of(*sentences.told(group, rate)[:2])
        if not group.gaps[rate].compared:
            return lines(count, _("not compared"), muted=True)
        expected = numbers.whole(at_reference_rate(analysis, group, rate))
        return lines(count, _("about {people} at the reference's rate", people=expected))

    if not analysis.comparison.has_error_rates:
        return []
    header = [_("Group"), *(names.capital(analysis.wording.told(rate)) for rate in ERROR_RATES)]
    rows = [
        [analysis.name(group), *(borne(group, rate) for rate in ERROR_RATES)] for group in analysis.others
    ]
    title = _("Who bears which error, against {reference}", reference=analysis.name(analysis.reference))
    return [Table(title, header, rows)]
