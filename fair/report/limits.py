"""How a report reads its columns and its gaps, and the comparisons that it refuses."""

from collections.abc import Sequence

from fair.core.gaps import shortfall
from fair.core.rates import GOALS
from fair.sentences import context, odds
from fair.sentences.figures import Figures
from fair.view import View
from fair.words import numbers
from fair.words.language import _, ngettext
from fair.words.wordings import SHORT_RATES

_MOST_SENTENCES = 4


def how_columns_are_read(view: View) -> list[str]:
    """A reader has never seen a bundled file's columns, so there only the threshold is stated."""
    said = context.restatement(view)
    return said if view.base.kind == "own" else said[: int(view.has_scores)]


def how_gaps_are_read(view: View) -> str:
    if not (view.sampled and view.others):
        return ""
    reading = _(
        "A gap is a group minus {reference}. It is “within” or “beyond” the tolerance, ±{tolerance}, only if "
        "its whole {confidence} interval is; otherwise it is “unclear”.",
        reference=view.name(view.reference),
        tolerance=numbers.setting(view.rules.tolerance),
        confidence=numbers.percent(view.rules.confidence),
    )
    minimum = ngettext(
        "A rate is compared only if it rests on at least {count} person in both groups.",
        "A rate is compared only if it rests on at least {count} people in both groups.",
        max(view.rules.minimum, 1),
    )
    return f"{reading} {minimum}"


def refusals(view: View, cuts: Sequence[int]) -> list[str | Figures]:
    """Sentences while they are few, and one table once they are many."""
    if not view.sampled:
        return []
    rates = odds.measurable(view, GOALS)
    refused: dict[str, list[int]] = {}
    for cut in cuts:
        for sentence in odds.refusals(view, rates, view.compare_at(cut)):
            refused.setdefault(sentence, []).append(cut)
    if len(refused) > _MOST_SENTENCES:
        return [_shortfalls(view, rates, cuts)]
    return [
        sentence if len(where) == len(cuts) else f"{view.threshold_label(where[0])} · {sentence}"
        for sentence, where in refused.items()
    ]


def _shortfalls(view: View, rates: Sequence[str], cuts: Sequence[int]) -> Figures:
    columns = {}
    for rate in rates:
        moves = rate == "precision" and len(cuts) > 1  # no other denominator depends on the threshold
        for cut in cuts if moves else cuts[:1]:
            title = f"{SHORT_RATES[rate]()} · {view.threshold_label(cut)}" if moves else SHORT_RATES[rate]()
            groups = view.compare_at(cut).groups
            columns[title] = [shortfall(group.rates[rate], view.rules.minimum) for group in groups]
    rows = [
        [view.name(group), *(numbers.whole(people) if people else "–" for people in needed)]
        for group in view.shown
        if group.named and any(needed := [column[group.index] for column in columns.values()])
    ]
    title = _(
        "Not compared: how many more people each rate needs to reach the minimum of {minimum}",
        minimum=numbers.whole(max(view.rules.minimum, 1)),
    )
    return Figures(title, [_("Group"), *columns], rows)
