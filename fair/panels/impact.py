"""Impact ratios, which need no outcome."""

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.impact import FOUR_FIFTHS, Impact
from fair.core.strata import Ratio
from fair.panels import sentences
from fair.panels.blocks import Block, Headline, Table, lines, prose
from fair.panels.live import slider
from fair.panels.notices import NO_LEGAL_AUDIT, cautions, small_gap_low_ratio
from fair.panels.pictures import Mark, Row, Rows
from fair.words import names, numbers
from fair.words.language import _


def impact(analysis: Analysis) -> list[Block]:
    return [
        Headline(headline(analysis), NO_LEGAL_AUDIT()),
        *cautions(analysis, urgent=True),
        *slider(analysis),
        chart(analysis),
        *prose(small_gap_low_ratio(analysis)),
        *table(analysis),
        *cautions(analysis, urgent=False),
    ]


def _favourable(analysis: Analysis) -> str:
    return analysis.wording.unselected if analysis.wording.selection_is_harm else analysis.wording.selected


def ratio_text(analysis: Analysis, ratio: Impact | Ratio) -> str:
    interval = numbers.span(ratio.low, ratio.high) if analysis.sampled else ""
    # Two decimals could print 0.80 for a ratio that is below four-fifths.
    value = numbers.decimal(ratio.value, 3 if ratio.value and 0.795 <= ratio.value < 0.8 else 2)
    return f"{value} ({interval})" if interval else value


def _against_four_fifths(analysis: Analysis, group: Group) -> str:
    """Why a group has no ratio to compare, or else where the ratio lies."""
    ratio = group.impact
    if ratio.excluded:
        return _(
            "excluded: under {share} of the people", share=f"{float(analysis.rules.exclude_under) * 100:g}%"
        )
    if ratio.below_four_fifths is None:
        return _("not compared")
    if group is analysis.comparison.impact_reference:
        return _("the highest rate")
    side = _("below four-fifths") if ratio.below_four_fifths else _("not below four-fifths")
    if analysis.sampled and (ratio.low or 0) < FOUR_FIFTHS < (ratio.high or 0):
        return _("{side}, but its interval includes it", side=side)
    return side


def headline(analysis: Analysis) -> str:
    top = analysis.comparison.impact_reference
    if top is None:
        return _(
            "There is no impact ratio: no group that meets the minimum has anybody with the "
            "favourable decision."
        )
    compared = [
        each for each in analysis.shown if each is not top and each.impact.below_four_fifths is not None
    ]
    if not compared:
        return _("No other group shown can be compared with {group}.", group=analysis.name(top))
    lowest = min(compared, key=lambda group: group.impact.value or 0)
    return _(
        "In {group}, {share} are {decision}, against {top_share} in {top}: an impact ratio of {ratio}.",
        decision=_favourable(analysis),
        share=numbers.percent(lowest.impact.favoured / lowest.counts.people),
        group=sentences.called(analysis, lowest),
        top_share=numbers.percent(top.impact.favoured / top.counts.people),
        top=sentences.called(analysis, top),
        ratio=ratio_text(analysis, lowest.impact),
    )


def _title(analysis: Analysis) -> str:
    return _(
        "Impact ratio: the share {decision}, over the highest such share", decision=_favourable(analysis)
    )


def chart(analysis: Analysis) -> Rows:
    def row(group: Group) -> Row:
        ratio, tag, muted = (
            group.impact,
            sentences.tag(analysis, group),
            group.impact.below_four_fifths is None,
        )
        ends = (ratio.low, ratio.high) if analysis.sampled else (None, None)
        marks = [] if ratio.value is None else [Mark(tag, ratio.value, *ends, hollow=muted)]
        return Row(
            tag.name, marks, lines(ratio_text(analysis, ratio), _against_four_fifths(analysis, group)), muted
        )

    caption = _("The line is at four-fifths.")
    return Rows(_title(analysis), list(map(row, analysis.drawn)), (0, 1.2), "number", 0.8, caption=caption)


def table(analysis: Analysis) -> list[Block]:
    def row(group: Group) -> list[str]:
        ratio, people = group.impact, group.counts.people
        cells = [
            numbers.whole(people),
            numbers.whole(ratio.favoured),
            numbers.decimal(ratio.favoured / people if people else None),
            lines(ratio_text(analysis, ratio), _against_four_fifths(analysis, group)),
        ]
        return [analysis.name(group), *(lines(cell, muted=ratio.below_four_fifths is None) for cell in cells)]

    header = [_("Group"), _("People"), names.capital(_favourable(analysis)), _("Rate"), _("Impact ratio")]
    return [Table(_title(analysis), header, list(map(row, analysis.shown)))]
