"""Two imagined tools. Each meets two of the three goals, and the base rates keep it from the other."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from fair.analysis.analysis import Analysis
from fair.analysis.challenge import Challenge, how_groups_differ
from fair.core.comparison import Group
from fair.core.rates import ODDS_RATES, Counts
from fair.language import Text, _
from fair.panels import fractions, sentences
from fair.panels.blocks import Beside, Headline, Prose, joined
from fair.panels.pictures import Bars
from fair.story import goals
from fair.story.screen import Screen
from fair.words import numbers

_NEAR_MATCH = Text("The bars match to the nearest person, so goal {number} is met.")


def screens(analysis: Analysis, posed: Challenge) -> Iterator[Screen]:
    """Give both screens, if the base rates differ by enough for the conflict to show in whole people."""
    group, reference = posed.focus, posed.reference
    if how_groups_differ(analysis, posed) != "base" or not (reference.counts.tp and reference.counts.fp):
        return
    _precision, second, third, _selection = goals.in_order(analysis)
    # How many of the group's people each rate must count, for it to equal the reference's.
    same_rates = {
        rate: round((reference.rates[rate].exact or 0) * group.rates[rate].n) for rate in ODDS_RATES
    }
    # To keep the precision, the two kinds of people must be selected in the reference's proportion.
    in_proportion = round(same_rates[second] * reference.rates[third].k / reference.rates[second].k)
    with_equal_odds = _selecting(group, same_rates)
    if in_proportion == same_rates[third] or not _follows_base_rates(with_equal_odds, group, reference):
        return
    can_keep_precision = 0 < in_proportion <= group.rates[third].n
    if can_keep_precision:
        yield _first_two_goals(analysis, group, _selecting(group, same_rates | {third: in_proportion}))
    yield _last_two_goals(analysis, group, with_equal_odds)


def _selecting(group: Group, picked: dict[str, int]) -> Counts:
    """Give a group's counts under a tool that selects this many of the people behind each rate."""
    rightly, wrongly = picked["tpr"], picked["fpr"]
    return Counts(
        tp=rightly, fn=group.rates["tpr"].n - rightly, fp=wrongly, tn=group.rates["fpr"].n - wrongly
    )


def _follows_base_rates(counts: Counts, group: Group, reference: Group) -> bool:
    """Tell whether the lower base rate gets the lower precision. Rounding to whole people can hide that."""
    if not (counts.tp and counts.fp):
        return False
    precision_gap = Fraction(*counts.fraction("precision")) - (reference.rates["precision"].exact or 0)
    return precision_gap * (group.gaps["base"].exact or 0) > 0


def _three_goals(analysis: Analysis, group: Group, counts: Counts, met: Collection[str]) -> Beside:
    """Draw the first three goals, with the reference as it is and the group under an imagined tool."""
    reference, pictures = analysis.reference, []
    for rate in goals.in_order(analysis)[:3]:
        bars = [
            goals.bar(analysis, reference, *reference.counts.fraction(rate)),
            goals.bar(analysis, group, *counts.fraction(rate)),
        ]
        caption = goals.standing(analysis, rate, bars, rate in met, _NEAR_MATCH)
        title = _("Goal {number}", number=goals.number_of(analysis, rate))
        pictures.append(Bars(title, bars, fractions.question(analysis, rate), caption))
    return Beside(pictures)


def _whom_it_picks(analysis: Analysis, group: Group, counts: Counts) -> str:
    return _(
        "From {reference}, it picks the same people as our own tool. From {group}, it picks {rightly} "
        "{positives} and {wrongly} {negatives}.",
        rightly=numbers.whole(counts.tp),
        positives=analysis.wording.positives(counts.tp),
        wrongly=numbers.whole(counts.fp),
        negatives=analysis.wording.negatives(counts.fp),
        **sentences.pair_words(analysis, group, "base"),
    )


def _first_two_goals(analysis: Analysis, group: Group, counts: Counts) -> Screen:
    precision, second, third, _selection = goals.in_order(analysis)
    headline = Headline(
        _("A different tool could meet goals 1 and 2, but then goal 3 is not met."),
        joined(
            _("Imagine a new tool, with no limit on places."),
            _whom_it_picks(analysis, group, counts),
        ),
    )
    top, bottom = counts.fraction(third)
    is_higher = top / bottom > (analysis.reference.rates[third].value or 0)
    cost = _(
        "So {who} would be {what} more often in {group} than in {other}. What if we mend that too?",
        who=sentences.who(analysis, third),
        what=analysis.wording.selected,
        group=sentences.group_phrase(analysis, group if is_higher else analysis.reference),
        other=sentences.group_phrase(analysis, analysis.reference if is_higher else group),
    )
    notes = _(
        "Nobody has this tool: we chose its counts to fit. It shows that two goals can be met together. Ask "
        "the room how they would mend the third."
    )
    picture = _three_goals(analysis, group, counts, (precision, second))
    return Screen("another-tool", [headline, picture, Prose(cost)], notes)


def _last_two_goals(analysis: Analysis, group: Group, counts: Counts) -> Screen:
    headline = Headline(
        _("When base rates differ, no real tool can meet goals 1, 2 and 3 together."),
        joined(
            _("Imagine a tool that meets goals 2 and 3."),
            _whom_it_picks(analysis, group, counts),
        ),
    )
    places = sentences.fewest_decimals(analysis, group, "base")
    why = _(
        "In {group}, {share} of the people are {what}, against {other} in {reference}. This tool gives both "
        "groups the same chances. The difference therefore shows up again among the people it picks, which "
        "breaks goal 1.",
        share=numbers.percent(group.rates["base"].value, places),
        other=numbers.percent(analysis.reference.rates["base"].value, places),
        **sentences.pair_words(analysis, group, "base"),
    )
    close = _("A tool that never picked wrongly would escape this, but real tools do pick wrongly.")
    notes = _(
        "Chouldechova proved this in 2016, as did Kleinberg, Mullainathan and Raghavan. Two goals can be "
        "met together, so people have to choose which to give up."
    )
    picture = _three_goals(analysis, group, counts, ODDS_RATES)
    return Screen("any-tool", [headline, picture, Prose(joined(why, close))], notes)
