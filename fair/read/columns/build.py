"""From a table and its columns' roles to a dataset, accounting for every row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fair.analysis import filters
from fair.analysis.columns import Column as Coded
from fair.analysis.columns import read_cuts
from fair.analysis.dataset import Dataset, Entries, Tool
from fair.analysis.edits import too_many_people
from fair.analysis.question import Question
from fair.analysis.receipt import REASONS
from fair.analysis.roles import CONFUSION, Roles, chosen_twice, no_selection
from fair.core.intervals import Array
from fair.core.tally import DECISION, MOST_PEOPLE, NEGATIVE, POSITIVE, UNKNOWN, Scale
from fair.read.columns import labels, totals
from fair.read.columns.groups import coded, is_suitable
from fair.read.columns.guess import confusion_groups
from fair.read.columns.ledger import Ledger
from fair.read.columns.numeric import read_counts, read_scores
from fair.read.formats.table import Column, Table
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.names import quoted, tidy
from fair.words.options import Mention


class _Part(NamedTuple):
    """Some of each row's people. A field is an array over the rows, or one value for them all."""

    level: Array | int
    outcome: Array | int
    people: Array | None = None  # None for one person a row


_COUNTED = Tool(DECISION, np.zeros(0, dtype=np.int8))  # where columns count those selected


def build_dataset(
    table: Table, roles: Roles, name: str, question: Question | None = None, every_column: bool = False
) -> Dataset:
    """The question's filter is applied here, once and for all, and the columns that it names are kept.

    Other columns that could be groups or strata are kept from a summary, or if `every_column`.
    """
    roles.check()
    if roles.is_confusion:
        if roles.outcome or roles.count or not all(map(table.has, CONFUSION)):
            raise no_selection(table.header)
        roles = replace(roles, groups=roles.groups or confusion_groups(table))
    return _Reader(table, roles, question or Question()).dataset(name, every_column)


