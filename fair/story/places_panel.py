"""The handle and the pictures of the screens on which places move between the two groups."""

import math
from collections.abc import Callable, Sequence

from fair.analysis.analysis import Analysis
from fair.analysis.challenge import Challenge, Sharing
from fair.core.comparison import Group
from fair.core.rates import GOALS, goal_name
from fair.language import Text, _
from fair.panels import crowds, fractions, sentences
from fair.panels.blocks import Beside, Block, Live, Stack, Stop
from fair.panels.cast import Cast
from fair.panels.crowds import Showing
from fair.panels.pictures import Bars, Handle
from fair.story import goals
from fair.words import names, numbers

_NEAR_MATCH = Text("The figures differ only by rounding, so goal {number} is met.")
_MOST_STOPS = 41


def _stops(posed: Challenge, start: float | None = None) -> list[float]:
    """Keep the handle's stops few, with every one at which a goal is met."""
    kept = {
        posed.today,
        posed.closest.places,
        posed.chosen(start),
        posed.stops[-1],
        *map(posed.stop_of, GOALS),
    }
    return sorted(
        {
            *posed.stops[:: math.ceil(len(posed.stops) / _MOST_STOPS)],
            *(each for each in kept if each is not None),
        }
    )


def handle(analysis: Analysis, posed: Challenge, places: float) -> Handle:
    """Give the handle on the focus group's places, with today's number marked."""
    first, last = posed.stops[0], posed.stops[-1]

    def place(at: float) -> float:
        return (at - first) / (last - first) if last > first else 0.5

    label = _("Places for {group}", group=names.clipped(sentences.group_title(analysis, posed.focus), 18))
    start = (place(posed.today), _("at the start: {count}", count=numbers.whole(posed.today)))
    return Handle(label, numbers.brief(places, 1), place(places), marks=(start,))


def _goal_bars(analysis: Analysis, posed: Challenge, sharing: Sharing, goal: str) -> Bars:
    """Draw one goal's share in both groups, and say whether the two match."""
    is_too_few = sharing.gaps[goal] is None
    bars = [
        goals.bar(analysis, group, *counts.fraction(goal))._replace(muted=is_too_few)
        for group, counts in ((posed.reference, sharing.reference), (posed.focus, sharing.focus))
    ]
    is_met = goal in posed.goals_met(sharing.places)
    caption = goals.standing(analysis, goal, bars, is_met, _NEAR_MATCH)
    if is_too_few and not is_met:
        caption = _("There are too few people to compare.")
    return Bars(fractions.question(analysis, goal), bars, caption=caption)


def why_not_whole(sharing: Sharing) -> str:
    """Explain a count such as 33.6 people, where there is one."""
    counts = (sharing.focus.tp, sharing.focus.fp, sharing.reference.tp, sharing.reference.fp)
    if all(numbers.rounded(count, 1) % 1 == 0 for count in counts):
        return ""
    return _("A count with a decimal is an average over many random picks.")


def at_every_stop(
    analysis: Analysis, posed: Challenge, blocks: Callable[[Sharing], list[Block]], start: float | None = None
) -> list[Block]:
    """Give a panel at each stop of that handle. It starts at `start`, or else at today's places."""
    stops = _stops(posed, start)
    places = [Stop(handle(analysis, posed, each).place, {}) for each in stops]
    chosen = posed.at(posed.chosen(start))
    return [Live(lambda: blocks(chosen), places, lambda stop: blocks(posed.at(stops[stop])))]


def _selected(cast: Cast, posed: Challenge, sharing: Sharing) -> set[int]:
    """Give the numbers of the dots that have a place."""
    in_focus = cast.best_of(posed.focus.index, sharing.places)
    return in_focus | cast.best_of(posed.reference.index, sharing.reference.selected)


def selected_at_the_ends(cast: Cast, posed: Challenge) -> list[set[int]]:
    """Give the dots that have a place at each end of the handle."""
    return [_selected(cast, posed, posed.at(posed.stops[end])) for end in (0, -1)]


def who_moves(cast: Cast, posed: Challenge, sharing: Sharing, ends: Sequence[set[int]]) -> Beside:
    """Draw who has the places, beside the first two goals. It keeps room for `ends`, so nothing jumps."""

    def on_sides(group: Group) -> tuple[str, str]:
        now = (sharing.focus if group is posed.focus else sharing.reference).selected
        counts = {"count": numbers.brief(now, 1), "before": numbers.whole(group.counts.selected)}
        if now == group.counts.selected:
            return "", _("{count} places", **counts)
        return "", _("{count} places (it had {before})", **counts)

    crowd = crowds.by_decision(cast, _selected(cast, posed, sharing), Showing(), on_sides, ends)
    bars = [_goal_bars(cast.analysis, posed, sharing, goal) for goal in goals.in_order(cast.analysis)[:2]]
    return Beside([crowd, Stack(bars)])


def all_four(analysis: Analysis, posed: Challenge, sharing: Sharing) -> Stack:
    """Draw the four goals, each under its number and its usual name."""

    def named(goal: str) -> Bars:
        bars = _goal_bars(analysis, posed, sharing, goal)
        return bars._replace(title=goals.heading(analysis, goal, goal_name(goal)), subtitle=bars.title)

    pictures = [named(goal) for goal in goals.in_order(analysis)]
    return Stack([Beside(row, wraps=False) for row in (pictures[:2], pictures[2:])])
