"""The first chapter: the people, the score, the threshold, and the two kinds of mistake."""

from collections.abc import Callable, Iterator

from fair.analysis.ruler import Threshold
from fair.core.rates import Counts
from fair.language import _
from fair.lessons.toys import LESSON, is_bundled
from fair.panels import crowds
from fair.panels.blocks import Block, Headline, Live, Prose, Stop, joined
from fair.panels.cast import Cast
from fair.panels.crowds import Showing
from fair.panels.pictures import Handle
from fair.story.screen import NOT_THE_BOARD, Screen, is_hiring
from fair.words import numbers

_GREY = Showing(groups=False, outcomes=False)


def screens(cast: Cast) -> Iterator[Screen]:
    """Give the chapter's screens."""
    yield people(cast)
    yield _scores(cast)
    if cast.analysis.comparison.has_error_rates:
        yield _outcomes(cast)
        yield _mistakes(cast)
        yield _table(cast)


def together(cast: Cast, cut: int | None = None) -> Counts:
    """Add up the groups on stage, at the threshold or at another cut."""
    comparison = cast.analysis.comparison if cut is None else cast.analysis.compare_at(cut)
    return Counts(
        *map(sum, zip(*(comparison.groups[group.index].counts for group in cast.groups), strict=True))
    )


def people(cast: Cast) -> Screen:
    """Give the story's first screen."""
    analysis, counts = cast.analysis, together(cast)
    words = {
        "people": numbers.whole(counts.people),
        "count": numbers.whole(counts.selected),
        "selected": analysis.wording.selected,
    }
    if is_hiring(analysis):
        text = _("{people} people applied for a job. The recruiter has time to read {count} CVs.", **words)
        detail = _("A software tool will choose whose CVs are read.")
        if analysis.dataset.kind == "toy":
            detail = joined(detail, _("The people are made up."))
    else:
        text = _("Here are {people} people. Of these, {count} will be {selected}.", **words)
        detail = analysis.dataset.about() if analysis.dataset.about else _("A tool will choose which.")
    others = analysis.tally.people - counts.people
    left_out = _(
        "The data has {count} more people, in groups that this story leaves out.", count=numbers.whole(others)
    )
    notes = _(
        "Set the scene, and promise one question: can a tool treat two groups alike in every way at once?"
    )
    return Screen(
        "people",
        [
            Headline(text, joined(cast.key(), detail, left_out if others else "")),
            crowds.together(cast),
            Prose(_("This story asks whether such a tool can meet every fairness goal at once.")),
        ],
        notes,
    )


def _scores(cast: Cast) -> Screen:
    analysis, selected = cast.analysis, cast.analysis.wording.selected
    crowd = crowds.by_score(cast, analysis.threshold.cut, _GREY)
    if not analysis.has_scores:
        headline = Headline(_("The people in the shade are {selected}.", selected=selected))
        return Screen("scores", [headline, crowd], _("This data holds only the decisions, and no scores."))
    if is_hiring(analysis) and not analysis.tally.scale.lower_is_selected:
        text = _("The tool gives each CV a score. The people with the highest scores are shortlisted.")
    elif analysis.tally.scale.lower_is_selected:
        text = _(
            "The tool gives each person a score. Those with the lowest scores are {selected}.",
            selected=selected,
        )
    else:
        text = _(
            "The tool gives each person a score. Those with the highest scores are {selected}.",
            selected=selected,
        )
    line = _("The blue line that decides who is {selected} is called the threshold.", selected=selected)
    guess = _("We have guessed where it stands.") if analysis.threshold_is_ours else ""
    basis = ""
    if is_bundled(analysis, LESSON):
        basis = _("The score is the tool's guess at how well the skills and experience on a CV fit the job.")
    notes = _("The tool gives the score, but people choose the threshold. That will matter later.")
    return Screen("scores", [Headline(text, joined(basis, line, guess)), crowd], notes)


