"""The second chapter: the same tool, seen by the person who uses it and by the people whom it judges."""

from collections.abc import Iterator

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.rates import RATE_KINDS, as_reported
from fair.core.tally import NEGATIVE, POSITIVE
from fair.findings import gap
from fair.language import _
from fair.lessons.toys import LESSON, is_bundled
from fair.panels import crowds, fractions, sentences
from fair.panels.blocks import Beside, Choice, Choices, Headline, Prose, joined
from fair.panels.cast import Cast, Person
from fair.panels.crowds import Showing
from fair.panels.pictures import Bars, Crowd
from fair.story import goals
from fair.story.screen import Screen, is_hiring
from fair.words import names, numbers

_CELLS = {(POSITIVE, True): "tp", (POSITIVE, False): "fn", (NEGATIVE, True): "fp", (NEGATIVE, False): "tn"}


def screens(cast: Cast) -> Iterator[Screen]:
    """Give the chapter's screens."""
    analysis = cast.analysis
    yield _two_groups(cast)
    first, *second = map(as_reported, analysis.lead_rates)
    if analysis.comparison.has_error_rates:
        yield _precision(cast)
    yield _ask(cast, first)
    yield _own_question(cast, first)._replace(name="your-chance", answers="which-group")
    for rate in second:
        yield _own_question(cast, rate)._replace(name="other-mistake")


def plain_bars(analysis: Analysis, rate: str) -> Bars:
    """Draw a rate in the two groups without intervals, which the story explains only later."""
    assert analysis.focus
    places = sentences.fewest_decimals(analysis, analysis.focus, rate)
    return fractions.without_intervals(fractions.bars(analysis, rate, fractions.pair(analysis), places))


def _two_groups(cast: Cast) -> Screen:
    analysis, (first, second) = cast.analysis, cast.groups
    sizes = _(
        "There are {count} people in {group}, and {other_count} in {other}.",
        count=numbers.whole(first.counts.people),
        group=sentences.group_phrase(analysis, first),
        other_count=numbers.whole(second.counts.people),
        other=sentences.group_phrase(analysis, second),
    )
    toy = (
        _("Think of two age groups, or two sexes. The tool sees the CVs, but not anybody's group.")
        if is_bundled(analysis, LESSON)
        else ""
    )
    text = _("These people come from two groups.")
    if analysis.has_scores:
        text += " " + _("The same threshold applies to both.")
    showing = Showing(outcomes=analysis.comparison.has_error_rates)
    crowd = crowds.by_score(cast, analysis.threshold.cut, showing)
    return Screen(
        "groups",
        [Headline(text, joined(sizes, toy)), crowd],
        _("Nothing has changed but the colours. Ask the room what they notice."),
    )


def counted_crowd(cast: Cast, rate: str) -> Crowd:
    """Part each group by the decision, with only the people whom a rate divides by in full colour."""
    kind, wording = RATE_KINDS[rate], cast.analysis.wording
    selected = cast.selected_at(cast.analysis.threshold.cut)

    def is_counted(person: Person) -> bool:
        return (
            not kind.needs_outcomes
            or _CELLS.get((person.outcome, person.number in selected)) in kind.denominator
        )

    def on_sides(group: Group) -> tuple[str, str]:
        share = group.rates[rate]
        words = {"count": numbers.whole(share.k), "others": numbers.whole(share.n - share.k)}
        words["what"] = wording.counted_as(rate)
        if rate == "precision":
            return "", _("{count} {what}, {others} not", **words)
        return f"{words['others']} {wording.unselected}", f"{words['count']} {wording.selected}"

    showing = Showing(outcomes=kind.needs_outcomes, in_full_colour=is_counted)
    return crowds.by_decision(cast, selected, showing, on_sides)


def _reading(analysis: Analysis, rate: str) -> str:
    """Say whose share is higher, by the same test as every other headline."""
    assert analysis.focus
    return gap.in_one_sentence(analysis, analysis.focus, rate)


