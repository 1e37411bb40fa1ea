"""What moving a threshold gains and costs, and whom."""

from collections.abc import Sequence
from fractions import Fraction

from fair.core.comparison import Comparison, Group
from fair.core.gaps import change
from fair.core.rates import GOALS
from fair.core.thresholds import spread_cuts
from fair.sentences import odds, overview
from fair.sentences.figures import READINGS, Figures, gap_cell, lines
from fair.view import View
from fair.words import numbers
from fair.words.language import Text, _
from fair.words.wordings import SHORT_RATES

CHANGES = {
    "narrower": Text("narrower gap"),
    "wider": Text("wider gap"),
    "same": Text("same gap"),
    "not_compared": READINGS["not_compared"],
}
_CHANGED = {
    "narrower": Text("Gaps that get narrower: {gaps}."),
    "wider": Text("Gaps that get wider: {gaps}."),
}


def trade(view: View) -> str:
    """From the stricter of the two thresholds compared to the more generous."""
    strict, generous = view.two_cuts
    if strict == generous:
        return _("The two thresholds select the same people. Move one to see a trade-off.")
    first, second = view.threshold_labels([strict, generous])
    before, after = view.tally.cells_at([strict, generous]).sum(axis=1).tolist()
    more = view.tally.selected_at(generous) - view.tally.selected_at(strict)
    found = after[0] - before[0]
    clauses = {"first": first, "second": second, "more": view.wording.more_selected(more)}
    if not view.comparison.has_error_rates:
        return _("From threshold {first} to {second}: {more}.", **clauses)
    clauses["fewer"] = view.wording.fewer_missed(found)
    if not found:
        return _("From threshold {first} to {second}: {more}, {fewer}.", **clauses)
    each = view.wording.for_each(ratio=numbers.decimal(Fraction(more, found), 1).removesuffix(".0"))
    return _("From threshold {first} to {second}: {more}, {fewer}: {each}.", each=each, **clauses)


def current(view: View) -> list[str]:
    return [_("Threshold: {threshold}.", threshold=view.threshold_label(view.cut))] * view.has_scores


def standing(view: View) -> str:
    """The workload and the people missed at the current threshold."""
    total = view.comparison.total
    counts = [(view.wording.workload(), total.selected, total.people)]
    counts += [(view.wording.cells["fn"](), total.fn, total.tp + total.fn)] * view.comparison.has_error_rates
    said = current(view)
    return " ".join(
        said + [_("{what}: {count}.", what=what, count=numbers.out_of(k, n)) for what, k, n in counts]
    )


def curves_key(view: View) -> str:
    return _(
        "A gap is drawn only where it is compared. With few groups shown it has a band: the {confidence} "
        "interval at each threshold on its own. The line only joins the steps between scores.",
        confidence=numbers.percent(view.rules.confidence),
    )


def roc_key() -> str:
    return _(
        "Each curve runs from selecting nobody to selecting everybody; the dashed line is guessing. "
        "Equalized odds puts every group's mark on the same spot. A group under the minimum has no curve."
    )


def budget(view: View) -> list[str]:
    """What the budget buys, and the next step up. Ties are never split."""
    if view.scenario.budget is None or not view.has_scores:
        return []
    selected = view.comparison.total.selected
    said = [
        _(
            "Within a budget of {budget}, the most generous threshold is {threshold}, which selects "
            "{selected}.",
            budget=numbers.whole(view.scenario.budget),
            threshold=view.threshold_label(view.cut),
            selected=numbers.whole(selected),
        )
    ]
    if view.cut and view.tally.selected_at(view.cut - 1) == selected + 1:
        said.append(_("One more would take it to {threshold}.", threshold=view.threshold_label(view.cut - 1)))
    elif view.cut:
        said.append(
            _(
                "People with the same score stay together, so the next step up is {threshold}, which "
                "selects {selected}.",
                threshold=view.threshold_label(view.cut - 1),
                selected=numbers.whole(view.tally.selected_at(view.cut - 1)),
            )
        )
    return said


def _difference(value: int) -> str:
    return f"{value:+,}".replace("-", "−") if value else "0"


def people_compared(view: View, before: Comparison, after: Comparison, labels: Sequence[str]) -> Figures:
    counted = {"selected": view.wording.selected()}
    if view.comparison.has_error_rates:
        counted |= {error: view.wording.cells[error]() for error in ("fn", "fp")}
    pairs = [
        (view.name(group), before.groups[group.index].counts, after.groups[group.index].counts)
        for group in view.shown
    ]

    def cell(first: int, second: int) -> str:
        return lines(f"{numbers.whole(first)} → {numbers.whole(second)}", _difference(second - first))

    rows = [
        [name, *(cell(getattr(first, count), getattr(second, count)) for count in counted)]
        for name, first, second in [*pairs, (_("Everybody"), before.total, after.total)]
    ]
    title = _("In people, from {first} to {second}", first=labels[0], second=labels[1])
    return Figures(title, [_("Group"), *counted.values()], rows)


