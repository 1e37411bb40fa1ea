"""Pictures of more than one threshold. Curves are thinned for drawing."""

import math
from collections.abc import Sequence

import numpy as np

from fair.charts.groups import MOST_LINES, gap_extent, gap_title, style
from fair.charts.picture import PLAIN, Picture, Plot, Row, row_picture
from fair.core.comparison import Comparison, Group
from fair.core.gaps import change
from fair.core.intervals import Array
from fair.core.rates import RATES, Counts
from fair.core.sweep import Sweep, sweep
from fair.core.thresholds import spread_cuts
from fair.sentences.context import stamp
from fair.sentences.figures import gap_with_interval
from fair.sentences.thresholds import CHANGES
from fair.view import View
from fair.words.language import _

_STEPS = 40


def _swept(view: View) -> tuple[Sweep, Array]:
    """At thinned cuts that include the two compared, with the number selected at each."""
    cuts = np.union1d(spread_cuts(view.tally, _STEPS), view.two_cuts)
    return sweep(
        view.tally, cuts, view.reference.index, view.rules.z
    ), view.tally.people - view.tally.people_below[cuts]


def round_up(value: float) -> float:
    step = 10 ** math.floor(math.log10(max(value, 1))) / 2
    return max(1, math.ceil(value / step) * step)


def workload(view: View) -> Picture:
    swept, selected = _swept(view)
    missed = swept.cells[..., Counts._fields.index("fn")]
    everybody = missed.sum(axis=1)
    plot = Plot((0, view.tally.people), (0, round_up(everybody.max())))
    plot.line(PLAIN, selected.tolist(), everybody.tolist())
    for group in view.shown:
        plot.line(style(group), selected.tolist(), missed[:, group.index].tolist())
        plot.point(style(group), view.comparison.total.selected, group.counts.fn)
    total = view.comparison.total
    plot.point(PLAIN, total.selected, total.fn)
    plot.label(total.selected, total.fn, view.threshold_label(view.cut))
    plot.key(
        [
            (PLAIN, _("Everybody"), total.fn),
            *((style(g), view.short_name(g), g.counts.fn) for g in view.shown),
        ]
    )
    description = _("As more people are selected, fewer are missed. The marks show the current threshold.")
    axes = view.wording.workload(), view.wording.cells["fn"]()
    return plot.picture(_("Workload against people missed"), description, stamp(view), axes)


def gap_curves(view: View, rate: str) -> Picture:
    swept, selected = _swept(view)
    column, extent, tolerance = RATES.index(rate), gap_extent(view, [rate]), float(view.rules.tolerance)
    plot = Plot((0, view.tally.people), (-extent, extent))
    plot.shade(-tolerance, tolerance)
    plot.guide((0, 0), (view.tally.people, 0))
    for group in view.others:
        gaps, gap = swept.gaps.at(np.s_[:, group.index, column]), group.gaps[rate]
        compared = swept.n[:, [group.index, view.reference.index], column].min(axis=1) >= view.rules.minimum
        band = (gaps.low.tolist(), gaps.high.tolist()) if len(view.others) <= MOST_LINES else ()
        plot.line(style(group), selected.tolist(), np.where(compared, gaps.value, np.nan).tolist(), band)
        plot.point(
            style(group),
            view.comparison.total.selected,
            gap.value,
            (gap.low, gap.high),
            muted=not gap.compared,
        )
    plot.key([(style(group), view.short_name(group), group.gaps[rate].value) for group in view.others])
    description = _("Each group's gap at every threshold where it is compared, against the shaded tolerance.")
    axes = view.wording.workload(), _("Gap from the reference group")
    title = gap_title(view, rate)
    return plot.picture(title, description, stamp(view), axes)


def gap_at_both(view: View, group: Group, rate: str, both: Sequence[Comparison], extent: float) -> Picture:
    """One group's gap at the two thresholds compared."""
    gaps = [comparison.groups[group.index].gaps[rate] for comparison in both]
    rows = [
        Row(label, gap_with_interval(gap), style(group), gap.value, gap.low, gap.high, muted=not gap.compared)
        for label, gap in zip(view.threshold_labels(view.two_cuts), gaps, strict=True)
    ]
    title = f"{view.wording.rates[rate]()}: {CHANGES[change(*gaps)]()}"
    footer = f"{stamp(view)} · {view.short_name(group)} − {view.short_name(view.reference)}"
    shade = float(view.rules.tolerance)
    return row_picture(title, footer, rows, extent=(-extent, extent), guide=0, shade=shade)


def roc(view: View) -> Picture:
    rates = _swept(view)[0].rates.value
    plot = Plot((0, 1), (0, 1), height=300)
    plot.guide((0, 0), (1, 1))
    drawn = [group for group in view.shown if group.named and group.rates["tpr"].n and group.rates["fpr"].n]
    for group in drawn:
        fpr, tpr = group.rates["fpr"], group.rates["tpr"]
        small = min(fpr.n, tpr.n) < view.rules.minimum
        if not small:
            plot.line(
                style(group), *(rates[:, group.index, RATES.index(rate)].tolist() for rate in ("fpr", "tpr"))
            )
        plot.point(style(group), fpr.k / fpr.n, tpr.value, size=220, muted=small)
    plot.key([(style(group), view.short_name(group), group.rates["tpr"].value) for group in drawn])
    description = _(
        "Each group's tpr against its fpr at every threshold. The marks show the current threshold."
    )
    return plot.picture(
        _("ROC curves by group"),
        description,
        stamp(view),
        (view.wording.rates["fpr"](), view.wording.rates["tpr"]()),
    )
