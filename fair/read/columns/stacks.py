"""Several tables of the same people, one under another: by sex, then by race, then by both."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fair.analysis.columns import alike, cells_of
from fair.core.intervals import Array
from fair.read.columns.sums import added_up, evidence
from fair.read.formats.table import Column

_ATTRIBUTE = (
    r"(?<![a-z])(race|ethni\w*|sex[eo]?|gender|age|disab\w*|veteran|religion|intersect\w*|geschlecht|alter"
    r"|herkunft|g[eé]nero|raza|edad|genre)(?![a-z])|লিঙ্গ|বয়স"
)
TITLE_OF_ATTRIBUTES = r"attribute|variable|characteristic|dimension|breakdown|demographic|merkmal"
_SEX = r"(fe)?males?|(wo)?m[ae]n|frauen|männer|weiblich|männlich|femmes?|hommes?|mujer(es)?|hombres?"
_MOST_TABLES = 30
_CLOSE = 0.1  # of a total: tables of the same people differ by those who gave no answer
_TOO_RARE_FOR_CHANCE = 0.002


class Stack(NamedTuple):
    tables: list[Array]  # the places of each table's rows
    people: list[int]
    likely: bool
    columns: Sequence[Column]  # whose labels pick out the first table


class Stacks:
    """`figures` has a column for people, and then for anything else that the same people would share."""

    def __init__(self, groups: Sequence[Column], rows: Array, figures: Array, is_summary: bool) -> None:
        self.groups, self.rows, self.figures, self.is_summary = groups, rows, figures, is_summary

    def by_column(self, column: Column, others: Sequence[Column]) -> Iterator[Stack]:
        """One column names the attribute, and another its values."""
        inner = [each for each in self.groups if each is not column] or others
        if not (inner and 1 < len(column) <= _MOST_TABLES):
            return
        table = column.codes[self.rows]
        if column.blank()[table].any() and self.is_summary:  # a name may stand on its table's first row only
            table = table[np.maximum.accumulate(np.where(column.blank()[table], 0, np.arange(len(table))))]
        present = np.bincount(table, minlength=len(column)) > 0
        attributes = len(set(re.findall(_ATTRIBUTE, " ".join(column.texts(present).to_pylist()).lower())))
        label = cells_of([each.codes[self.rows] for each in inner], len(table))
        own_labels, divided = _layout(table, label)
        titled = bool(re.search(TITLE_OF_ATTRIBUTES, column.name.lower()))
        telling = [column] if (table == column.codes[self.rows]).all() else inner
        if divided and (own_labels or titled):
            named = own_labels and attributes > 1 and column not in self.groups
            yield from self._stack(
                table, telling, hinted=bool(attributes or (titled and own_labels)), named=named
            )
        elif divided and self.is_summary and column not in self.groups and self._are_twins(table, label):
            yield self._listed(table, False, telling)

    def _are_twins(self, table: Array, label: Array) -> bool:
        """Tables with the same labels: equal in every total, or in each label's people, as two models are."""
        codes, table = np.unique(table, return_inverse=True)
        cells = len(codes) * (label.max() + 1)
        sizes = np.bincount(label * len(codes) + table, self.figures[:, 0], cells).reshape(-1, len(codes)).T
        alike = (added_up(table, self.figures), sizes)
        return any((each == each[0]).all() and evidence(each[0]) > 1 for each in alike)

    def by_breaks(self, section: Array) -> Iterator[Stack]:
        """Headings, empty rows or the header again stand between the tables."""
        table = np.unique(section, return_inverse=True)[1]
        if not 0 < table.max(initial=0) < _MOST_TABLES:
            return
        label = cells_of([each.codes[self.rows] for each in self.groups], len(table))
        (own_labels, divided), twins = _layout(table, label), self._are_twins(table, label)
        telling = [] if np.isin(label[table == 0], label[table > 0]).any() else self.groups
        # Sections of different people are often of a size, so only equal totals stop the reading.
        if divided and twins:
            yield self._listed(
                table, bool(telling) and evidence(self.figures[table == 0].sum(axis=0)) > 1, telling
            )
        elif divided and own_labels:
            yield from (each._replace(likely=False) for each in self._stack(table, telling, hinted=False))

    def by_blanks(self, says_any: dict[Column, Array]) -> Iterator[Stack]:
        """Each table leaves the other tables' columns blank."""
        blanks = np.array([said[self.rows] for said in says_any.values()])
        table = cells_of(list(blanks), len(self.rows))
        # Rows that name every group come first, and of those the most detailed.
        rank = blanks.sum(axis=0) + len(blanks) * sum(says_any[group][self.rows] for group in self.groups)
        table = alike([rank, table])
        if 0 < table.max() < _MOST_TABLES:
            filled = blanks[:, table == 0].sum(axis=1) == 0
            columns = [each for at, each in enumerate(says_any) if filled[at] and blanks[at].any()]
            crosswise = bool((blanks[~filled][:, table > 0] == 0).any() and columns)
            yield from self._stack(table, columns, hinted=crosswise)

    def by_labels(self) -> Iterator[Stack]:
        """One column holds every table's labels, and nothing says where a table ends."""
        group, people = self.groups[0], self.figures[:, 0]
        alone, within = (
            group.says(each)[self.rows] for each in (rf"^\s*({_SEX})\s*$", rf"(^|\PL)({_SEX})(\PL|$)")
        )
        if all(len(np.unique(group.codes[self.rows[which]])) > 1 for which in (alone, ~alone)):
            yield from self._stack(2 - alone.astype(int) - within, [group], hinted=True)
        for count in range(2, 6):
            table = (people.cumsum() - 1).clip(0) * count // max(1, int(people.sum()))
            totals = added_up(table, self.figures)
            labels = np.unique(table * len(group) + group.codes[self.rows]) % len(group)
            equal = len(totals) == count and (totals == totals[0]).all() and len(set(labels)) == len(labels)
            if (
                equal
                and np.bincount(table).min() > 1
                and evidence(totals[0]) > 1
                and len(np.unique(people)) > count
            ):
                for stack in self._stack(table, [group], hinted=False):
                    yield stack._replace(likely=evidence(totals[0]) * (count - 1) > 3)

    def _stack(
        self, table: Array, columns: Sequence[Column], hinted: bool, named: bool = False
    ) -> Iterator[Stack]:
        """Tables whose totals are close. Without a hint in their words, they must be too close for chance."""
        codes = np.flatnonzero(np.bincount(table, self.figures[:, 0]))
        totals = added_up(table, self.figures)[codes]
        if len(codes) < 2:
            return
        largest = totals[totals[:, 0].argmax()]
        apart = abs(totals - largest)
        close = (apart <= _CLOSE * np.maximum(totals, largest) + 2 * hinted).all(axis=1)
        if hinted:
            close |= apart[:, 0] <= 2 * _CLOSE * largest[0]
        if not named and (close.sum() < 2 or 2 * close.sum() <= len(codes)):
            return
        # Sizes can be equal by design, and the other figures then differ by about their square root.
        spread = np.append(min(largest[0], 20 if largest[0] % 10 == 0 else 200), 2 * np.sqrt(largest[1:]))
        steps = np.column_stack([apart[:, 0] * spread[0] / largest[0], apart[:, 1:]])
        chances = ((2 * steps + 1) / spread.clip(1)).clip(max=1).prod(axis=1)
        chance = math.prod(np.sort(chances[close])[1:])
        if hinted or named or self.is_summary or not apart.any():
            likely = hinted or named or (self.is_summary and chance < _TOO_RARE_FOR_CHANCE)
            yield self._listed(table, bool(likely), columns)

    def _listed(self, table: Array, likely: bool, columns: Sequence[Column]) -> Stack:
        people = np.bincount(table, self.figures[:, 0]).astype(int)
        tables = [self.rows[table == code] for code in np.flatnonzero(people)]
        return Stack(tables, people[people > 0].tolist(), likely, columns)


def _layout(table: Array, label: Array) -> tuple[bool, bool]:
    """Whether most labels belong to one table alone, and whether two tables or more have several."""
    tables = int(table.max()) + 1
    pairs = np.sort(label * tables + table)  # `unique` hashes, which is slower here
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    shared = np.bincount(pairs // tables)
    return 2 * (shared == 1).sum() >= np.count_nonzero(shared), (np.bincount(pairs % tables) > 1).sum() > 1
