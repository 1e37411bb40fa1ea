"""The third chapter: a score can mean the same for all, and the base rates still open the gaps."""

from collections.abc import Iterator

from fair.analysis.analysis import Analysis
from fair.analysis.findings import calibration_finding, change_finding, strata_finding
from fair.analysis.fit import fitted, pooled_over
from fair.analysis.meaning import has_meaning
from fair.analysis.switch import other_tool
from fair.core.comparison import Group
from fair.core.tally import NEGATIVE, POSITIVE
from fair.findings import calibration, change, strata
from fair.language import _
from fair.lessons.calibration import group_c
from fair.lessons.equalized_odds.strata import who_is_where
from fair.lessons.toys import LESSON, is_bundled
from fair.panels import crowds, fractions, sentences
from fair.panels.blocks import Beside, Block, Choice, Choices, Headline, Live, Prose, Stop, joined
from fair.panels.cast import Cast
from fair.panels.crowds import Showing
from fair.story.groups import plain_bars
from fair.story.screen import Screen
from fair.words import numbers

_FEW_PILES = 4


def screens(cast: Cast) -> Iterator[Screen]:
    """Give the chapter's screens."""
    analysis = cast.analysis
    if has_meaning(analysis):
        yield from _calibration(cast)
    if analysis.comparison.has_error_rates:
        yield _base_rate(cast)
    if is_bundled(analysis, LESSON):
        yield _group_c()
    yield from _like_with_like(analysis)
    if other_tool(analysis):
        yield _second_tool(analysis)


def _calibration(cast: Cast) -> Iterator[Screen]:
    analysis, group = cast.analysis, cast.groups[1]
    words = sentences.pair_words(analysis, group, "base")
    ask = Headline(
        _("Could the score be at fault? Does it underrate people in {group}?", **words),
        _(
            "Compare two piles with the same score. If the one from {group} has a bigger share of "
            "{positives} (the filled dots), then the score has underrated that group.",
            positives=analysis.wording.positives(),
            **words,
        ),
    )
    choices = Choices(
        [
            Choice(_("It underrates them")),
            Choice(_("It means the same in both")),
            Choice(_("It overrates them")),
        ]
    )
    notes = _("Most people expect the score to be at fault. Let them vote before you show it.")
    yield Screen("is-it-the-score", [ask, crowds.by_score(cast, None, Showing()), choices], notes)

    def share(lane: Group, pile: int) -> str:
        positives, negatives = cast.counts[pile, lane.index, [POSITIVE, NEGATIVE]].tolist()
        if positives + negatives < analysis.fewest_compared:
            return ""
        percent = numbers.percent(positives / (positives + negatives))
        return (
            percent
            if len(cast.edges) - 1 > _FEW_PILES
            else _("{share} {positive}", share=percent, positive=words["what"])
        )

    answer = calibration.statement(calibration_finding(analysis, group))
    key = _(
        "Above each pile is the share of its people who are {what}. Compare each pile with the one below it.",
        **words,
    )
    name = _(
        "A score that means the same in every group is called calibrated. This is not the same as precision, "
        "which looks only at the people {selected}.",
        selected=analysis.wording.selected,
    )
    blocks: list[Block] = [
        Headline(answer.text, key),
        crowds.by_score(cast, None, Showing(), share),
        Prose(name, "name"),
    ]
    yield Screen("calibration", blocks, joined(answer.detail, answer.sureness), answers="is-it-the-score")


def _base_rate(cast: Cast) -> Screen:
    analysis, group = cast.analysis, cast.groups[1]
    words, gap = sentences.pair_words(analysis, group, "base"), group.gaps["base"]
    meaning = _("The share of a whole group who are {what} is called its base rate.", **words)
    if analysis.is_clear(gap):
        lower = group if (gap.exact or 0) < 0 else analysis.reference
        named = {
            "lower": sentences.group_phrase(analysis, lower),
            "what": words["what"],
        }
        text = _(
            "The groups differ before the tool does anything: a smaller share of {lower} is {what}.",
            **named,
        )
        detail = joined(
            meaning,
            _(
                "The counts cannot say why it differs. One group may have had fewer chances in life, or "
                "been judged more harshly."
            ),
        )
    else:
        text, detail = (
            _(
                "These counts do not show that one group has more people who are {what} than the other.",
                **words,
            ),
            meaning,
        )
    crowd = crowds.by_score(cast, analysis.threshold.cut, Showing())
    consequence = _consequence(cast) if analysis.is_clear(gap) else ""
    notes = _(
        "This is the heart of the story. Be clear that a base rate describes these records, and is no fact "
        "about a group's nature."
    )
    return Screen(
        "base-rate",
        [Headline(text, detail), Beside([crowd, plain_bars(analysis, "base")], (3, 2)), Prose(consequence)],
        notes,
    )