def _outcomes(cast: Cast) -> Screen:
    analysis, counts, wording = cast.analysis, together(cast), cast.analysis.wording
    key = _(
        "The filled dots are the {count} {positives}.",
        count=numbers.whole(counts.tp + counts.fn),
        positives=wording.positives(),
    )
    # Only in invented data do we know who judged the people, and that everybody was judged.
    if is_hiring(analysis) and analysis.dataset.kind == "toy":
        text = _("Later, experts review everybody in full, and say who was suitable for the job.")
        doubt = _(
            "We take the experts' word for it, though they can be wrong too. Real employers rarely learn "
            "this about the people they turned down."
        )
    else:
        text = _("Later, the records show how each person turned out.")
        doubt = _("Such records can be wrong, and everything that follows rests on them.")
    unknown = _("A pale dot with no outline has no known outcome.") if counts.unknown else ""
    crowd = crowds.by_score(cast, analysis.threshold.cut, Showing(groups=False))
    notes = _("Ask the room where the filled dots are, and whether any lie on the wrong side of the line.")
    return Screen("outcomes", [Headline(text, joined(key, unknown, doubt)), crowd], notes)


def _mistakes(cast: Cast) -> Screen:
    analysis, wording = cast.analysis, cast.analysis.wording

    def blocks(cut: int) -> list[Block]:
        counts = together(cast, cut)
        missed, wrong = (
            f"{numbers.whole(n)} {wording.mistakes(rate, n)}"
            for rate, n in (("fnr", counts.fn), ("fpr", counts.fp))
        )
        showing = Showing(groups=False, mistakes=True)
        crowd = crowds.by_score(cast, cut, showing, on_sides=lambda _lane: (missed, wrong))
        text, detail = _("A tool can make two kinds of mistake."), _("A ring marks each mistake.")
        if analysis.has_scores:
            detail += " " + _("Drag the threshold: can you get rid of both kinds?")
            crowd = crowd._replace(handle=threshold_handle(cast, cut))
        name = _(
            "The {positives} who are missed are called false negatives. The {negatives} who are {selected} "
            "are called false positives.",
            positives=wording.positives(),
            negatives=wording.negatives(),
            selected=wording.selected,
        )
        return [Headline(text, detail), crowd, Prose(name, "name")]

    notes = _("Drag the threshold both ways. As one kind of mistake falls, the other rises.")
    return Screen("mistakes", at_every_edge(cast, blocks), notes)


def threshold_handle(cast: Cast, cut: int) -> Handle:
    """Give a handle that stops between the piles of dots."""
    place = cast.edges.index(cut) / (len(cast.edges) - 1)
    text = (
        cast.analysis.threshold_label
        if cut == cast.analysis.threshold.cut
        else cast.analysis.ruler.label(Threshold(cut))
    )
    return Handle(_("Threshold"), text, 1 - place if cast.analysis.tally.scale.lower_is_selected else place)


def at_every_edge(cast: Cast, blocks: Callable[[int], list[Block]]) -> list[Block]:
    """Give a panel at each cut between the piles of dots, starting at the threshold."""
    now = blocks(cast.analysis.threshold.cut)
    if not cast.analysis.has_scores:
        return now
    stops = [Stop(threshold_handle(cast, cut).place, {}) for cut in cast.edges]
    return [Live(lambda: now, stops, lambda stop: blocks(cast.edges[stop]))]


def _table(cast: Cast) -> Screen:
    counts, wording = together(cast), cast.analysis.wording
    cells = {
        "fn": _("{count} missed", count=numbers.whole(counts.fn)),
        "tp": _("{count} rightly {selected}", count=numbers.whole(counts.tp), selected=wording.selected),
        "tn": _("{count} rightly left out", count=numbers.whole(counts.tn)),
        "fp": _("{count} wrongly {selected}", count=numbers.whole(counts.fp), selected=wording.selected),
    }
    selected = cast.selected_at(cast.analysis.threshold.cut)
    crowd = crowds.two_by_two(cast, selected, cells)
    text = _("Everybody lands in one of four boxes.")
    if cast.analysis.has_scores:
        text = _(
            "With the threshold back at “{threshold}”, everybody lands in one of four boxes.",
            threshold=cast.analysis.threshold_label,
        )
    headline = Headline(
        text,
        _(
            "The {positives} are in the top two boxes. Every percentage in this story comes from counts "
            "like these.",
            positives=wording.positives(),
        ),
    )
    name = _("This two-by-two table is called a confusion matrix.")
    return Screen(
        "table",
        [headline, crowd, Prose(name, "name")],
        _("Two boxes are right and two are mistakes. Have the room name each."),
        NOT_THE_BOARD,
    )
