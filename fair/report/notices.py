"""The notices of a report, which must also say what a page shows through its controls."""

from collections.abc import Sequence

from fair.sentences import context, selection, thresholds
from fair.sentences.context import Notice
from fair.view import View
from fair.words import numbers
from fair.words.language import _


def chosen_cuts(view: View) -> list[int]:
    """The threshold, or the two thresholds that the user asked to compare."""
    return [view.cut] if view.versus in (None, view.cut) else list(view.two_cuts)


def report_notices(view: View, cuts: Sequence[int] = ()) -> list[Notice]:
    """For a report that shows these cuts; by default, the chosen ones."""
    cuts = cuts or chosen_cuts(view)
    messages = {
        "budget": " ".join(thresholds.budget(view)),
        "default_threshold": _default_threshold(view),
        "versus_decides_nothing": " ".join(_decides_nothing(view, cut) for cut in cuts if cut != view.cut),
        "constructed": "" if view.sampled else context.credit(view),
        "small_gap_low_ratio": _small_gap_low_ratio(view),
        "many_comparisons": _many_comparisons(view, cuts),
        "no_legal_audit": selection.caution(),
    }
    return [*context.notices(view), *(Notice(code, message) for code, message in messages.items() if message)]


def _default_threshold(view: View) -> str:
    chosen = view.scenario.threshold or view.dataset.threshold or view.scenario.budget is not None
    if chosen or not view.has_scores:
        return ""
    return _(
        "No threshold was chosen, so this uses {threshold}, which selects nearest to half.",
        threshold=view.threshold_label(view.cut),
    )


def _decides_nothing(view: View, cut: int) -> str:
    if 0 < view.tally.selected_at(cut) < view.tally.people:
        return ""
    return _(
        "Threshold {threshold} treats everybody alike, so its zero gaps mean nothing.",
        threshold=view.threshold_label(cut),
    )


def _small_gap_low_ratio(view: View) -> str:
    """Where a gap and an impact ratio of the same two groups would seem to disagree."""
    top = view.comparison.impact_reference
    rates_are_low = top is not None and 2 * top.impact.favoured <= top.counts.people
    for group in view.others if view.sampled and rates_are_low else ():
        pair = (group, view.reference)
        low_ratio = top in pair and any(each.impact.below_four_fifths for each in pair)
        if low_ratio and group.gaps["selection"].reading == "within":
            return _(
                "Between {group} and {reference}, the selection gap is within tolerance, yet the impact "
                "ratio is below four-fifths. When rates are low, a small gap is a large part of them.",
                group=view.name(group),
                reference=view.name(view.reference),
            )
    return ""


def _many_comparisons(view: View, cuts: Sequence[int]) -> str:
    if not context.many_comparisons(view):
        return ""
    gaps = {
        (group.index, rate, None if rate == "base" else cut)  # no threshold moves a base rate
        for cut, at in zip(cuts, map(view.compare_at, cuts), strict=True)
        for group in view.others
        for rate, gap in at.groups[group.index].gaps.items()
        if gap.compared
    }
    return _(
        "This report compares {gaps} gaps. Each interval misses the true value about 1 time in {odds}, "
        "so some may miss by luck.",
        gaps=numbers.whole(len(gaps)),
        odds=round(1 / (1 - view.rules.confidence)),
    )
