"""Pictures of the groups at one threshold."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np

from fair.charts import specs
from fair.charts.picture import PLAIN, Picture, Plot, Row, Style, row_picture, style_of
from fair.core.calibration import Band
from fair.core.comparison import Group
from fair.core.rates import ERROR_RATES, RATES
from fair.core.sweep import sweep
from fair.core.thresholds import spread_cuts
from fair.scenario.settings import MOST_SHOWN
from fair.sentences import odds, selection
from fair.sentences.context import stamp
from fair.sentences.figures import READINGS, gap_with_interval, tolerance_key
from fair.view import View
from fair.words import numbers
from fair.words.language import _, ngettext

_FEW_GROUPS = 4
MOST_LINES = 3  # with intervals; more would hide each other


def style(group: Group) -> Style:
    return style_of(group.index) if group.named else PLAIN


def gap_extent(view: View, rates: Sequence[str] = ERROR_RATES, only: Group | None = None) -> float:
    """Wide enough for every threshold, so that the axis holds still while the threshold moves."""
    cuts = spread_cuts(view.tally, 20)
    swept = sweep(view.tally, cuts, view.reference.index, view.rules.z)
    groups = [only.index] if only else [group.index for group in view.others]
    chosen = np.ix_(range(len(cuts)), groups, [RATES.index(rate) for rate in rates])
    ends = np.nan_to_num(np.fmax(-swept.gaps.low[chosen], swept.gaps.high[chosen]))
    compared = swept.n[chosen] >= view.rules.minimum
    if len(groups) > _FEW_GROUPS and compared.any():  # or a group of two would squeeze all the others
        ends = ends[compared]
    reach = ends.max(initial=float(view.rules.tolerance))
    return 1.0 if view.dataset.what_if else min(1.0, math.ceil(reach * 5 + 0.2) / 5)


def gap_title(view: View, rate: str) -> str:
    return _("Gap: {rate}", rate=view.wording.rates[rate]())


def gaps(view: View, rate: str, extent: float) -> Picture:
    reference = view.reference

    def counted(group: Group) -> str:
        return numbers.out_of(*group.rates[rate][:2])

    key = " · ".join([counted(reference), *[tolerance_key(view.rules)] * view.sampled])
    rows = [Row(view.short_name(reference), _("reference"), style(reference), 0, note=key)]
    for group in view.others[:MOST_SHOWN]:
        gap = group.gaps[rate]
        note = [counted(group), READINGS[gap.reading]()] if view.sampled else [counted(group)]
        interval = (gap.low, gap.high) if view.sampled else (None, None)
        figure = gap_with_interval(gap, view.sampled)
        muted = view.sampled and not gap.compared
        rows.append(
            Row(view.short_name(group), figure, style(group), gap.value, *interval, " · ".join(note), muted)
        )
    return row_picture(
        gap_title(view, rate),
        stamp(view),
        rows,
        axis=_("Gap from the reference group"),
        extent=(-extent, extent),
        guide=0,
        shade=float(view.rules.tolerance) if view.sampled else None,
    )


def rate_rows(view: View, rate: str, roomy: bool = False) -> Picture:
    """`roomy` prints the interval too, and puts the counts under the line."""
    rows = []
    for group in view.shown[:MOST_SHOWN]:
        own = group.rates[rate]
        interval = (own.low, own.high) if view.sampled else (None, None)
        counted = numbers.out_of(own.k, own.n)
        aside, note = (numbers.span(*interval), counted) if roomy else (counted, "")
        figure = f"{numbers.decimal(own.value)} ({aside})" if aside else numbers.decimal(own.value)
        muted = view.sampled and (own.n < view.rules.minimum or not group.named)
        rows.append(Row(view.short_name(group), figure, style(group), own.value, *interval, note, muted))
    # With nothing to move, the axis can fit rates as small as callbacks.
    reach = 1 if view.has_scores or view.dataset.what_if else max(row.high or 1 for row in rows)
    return row_picture(view.wording.rates[rate](), stamp(view), rows, extent=(0, math.ceil(reach * 5) / 5))


def impact_ratios(view: View) -> Picture:
    rows = [
        Row(
            view.short_name(group),
            selection.ratio_text(view, group),
            style(group),
            group.impact.value,
            *((group.impact.low, group.impact.high) if view.sampled else (None, None)),
            note=selection.standing(view, group),
            muted=group.impact.below_four_fifths is None,
        )
        for group in view.shown[:MOST_SHOWN]
    ]
    axis = _("The upright line is four-fifths")
    return row_picture(selection.ratio_title(view), stamp(view), rows, axis=axis, extent=(0, 1.5), guide=0.8)


def people_per_dot(largest: int, most_dots: int) -> int:
    return next(
        step * 10**power for power in count() for step in (1, 2, 5) if largest <= step * 10**power * most_dots
    )


def dots(k: int, n: int, per_dot: int) -> tuple[int, int]:
    """Filled dots and all dots. Only none or all look like none or all, so a lone scaled dot is left out."""
    total = (2 * n + per_dot) // (2 * per_dot)
    if per_dot > 1 and total < 2:
        return 0, 0
    if k in (0, n):
        return total * bool(k), total
    return min(max((2 * k * total + n) // (2 * n), 1), total - 1), total


def dot_key(view: View, per_dot: int) -> str:
    size = ngettext("A dot is {count} person.", "A dot is about {count} people.", per_dot)
    return f"{size} ● {view.wording.selected()} ○ {view.wording.unselected()}"


def dot_scale(view: View) -> int:
    largest = max(group.rates[rate].n for group in view.shown for rate in ERROR_RATES)
    return people_per_dot(largest, 100 if len(view.shown) <= _FEW_GROUPS else 50)


def sides(view: View, rate: str) -> tuple[str, str]:
    """What to call those selected, and the rest, in a rate's denominator."""
    if rate == "tpr" and not view.wording.selection_is_harm:
        return _("Found"), _("Missed")
    return view.wording.selected(), view.wording.unselected()


