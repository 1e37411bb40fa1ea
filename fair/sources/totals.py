"""Rows that are about the table and not in it: totals, and the header said again."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from fair.core.intervals import Array
from fair.sources.table import Column, Table
from fair.words.names import fold_header

_TOTAL = r"^\s*((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totaal|totale|(সর্ব)?মোট)\s*:?\s*$"
_SUBTOTAL = r"\s(sub)?total\s*$"  # a pivot table's "North Total"
_EVERYONE = r"^\s*(all( \pL+)?|overall|everyone|combined|)\s*$"


def _says(column: Column, pattern: str) -> Array:
    return np.asarray(pc.match_substring_regex(column.values, pattern, ignore_case=True))[column.codes]


def repeated_headers(columns: Sequence[Column]) -> Array:
    """Left behind when exports are joined end to end."""
    found = np.flatnonzero(
        np.asarray(
            pc.equal(pc.utf8_lower(pc.utf8_trim_whitespace(columns[0].values)), columns[0].name.lower())
        )[columns[0].codes]
    )
    repeats = np.zeros(len(columns[0].codes), dtype=bool)
    for column in columns[1:]:
        codes = np.unique(column.codes[found])
        same = [
            code for code in codes if fold_header(column.values[code].as_py()) == fold_header(column.name)
        ]
        found = found[np.isin(column.codes[found], same)]
    repeats[found] = True
    return repeats


def labelled_totals(table: Table, labels: Sequence[Column], counted: bool) -> Array:
    """In a summary, any row labelled as a total. Among people, only a last row, or "Total" is a name."""
    totals = np.zeros(len(table), dtype=bool)
    if counted:
        for column in (table.columns[0], *labels):
            totals |= _says(column, f"{_TOTAL}|{_SUBTOTAL}")
        return totals
    last = np.flatnonzero(table.row_numbers >= table.row_numbers.max() - 5)  # footnotes may follow it
    for column in (table.columns[0], *labels):
        codes = column.codes[last]
        said = _says(Column(column.name, column.values.take(codes), np.arange(len(last))), _TOTAL)
        for row in last[said]:
            totals[row] |= (column.codes == column.codes[row]).sum() == 1
    return totals


def summed_totals(groups: Sequence[Column], counts: Sequence[Array], rows: Array) -> Array:
    """A row called "All", or nothing, is a total only where it is the sum of the others."""
    totals = rows & np.all([_says(column, _EVERYONE) for column in groups], axis=0)
    others = rows & ~totals
    adds_up = all(count[totals].sum() == count[others].sum() for count in counts)
    return totals if adds_up and others.sum() > 1 else np.zeros(len(rows), dtype=bool)