class _Reader:
    def __init__(self, table: Table, roles: Roles, question: Question) -> None:
        self.table, self.roles, self.question = table, roles, question
        self.columns = {name: table.column(name) for name in roles.columns}
        self.ledger = Ledger(table)

    def dataset(self, name: str, every_column: bool) -> Dataset:
        group_columns = [self.columns[column] for column in self.roles.groups]
        counts = self._counts_without_totals(group_columns)
        self._check_some_are_used()
        # Rows that are filtered out still have a group in the receipt.
        counted = self.ledger.used | self.ledger.skipped_for("filtered_out")
        groups = [coded(column, counted, self.ledger.merged) for column in group_columns]
        tool, parts = self._confusion_parts(counts) if self.roles.is_confusion else self._parts(counts)
        other = self._tool(self.roles.other_score, self.roles.other_decision)
        self._check_some_are_used()
        kept = [coded(column, self.ledger.used) for column in self._other_columns(every_column)]
        entries = self._entries([*groups, *kept], tool, parts, other)
        cuts = read_cuts(self.question.cut, self.table.header)
        ranges = [each.in_ranges(cuts[each.name]) if each.name in cuts else each for each in groups]
        roles = replace(self.roles, groups=tuple(column.name for column in groups))
        return Dataset(tidy(name), entries, roles, self.ledger.receipt(ranges))

    def _other_columns(self, every_column: bool) -> list[Column]:
        taken = {column.name for column in self.columns.values()}
        named = {column.name: column for column in map(self.table.column, self.question.within)}
        if twice := (named.keys() & taken) - {self.columns[name].name for name in self.roles.groups}:
            raise chosen_twice(min(twice))
        if every_column or self.roles.counts:
            suitable = (each for each in self.table.columns.values() if is_suitable(each, self.ledger.used))
            named = {column.name: column for column in suitable} | named
        return [column for name, column in named.items() if name not in taken]

    def _filter(self) -> None:
        table, used = self.table, self.ledger.used
        conditions = [filters.read_condition(text, table.header) for text in self.question.where]
        kept = filters.matching(conditions, lambda name: coded(table.column(name), used), used)
        self.ledger.skip("filtered_out", ~kept)
        self.roles = replace(self.roles, where=tuple((*each,) for each in conditions))

    def _counts_without_totals(self, group_columns: list[Column]) -> dict[str, Array]:
        table, ledger, roles = self.table, self.ledger, self.roles
        if table.overfull:
            ledger.skip("too_many_cells", np.isin(table.row_numbers, table.overfull))
        ledger.skip("repeated_header", totals.repeated_headers(list(self.columns.values())))
        labelling = [column for name, column in self.columns.items() if name not in roles.counts]
        if roles.counts:
            ledger.skip("totals_row", totals.labelled_totals(table, labelling))
        else:
            ledger.skip("totals_row", totals.totals_among_people(table, group_columns))
        self._check_some_are_used()
        self._filter()
        counts = {name: read_counts(table, self.columns[name], ledger.used) for name in roles.counts}
        if counts:
            ledger.skip(
                "totals_row", totals.summed_totals(table, group_columns, [*counts.values()], ledger.used)
            )
        return counts

    def _confusion_parts(self, counts: dict[str, Array]) -> tuple[Tool, list[_Part]]:
        for count in counts.values():
            self.ledger.skip("blank_count", count < 0)
        places = {"tp": (1, POSITIVE), "fn": (0, POSITIVE), "fp": (1, NEGATIVE), "tn": (0, NEGATIVE)}
        return _COUNTED, [_Part(*places[cell], count) for cell, count in counts.items()]

    def _parts(self, counts: dict[str, Array]) -> tuple[Tool, list[_Part]]:
        roles = self.roles
        for name in filter(None, (roles.count, roles.selected_count)):
            self.ledger.skip("blank_count", counts[name] < 0)
        if roles.count and roles.selected_count:
            people, selected = counts[roles.count], counts[roles.selected_count]
            self._check_within(roles.selected_count, roles.count, selected > people)
            outcome = self._outcomes()
            return _COUNTED, [_Part(1, outcome, selected), _Part(0, outcome, people - selected)]
        tool = self._tool(roles.score, roles.decision) or _COUNTED
        if roles.count and roles.outcome_count:
            people, positive = counts[roles.count], counts[roles.outcome_count]
            self._check_within(roles.outcome_count, roles.count, positive > people)
            rest = _Part(tool.levels, np.where(positive >= 0, NEGATIVE, UNKNOWN), people - positive.clip(0))
            return tool, [_Part(tool.levels, POSITIVE, positive.clip(0)), rest]
        return tool, [_Part(tool.levels, self._outcomes(), counts.get(roles.count or ""))]

    def _tool(self, score: str | None, decision: str | None) -> Tool | None:
        if score:
            return self._scores(score)
        return Tool(DECISION, self._decisions(decision)) if decision else None

    def _outcomes(self) -> Array | int:
        if not self.roles.outcome:
            return UNKNOWN
        column = self.columns[self.roles.outcome]
        answers = labels.read_outcomes(column, self.ledger.used, self.roles.positive, self.roles.negative)
        self.roles = replace(self.roles, positive=answers.yes, negative=answers.no)
        return answers.sides[column.codes]

    def _decisions(self, name: str) -> Array:
        column = self.columns[name]
        self.ledger.skip("blank_decision", column.blank()[column.codes])
        answers = labels.read_decisions(
            column, self.ledger.used, self.roles.selected, self.roles.not_selected
        )
        self.roles = replace(self.roles, selected=answers.yes, not_selected=answers.no)
        sides = answers.sides[column.codes]
        self.ledger.skip("unreadable_decision", sides == labels.NEITHER)
        return (sides == labels.YES).astype(np.int8)

    def _scores(self, name: str) -> Tool:
        column, lower = self.columns[name], self.roles.lower_is_selected
        self.ledger.skip("blank_score", column.blank()[column.codes])
        self._check_some_are_used()
        if self.roles.order:
            order = [tidy(band) for band in self.roles.order[:: -1 if lower else 1]]
            tool = Tool(Scale.of_bands(order, lower), labels.read_bands(column, self.ledger.used, order))
        else:
            tool = self._number_levels(column, lower)
        self.ledger.skip("unreadable_score", (tool.levels < 0)[column.codes])
        return tool._replace(levels=tool.levels[column.codes])

    def _number_levels(self, column: Column, lower: bool) -> Tool:
        """With a level for each of the column's values, not yet for each row."""
        sizes = column.sizes(self.ledger.used)
        values, percent = read_scores(self.table, column, sizes > 0, self.roles.decimal)
        readable = ~np.isnan(values)
        if 2 * sizes[readable].sum() < sizes.sum():
            words = column.values.filter((sizes > 0) & ~readable).unique()[:20].to_pylist()
            raise InputError(
                "not_numbers",
                Text(
                    "Column {column} holds words, not numbers: {values}. "
                    "If they are bands, list them from lowest to highest ({option})."
                ),
                column=quoted([column.name]),
                values=quoted(labels.likely_order(words) or words),
                option=Mention("order"),
            )
        sign = -1 if lower else 1
        distinct, level = np.unique(sign * values[readable], return_inverse=True)
        levels = np.full(len(values), -1, dtype=np.int32)
        levels[readable] = level
        return Tool(Scale("numbers", sign * distinct + 0.0, lower_is_selected=lower), levels, percent)

    def _check_within(self, part: str, whole: str, over: Array) -> None:
        if (rows := self.table.row_numbers[over & self.ledger.used]).size:
            raise InputError(
                "more_than_all",
                Text(
                    "Row {row} has more in column {part} than in column {whole}. "
                    "Correct the row, or swap the columns."
                ),
                row=rows.min(),
                part=quoted([part]),
                whole=quoted([whole]),
            )

    def _check_some_are_used(self) -> None:
        if not self.ledger.used.any():
            reasons = quoted([REASONS[reason]() for reason in self.ledger.skipped])
            raise InputError(
                "nobody_left",
                Text("Every row would be skipped: {reasons}. Check the columns chosen."),
                reasons=reasons,
            )

    def _entries(self, columns: list[Coded], tool: Tool, parts: list[_Part], other: Tool | None) -> Entries:
        used = self.ledger.used
        rows = slice(None) if used.all() else used

        def joined(fields: Sequence[Array | int]) -> Array:
            arrays = [np.broadcast_to(field, len(used))[rows] for field in fields]
            return np.concatenate(arrays) if len(arrays) > 1 else arrays[0]

        def for_each_part(field: Array) -> Array:
            return joined([field] * len(parts))

        weights = [part.people for part in parts if part.people is not None]
        people = joined(weights) if weights else None
        if people is not None and not 0 < people.sum() <= MOST_PEOPLE:
            raise too_many_people()
        return Entries(
            tuple(replace(column, codes=for_each_part(column.codes)) for column in columns),
            tool._replace(levels=joined([part.level for part in parts])),
            joined([part.outcome for part in parts]),
            people,
            other and other._replace(levels=for_each_part(other.levels)),
            joined([1, *[0] * (len(parts) - 1)]) if len(parts) > 1 else None,
            for_each_part(self.table.row_numbers),
        )