def people(view: View, rate: str) -> Picture:
    """The people in the denominator of tpr or fpr, and which of them are selected."""
    per_dot, rows, y = dot_scale(view), [], 0.5
    inside, outside = sides(view, rate)
    for group in view.shown:
        k, n = group.rates[rate][:2]
        filled, total = dots(k, n, per_dot)
        figure = f"{inside} {numbers.whole(k)} · {outside} {numbers.whole(n - k)}"
        marks = {"dots": float(total), "filled": float(filled), **style(group)._asdict()}
        rows.append({"name": view.short_name(group), "figure": figure, "y": y, **marks})
        y += math.ceil(total / specs.DOTS_ACROSS) + 1.8
    frame = [{"x": 0.0, "y": 0.0}, {"x": float(specs.DOTS_ACROSS), "y": y - 1}]
    title = (view.wording.positives if rate == "tpr" else view.wording.negatives)()
    counts = "; ".join(
        f"{view.short_name(group)}: {numbers.out_of(*group.rates[rate][:2])}" for group in view.shown
    )
    description = f"{view.wording.rates[rate]()}. {counts}"
    footer = f"{dot_key(view, per_dot)} · {stamp(view)}"
    return Picture(title, description, footer, specs.people, 23 * (y - 1), {"frame": frame, "rows": rows})


def shares(view: View, bands: Sequence[Band]) -> Picture:
    """Among many groups, only the reference and the group in focus get a line and intervals."""
    groups = [group for group in view.shown if group.named]
    in_front = groups if len(groups) <= MOST_LINES else [view.reference, odds.featured(view)]
    plot = Plot((-0.5, len(bands) - 0.5), (0, 1))
    plot.ticks([view.band_label(band.start, band.stop) for band in bands])
    key = []
    for place, group in enumerate(groups):
        # Side by side, or equal shares would hide each other.
        nudge = (place - (len(groups) - 1) / 2) * min(0.16, 0.7 / len(groups))
        own = {
            x + nudge: band.shares[group.index] for x, band in enumerate(bands) if band.shares[group.index].n
        }
        if front := any(group is chosen for chosen in in_front):
            plot.line(style(group), list(own), [share.k / share.n for share in own.values()])
        for x, share in own.items():
            interval = (share.low, share.high) if view.sampled and front else (None, None)
            size = 160 if len(bands) * len(groups) <= 12 else 55
            muted = not front or (view.sampled and share.n < view.rules.minimum)
            plot.point(style(group), x, share.value, interval, size if front else size / 2, muted)
        key.append((style(group), view.short_name(group), [*own.values()][-1].value if own else None))
    plot.key(key)
    title = _("What a band means in each group")
    description = _("The share with a positive outcome in each score band, for each group.")
    return plot.picture(
        title, description, stamp(view), (_("Score band"), view.wording.share_positive()), "names"
    )
