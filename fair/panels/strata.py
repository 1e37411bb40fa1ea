"""Like with like: the pooled gap beside the gap within strata, and why they differ."""

import numpy as np

from fair.analysis.analysis import Analysis
from fair.analysis.within import Within, within
from fair.core.comparison import Group
from fair.core.rates import GOALS
from fair.panels import impact, sentences
from fair.panels.blocks import Beside, Block, Headline, Table, lines, prose
from fair.panels.gaps import gap_row, gap_rows, gap_title
from fair.panels.live import slider
from fair.panels.notices import cautions
from fair.panels.pictures import Mark, Row, Rows
from fair.panels.rates import gap_cell, rate_cell, with_intervals
from fair.words import names, numbers
from fair.words.language import _

_MOST_DRAWN, _MOST_LISTED = 8, 60


def _columns(strata: Within) -> str:
    return names.clipped(names.JOINER.join(strata.strata.columns), 60)


def finding(strata: Within, group: Group, rate: str) -> str:
    analysis, standardised = strata.analysis, strata.gaps(group)[rate]
    words = {"group": sentences.called(analysis, group), "columns": _columns(strata)}
    if not standardised.gap.compared:
        return _("Within {columns}, too few people in {group} meet the reference group to compare.", **words)
    pooled, inside = (sentences.told_gap(gap, rate) for gap in (group.gaps[rate], standardised.gap))
    return _(
        "For {group}, the gap in {what} is {pooled} pooled, and {within} within {columns}.",
        what=analysis.wording.told(rate),
        pooled=sentences.in_points(pooled, False),
        within=sentences.in_points(inside, False),
        **words,
    )


def interval(strata: Within, group: Group, rate: str) -> str:
    gap = sentences.told_gap(strata.gaps(group)[rate].gap, rate)
    words = {"gap": sentences.in_points(gap), "reading": sentences.reading(gap)}
    return _("Like with like, it is {gap}: {reading}.", **words) if gap.compared else ""


def neither_is_true(strata: Within) -> str:
    return _(
        "Neither the pooled gap nor the gap within {columns} is the true one: {columns} may itself carry the "
        "disadvantage, and holding it equal hides that.",
        columns=_columns(strata),
    )


def _detail(strata: Within, group: Group, rate: str) -> str:
    analysis, said = strata.analysis, []
    if any(each is group for each, _rate in strata.differing()):
        said.append(_("Pooled and within tell different stories."))
    if rate == "selection" and (ratio := strata.ratio(group)) and strata.gaps(group)[rate].gap.compared:
        said.append(
            _(
                "Within {columns}, the ratio is {ratio}.",
                columns=_columns(strata),
                ratio=impact.ratio_text(analysis, ratio),
            )
        )
    if left_out := strata.gaps(group)[rate].left_out:
        said.append(_("Left out, where the two groups do not meet: {count}.", count=numbers.whole(left_out)))
    return " ".join([*said, neither_is_true(strata)])


def _both_gaps(strata: Within, group: Group, rate: str) -> Rows:
    analysis, tag = strata.analysis, sentences.tag(strata.analysis, group)
    gaps = {_("Pooled"): group.gaps[rate], _("Within"): strata.gaps(group)[rate].gap}
    rows = [gap_row(analysis, label, tag, sentences.told_gap(gap, rate)) for label, gap in gaps.items()]
    return gap_rows(analysis, gap_title(analysis, rate), rows, [rate])


def _largest(strata: Within, most: int) -> dict[str, int]:
    sizes = np.bincount(strata.strata.stratum, strata.strata.pairs.totals.sum(axis=1))
    kept = sorted(np.argsort(-sizes, kind="stable")[:most].tolist())
    return {names.group_label(strata.strata.keys[stratum]): stratum for stratum in kept}


def _only_some(strata: Within, most: int) -> str:
    if len(strata.strata.keys) <= most:
        return ""
    return _(
        "The largest {count} strata are shown. All are counted.",
        count=numbers.out_of(most, len(strata.strata.keys)),
    )


