"""The fifth chapter: how much of a gap could be luck, and when a group is too small to say anything."""

from collections.abc import Iterator

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.gaps import Gap, rate_of
from fair.core.rates import as_reported
from fair.language import _
from fair.lessons.toys import LESSON, bundled, is_bundled
from fair.panels import fractions, sentences
from fair.panels.blocks import Beside, Block, Headline, Prose, joined
from fair.panels.pictures import Mark, Row, Rows, Tag
from fair.panels.source import data_label
from fair.story.screen import NOT_THE_BOARD, Screen
from fair.words import names, numbers

_SIZES = (6, 24, 120, 600)


def screens(analysis: Analysis) -> Iterator[Screen]:
    """Give the chapter's screens. A construction has no luck in it."""
    if not (analysis.sampled and analysis.focus):
        return
    rate = as_reported(analysis.lead_rates[0])
    yield _a_handful(analysis, rate)
    if analysis.focus.gaps[rate].compared:
        yield _our_gap(analysis, rate)
    if is_bundled(analysis, LESSON):
        small = bundled("applicants-40")
        opening = _("Suppose that only {count} people had applied.", count=small.tally.people)
        yield _too_few(small, rate, opening)._replace(orders=NOT_THE_BOARD, stamp=data_label(small))
    elif not analysis.focus.gaps[rate].compared:
        yield _too_few(analysis, rate, "")


