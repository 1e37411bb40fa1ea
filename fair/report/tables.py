"""Tables laid out for paper and terminals, where many groups must stay readable."""

from fair.core.comparison import Comparison
from fair.core.gaps import change
from fair.core.rates import GOALS
from fair.sentences import odds, overview
from fair.sentences.figures import Figures, gap_cell, lines
from fair.sentences.thresholds import CHANGES
from fair.view import View
from fair.words.language import _


def rates_and_gaps(view: View, cut: int) -> list[Figures]:
    """One table for two groups. With more, the gaps have their own, which names the reference once."""
    comparison = view.compare_at(cut)
    names = {"threshold": view.threshold_label(cut), "reference": view.name(view.reference)}
    title = _("Rates at threshold {threshold}", **names) if view.has_scores else ""
    rates = overview.rates_table(view, comparison, title, gaps=len(view.others) == 1)
    if len(view.others) <= 1:
        return [rates]
    title = (
        _("Gaps from {reference} at threshold {threshold}", **names)
        if view.has_scores
        else _("Gaps from {reference}", **names)
    )
    rows = [
        [view.name(group), *(gap_cell(group.gaps[rate], view.sampled) for rate in odds.measurable(view))]
        for group in (comparison.groups[other.index] for other in view.others)
    ]
    return [rates, Figures(overview.confidence_title(view, title), rates.header, rows)]


def gap_changes(view: View, before: Comparison, after: Comparison) -> Figures:
    rates, rows = odds.measurable(view, GOALS), []
    for group in view.others:
        first, second = (comparison.groups[group.index].gaps for comparison in (before, after))
        ways = [change(first[rate], second[rate]) for rate in rates]
        rows.append([view.name(group), *(lines(CHANGES[way](), muted=way == "not_compared") for way in ways)])
    title = _("How each gap from {reference} changes", reference=view.name(view.reference))
    return Figures(title, [_("Group"), *(view.wording.rates[rate]() for rate in rates)], rows)
