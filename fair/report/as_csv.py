"""CSV for spreadsheets, in which users' text can never become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from fair.core.rates import RATES
from fair.report.notices import chosen_cuts
from fair.sentences.context import stamp
from fair.sentences.figures import Figures
from fair.view import View
from fair.words.language import _

_FIGURE = re.compile(r"[+−]?\d[\d,]*(\.\d+)?")
_FORMULA = tuple("=+-@＝＋－＠")
_COLUMNS = [
    *("threshold", "group", "measure", "k", "n", "value", "low", "high"),
    *("against", "gap", "gap_low", "gap_high", "reading", "below_four_fifths"),
    *("source", "rows_read", "rows_used", "rows_skipped", "skipped_because"),
    *("tolerance", "minimum", "confidence"),
]


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell


def _written(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def figures_csv(figures: Figures, label: str) -> str:
    """A table as shown, with lone figures as numbers and the data's label on each row."""

    def plain(cell: str) -> object:
        if not _FIGURE.fullmatch(cell):
            return cell.replace("\n", "; ")
        number = cell.replace("−", "-").replace(",", "")
        return float(number) if "." in number else int(number)

    rows = [[name.replace("\n", "; "), *map(plain, cells), label] for name, *cells in figures.rows]
    return _written([[*figures.header, _("Source")], *rows])


def csv_report(view: View) -> str:
    """One row for each group and measure, unrounded."""
    receipt = view.base.receipt
    accounts: list[object] = [None] * 4
    if receipt:
        reasons = "; ".join(f"{skip.reason}: {skip.rows}" for skip in receipt.skipped)
        accounts = [receipt.read, receipt.used, receipt.read - receipt.used, reasons]
    rules = [view.scenario.tolerance, view.scenario.minimum, view.scenario.confidence]
    rows = [
        [*row, stamp(view), *accounts, *rules] for cut in chosen_cuts(view) for row in _measures(view, cut)
    ]
    return _written([_COLUMNS, *rows])


def _measures(view: View, cut: int) -> Iterator[list[object]]:
    comparison = view.compare_at(cut)
    top = comparison.impact_reference
    for group in comparison.groups:
        start = [view.value_at(cut), view.name(group)]
        for name in RATES:
            rate, gap = group.rates[name], group.gaps.get(name)
            against = (
                [view.name(view.reference), gap.value, gap.low, gap.high, gap.reading] if gap else [None] * 5
            )
            yield [*start, name, rate.k, rate.n, rate.value, rate.low, rate.high, *against, None]
        impact = group.impact
        ratio = [impact.favoured, group.counts.people, impact.value, impact.low, impact.high]
        yield [*start, "impact_ratio", *ratio, top and view.name(top), *[None] * 4, impact.below_four_fifths]