def gaps_compared(
    view: View, before: Comparison, after: Comparison, labels: Sequence[str], only: Group | None = None
) -> Figures:
    rows = []
    for group in [only] if only else view.others:
        for rate in odds.measurable(view, GOALS):
            first, second = (comparison.groups[group.index].gaps[rate] for comparison in (before, after))
            way = change(first, second)
            cells = [gap_cell(gap, view.sampled) for gap in (first, second)]
            name = lines(view.wording.rates[rate](), overview.difference(view, group))
            rows.append([name, *cells, lines(CHANGES[way](), muted=way == "not_compared")])
    return Figures(
        overview.confidence_title(view, _("Each gap side by side")), [_("Gap"), *labels, _("Change")], rows
    )


def gap_changes(view: View, before: Comparison, after: Comparison, only: Group | None = None) -> list[str]:
    """Which compared gaps get narrower, and which wider."""
    changed: dict[str, list[str]] = {}
    for group in [only] if only else view.others:
        ways = {
            rate: change(before.groups[group.index].gaps[rate], after.groups[group.index].gaps[rate])
            for rate in odds.measurable(view, GOALS)
        }
        for way in _CHANGED:
            if rates := [SHORT_RATES[rate]() for rate in ways if ways[rate] == way]:
                changed.setdefault(way, []).append(f"{', '.join(rates)} ({view.name(group)})")
    return [message(gaps="; ".join(changed[way])) for way, message in _CHANGED.items() if way in changed]


def change_caution() -> str:
    return _(
        "“Narrower” and “wider” describe these counts. They are no test of the change, which may be luck."
    )


def per_group_caution() -> str:
    return _(
        "A threshold for each group can shrink some gaps, but it treats people with the same score "
        "differently. Whether that is acceptable is a question of law and policy that varies by place and "
        "sector: ask your legal or privacy lead first."
    )


def own_thresholds(view: View, before: Comparison, after: Comparison) -> str:
    """What a threshold for each group does to the workload and to the people missed."""
    counts = [(view.wording.workload(), before.total.selected, after.total.selected)]
    counts += [
        (view.wording.cells["fn"](), before.total.fn, after.total.fn)
    ] * view.comparison.has_error_rates
    return " ".join(
        _("{what}: {count}.", what=what, count=f"{numbers.whole(first)} → {numbers.whole(second)}")
        for what, first, second in counts
    )


def not_matched(view: View) -> list[str]:
    """The groups that keep the shared threshold, since a match would be fitted to a handful of people."""
    rate = view.scenario.per_group
    if rate not in GOALS:
        return []
    few = [view.name(group) for group in view.others if not group.gaps[rate].compared]
    message = _("Not compared, so left at the shared threshold: {groups}.", groups="; ".join(few))
    return [message, *odds.needs(view, view.reference, rate)] if few else []


def group_thresholds(view: View, cuts: Sequence[int]) -> str:
    labels = view.threshold_labels([cuts[group.index] for group in view.shown])
    listed = "; ".join(
        f"{view.name(group)}: {label}" for group, label in zip(view.shown, labels, strict=True)
    )
    return _("Thresholds: {thresholds}.", thresholds=listed)


def sweep_table(view: View, rates: Sequence[str], gaps: bool) -> Figures:
    """The curves as figures: each shown group's rates, or gaps, at up to 20 steps."""
    cuts = spread_cuts(view.tally, 20).tolist()[::-1]
    groups = view.others if gaps else view.shown
    header = [_("Threshold"), view.wording.workload()]
    header += [view.wording.cells["fn"]()] * view.comparison.has_error_rates
    header += [
        f"{SHORT_RATES[rate]()}: {overview.difference(view, group) if gaps else view.name(group)}"
        for group in groups
        for rate in rates
    ]
    rows = []
    for cut, label in zip(cuts, view.threshold_labels(cuts), strict=True):
        at = view.compare_at(cut)
        row = [
            label,
            numbers.whole(at.total.selected),
            *[numbers.whole(at.total.fn)] * view.comparison.has_error_rates,
        ]
        for group in (at.groups[group.index] for group in groups):
            row += [
                gap_cell(group.gaps[rate]) if gaps else numbers.decimal(group.rates[rate].value)
                for rate in rates
            ]
        rows.append(row)
    return Figures(_("Across thresholds"), header, rows)
