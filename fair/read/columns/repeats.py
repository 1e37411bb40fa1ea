"""People are counted once. A certain repeat is skipped, a likely one stops, and a doubtful one is noted."""

from collections.abc import Iterator, Sequence

import numpy as np

from fair.analysis.receipt import Finding, first_rows
from fair.analysis.roles import Roles
from fair.core.intervals import Array
from fair.read.columns import totals
from fair.read.columns.ledger import Ledger
from fair.read.columns.numeric import plain_numbers, read_counts
from fair.read.columns.stacks import Stack, Stacks
from fair.read.columns.sums import ANY, Sum, Summary
from fair.read.formats.table import Column
from fair.words import numbers
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.names import quoted, tidy
from fair.words.options import Mention

_MOST_LABELLING = 12
_MOST_CONDITIONS = 40
_SAMPLE = 200


class Repeats:
    def __init__(self, ledger: Ledger, roles: Roles) -> None:
        self.ledger, self.table = ledger, ledger.table
        table, nowhere = self.table, np.zeros_like(ledger.used)
        exact = Column.once_each if roles.counts else lambda column: column  # sums match rows by their codes
        self.in_use = [exact(table.column(name)) for name in roles.columns if name not in roles.counts]
        self.groups = self.in_use[: len(roles.groups)]
        counts = [read_counts(table, table.column(name), nowhere).clip(0) for name in roles.counts]
        self.headings = nowhere if not counts else table.column(roles.counts[0]).says(r"^\PN*$")
        self.counts = np.column_stack(counts) if counts else None
        self.people = np.sum(counts, axis=0) if roles.is_confusion else counts[0] if counts else None
        taken = {table.column(name).name for name in roles.columns}
        others = [exact(each) for each in table.columns.values() if each.name not in taken]
        self.others = list(filter(self._is_label, others))[:_MOST_LABELLING]
        self.doubts: list[Sum] = []

    def _is_label(self, column: Column) -> bool:
        """Words, or numbers that recur, such as years. A rate or another count labels nothing."""
        if column.numbers is not None or len(column) < 2:
            return False
        filled = np.flatnonzero((column.sizes(self.ledger.used) > 0) & ~column.blank())
        if 0 < 2 * len(filled) <= len(self.table):
            return True
        return bool(filled.size and np.isnan(plain_numbers(column.texts(filled[:_SAMPLE]))).all())

    def certain(self, rows: Array) -> Array:
        """Those of these rows that are surely totals of others."""
        if self.counts is None:
            return totals.totals_among_people(self.table, self.groups)
        labels = [*self.in_use, *self.others]
        labelled = [
            each.says(totals.TOTAL) & rows for each in (next(iter(self.table.columns.values())), *labels)
        ]
        found = np.any([said & (said != rows).any() for said in labelled], axis=0)
        sums = list(
            Summary(labels, [*self.groups, *self.others], self.counts, rows & ~found).sums(self.in_use)
        )
        for each in sums:
            found[each.rows] |= each.certain
        self.doubts = [each for each in sums if not found[each.rows].any()]
        return found

    def check(self) -> None:
        """Hold the rows that are left against each other, and against any total that the file states."""
        rows = np.flatnonzero(self.ledger.used & ~self.headings)
        stated, stacks = self._stated_total(), list(self._stacks(rows)) if rows.size else []
        self.doubts += self._listed_again()
        people = 0 if self.people is None else int(self.people[rows].sum())
        doubled = bool(stated and people == stated.counts[1] > 1.5 * stated.counts[0])
        if stack := next((each for each in stacks if each.likely or doubled), None):
            raise self._stacked(stack)
        if doubt := next((each for each in self.doubts if each.column and (each.likely or doubled)), None):
            raise self._summed(doubt)
        if stated and doubled:
            text = Text(
                "The rows add up to {people} people, but the total in row {row} says {total}. Some people "
                "are counted twice: keep one set of rows ({option}), or correct the total."
            )
            words = {"people": numbers.whole(people), "total": numbers.whole(stated.counts[0])}
            raise InputError("counted_twice", text, row=stated.rows[0], option=Mention("where"), **words)
        if stated:
            self.ledger.findings.append(stated)
        elif self._stated_rows().size and "filtered_out" not in self.ledger.skipped:
            return  # the file's own total vouches for the rows
        for stack in stacks[:1]:
            where = _keeping(stack.columns, stack.tables[0])
            self.ledger.findings.append(
                Finding("stacked", self._numbers(stack.tables[1])[:1], where, tuple(stack.people))
            )
        for doubt in self.doubts[: 0 if stacks else 1]:
            self.ledger.findings.append(Finding("sum_of_others", self._numbers(doubt.rows), _without(doubt)))

    def _listed_again(self) -> Iterator[Sum]:
        """Among people's own rows, a group called "All" that is at least as large as the others together."""
        used = self.ledger.used
        for column in self.groups if self.counts is None else ():
            said = np.flatnonzero(column.says(totals.EVERYONE) & used)
            if said.size and said.size < used.sum() <= 2 * said.size:
                yield Sum(said, False, column)

    def _numbers(self, rows: Array) -> tuple[int, ...]:
        return first_rows(self.table.row_numbers[rows])

    def _stated_rows(self) -> Array:
        """Totals that belong to no one group."""
        rows = self.ledger.skipped.get("totals_row", np.zeros(0, dtype=int))
        if self.people is None or not rows.size:
            return rows[:0]
        whole = np.all([each.says(ANY)[rows] for each in self.groups], axis=0)
        return rows[whole & (self.people[rows] > 0)]

    def _stated_total(self) -> Finding | None:
        """If the rows disagree with it. Totals of sections may stand for it, alone or beside it."""
        if not (rows := self._stated_rows()).size or self.people is None or self.counts is None:
            return None
        used, largest = self.ledger.used, rows[self.people[rows].argmax()]
        people, total = int(self.people[used].sum()), int(self.people[largest])
        places = {each.text(row) for each in self.others[:1] for row in rows[:50]}
        of_sections = len(rows) > 1 and (len(places) > 1 or not places or people <= self.people[rows].sum())
        if of_sections if people > total else "filtered_out" in self.ledger.skipped:
            return None
        parts = zip(self.counts[largest].tolist(), self.counts[used].sum(axis=0).tolist(), strict=True)
        differing = next((pair for pair in [(total, people), *parts] if pair[0] and pair[0] != pair[1]), None)
        return differing and Finding("total_differs", self._numbers(largest[None]), (), differing)

    def _stacks(self, rows: Array) -> Iterator[Stack]:
        naming = [
            each
            for each in (*self.others, *self.groups)
            if each not in self.groups or len(self.groups) > 1 or self.others
        ]
        if self.counts is None:  # among people, only a column that splits the groups between its values
            naming = [each for each in naming if _splits(each, self.groups, rows)]
            if not naming:
                return
        people = np.ones(len(rows)) if self.people is None else self.people[rows]
        parts = (
            [] if self.counts is None else [each for each in self.counts[rows].T if (each != people).any()]
        )
        for column in self.in_use[len(self.groups) :]:  # an outcome or a decision: those with its first value
            codes = column.codes[rows]
            parts += [people * (codes == codes[0])] if len(column) < 5 else []
        stacks = Stacks(self.groups, rows, np.column_stack([people, *parts]), self.counts is not None)
        for column in naming:
            yield from stacks.by_column(column, [each for each in self.others if each is not column][:1])
        if self.counts is not None:
            yield from stacks.by_blanks({each: each.says(ANY) for each in (*self.groups, *self.others)})
            yield from stacks.by_labels()
            yield from stacks.by_breaks(self._sections()[rows])

    def _sections(self) -> Array:
        """For each row, how many headings, empty rows and repeated headers stand above it."""
        numbers = self.table.row_numbers
        breaks = np.diff(numbers, prepend=numbers[0]) > 1
        return (breaks | self.headings).cumsum()

    def _stacked(self, stack: Stack) -> InputError:
        text = Text(
            "Column {column} seems to stack tables of the same people, who would be counted twice: those "
            "that start at rows {rows} add up to {people}. Keep one table: {fix}."
        )
        where = _keeping(stack.columns, stack.tables[0])
        return InputError(
            "counted_twice",
            text,
            column=quoted([each.name for each in stack.columns or self.groups]),
            rows=", ".join(str(self._numbers(rows)[0]) for rows in stack.tables[:8]),
            people="; ".join(map(numbers.whole, stack.people[:8])),
            **{"fix": Mention("where", *where) if where else str(Mention("where"))},
        )

    def _summed(self, found: Sum) -> InputError:
        text = Text(
            "Rows {rows} are totals: other rows add up to them, so people would be counted twice. "
            "Keep one level: {fix}."
        )
        where = _keeping([found.column], found.rows) if found.leading and found.column else _without(found)
        fix = Mention("where", *where) if where else str(Mention("where"))
        return InputError("counted_twice", text, rows=", ".join(map(str, self._numbers(found.rows))), fix=fix)