def _a_handful(analysis: Analysis, rate: str) -> Screen:
    rows = []
    for size in _SIZES:
        half = rate_of(size // 2, size, analysis.rules)
        span = _("could be {low} to {high}", low=numbers.percent(half.low), high=numbers.percent(half.high))
        rows.append(Row(numbers.out_of(half.k, size), [Mark(Tag(""), 0.5, half.low, half.high)], span))
    words = {
        "count": numbers.out_of(3, 6),
        "who": sentences.who(analysis, rate),
        "what": analysis.wording.counted_as(rate),
    }
    headline = Headline(
        _("Suppose that in a small trial, {count} {who} are {what}. Can we trust that 50%?", **words),
        _(
            "Not much: with a different six, it could easily be 2 or 4. The true share is the one that we "
            "would see with very many people. Each line shows where it probably lies."
        ),
    )
    picture = Rows("", rows, (0, 1), "percent", axis_title=_("The true share"))
    name = _("Such a range is called a confidence interval.")
    notes = _(
        "These are {confidence} intervals. They allow for luck in who happened to be counted, and for "
        "nothing else.",
        confidence=numbers.percent(analysis.rules.confidence),
    )
    return Screen(
        "small-trial", [headline, picture, Prose(name, "name")], notes, NOT_THE_BOARD, stamp=_("Toy data")
    )


def _our_gap(analysis: Analysis, rate: str) -> Screen:
    group = analysis.focus
    assert group
    gap = group.gaps[rate]
    places = 1 if 0 < gap.size < 0.01 else sentences.decimals(analysis, group, rate)
    size = numbers.points(gap.size, sign=False, places=places)
    if sentences.rates_subtract(analysis, group, rate, places):
        apart = _("The two bars are {size} percentage points apart.", size=size)
    else:
        apart = _("Before rounding, the two bars are {size} percentage points apart.", size=size)
    true_gap = _(
        "But another set of people would give a somewhat different gap. The true gap is the one that we "
        "would see with very many people."
    )
    answer = _("That is unlikely.") if gap.beyond_luck else _("Yes, it could.")
    if gap.beyond_luck:
        reading = _("The line does not reach 0, so luck alone is unlikely to explain the gap.")
    elif gap.excludes_zero:
        reading = _("The line only just clears 0, and with these counts luck could still explain that.")
    else:
        reading = _("The line reaches across 0, so there may be no real gap.")
    shares = fractions.without_intervals(fractions.bars(analysis, rate, fractions.pair(analysis), places))
    notes = _(
        "Always put the interval on the gap itself. Two groups' own intervals can overlap when the gap is "
        "real."
    )
    blocks: list[Block] = [
        Headline(joined(_("Could the gap between our two groups be luck?"), answer), joined(apart, true_gap)),
        Beside([shares, _true_gap(analysis, gap, places)], (2, 3)),
        Prose(reading),
        Prose(_why_small_groups_mislead(analysis, rate)),
    ]
    return Screen("our-gap", blocks, notes)


def _why_small_groups_mislead(analysis: Analysis, rate: str) -> str:
    """Say how far one person moves the smaller group's share, and how few people are too few."""
    smaller = _smaller_group(analysis, rate)
    count = smaller.rates[rate].n
    small_groups = _(
        "The smaller a group, the more its figures can mislead. With {count} {who} in {group}, one person "
        "moves its share by {step}.",
        count=numbers.whole(count),
        who=sentences.who(analysis, rate, count),
        group=sentences.group_phrase(analysis, smaller),
        step=numbers.in_points(1 / count, sign=False),
    )
    if analysis.fewest_compared <= 1:
        return small_groups
    fewest = numbers.whole(analysis.fewest_compared)
    limit = _("With fewer than {minimum} such people, we would not compare at all.", minimum=fewest)
    return joined(small_groups, limit)


def _smaller_group(analysis: Analysis, rate: str) -> Group:
    """Give the group whose rate rests on fewer people."""
    return min(fractions.pair(analysis), key=lambda group: group.rates[rate].n)


def _true_gap(analysis: Analysis, gap: Gap, places: int) -> Rows:
    """Draw a gap's interval in points. It is turned so that the gap that we saw needs no minus sign."""
    sign = -1 if (gap.exact or 0) < 0 else 1
    low, high = sorted(100 * sign * (end or 0) for end in (gap.low, gap.high))
    text = _(
        "could be {low} to {high}",
        low=numbers.brief(low, int(abs(low) < 1)),
        high=numbers.in_points(high / 100, sign=False),
    )
    label = _("We saw {size}", size=numbers.in_points(gap.size, sign=False, places=places))
    reach = min(1.2 * max(high, 5), 100)
    method = _(
        "The dot is the gap that we saw. The line through it allows for luck, like an opinion poll's margin "
        "of error. We can be {confidence} confident that the true gap lies on it.",
        confidence=numbers.percent(analysis.rules.confidence),
    )
    other_way = _("Below 0, the other group would have the higher share.") if low < 0 else ""
    return Rows(
        _("How large could the true gap be?"),
        [Row(label, [Mark(Tag(""), 100 * float(gap.size), low, high)], text)],
        (min(-reach / 30, 1.3 * low), reach),
        "number",
        rule=0,
        caption=joined(method, other_way),
        axis_title=_("The gap, in percentage points. At 0 there is no gap."),
    )


def _too_few(analysis: Analysis, rate: str, opening: str) -> Screen:
    pair, rows = fractions.pair(analysis), []
    for group in pair:
        share = group.rates[rate]
        label = f"{names.capital(sentences.group_title(analysis, group))}: {sentences.counts(share)}"
        marks = (
            [Mark(sentences.tag(analysis, group), share.k / share.n, share.low, share.high)]
            if share.n
            else []
        )
        rows.append(
            Row(
                label,
                marks,
                _(
                    "could be {low} to {high}",
                    low=numbers.percent(share.low),
                    high=numbers.percent(share.high),
                )
                if share.n
                else "",
            )
        )
    smaller = _smaller_group(analysis, rate)
    words = {
        "count": numbers.whole(smaller.rates[rate].n),
        "who": sentences.who(analysis, rate),
        "group": sentences.group_phrase(analysis, smaller),
    }
    text = _("With only {count} {who} in {group}, we cannot say whether there is a gap.", **words)
    ends = {
        "low": numbers.percent(smaller.rates[rate].low),
        "high": numbers.percent(smaller.rates[rate].high),
    }
    detail = joined(
        _("That group's true share could be anywhere from {low} to {high}.", **ends)
        if smaller.rates[rate].n
        else "",
        _("The honest report gives the counts, refuses to compare the groups, and asks for more cases."),
    )
    rule = _(
        "We do not compare if either group has fewer than {minimum} {who}, because one person then moves "
        "its share by more than {step}.",
        who=words["who"],
        step=numbers.in_points(1 / analysis.fewest_compared, sign=False),
        minimum=numbers.whole(analysis.fewest_compared),
    )
    picture = Rows(fractions.question(analysis, rate), rows, (0, 1), "percent")
    notes = _(
        "A small group can look badly treated by luck, and can also hide real harm. Neither “a gap” nor “no "
        "gap” is known."
    )
    return Screen("too-few", [Headline(joined(opening, text), detail), picture, Prose(rule)], notes)