def _consequence(cast: Cast) -> str:
    """Say how a lower base rate turns into a gap, where these counts show that it does."""
    analysis, group = cast.analysis, cast.groups[1]
    base, tpr = group.gaps["base"], group.gaps["tpr"]
    gaps = (tpr, group.gaps["fpr"], group.gaps["selection"])
    point_one_way = all((base.exact or 0) * (gap.exact or 0) > 0 for gap in gaps)
    follows = has_meaning(analysis) and analysis.is_clear(tpr) and point_one_way
    if not follows or calibration_finding(analysis, group).beyond_luck:
        return ""
    lower = group if (base.exact or 0) < 0 else analysis.reference
    return _(
        "The scores reflect this, so a bigger share of {group} sits in the piles that the tool leaves out. "
        "As a result, its {positives} and its {negatives} are both {selected} less often. That breaks "
        "goals 2 and 3.",
        group=sentences.group_phrase(analysis, lower),
        positives=analysis.wording.positives(),
        negatives=analysis.wording.negatives(),
        selected=analysis.wording.selected,
    )


def _group_c() -> Screen:
    steps = [
        mix for mix in group_c.base_rate_steps(group_c.AS_A) if mix <= (120, 60, 20) and mix >= (20, 60, 120)
    ]

    def blocks(mix: group_c.Mix) -> list[Block]:
        analysis = group_c.analysis_of(mix)
        a, c = (numbers.percent(group.rates["base"].value) for group in fractions.pair(analysis))
        headline = Headline(
            _(
                "With a base rate of {c} in group C and {a} in group A, a gap opens between the bars.",
                a=a,
                c=c,
            ),
            _(
                "The tool has not changed, and each score still means the same in both groups. A different "
                "mix of people is enough to break goal 2."
            ),
        )
        if mix == group_c.AS_A:
            headline = Headline(
                _("To see what a base rate does, change it yourself in a new group, C."),
                _(
                    "C is larger than A but has the same mix of people, so the bars match. Drag C's base "
                    "rate down. Fewer of its people are then suitable, and its scores fall to reflect that."
                ),
            )
        return [headline, group_c.handle(mix, steps), group_c.pictures(analysis, steps, ["tpr"])]

    stops = [Stop(group_c.handle(mix, steps).place, {}) for mix in steps]
    notes = _("Drag slowly. The shares above the piles never change, and the two bars come apart.")
    live = Live(lambda: blocks(group_c.AS_A), stops, lambda stop: blocks(steps[stop]))
    return Screen("group-c", [live], notes)


def _like_with_like(analysis: Analysis) -> Iterator[Screen]:
    if not analysis.question.within:  # a column that nobody chose need not make strata
        analysis = fitted(
            analysis.dataset, analysis.asking(within=tuple(pooled_over(analysis)[:1])).question
        )[0]
    found, group = analysis.within, analysis.focus
    if not (found and group and found.gap(group, found.leading_rate(group)).gap.compared):
        return
    answer = strata.statement(strata_finding(analysis, found, group))
    notes = joined(answer.sureness, strata.neither_is_true(found))
    yield Screen("like-with-like", [Headline(answer.text, answer.detail), *who_is_where(analysis)], notes)


def _second_tool(analysis: Analysis) -> Screen:
    finding = change_finding(analysis, "other")
    answer, bars = change.statement(finding), fractions.without_intervals(change.picture(finding))
    intro = _(
        "A second tool has judged the same people. A total does not say who gains by it, and who loses."
    )
    return Screen(
        "second-tool",
        [Headline(answer.text, intro), bars._replace(caption="")],
        joined(answer.detail, answer.sureness),
    )
