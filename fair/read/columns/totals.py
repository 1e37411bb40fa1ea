"""Rows that are about the table and not in it: totals, and the header said again."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from fair.core.intervals import Array
from fair.read.formats.table import Column, Table, matches
from fair.words.names import fold_header

_TOTAL_WORD = r"((grand|sub)[ -]?)?(totals?|sum|summe|gesamt|totaal|totale|(সর্ব)?মোট)"
_TOTAL = rf"^\s*({_TOTAL_WORD}|.+\s(sub)?total)\s*:?\s*$"
_STATISTIC = r"^\s*(average|mean|count)\s*:?\s*$"
_EVERYONE = r"^\s*\(?(all|overall|everyone|combined)\)?\s*$"
_MAYBE_EVERYONE = rf"{_TOTAL}|{_EVERYONE}|^\s*(all|total|both)\b"  # also "All others" and "Total Energies"


def is_total(label: str) -> bool:
    return bool(re.search(f"{_TOTAL}|{_EVERYONE}", label, re.IGNORECASE))


def _says(column: Column, pattern: str) -> Array:
    return matches(column.values, pattern)[column.codes]


def repeated_headers(columns: Sequence[Column]) -> Array:
    """Left behind when exports are joined end to end."""
    first, *others = sorted(columns, key=lambda column: len(column.values))
    trimmed = pc.utf8_trim(first.values, " \t\ufeff")
    repeats = np.asarray(pc.equal(pc.utf8_lower(trimmed), pc.utf8_lower(first.name)))[first.codes]
    for row in np.flatnonzero(repeats).tolist():
        repeats[row] = all(fold_header(column.text(row)) == fold_header(column.name) for column in others)
    return repeats


def totals_among_people(table: Table, groups: Sequence[Column]) -> Array:
    """A group called "Total" on one row only, or a row with no group that has such a label elsewhere."""
    totals = np.zeros(len(table), dtype=bool)
    for column in groups:
        if (said := matches(column.values, f"{_TOTAL}|{_STATISTIC}")).any():
            totals |= (said & (np.bincount(column.codes, minlength=len(said)) == 1))[column.codes]
    groupless = np.flatnonzero(np.all([column.blank()[column.codes] for column in groups], axis=0))
    for column in table.columns.values():
        totals[groupless] |= matches(column.values.take(column.codes[groupless]), _TOTAL)
    return totals


def labelled_totals(table: Table, labels: Sequence[Column]) -> Array:
    """In a summary: "Total", or a pivot table's "North Total", unless every row says so."""
    said = [_says(column, _TOTAL) for column in (table.columns[0], *labels)]
    return np.any([rows & ~rows.all() for rows in said], axis=0)


def summed_totals(table: Table, groups: Sequence[Column], counts: Sequence[Array], rows: Array) -> Array:
    """In a summary: rows called "All", or nothing, where the counts show that they repeat the others."""
    people = np.column_stack(counts).clip(min=0)
    left = rows.copy()

    def drop(marked: Array, exactly: bool = True) -> None:
        if (marked := marked & left).any() and (left & ~marked).sum() > 1:
            margin, rest = people[marked].sum(axis=0), people[left & ~marked].sum(axis=0)
            # Subtotals and a grand total together count everybody twice.
            times = max(1, margin.sum() // max(1, rest.sum()))
            if rest.any() and (margin == times * rest if exactly else margin >= rest).all():
                left[marked] = False

    for column in groups:
        drop(_says(column, _EVERYONE), exactly=False)  # small groups may have been withheld
    for column in table.columns.values():
        drop(_says(column, _MAYBE_EVERYONE))
    if len(counts) > 1:  # with one count, people of unknown group could match the rest by chance
        drop(np.any([column.blank()[column.codes] for column in groups], axis=0))
    return rows & ~left
