"""What a reader must know before trusting the figures. Each notice has a code that programs can match."""

from collections.abc import Sequence

from fair.analysis import filters
from fair.analysis.analysis import Analysis
from fair.analysis.ruler import Threshold
from fair.analysis.within import pooled_over, within
from fair.core.rates import GOALS
from fair.panels.blocks import Block, Offer, Prose
from fair.panels.doubts import Notice, way_on
from fair.panels.receipt import reading_notices
from fair.panels.source import credit
from fair.words import names, numbers
from fair.words.language import Plural, Text, _

_MANY_GROUPS = 3
_OF_THE_COUNTS = {
    "nobody_selected": Text(
        "Nobody is selected, so no group can differ from another. Zero gaps mean nothing here, "
        "and precision has nothing to divide by."
    ),
    "everybody_selected": Text(
        "Everybody is selected, so the tool decides nothing. Zero gaps in selection and error rates mean "
        "nothing here."
    ),
    "no_outcomes": Text("No outcomes are known, so only selection can be compared."),
    "outcomes_only_for_selected": Text(
        "Outcomes are known only for people who were selected. Those who were missed cannot be seen, "
        "so tpr, fpr and the base rate cannot be measured."
    ),
    "no_unselected_positive": Text(
        "No unselected person has a positive outcome. If outcomes were recorded only after selection, "
        "tpr, fpr and the base rate are misleading: leave the others' outcomes blank."
    ),
}
_OF_SOME_PEOPLE = {
    "unknown_outcomes": Plural(
        "{count} person has no known outcome, and counts for selection only.",
        "{count} people have no known outcome, and count for selection only.",
    ),
    "unknown_group": Plural(
        "{count} person has no known group: in the totals, but never compared.",
        "{count} people have no known group: in the totals, but never compared.",
    ),
}
PER_GROUP_CAUTION = Text(
    "A threshold for each group can shrink some gaps, but it treats people with the same score "
    "differently. Whether that is acceptable is a question of law and policy that varies by place and "
    "sector: ask your legal or privacy lead first."
)
NO_LEGAL_AUDIT = Text("The four-fifths line is a rule of thumb, and this is no legal audit.")
# These could turn the headline round, so they stand beside it. The rest stand under the picture.
URGENT = {
    *("differs_within", "pooled_over", "counted_twice", "looks_unknown", "skipped_unevenly"),
    *("unused_count", "runs_against_outcome", "per_group"),
}


def data_notices(analysis: Analysis) -> list[Notice]:
    """Those that every screen shows."""
    found = [
        Notice(code, _OF_THE_COUNTS[code]() if code in _OF_THE_COUNTS else _OF_SOME_PEOPLE[code](people))
        for code, people in analysis.comparison.notices.items()
        # Missing nobody is the point of a construction, and no sign of a fault in a bundled one.
        if code != "no_unselected_positive" or analysis.dataset.kind == "own"
    ]
    return [*found, *analysis.steady(_steady_notices), *_differs_within(analysis)]


def cautions(analysis: Analysis, urgent: bool, but: Sequence[str] = ()) -> list[Block]:
    return [
        Prose(notice.message, "caution" if urgent else "small", notice.offers)
        for notice in data_notices(analysis)
        if (notice.code in URGENT) == urgent and notice.code not in but
    ]


def small_print(analysis: Analysis) -> list[Block]:
    return cautions(analysis, urgent=False)


def _steady_notices(analysis: Analysis) -> list[Notice]:
    found = []
    if analysis.population.runs_against_outcome:
        message = _(
            "The score or decision runs against the outcome: positive cases rank lower on the whole. "
            "Check the direction and the positive value."
        )
        found.append(Notice("runs_against_outcome", message))
    found += reading_notices(analysis)
    if columns := pooled_over(analysis):
        message = _(
            "These counts are added up over {columns}. If the groups are spread differently over it, a "
            "pooled gap can mislead.",
            columns=names.quoted(columns),
        )
        offers = tuple(
            Offer(
                _("Compare within {column}", column=names.clipped(column, 30)),
                {"within": (*analysis.question.within, column), "view": "within"},
                "equalized-odds",
            )
            for column in columns[:3]
        )
        found.append(
            Notice("pooled_over", message + way_on(Text("Try {option}."), "within", columns[0]), offers)
        )
    if analysis.is_per_group:
        offer = Offer(_("One threshold for all"), {"per_group": "off", "group_thresholds": ()})
        found.append(Notice("per_group", _("Each group has its own threshold."), (offer,)))
    return found


def _differs_within(analysis: Analysis) -> list[Notice]:
    strata = within(analysis)
    if not (strata and (differing := strata.differing())):
        return []
    group, rate = min(
        differing, key=lambda pair: (pair[0] is not analysis.focus, pair[1] not in analysis.lead_rates)
    )
    sign = -1 if rate == "tpr" else 1  # told as the people missed, like every headline
    message = _(
        "Within {columns} the story differs. For {group}, the gap in {what} is {pooled} pooled, but {within} "
        "among people with the same {columns}.",
        columns=names.quoted(strata.strata.columns),
        group=analysis.name(group),
        what=analysis.wording.told(rate),
        pooled=numbers.in_points(sign * (group.gaps[rate].value or 0)),
        within=numbers.in_points(sign * (strata.gaps(group)[rate].gap.value or 0)),
    )
    return [Notice("differs_within", message, (Offer(_("See why"), {"view": "within"}, "equalized-odds"),))]


