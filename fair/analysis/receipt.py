"""Accounting for every row: read = used + skipped. Its fields are those of the JSON report."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from fair.core.intervals import Array
from fair.core.tally import Key
from fair.words.language import Text
from fair.words.names import group_id

FIRST_ROWS = 5
REASONS = {
    "totals_row": Text("A row of totals"),
    "repeated_header": Text("The header again"),
    "too_many_cells": Text("More cells than the header"),
    "filtered_out": Text("Left out by the filter"),
    "blank_count": Text("Blank count"),
    "blank_score": Text("Blank score"),
    "unreadable_score": Text("Unreadable score"),
    "blank_decision": Text("Blank decision"),
    "unreadable_decision": Text("Neither selected nor rejected"),
}
Count = Annotated[int, Meta(ge=0, le=10**10)]


class Skipped(Struct, frozen=True):
    reason: str
    rows: Count
    first_rows: tuple[Count, ...]
    by_group: dict[str, Count]

    def __post_init__(self) -> None:
        if self.reason not in REASONS:
            raise ValueError(self.reason)


class Receipt(Struct, frozen=True):
    used: Count
    skipped: tuple[Skipped, ...]
    merged: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...]  # a name, then its other spellings
    header_row: Count | None
    encoding: str | None
    sheet: str | None
    blank_rows: Count

    @property
    def read(self) -> int:
        return self.used + sum(skip.rows for skip in self.skipped)


def first_rows(row_numbers: Array) -> tuple[int, ...]:
    return tuple(np.sort(row_numbers)[:FIRST_ROWS].tolist())


def rows_by_group(keys: Sequence[Key], group: Array, rows: Array | None = None) -> dict[str, int]:
    sizes = np.bincount(group, rows).astype(int).tolist()
    return {group_id(key): size for key, size in zip(keys, sizes, strict=False) if size}
