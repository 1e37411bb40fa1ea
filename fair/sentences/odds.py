"""The two error-rate gaps: their size, their direction, who bears them, and when they are refused."""

from collections.abc import Callable

from fair.core.comparison import Comparison, Group
from fair.core.gaps import direction, shortfall
from fair.core.rates import ERROR_RATES, RATES, Rate
from fair.sentences.figures import (
    READINGS,
    Figures,
    Muted,
    gap_with_interval,
    lines,
    share,
)
from fair.view import View
from fair.words import numbers
from fair.words.language import Text, _
from fair.words.wordings import SHORT_RATES

_ERRORS = {"fn": "tpr", "fp": "fpr"}  # each error, and the rate that shares its denominator
_DIRECTIONS = {"same": Text("the same way"), "opposite": Text("opposite ways"), None: Text("a gap is zero")}


def needs(view: View, group: Group, rate: str) -> list[str]:
    """Who is short of the minimum for this rate, and by how many."""
    missing = shortfall(group.rates[rate], view.rules.minimum)
    return [view.wording.needs[rate](missing, group=view.name(group))] if missing else []


def refusal(view: View, group: Group, rate: str, reference: Group | None = None) -> str:
    opening = _(
        "{group}: {rate} is not compared, since the minimum is {minimum}.",
        group=view.name(group),
        rate=SHORT_RATES[rate](),
        minimum=numbers.whole(max(view.rules.minimum, 1)),
    )
    return " ".join([opening, *needs(view, group, rate), *needs(view, reference or view.reference, rate)])


def refusals(view: View, rates: tuple[str, ...], comparison: Comparison | None = None) -> list[str]:
    comparison = comparison or view.comparison
    groups = [comparison.groups[group.index] for group in view.others]
    return [
        refusal(view, group, rate, comparison.reference)
        for group in groups
        for rate in rates
        if not group.gaps[rate].compared
    ]


def measurable(view: View, rates: tuple[str, ...] = RATES) -> tuple[str, ...]:
    """The rates that this data can give at all."""
    if view.comparison.has_error_rates:
        return rates
    possible = ("selection", "precision") if view.comparison.has_outcomes else ("selection",)
    return tuple(rate for rate in rates if rate in possible)


def _both_compared(group: Group) -> bool:
    return all(group.gaps[rate].compared for rate in ERROR_RATES)


def _larger(group: Group) -> str:
    return max(ERROR_RATES, key=lambda rate: group.gaps[rate].size)


def widest(view: View) -> Group | None:
    """Of the groups with both gaps compared, the one with the largest gap."""
    compared = filter(_both_compared, view.others)
    return max(compared, key=lambda group: group.gaps[_larger(group)].size, default=None)


def featured(view: View) -> Group | None:
    """The viewer's choice, or else the largest group with both gaps compared; first, with one beyond."""

    def rank(group: Group) -> tuple[bool, bool, int]:
        gaps = view.at_default_cut.groups[group.index].gaps
        beyond = any(gaps[rate].reading == "beyond" for rate in ERROR_RATES)
        return _both_compared(group), beyond, group.counts.people

    chosen = view.index_of(view.scenario.focus)
    candidates = [group for group in view.others if group.index == chosen] or view.others
    return candidates[0] if len(candidates) == 1 else max(candidates, key=rank, default=None)


def overlap(first: Rate, second: Rate) -> bool:
    return max(first.low or 0, second.low or 0) <= min(first.high or 1, second.high or 1)


def _against_reference(view: View, group: Group, what: str, counted: Callable[[Group], str]) -> str:
    return _(
        "{what}: {share} for {group}, against {reference_share} for {reference}.",
        what=what,
        share=counted(group),
        group=view.name(group),
        reference_share=counted(view.reference),
        reference=view.name(view.reference),
    )


def error_against_reference(view: View, group: Group, error: str) -> str:
    def borne(by: Group) -> str:
        return share(getattr(by.counts, error), by.rates[_ERRORS[error]].n)

    return _against_reference(view, group, view.wording.cells[error](), borne)


def rate_against_reference(view: View, group: Group, rate: str) -> str:
    return _against_reference(view, group, view.wording.rates[rate](), lambda of: share(*of.rates[rate][:2]))


def headline(view: View) -> list[str]:
    """A refused gap never feeds it: the refusal is then the headline."""
    if not (group := featured(view)):
        return []
    if _both_compared(group):
        return [error_against_reference(view, group, error) for error in _ERRORS]
    return [refusal(view, group, rate) for rate in ERROR_RATES if not group.gaps[rate].compared]


def the_point(view: View) -> str:
    """Of the toy applicants, whose score is calibrated."""
    group, reference = view.others[0], view.reference
    return _(
        "One rule for everybody, and a score that means the same in both groups, still misses {share} "
        "suitable people in {group}, against {reference_share} in {reference}.",
        share=numbers.out_of(group.counts.fn, group.rates["tpr"].n),
        group=view.name(group),
        reference_share=numbers.out_of(reference.counts.fn, reference.rates["tpr"].n),
        reference=view.name(reference),
    )