def chosen_thresholds(analysis: Analysis) -> list[Threshold]:
    """The threshold, or the two that the user asked to compare, the stricter first."""
    if analysis.versus is None or analysis.versus.cut == analysis.threshold.cut:
        return [analysis.threshold]
    return sorted([analysis.threshold, analysis.versus], reverse=True)


def report_notices(analysis: Analysis) -> list[Notice]:
    """A report must also say what a screen shows through its controls."""
    messages = {
        "filtered": _filtered(analysis),
        "budget": budget(analysis),
        "default_threshold": _default_threshold(analysis),
        "versus_decides_nothing": _decides_nothing(analysis),
        "constructed": "" if analysis.sampled else credit(analysis),
        "small_gap_low_ratio": small_gap_low_ratio(analysis),
        "many_comparisons": many_comparisons(analysis),
        "no_legal_audit": NO_LEGAL_AUDIT(),
    }
    return [*data_notices(analysis), *(Notice(code, text) for code, text in messages.items() if text)]


def _filtered(analysis: Analysis) -> str:
    if not analysis.filter:
        return ""
    return _("Only people with {filter} are counted.", filter=filters.described(analysis.filter))


def budget(analysis: Analysis) -> str:
    """What the budget buys, and the next step up. Ties are never split."""
    if analysis.question.budget is None or not analysis.has_scores:
        return ""
    cut, selected = analysis.threshold.cut, analysis.comparison.total.selected
    words = {"budget": numbers.whole(analysis.question.budget), "selected": numbers.whole(selected)}
    if cut == len(analysis.tally.scale):
        said = _("A budget of {budget} is too small for any threshold.", **words)
    else:
        said = _(
            "Within a budget of {budget}, the most generous threshold is {threshold}, "
            "which selects {selected}.",
            threshold=analysis.threshold_label,
            **words,
        )
    if not cut:
        return said
    more = analysis.compare_at(analysis.cuts_at(cut - 1)).total.selected
    words = {"threshold": analysis.ruler.label(Threshold(cut - 1)), "selected": numbers.whole(more)}
    if more == selected + 1:
        return f"{said} {_('One more would take it to {threshold}.', **words)}"
    step = _(
        "People with the same score stay together, so the next step up is {threshold}, "
        "which selects {selected}.",
        **words,
    )
    return f"{said} {step}"


def _default_threshold(analysis: Analysis) -> str:
    if not analysis.threshold_is_ours:
        return ""
    return _(
        "No threshold was chosen, so this uses {threshold}, which selects nearest to half.",
        threshold=analysis.threshold_label,
    )


def _decides_nothing(analysis: Analysis) -> str:
    versus, tally = analysis.versus, analysis.tally
    if not versus or versus.cut == analysis.threshold.cut or 0 < tally.selected_at(versus.cut) < tally.people:
        return ""
    return _(
        "Threshold {threshold} treats everybody alike, so its zero gaps mean nothing.",
        threshold=analysis.ruler.label(versus),
    )


def small_gap_low_ratio(analysis: Analysis) -> str:
    """Where a gap and an impact ratio of the same two groups would seem to disagree."""
    top = analysis.comparison.impact_reference
    rates_are_low = top is not None and 2 * top.impact.favoured <= top.counts.people
    for group in analysis.others if analysis.sampled and rates_are_low else ():
        pair = (group, analysis.reference)
        low_ratio = top in pair and any(each.impact.below_four_fifths for each in pair)
        if low_ratio and group.gaps["selection"].reading == "within":
            return _(
                "Between {group} and {reference}, the selection gap is within tolerance, yet the impact "
                "ratio is below four-fifths. When rates are low, a small gap is a large part of them.",
                group=analysis.name(group),
                reference=analysis.name(analysis.reference),
            )
    return ""


def many_comparisons(analysis: Analysis) -> str:
    compared = sum(group.gaps[rate].compared for group in analysis.others for rate in GOALS)
    if min(len(analysis.others), compared) < _MANY_GROUPS or not analysis.sampled:
        return ""
    gaps = {
        (group.index, rate, None if rate == "base" else threshold)  # no threshold moves a base rate
        for threshold in chosen_thresholds(analysis)
        for groups in [analysis.compare_at(analysis.cuts_at(threshold.cut)).groups]
        for group in analysis.others
        for rate, gap in groups[group.index].gaps.items()
        if gap.compared
    }
    return _(
        "This report compares {gaps} gaps. Each interval misses the true value about 1 time in {odds}, "
        "so some may miss by luck.",
        gaps=numbers.whole(len(gaps)),
        odds=round(1 / (1 - analysis.rules.confidence)),
    )
