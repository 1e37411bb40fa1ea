"""The fourth chapter: try to meet the goals by moving places between the groups, and see why it fails."""

from collections.abc import Iterator

from fair.analysis.analysis import Analysis
from fair.analysis.challenge import Challenge, Sharing, comes_within_tolerance, how_groups_differ
from fair.analysis.ruler import Threshold
from fair.core.comparison import Group
from fair.core.goals import Expected
from fair.core.rates import as_reported
from fair.language import Text, _
from fair.lessons.calibration import group_c
from fair.lessons.thresholds import tradeoff
from fair.lessons.thresholds.challenge import posed_on
from fair.lessons.toys import LESSON, is_bundled
from fair.panels import fractions, sentences
from fair.panels.blocks import Block, Headline, Prose, joined
from fair.panels.cast import Cast
from fair.scenario.settings import Demonstration
from fair.story import any_tool, goals, places_panel, tool
from fair.story.screen import NOT_THE_BOARD, Screen
from fair.words import numbers

QUOTA = Text(
    "Setting places aside for a group is a quota. Whether that is allowed is a question of law and policy "
    "that varies by place and sector, so ask your legal or privacy lead first."
)


def screens(cast: Cast, places: float | None, demonstration: Demonstration) -> Iterator[Screen]:
    """Give the chapter's screens. `places` is where a link has left the challenge's handle."""
    analysis, posed = cast.analysis, posed_on(cast.analysis)
    if posed:
        is_lesson = is_bundled(analysis, LESSON)
        side_trip = (_("Try it on group C"), "challenge-c") if is_lesson else None
        yield _two_goals(cast, posed)
        yield from _price_of_goal_two(cast, posed)
        yield _four_goals(analysis, posed, None if demonstration.with_c and is_lesson else places)._replace(
            side_trip=side_trip
        )
        if is_lesson:
            yield _on_group_c(demonstration, places)
        yield _best_possible(analysis, posed)
        yield from any_tool.screens(analysis, posed)
    if analysis.has_scores:
        yield _one_threshold(cast)


def _two_goals(cast: Cast, posed: Challenge) -> Screen:
    analysis = cast.analysis
    text = _("Move places from one group to the other. Can you meet goals 1 and 2 together?")
    detail = _(
        "A place means being {selected}, and there are {count}. Each group fills its places in order of "
        "score. Among equal scores we pick at random, and show what to expect on average.",
        count=numbers.whole(posed.shared),
        selected=analysis.wording.selected,
    )
    ends = places_panel.selected_at_the_ends(cast, posed)

    def blocks(sharing: Sharing) -> list[Block]:
        return [
            Headline(text, detail),
            places_panel.handle(analysis, posed, sharing.places),
            places_panel.who_moves(cast, posed, sharing, ends),
            Prose(QUOTA(), "small"),
        ]

    notes = _("Let somebody from the room drag. Ask the others to watch both pairs of bars.")
    return Screen("two-goals", places_panel.at_every_stop(analysis, posed, blocks), notes, is_a_try=True)


def _price_of_goal_two(cast: Cast, posed: Challenge) -> Iterator[Screen]:
    """Answer the try: share the places so that goal 2 is met, and say what becomes of goal 1."""
    analysis = cast.analysis
    places = posed.stop_of(goals.in_order(analysis)[1])
    if places is None or places == posed.today:
        return
    sharing = posed.at(places)
    if sharing.gaps["precision"] is None:
        return
    gains = posed.focus if places > posed.today else posed.reference
    words = {
        "count": sentences.expected(abs(places - posed.today)),
        "gains": sentences.group_phrase(analysis, gains),
    }
    if "precision" in posed.goals_met(places):
        text = _("Here moving places can meet both goals, with {count} more for {gains}.", **words)
    elif how_groups_differ(analysis, posed) is None:
        text = _("In these counts the two goals never quite meet, but luck could explain that.")
    else:
        text = _(
            "Moving places cannot meet both. With {count} more for {gains}, goal 2 is met but goal 1 is not.",
            **words,
        )
    why = _why_precision_falls(analysis, gains, sharing.focus if gains is posed.focus else sharing.reference)
    notes = _("Ask who gains by this, and who loses. Every place that one group gets, the other gives up.")
    blocks: list[Block] = [
        Headline(text, joined(why, places_panel.why_not_whole(sharing))),
        places_panel.who_moves(cast, posed, sharing, places_panel.selected_at_the_ends(cast, posed)),
    ]
    yield Screen("price-of-goal-two", blocks, notes, answers="two-goals")


def _why_precision_falls(analysis: Analysis, group: Group, with_more_places: Expected) -> str:
    """Explain the fall in a group's precision, if the printed figures show one."""
    before, after = group.rates["precision"].value, with_more_places.rate("precision")
    if not (before and after and numbers.rounded(after) < numbers.rounded(before)):
        return ""
    return _(
        "The extra places go to people further down the order of scores, and fewer of those are "
        "{positive}. So in {gains}, the share for goal 1 falls from {before} to {after}.",
        positive=analysis.wording.positive,
        gains=sentences.group_phrase(analysis, group),
        before=numbers.percent(before),
        after=numbers.percent(after),
    )