def _who_is_where(strata: Within, group: Group, rate: str) -> Beside:
    """How each group is spread over the strata, beside what happens to people in each."""
    analysis, inside = strata.analysis, _largest(strata, _MOST_DRAWN)
    pair = [(sentences.tag(analysis, each), each) for each in (group, analysis.reference)]
    spread, shares = [], []
    for label, stratum in inside.items():
        there = [
            (tag, each, sentences.told_rate(strata.rate(stratum, each, rate), rate)) for tag, each in pair
        ]
        marks = [Mark(tag, share.n / max(each.rates[rate].n, 1)) for tag, each, share in there]
        spread.append(Row(label, marks, " · ".join(numbers.percent(mark.value) for mark in marks)))
        marks = [
            Mark(tag, share.k / share.n, hollow=share.n < analysis.rules.minimum)
            for tag, _each, share in there
            if share.n
        ]
        shares.append(
            Row(label, marks, " · ".join(numbers.percent(share.value) for _tag, _each, share in there))
        )
    widest = min(1, np.ceil(5 * max(mark.value for row in spread for mark in row.marks)) / 5 or 1)
    key = [tag for tag, _each in pair]
    where = _("Where each group's {who} are", who=analysis.wording.who(rate))
    what = _("{what}, in each", what=names.capital(analysis.wording.told(rate)))
    return Beside(
        [
            Rows(
                where,
                spread,
                (0, widest),
                "percent",
                caption=_only_some(strata, _MOST_DRAWN),
                bars=True,
                key=key,
            ),
            Rows(what, shares, (0, 1), "percent", key=key),
        ]
    )


def strata(analysis: Analysis) -> list[Block]:
    if not ((found := within(analysis)) and (group := analysis.focus)):
        return []
    rate = analysis.lead_rates[0]
    return [
        Headline(finding(found, group, rate), _detail(found, group, rate)),
        *cautions(analysis, urgent=True, but=("differs_within",)),
        *slider(analysis),
        _both_gaps(found, group, rate),
        _who_is_where(found, group, rate),
    ]


def combined(analysis: Analysis) -> list[Block]:
    """Every group's gaps, pooled and within."""
    if not (found := within(analysis)):
        return []
    rates, rows = analysis.comparison.measurable(GOALS), []
    for group in analysis.others:
        inside = {rate: each.gap for rate, each in found.gaps(group).items()}
        for how, gaps in ((_("Pooled"), group.gaps), (_("Within"), inside)):
            rows.append(
                [lines(analysis.name(group), how), *(gap_cell(analysis, gaps[rate]) for rate in rates)]
            )
    title = _(
        "Gaps from {reference}, pooled and within {columns}",
        reference=analysis.name(analysis.reference),
        columns=_columns(found),
    )
    return [Table(with_intervals(analysis, title), [_("Group"), *map(analysis.wording.rate, rates)], rows)]


def each_stratum(analysis: Analysis) -> list[Block]:
    if not (found := within(analysis)):
        return []
    rates = analysis.comparison.measurable(GOALS)
    rows = [
        [lines(label, analysis.name(group)), *(rate_cell(analysis, own.rates[rate]) for rate in rates)]
        for label, stratum in _largest(found, _MOST_LISTED).items()
        for comparison in [found.inside(stratum)]
        for group in analysis.shown
        if (own := comparison.groups[group.index]).counts.people
    ]
    table = Table(
        with_intervals(analysis, _("Each stratum")),
        [_columns(found), *map(analysis.wording.rate, rates)],
        rows,
    )
    return [table, *prose(_only_some(found, _MOST_LISTED), tone="small")]


def in_a_report(analysis: Analysis) -> list[Block]:
    if not ((found := within(analysis)) and (group := analysis.focus)):
        return []
    rate = analysis.lead_rates[0]
    said = prose(finding(found, group, rate), _detail(found, group, rate))
    return [*said, _both_gaps(found, group, rate), _who_is_where(found, group, rate), *combined(analysis)]
