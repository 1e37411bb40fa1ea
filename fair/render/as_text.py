"""The report for a terminal."""

import textwrap
from itertools import zip_longest

from fair.core.rates import GOALS
from fair.report import limits, tables
from fair.report.notices import chosen_cuts, report_notices
from fair.sentences import context, odds, overview, selection, thresholds
from fair.sentences.figures import Figures
from fair.view import View

_WIDTH = 100


def text_report(view: View) -> str:
    blocks: list[Figures | list[str]] = [
        [context.stamp(view), context.credit(view), *limits.how_columns_are_read(view)]
    ]
    if view.base.kind == "own" and (receipt := view.base.receipt):
        blocks += [[" ".join(context.receipt_lines(receipt))], *context.receipt_tables(receipt)]
    if view.others and view.comparison.has_error_rates:
        blocks.append([*odds.headline(view), " ".join(odds.reading(view))])
    elif view.others:
        blocks.append(selection.headline(view))
    blocks += [
        odds.beyond_tolerance(view, odds.measurable(view, GOALS)),
        overview.counts_table(view),
        *tables.rates_and_gaps(view, view.cut),
        [limits.how_gaps_are_read(view)],
        *(part if isinstance(part, Figures) else [part] for part in limits.refusals(view, chosen_cuts(view))),
        selection.impact_table(view),
    ]
    if view.versus is not None:
        before, after = map(view.compare_at, view.two_cuts)
        labels = view.threshold_labels(view.two_cuts)
        blocks += [
            [thresholds.trade(view)],
            thresholds.people_compared(view, before, after, labels),
            thresholds.gaps_compared(view, before, after, labels),
        ]
    blocks.append([notice.message for notice in report_notices(view) if notice.code != "constructed"])
    return "\n\n".join(filter(None, map(_rendered, blocks))) + "\n"


def _rendered(block: Figures | list[str]) -> str:
    if not isinstance(block, Figures):
        return "\n".join(
            textwrap.fill(sentence, _WIDTH, break_on_hyphens=False) for sentence in block if sentence
        )
    if not block.rows:
        return ""
    cells = [
        [textwrap.wrap(title, 16, break_long_words=False, break_on_hyphens=False) for title in block.header]
    ]
    cells += [[cell.split("\n") for cell in row] for row in block.rows]
    widths = [max(len(line) for row in cells for line in row[place]) for place in range(len(block.header))]
    cells.insert(1, [["-" * width] for width in widths])
    printed = [
        "  ".join(part.ljust(width) for part, width in zip(line, widths, strict=True)).rstrip()
        for row in cells
        for line in zip_longest(*row, fillvalue="")
    ]
    return "\n".join([block.title, *printed])