def widest_elsewhere(view: View) -> list[str]:
    group = widest(view)
    if group is None or group is featured(view) or not group.gaps[_larger(group)].exact:
        return []
    return [
        _(
            "Of the groups with both gaps compared, {group} has the widest: {rate}, {gap}.",
            group=view.name(group),
            rate=SHORT_RATES[_larger(group)](),
            gap=gap_with_interval(group.gaps[_larger(group)], view.sampled),
        )
    ]


def beyond_tolerance(view: View, rates: tuple[str, ...]) -> list[str]:
    """Among several groups, the gaps that the counts set apart, so that no table hides them."""
    if not view.sampled or len(view.others) < 2:
        return []
    found = [
        f"{', '.join(beyond)} ({view.name(group)})"
        for group in view.others
        if (beyond := [SHORT_RATES[rate]() for rate in rates if group.gaps[rate].reading == "beyond"])
    ]
    if not found:
        return []
    return [_("Gaps shown with their whole interval beyond the tolerance: {gaps}.", gaps="; ".join(found))]


def reading(view: View) -> list[str]:
    """The larger gap, the direction, and the errors in people, for the group in the headline."""
    group = featured(view)
    if not (group and _both_compared(group)):
        return []
    names = {"group": view.name(group), "reference": view.name(view.reference)}
    tpr, fpr = (group.gaps[rate] for rate in ERROR_RATES)
    if not (tpr.exact or fpr.exact):
        return [_("Both gaps between {group} and {reference} are zero in these counts.", **names)]
    larger = _larger(group)
    said = [
        _("For {group}, the two gaps are the same size, {size}.", size=numbers.decimal(tpr.size), **names)
        if tpr.size == fpr.size
        else _(
            "For {group}, the larger gap is in {rate}: {gap}.",
            rate=SHORT_RATES[larger](),
            gap=gap_with_interval(group.gaps[larger], view.sampled),
            **names,
        )
    ]
    if direction(tpr, fpr) == "same":
        selected = view.wording.selected_less if (tpr.exact or 0) < 0 else view.wording.selected_more
        said += [_("The two gaps point the same way."), selected(**names)]
    elif direction(tpr, fpr) is None:
        said.append(_("The other gap is zero, so the two have no common direction."))
    elif (tpr.exact or 0) < 0:
        said.append(
            _(
                "The gaps point opposite ways: both errors are more common in {group} than in {reference}.",
                **names,
            )
        )
    else:
        said.append(
            _(
                "The gaps point opposite ways: both errors are less common in {group} than in {reference}.",
                **names,
            )
        )
    if view.sampled and direction(tpr, fpr) and not (tpr.excludes_zero and fpr.excludes_zero):
        said.append(_("That is so in these counts, and may be luck: an interval includes zero."))
    return said


def _at_reference_rate(view: View, group: Group, error: str) -> int:
    people, reference_people = (each.rates[_ERRORS[error]].n for each in (group, view.reference))
    return int(numbers.rounded(people * getattr(view.reference.counts, error) / reference_people, 0))


def who_bears(view: View) -> Figures:
    def borne(group: Group, error: str) -> str:
        gap = group.gaps[_ERRORS[error]]
        count = numbers.out_of(getattr(group.counts, error), group.rates[_ERRORS[error]].n)
        if not gap.compared:
            return lines(count, READINGS[gap.reading](), muted=True)
        expected = numbers.whole(_at_reference_rate(view, group, error))
        return lines(count, _("about {people} at the reference's rate", people=expected))

    def summary(group: Group) -> list[str]:
        tpr, fpr = (group.gaps[rate] for rate in ERROR_RATES)
        if tpr.exact is None or fpr.exact is None:
            return [Muted(numbers.decimal(None))] * 2
        larger = f"{numbers.decimal(max(tpr.size, fpr.size))} ({SHORT_RATES[_larger(group)]()})"
        way = _DIRECTIONS[direction(tpr, fpr)]()
        return (
            [larger, way]
            if _both_compared(group)
            else [lines(larger, READINGS["not_compared"](), muted=True), Muted(way)]
        )

    header = [
        _("Group"),
        *(view.wording.cells[error]() for error in _ERRORS),
        _("Larger gap"),
        _("The gaps point"),
    ]
    rows = [
        [view.name(group), *(borne(group, error) for error in _ERRORS), *summary(group)]
        for group in view.others
    ]
    return Figures(
        _("Who bears which error, against {reference}", reference=view.name(view.reference)), header, rows
    )


def readings_key(view: View) -> str:
    return _(
        "A gap is a group minus {reference}. It is “within” or “beyond” only if its whole {confidence} "
        "interval is inside or outside the tolerance, ±{tolerance}; otherwise it is “unclear”.",
        reference=view.name(view.reference),
        confidence=numbers.percent(view.rules.confidence),
        tolerance=numbers.setting(view.rules.tolerance),
    )
