"""Rows of a summary that are the sums of other rows: margins, rollups, subtotals and grand totals.

Every test is a pass over the rows. The evidence for a sum is how many different numbers agree.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from fair.analysis.columns import cells_of
from fair.core.intervals import Array
from fair.read.columns.totals import EVERYONE, TOTAL
from fair.read.formats.arrays import strings, to_numpy
from fair.read.formats.table import Column

# How a query, a pivot table or a person writes "any value".
ANY = (
    r"^\s*[(\[<]?(|null|n/?a|nan|none|blank|\\n|any|_?all_?|[-–—*.]+)[)\]>]?\s*$"
    rf"|{TOTAL}|{EVERYONE}|^\s*(all|total|both)\b"
)
_MOST_PATTERNS = 64
_MOST_LEVELS = 3


class Sum(NamedTuple):
    rows: Array  # the places of the rows that repeat others
    certain: bool
    column: Column | None = None  # whose labels tell them from the rest
    likely: bool = False
    leading: bool = False  # each stands above its parts


def added_up(cell: Array, counts: Array) -> Array:
    return np.column_stack([np.bincount(cell, column) for column in counts.T])


def evidence(counts: Array) -> int:
    """Zeros, ones and a number met before agree too easily to count."""
    return len(np.unique(counts[:1_000][counts[:1_000] > 1]))


class Summary:
    """`rows` are the places of those not yet known to be sums."""

    def __init__(self, labels: Sequence[Column], named: Sequence[Column], counts: Array, rows: Array) -> None:
        """Of the columns that label rows, `named` are those in which any word could mean "all"."""
        self.labels, self.named, self.counts, self.rows = labels, named, counts, np.flatnonzero(rows)
        self.any = {column: column.says(ANY) for column in labels}

    def sums(self, in_use: Sequence[Column]) -> Iterator[Sum]:
        """The certain sums, and then those in doubt among the rows that are left."""
        # A note or a grouping level can make each row look unique, so the columns in use also go alone.
        for keys in dict.fromkeys([tuple(self.labels), tuple(in_use)]):
            for found in self._search(keys):
                if found.certain:
                    self.rows = np.setdiff1d(self.rows, found.rows, assume_unique=True)
                yield found

    def _search(self, keys: Sequence[Column]) -> Iterator[Sum]:
        # Names first, while a margin's own subtotals are still there as evidence.
        for column in filter(keys.__contains__, self.named):
            yield from self._named_margins(column, keys)
        yield from self._blank_margins(keys)
        yield from self._everyone()
        for _level in range(2):  # a grand total can hide subtotals, and they can hide it
            left = len(self.rows)
            yield from self._grand_total()
            yield from self._subtotals()
            if len(self.rows) == left:
                break

    def _in_cells(self, rows: Array, keys: Sequence[Column]) -> tuple[Array, Array, Array]:
        """For each row: its cell, how many other rows are in it, and whether it is their sum."""
        cell = cells_of(
            [np.where(self.any[key][rows], 0, key.codes[rows] + np.int64(1)) for key in keys], len(rows)
        )
        counts = self.counts[rows]
        return cell, np.bincount(cell)[cell] - 1, (2 * counts == added_up(cell, counts)[cell]).all(axis=1)

    def _blank_margins(self, keys: Sequence[Column]) -> Iterator[Sum]:
        """Rows that say "any" in some columns, and add up the rows that agree with them in the others."""
        pattern = (1 << np.arange(len(keys))) @ np.array([self.any[key] for key in keys])
        for bits in sorted(set(pattern[self.rows].tolist()) - {0}, key=int.bit_count)[:_MOST_PATTERNS]:
            rows = self.rows[pattern[self.rows] | bits == bits]
            if not (marked := pattern[rows] == bits).any():
                continue
            cell, parts, is_sum = self._in_cells(
                rows, [key for at, key in enumerate(keys) if not bits >> at & 1]
            )
            # People of unknown race can stand beside a subtotal that looks the same: one sum a cell.
            sums = np.flatnonzero(marked & is_sum & (parts > 0))
            sums = sums[np.unique(cell[sums], return_index=True)[1]]
            cells = np.count_nonzero(np.bincount(cell[marked & (parts > 0)]))
            agreeing = evidence(self.counts[rows[sums]])
            if agreeing and parts[sums].max() > 1 and 2 * len(sums) > cells:
                said = any(key.says(f"{EVERYONE}|{TOTAL}")[rows[sums]].all() for key in keys)
                enough = agreeing > 1 or said or parts[sums].max() > 2
                yield Sum(rows[sums], enough and len(sums) == cells)

    def _named_margins(self, column: Column, keys: Sequence[Column]) -> Iterator[Sum]:
        """A label in any language whose rows add up the other labels' rows, in every cell."""
        rows = self.rows
        if len(keys) < 2 or not rows.size:
            return
        _cell, parts, is_sum = self._in_cells(rows, [key for key in keys if key is not column])
        codes = column.codes[rows]
        fits, fails = (
            np.bincount(codes[which], minlength=len(column))
            for which in (is_sum & (parts > 1), ~is_sum & (parts > 0))
        )
        code = np.where(fails, 0, fits).argmax()
        if fails[code] or fits[code] < 2 or self.any[column][own := rows[codes == code]].any():
            return
        if agreeing := evidence(self.counts[own]):
            word = strings([column.text(own[0])])[0]
            said = {key: key.rows_of(to_numpy(pc.equal(key.values, word))) for key in keys}
            backed = parts[codes == code].max() > 2 or sum(rows.any() for rows in said.values()) > 1
            if certain := agreeing >= (4 if backed else 5):  # the word then means "any" in every column
                self.any |= {key: self.any[key] | said[key] for key in keys}
            yield Sum(own, certain, column)

    def _everyone(self) -> Iterator[Sum]:
        """Rows called "All" may hold more than the rest, where small groups were withheld."""
        for column in self.named:
            if not (marked := column.says(EVERYONE)[self.rows]).any():
                continue
            margin, rest = (self.counts[self.rows[which]].sum(axis=0) for which in (marked, ~marked))
            if (~marked).sum() > 1 and rest.any() and (margin >= rest).all():
                yield Sum(self.rows[marked], True)

    def _says_any(self, rows: Array) -> bool:
        """In a column in which the other rows do not."""
        return any(said[rows].all() and said[self.rows].sum() == len(rows) for said in self.any.values())

    def _grand_total(self) -> Iterator[Sum]:
        rows, counts = self.rows, self.counts[self.rows]
        found = np.flatnonzero((2 * counts == counts.sum(axis=0)).all(axis=1))
        parts = int(counts.any(axis=1).sum()) - 1
        if len(found) == 1 and parts > 1 and (agreeing := evidence(counts[found])):
            fewest_parts = (
                2 if self._says_any(rows[found]) else {len(rows) - 1: 3, 0: 4}.get(int(found[0]), len(rows))
            )
            yield Sum(rows[found], agreeing > 1 and parts >= fewest_parts, self._telling(rows[found]))

    def _subtotals(self) -> Iterator[Sum]:
        """The whole table in runs, each with its sum above or below it, as a pivot table has them."""
        rows, size = self.rows, len(self.rows)
        ways = {step: _Runs(self.counts[rows[::step]]) for step in (1, -1)}
        grand_totals = ((0, 0), (0, 1), (1, 0))  # none, one in the last row, or one in the first
        for ends, step, levels in product(grand_totals, ways, range(1, _MOST_LEVELS + 1)):
            (start, spare), (above, below) = ends[::step], ends
            if not (heads := ways[step].heads(start, size - spare, levels)):
                continue
            found, grand = np.sort(rows[::step][heads]), np.append(rows[:above], rows[size - below :])
            agreeing = evidence(self.counts[found])
            adds_up = (self.counts[grand] == self.counts[found].sum(axis=0)).all()
            if agreeing and adds_up and 2 < 2 * len(found) < size - len(grand):
                if grand.size and agreeing > 1:
                    yield Sum(grand, True)
                certain, likely = agreeing > 1 and self._says_any(found), agreeing > 3
                yield Sum(found, certain, self._telling(found), likely, leading=step == 1)
                return

    def _telling(self, rows: Array) -> Column | None:
        """A column in which no other row has these rows' labels."""
        for column in self.named:
            if np.isin(column.codes[self.rows], column.codes[rows]).sum() == len(rows):
                return column
        return None


class _Runs:
    def __init__(self, counts: Array) -> None:
        self.counts = counts
        self.running = np.concatenate([np.zeros_like(counts[:1]), counts.cumsum(axis=0)])
        self.everyone = self.running @ np.ones(counts.shape[1], dtype=np.int64)

    def heads(self, head: int, stop: int, levels: int) -> list[int]:
        """If every row is a head or in the run after one, which adds up to it so many times: the heads."""
        heads = []
        while head < stop:
            wanted = self.running[head + 1] + levels * self.counts[head]
            end = min(int(self.everyone.searchsorted(wanted.sum(), side="right")) - 1, stop)
            if end <= head + 1 or (self.running[end] != wanted).any():
                return []
            heads.append(head)
            head = end
        return heads