def _four_goals(analysis: Analysis, posed: Challenge, start: float | None, detail: str = "") -> Screen:
    detail = detail or _(
        "Goal 4 is new: pick the same share of each whole group. It is popular because you can check it "
        "without knowing who is {positive}.",
        positive=analysis.wording.positive,
    )

    def blocks(sharing: Sharing) -> list[Block]:
        met = numbers.whole(len(posed.goals_met(sharing.places)))
        headline = Headline(
            _("Now try four goals together. You meet {count} of the 4. Can you meet them all?", count=met),
            joined(detail, places_panel.why_not_whole(sharing)),
        )
        return [
            headline,
            places_panel.handle(analysis, posed, sharing.places),
            places_panel.all_four(analysis, posed, sharing),
        ]

    notes = _("Give the room a minute to try. Each goal sounds reasonable by itself.")
    return Screen(
        "challenge",
        places_panel.at_every_stop(analysis, posed, blocks, start),
        notes,
        NOT_THE_BOARD,
        is_a_try=True,
    )


def _on_group_c(demonstration: Demonstration, places: float | None) -> Screen:
    analysis = group_c.analysis_of(demonstration.c_mix)
    posed = posed_on(analysis)
    rates = {
        name: numbers.percent(group.rates["base"].value)
        for name, group in zip("ac", analysis.shown, strict=True)
    }
    detail = _(
        "Group C's base rate is {c}, and group A's is {a}. You can change C's on the Calibration page.",
        **rates,
    )
    if posed is None:
        blocks: list[Block] = [Headline(_("With this mix of scores, there are no places to move."), detail)]
        return Screen("challenge-c", blocks, "", ())
    screen = _four_goals(analysis, posed, places if demonstration.with_c else None, detail)
    return screen._replace(name="challenge-c", orders=(), is_a_try=False)


def _best_possible(analysis: Analysis, posed: Challenge) -> Screen:
    closest = posed.closest
    words = {
        "group": sentences.group_phrase(analysis, posed.focus),
        "places": numbers.brief(closest.places, 1),
    }
    if not closest.largest_gap:
        text = _("Here all four goals can be met at once, with {places} places for {group}.", **words)
        detail = _("That is possible only when the groups are alike, or the tool is perfect.")
    else:
        detail = _(
            "As a compromise, {places} places for {group} keeps the widest gap as small as it can be. "
            "One pair of bars is still {gap} percentage points apart.",
            gap=numbers.points(closest.largest_gap, sign=False),
            **words,
        )
        if comes_within_tolerance(analysis, posed):
            text = _(
                "No way of sharing the places meets all four goals exactly, but here they can come close."
            )
        elif how_groups_differ(analysis, posed) is None:
            text = _("In these counts the four goals never quite meet, but luck could explain that.")
        else:
            text = _("You could not have won. No way of sharing the places meets all four goals.")
    notes = _("This split keeps the largest gap as small as it can be. Ask whether the room would choose it.")
    return Screen(
        "best-possible",
        [
            Headline(text, joined(detail, places_panel.why_not_whole(closest))),
            places_panel.all_four(analysis, posed, closest),
        ],
        notes,
        NOT_THE_BOARD,
        answers="challenge",
    )


def _one_threshold(cast: Cast) -> Screen:
    analysis = cast.analysis
    # The threshold on show is pinned, so that each stop says what has changed since.
    pinned = analysis.asking(versus=analysis.ruler.text(analysis.threshold))

    text = _("With the tool we have, we can also move the threshold for everybody.")
    detail = _("Drag it to see what that gains, and what it costs.")
    if analysis.comparison.has_error_rates:
        detail = joined(detail, _what_the_bars_count(analysis))

    def blocks(cut: int) -> list[Block]:
        at = pinned.at(analysis.threshold if cut == analysis.threshold.cut else Threshold(cut))
        picture = tradeoff.counter_and_mistakes(at, fractions.pair(at), with_intervals=False)
        return [Headline(text, detail), tool.threshold_handle(cast, cut), picture]

    notes = _("This treats everybody with the same score alike. Ask what the change costs, and whom.")
    return Screen("one-threshold", tool.at_every_edge(cast, blocks), notes)


def _what_the_bars_count(analysis: Analysis) -> str:
    """Warn the reader if the bars count the opposite of what goal 2 has counted so far."""
    harm = analysis.lead_rates[0]
    mistakes = analysis.wording.mistakes(harm)
    if harm == as_reported(harm):
        return _("These bars count the {mistakes}, so here a shorter bar is better.", mistakes=mistakes)
    return _(
        "These bars turn goal 2 round: they count the {mistakes}, so a shorter bar is better.",
        mistakes=mistakes,
    )
