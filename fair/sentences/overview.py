"""The counts, rates and gaps of every group, as tables."""

from fair.core.comparison import Comparison, Group
from fair.core.rates import RATES
from fair.sentences.figures import READINGS, Figures, Muted, gap_cell, rate_cell, yes_no
from fair.sentences.odds import measurable
from fair.view import View
from fair.words import numbers
from fair.words.language import _
from fair.words.wordings import SHORT_RATES


def confidence_title(view: View, title: str) -> str:
    if not view.sampled:
        return title
    return _(
        "{title}, with {confidence} intervals", title=title, confidence=numbers.percent(view.rules.confidence)
    )


def rates_table(
    view: View, comparison: Comparison | None = None, title: str = "", gaps: bool = False
) -> Figures:
    """Every rate with k/n, and then, if asked for, each gap."""
    groups, rates = (comparison or view.comparison).groups, measurable(view)
    rows = [
        [
            view.name(group),
            *(rate_cell(groups[group.index].rates[rate], view.sampled, view.rules.minimum) for rate in rates),
        ]
        for group in view.shown
    ]
    rows += [
        [difference(view, group), *(gap_cell(groups[group.index].gaps[rate], view.sampled) for rate in rates)]
        for group in view.others
        if gaps
    ]
    header = [_("Group"), *(view.wording.rates[rate]() for rate in rates)]
    return Figures(confidence_title(view, title or _("All rates")), header, rows)


def difference(view: View, group: Group) -> str:
    return f"{view.name(group)} − {view.name(view.reference)}"


def gaps_table(view: View, rates: tuple[str, ...] = RATES) -> Figures:
    header = [_("Groups"), _("Rate"), _("Gap")]
    if view.sampled:
        header += [_("Interval"), _("Gap exceeds tolerance"), _("Interval excludes zero"), _("Reading")]
    rows = []
    for group in view.others:
        for rate in measurable(view, rates):
            gap = group.gaps[rate]
            cells = [
                difference(view, group),
                SHORT_RATES[rate](),
                numbers.signed(gap.value),
                numbers.signed_span(gap.low, gap.high) or "–",
                yes_no(gap.exceeds_tolerance),
                yes_no(gap.excludes_zero),
                READINGS[gap.reading](),
            ][: len(header)]
            rows.append(cells if gap.compared or not view.sampled else list(map(Muted, cells)))
    title = _("Gaps against a tolerance of ±{tolerance}", tolerance=numbers.setting(view.rules.tolerance))
    return Figures(confidence_title(view, title) if view.sampled else _("Gaps"), header, rows)


def counts_table(view: View) -> Figures:
    total = view.comparison.total
    columns = {"people": _("People"), "selected": view.wording.selected()}
    if view.comparison.has_outcomes:
        cells = view.wording.cells if view.comparison.has_error_rates else ("tp", "fp")
        columns |= {cell: f"{view.wording.cells[cell]()} ({cell})" for cell in cells}
        columns |= {"unknown": _("Outcome unknown")} if total.unknown else {}
    named = [(view.name(group), group.counts) for group in view.shown] + [(_("Everybody"), total)]
    rows = [[name, *(numbers.whole(getattr(counts, column)) for column in columns)] for name, counts in named]
    return Figures(_("People"), [_("Group"), *columns.values()], rows)
