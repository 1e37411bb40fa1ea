"""The last chapter: every option with its price, and the decision that goes into the findings note."""

from collections.abc import Collection, Iterator, Sequence

from fair.analysis.analysis import Analysis
from fair.analysis.findings import findings
from fair.analysis.ruler import Threshold
from fair.core.goals import Expected
from fair.core.rates import Counts, as_reported
from fair.findings import calibration
from fair.language import _
from fair.lessons.thresholds.challenge import posed_on
from fair.panels import sentences
from fair.panels.blocks import Choice, Choices, DecisionForm, Headline, Prose, joined
from fair.panels.cast import Cast
from fair.story import goals, tool
from fair.story.fix import QUOTA
from fair.story.screen import Screen
from fair.words import names, numbers

_LETTERS_IN_A_ROW = 18  # past this, a card has no room to say what a count is out of


def screens(cast: Cast) -> Iterator[Screen]:
    """Give the chapter's screens."""
    ask = Headline(
        _("Every option has a price. Which would you choose?"),
        _(
            "Each card shows what an option would mean for our own {people} people. Press one to choose it.",
            people=numbers.whole(tool.together(cast).people),
        ),
    )
    notes = _(
        "There is no right answer. Let people vote, argue and vote again, and ask each side which mistake "
        "they mind most."
    )
    yield Screen("decide", [ask, Choices(list(_options(cast))), *_fault_in_the_score(cast)], notes)

    record = Headline(
        _("Write the decision down, so that somebody can check it later."),
        _(
            "It goes into the findings note: a one-page report of the counts, how sure they are, and what "
            "you chose."
        ),
    )
    close = _(
        "The counts cannot make this choice for you. What you can do is choose in the open, and measure "
        "again."
    )
    notes = _("Do not leave without an owner and a date.")
    yield Screen("record", [record, DecisionForm(), Prose(close)], notes, answers="decide")


def _fault_in_the_score(cast: Cast) -> list[Prose]:
    """Recall that the score surely means something else in one group, which no card would show."""
    for finding in findings(cast.analysis):
        if finding.kind == "calibration" and finding.group in cast.groups:
            unmended = _("None of these options repairs the score itself.")
            return [Prose(joined(calibration.statement(finding).text, unmended), "caution")]
    return []


def _rows(cast: Cast, counts: Sequence[Counts | Expected]) -> list[tuple[str, str]]:
    """Give a card's rows: the work, then each goal in each group. Every card has the same ones."""
    analysis = cast.analysis
    rows = [(names.capital(analysis.wording.work()), sentences.about(sum(own.selected for own in counts)))]
    group_names = [names.clipped(analysis.short_name(group), 16) for group in cast.groups]
    largest = max(group.counts.people for group in cast.groups)
    has_room = max(map(len, group_names)) + len(numbers.out_of(largest, largest)) <= _LETTERS_IN_A_ROW
    for rate, heading in _headings(analysis).items():
        rows.append((heading, ""))
        for name, own in zip(group_names, counts, strict=True):
            top, bottom = own.fraction(rate)
            count, share = sentences.expected(top), numbers.percent(top / bottom if bottom else None)
            if has_room:
                count = _("{k} out of {n}", k=count, n=sentences.expected(bottom))
            rows.append((name, f"{count} ({share})"))
    return rows


def _headings(analysis: Analysis) -> dict[str, str]:
    """Name each rate that the cards show. Goals 2 and 3 are counted as mistakes, which are their price."""
    wording = analysis.wording
    if not analysis.comparison.has_error_rates:
        return {"selection": _("In each group")}
    counted = {"precision": wording.counted("precision")}
    counted |= {rate: wording.mistakes(rate) for rate in analysis.lead_rates}
    return {rate: goals.heading(analysis, rate, people) for rate, people in counted.items()}


def _goals_met(analysis: Analysis, rates: Collection[str]) -> str:
    """Say which of the cards' three goals are among these rates."""
    if not analysis.comparison.has_error_rates:
        return ""
    met = [goals.number_of(analysis, rate) for rate in goals.in_order(analysis)[:3] if rate in rates]
    if not met:
        return ""
    if len(met) == 1:
        return _("It meets goal {number}.", number=met[0])
    if len(met) == 2:
        return _("It meets goals {first} and {second}.", first=met[0], second=met[1])
    return _("It meets all three goals.")


def _at_threshold(cast: Cast, cut: int, label: str, remark: str) -> Choice:
    """Give the card for one threshold that applies to everybody."""
    analysis = cast.analysis
    groups = analysis.compare_at(cut).groups
    gaps = groups[analysis.focus.index].gaps if analysis.focus else {}
    met = [rate for rate, gap in gaps.items() if goals.is_met_by(analysis, gap)]
    rows = _rows(cast, [groups[group.index].counts for group in cast.groups])
    return Choice(label, rows, joined(_goals_met(analysis, met), remark))


def _options(cast: Cast) -> Iterator[Choice]:
    analysis, cut = cast.analysis, cast.analysis.threshold.cut
    keep = _("Keep the threshold") if analysis.has_scores else _("Keep things as they are")
    today = _at_threshold(cast, cut, keep, _("Nothing changes, so any gap stays."))
    yield today

    other = _gentler_cut(cast)
    if other is not None:
        is_lower = (other < cut) != analysis.tally.scale.lower_is_selected
        label = _("Lower the threshold for everybody") if is_lower else _("Raise the threshold for everybody")
        where = _("The threshold becomes “{threshold}”.", threshold=analysis.ruler.label(Threshold(other)))
        yield _at_threshold(cast, other, label, where)

    yield from _quota(cast, analysis)
    pilot = _(
        "This costs time, and buys surer counts. Run the tool without acting on it, have people check "
        "every case, and count again."
    )
    unknown = [(title, _("unknown") if figure else "") for title, figure in today.rows]
    yield Choice(_("Approve none yet, and run a pilot"), unknown, pilot)


def _gentler_cut(cast: Cast) -> int | None:
    """Find the next threshold in the direction that harms fewer people."""
    if not cast.analysis.has_scores:
        return None
    place = cast.edges.index(cast.analysis.threshold.cut) + (
        1 if cast.analysis.wording.selection_is_harm else -1
    )
    return cast.edges[place] if 0 <= place < len(cast.edges) else None


def _quota(cast: Cast, analysis: Analysis) -> Iterator[Choice]:
    posed = posed_on(analysis)
    places = posed.stop_of(as_reported(analysis.lead_rates[0])) if posed else None
    if posed is None or places is None or places == posed.today:
        return
    sharing, group = posed.at(places), sentences.group_phrase(analysis, posed.focus)
    counts = {"count": sentences.expected(places), "before": numbers.whole(posed.today)}
    label = _("Give {count} places to {group}, not {before}", group=group, **counts)
    yield Choice(
        label,
        _rows(cast, [sharing.reference, sharing.focus]),
        joined(_goals_met(analysis, posed.goals_met(places)), QUOTA()),
    )