def _splits(column: Column, groups: Sequence[Column], rows: Array) -> bool:
    """A quick look at some rows: whether many groups occur with one of its values alone."""
    inner = [each for each in groups if each is not column]
    some = rows[np.random.default_rng(0).integers(len(rows), size=2_000)] if len(rows) > 2_000 else rows
    pairs = np.unique(np.column_stack([each.codes[some] for each in (*inner, column)]), axis=0)
    return bool(inner and (np.unique(pairs[:, :-1], axis=0, return_counts=True)[1] == 1).any())


def _conditions(columns: Sequence[Column], rows: Array, sign: str) -> tuple[str, ...]:
    """None where a filter cannot say it: for a blank, or for too many labels."""
    found = {
        f"{column.name}{sign}{tidy(label)}": tidy(label)
        for column in columns
        for label in column.texts(np.unique(column.codes[rows])[: _MOST_CONDITIONS + 1]).to_pylist()
    }
    return tuple(found) if len(found) <= _MOST_CONDITIONS and all(found.values()) else ()


def _keeping(columns: Sequence[Column], rows: Array) -> tuple[str, ...]:
    return _conditions(columns, rows, "=")


def _without(found: Sum) -> tuple[str, ...]:
    return _conditions([found.column], found.rows, "!=") if found.column else ()
