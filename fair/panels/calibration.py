"""Whether a score means the same in each group."""

import numpy as np

from fair.analysis.analysis import Analysis
from fair.core.calibration import Band, is_calibrated, shares_by_band
from fair.core.comparison import Group
from fair.core.gaps import Gap
from fair.core.rates import RATES
from fair.core.strata import combine
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Headline, Table, lines, prose
from fair.panels.live import slider
from fair.panels.notices import cautions
from fair.panels.pictures import Axis, Mark, Plot, Point, Row, Rows, Series
from fair.panels.rates import rate_cell, with_intervals
from fair.words import names, numbers
from fair.words.language import Text, _, ngettext

_MOST_LINES = 4
_MORE_OFTEN = Text("At the same score, people in {group} are more often {positive}.")
_LESS_OFTEN = Text("At the same score, people in {group} are less often {positive}.")


def bands_of(analysis: Analysis) -> list[Band]:
    return shares_by_band(analysis.tally, analysis.reference_index, analysis.rules)


def at_the_same_score(analysis: Analysis) -> list[Gap]:
    """Each group's gap in the share positive, over all the bands at once, with the bands as strata."""
    counts = np.array([[share[:2] for share in band.shares] for band in analysis.steady(bands_of)])
    band, group = np.indices(counts.shape[:2]).reshape(2, -1)
    k, n = (part.reshape(-1, 1).repeat(len(RATES), axis=1) for part in np.moveaxis(counts, 2, 0))
    combined = combine(band, group, k, n, counts.shape[1], analysis.reference_index, analysis.rules.z)
    return [combined.gaps(index, analysis.rules)["base"].gap for index in range(counts.shape[1])]


def differs(analysis: Analysis) -> bool:
    """Whether the score means something else in the headline's group, by more than luck and maybe by much."""
    if not (analysis.has_scores and analysis.comparison.has_error_rates and analysis.focus):
        return False
    overall = analysis.steady(at_the_same_score)[analysis.focus.index]
    return bool(overall.excludes_zero and overall.reading != "within")


def meaning(analysis: Analysis) -> Headline:
    """The overall picture, since the widest of many bands is mostly luck."""
    bands, group = analysis.steady(bands_of), analysis.focus
    if group is None:
        return Headline(
            _("With one group there is nothing to compare. The chart shows what each band means in it.")
        )
    overall = analysis.steady(at_the_same_score)[group.index]
    if not sentences.is_told(analysis, overall):
        return Headline(_("Too few people in the two groups share a band to compare what the score means."))
    words = {"positive": analysis.wording.positive, "group": sentences.called(analysis, group)}
    if is_calibrated(bands, [each.index for each in analysis.shown if each.named]):
        return Headline(
            _(
                "The score is calibrated in these counts: in each band, the same share of every "
                "group is {positive}.",
                **words,
            )
        )
    text = _(
        "Band for band, the share {positive} in {group} differs from that in {reference} by {gap}.",
        gap=sentences.in_points(overall, analysis.sampled),
        reference=sentences.called(analysis, analysis.reference),
        **words,
    )
    compared = [gap for band in bands if (gap := band.gaps[group.index]).compared]
    if not (analysis.sampled and compared):
        return Headline(text)
    apart = _(
        "Bands that differ by more than luck: {count}.",
        count=numbers.out_of(sum(bool(gap.excludes_zero) for gap in compared), len(compared)),
    )
    way = _LESS_OFTEN if (overall.exact or 0) < 0 else _MORE_OFTEN
    plainly = way(**words) if overall.excludes_zero else ""
    return Headline(text, f"{plainly} {names.capital(sentences.reading(overall))}. {apart}".strip())


def _errors(analysis: Analysis) -> str:
    group, rate = analysis.focus, analysis.lead_rates[0]
    return sentences.finding(analysis, group, rate) if group else ""


def shares(analysis: Analysis) -> Plot:
    """With many groups, only the two in the headline."""
    bands = analysis.steady(bands_of)[:: -1 if analysis.tally.scale.lower_is_selected else 1]
    groups = [group for group in analysis.drawn if group.named]
    if len(groups) > _MOST_LINES:
        groups = [group for group in groups if group is analysis.reference or group is analysis.focus]

    def series(group: Group, shift: float) -> Series:
        found = [(place, band.shares[group.index]) for place, band in enumerate(bands)]
        points = (
            Point(place + 0.5 + shift, share.k / share.n, *(share[2:] if analysis.sampled else ()))
            for place, share in found
            if share.n >= max(analysis.rules.minimum if analysis.sampled else 1, 1)
        )
        return Series(sentences.tag(analysis, group), tuple(points), "joined")

    step = min(0.16, 0.035 * len(bands))
    lines_drawn = tuple(
        series(group, step * (place - (len(groups) - 1) / 2)) for place, group in enumerate(groups)
    )
    labels = [analysis.ruler.band_label(band.start, band.stop) for band in bands]
    every = 1 + sum(map(len, labels)) // 50
    ticks = tuple((place + 0.5, label) for place, label in enumerate(labels))[::every]
    refused = sum(not band.gaps[group.index].compared for band in bands for group in groups if group.gaps)
    caption = ngettext(
        "{count} gap by band rests on too few people to compare.",
        "{count} gaps by band rest on too few people to compare.",
        refused,
    )
    title = _("Share {positive}, in each score band", positive=analysis.wording.positive)
    axes = Axis(_("Score"), (0, len(bands)), ticks=ticks), Axis("", (0, 1))
    return Plot(title, *axes, lines_drawn, caption=caption if refused and analysis.sampled else "")


def rate_chart(analysis: Analysis, rate: str, groups: list[Group]) -> Rows:
    def row(group: Group) -> Row:
        tag, share = sentences.tag(analysis, group), sentences.told(group, rate)
        few = analysis.sampled and share.n < analysis.rules.minimum
        marks = (
            [Mark(tag, share.k / share.n, *(share[2:] if analysis.sampled else (None, None)), few)]
            if share.n
            else []
        )
        return Row(
            tag.name, marks, lines(numbers.percent(share.value), numbers.out_of(share.k, share.n)), few
        )

    return Rows(names.capital(analysis.wording.told(rate)), list(map(row, groups)), (0, 1), "percent")


def calibration(analysis: Analysis) -> list[Block]:
    pair = [group for group in analysis.drawn if group is analysis.reference or group is analysis.focus]
    text, detail = meaning(analysis)
    errors = Beside([rate_chart(analysis, rate, pair) for rate in analysis.lead_rates])
    return [
        Headline(text, f"{detail} {_errors(analysis)}".strip()),
        *cautions(analysis, urgent=True),
        *slider(analysis),
        Beside([shares(analysis), errors]),
        *cautions(analysis, urgent=False),
    ]


def in_a_report(analysis: Analysis) -> list[Block]:
    if not (analysis.has_scores and analysis.comparison.has_error_rates):
        return []
    return [*prose(*meaning(analysis)), shares(analysis)]


def table(analysis: Analysis) -> list[Block]:
    groups = [group for group in analysis.shown if group.named]
    rows = [
        [
            analysis.ruler.band_label(band.start, band.stop),
            *(rate_cell(analysis, band.shares[group.index]) for group in groups),
        ]
        for band in analysis.steady(bands_of)
    ]
    title = _("Share {positive}, in each score band", positive=analysis.wording.positive)
    return [Table(with_intervals(analysis, title), [_("Band"), *map(analysis.name, groups)], rows)]
