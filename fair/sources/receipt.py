"""Accounting for every row: read = used + skipped."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fair.core.intervals import Array
from fair.sources.groups import Groups
from fair.sources.table import Origin, Table
from fair.words.language import Text
from fair.words.names import group_id

FIRST_ROWS = 5
REASONS = {
    "totals_row": Text("A row of totals"),
    "repeated_header": Text("The header again"),
    "too_many_cells": Text("More cells than the header"),
    "blank_count": Text("Blank count"),
    "blank_score": Text("Blank score"),
    "unreadable_score": Text("Unreadable score"),
    "blank_decision": Text("Blank decision"),
    "unreadable_decision": Text("Neither selected nor rejected"),
}
_OF_NO_GROUP = ("totals_row", "repeated_header", "too_many_cells")


class Skipped(NamedTuple):
    reason: str
    rows: int
    first_rows: tuple[int, ...]
    by_group: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Receipt:
    used: int
    skipped: tuple[Skipped, ...]
    origin: Origin
    merged: tuple[tuple[str, ...], ...]

    @property
    def read(self) -> int:
        return self.used + sum(skip.rows for skip in self.skipped)


class Ledger:
    """Which rows are still in use, and the first reason that took out each of the others."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.used = np.ones(len(table), dtype=bool)
        self.skipped: dict[str, Array] = {}

    def skip(self, reason: str, rows: Array) -> None:
        if (newly := np.flatnonzero(rows & self.used)).size:
            self.used[newly] = False
            self.skipped[reason] = np.append(self.skipped.get(reason, newly[:0]), newly)

    def receipt(self, groups: Groups) -> Receipt:
        skipped = []
        for reason in filter(self.skipped.__contains__, REASONS):
            rows = self.skipped[reason]
            sizes = [] if reason in _OF_NO_GROUP else np.bincount(groups.of_row[rows]).tolist()
            by_group = tuple(
                (group_id(key), size) for key, size in zip(groups.keys, sizes, strict=False) if size
            )
            first = np.sort(self.table.row_numbers[rows])[:FIRST_ROWS]
            skipped.append(Skipped(reason, len(rows), tuple(first.tolist()), by_group))
        return Receipt(int(self.used.sum()), tuple(skipped), self.table.origin, tuple(groups.merged))