def _precision(cast: Cast) -> Screen:
    analysis, wording = cast.analysis, cast.analysis.wording
    words = {"selected": wording.selected, "positive": wording.positive}
    if is_hiring(analysis):
        text = _("The recruiter asks: out of the people I shortlist, how many are suitable?")
    else:
        text = _(
            "Whoever uses the tool asks: out of the people {selected}, how many are {positive}?", **words
        )
    assert analysis.focus
    if goals.is_met_by(analysis, analysis.focus.gaps["precision"]):
        reading = _("In these counts, that goal is met.")
    else:
        reading = _reading(analysis, "precision")
    detail = joined(goals.introduction(analysis, "precision"), reading)
    name = _("This share is called precision, and the goal is called predictive parity.")
    picture = Beside([counted_crowd(cast, "precision"), plain_bars(analysis, "precision")], (5, 4))
    pale = _("The faded dots are not counted.")
    notes = _("Only the shaded side counts here. The person who uses the tool never sees anybody else.")
    return Screen("precision", [Headline(text, joined(detail, pale)), picture, Prose(name, "name")], notes)


def _ask(cast: Cast, rate: str) -> Screen:
    analysis, wording = cast.analysis, cast.analysis.wording
    if is_hiring(analysis) and rate == "tpr":
        text = _("Now you are an applicant, and you are suitable. Which group would you rather be in?")
        detail = _(
            "You want the best chance of being shortlisted. Only the suitable people count here, so the "
            "others are faded."
        )
    else:
        words = {"who": sentences.who(analysis, rate), "selected": wording.selected}
        text = _(
            "Now imagine that you are one of the {who}. In which group are you more likely to be {selected}?",
            **words,
        )
        detail = _("They are the dots in full colour.") if rate != "selection" else ""
    outcomes = RATE_KINDS[rate].outcomes
    showing = Showing(outcomes=rate != "selection", in_full_colour=lambda person: person.outcome in outcomes)
    first, second = (Choice(names.capital(sentences.group_title(analysis, group))) for group in cast.groups)
    choices = Choices([first, Choice(_("It makes no difference")), second])
    notes = _("Let people vote alone, talk to a neighbour, and vote again. Only then step on.")
    return Screen(
        "which-group",
        [Headline(text, detail), crowds.by_score(cast, analysis.threshold.cut, showing), choices],
        notes,
    )


def _own_question(cast: Cast, rate: str) -> Screen:
    """Show a rate that divides by the people themselves, whatever the tool decided."""
    analysis, wording, kind = cast.analysis, cast.analysis.wording, RATE_KINDS[rate]
    words = {"who": sentences.who(analysis, rate), "selected": wording.selected}
    name = fractions.usual_name(rate)
    if rate != as_reported(analysis.lead_rates[0]):
        detail = joined(_("This share is about the {who}.", **words), _why_it_matters(analysis, rate))
        name += " " + _("Meeting goals 2 and 3 together is called equalized odds.")
        notes = _("There are two mistakes, so there are two gaps. Ask who bears each one.")
    elif rate == "selection":
        detail, notes = (
            _("This counts out of everybody in each group."),
            _("A gap in selection does not say why it is there."),
        )
    else:
        detail = _(
            "Goal 1 was a share of the people {selected}. This is a share of all the {who}.",
            **words,
        )
        notes = _(
            "Point at the filled dots in the shade: the same people stand in both shares. Only what we "
            "divide by has changed."
        )
    if rate in ("tpr", "selection") and rate == as_reported(analysis.lead_rates[0]):
        name += " " + _("The goal is called {goal}.", goal=str(kind.goal))
    picture = Beside([counted_crowd(cast, rate), plain_bars(analysis, rate)], (5, 4))
    headline = Headline(_reading(analysis, rate), joined(detail, goals.introduction(analysis, rate)))
    return Screen(rate, [headline, picture, Prose(name, "name")], notes)


def _why_it_matters(analysis: Analysis, rate: str) -> str:
    """Say whom the second kind of mistake hurts, once a wording has said whether being selected is good."""
    if not analysis.wording.direction_known:
        return ""
    if analysis.wording.selection_is_harm and rate == "tpr":
        return _("For them, being missed is a lucky escape.")
    if not analysis.wording.selection_is_harm and rate == "fpr":
        return _("For them, being picked is a lucky break.")
    return ""
