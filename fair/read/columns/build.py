"""From a table and its columns' roles to a dataset, accounting for every row."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from fair.analysis import filters
from fair.analysis.columns import Column as Coded
from fair.analysis.columns import read_cuts
from fair.analysis.dataset import Dataset, Entries, Tool
from fair.analysis.edits import too_many_people
from fair.analysis.question import Question
from fair.analysis.receipt import REASONS, Finding
from fair.analysis.roles import CONFUSION, Roles, chosen_twice, no_selection
from fair.core.intervals import Array
from fair.core.tally import DECISION, MOST_PEOPLE, NEGATIVE, POSITIVE, UNKNOWN
from fair.read.columns import findings, labels, totals
from fair.read.columns.groups import coded, is_suitable
from fair.read.columns.guess import confusion_groups, decision_columns, names_each_row, unused_head_counts
from fair.read.columns.ledger import Ledger
from fair.read.columns.numeric import read_counts
from fair.read.columns.repeats import Repeats
from fair.read.columns.scores import read_tool
from fair.read.formats.table import Column, Table
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.names import quoted, tidy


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
        self.cuts = read_cuts(question.cut, table.header)
        self.ledger = Ledger(table)
        self.given = roles  # `roles` gains the values that were found
        self.scales: dict[str, Tool] = {}

    def dataset(self, name: str, every_column: bool) -> Dataset:
        ledger, roles = self.ledger, self.roles
        self._skip_what_is_no_data()
        with_groups = ledger.used.copy()  # rows that are filtered out still have a group in the receipt
        counts = self._counts_of_wanted_rows(repeats := Repeats(ledger, roles))
        with_groups[ledger.skipped.get("totals_row", [])] = False
        groups = [coded(self.columns[column], with_groups, ledger.merged) for column in roles.groups]
        # The second tool first: a row that lacks it is skipped for both, and the first has the last word.
        other = self._tool(roles.other_score, roles.other_decision)
        tool, parts = self._confusion_parts(counts) if roles.is_confusion else self._parts(counts)
        self._check_some_are_used()
        kept = [coded(column, ledger.used) for column in self._other_columns(every_column)]
        entries = self._entries([*groups, *kept], tool, parts, other)
        ranges = [each.in_ranges(self.cuts[each.name]) if each.name in self.cuts else each for each in groups]
        people = repeats.people
        self._note_lean(ranges, people)
        self._note_implied_threshold(tool, people)
        for column, total in unused_head_counts(self.table, roles, ledger.used):
            ledger.findings.append(Finding("unused_count", (), (column,), (total,)))
        roles = replace(self.roles, groups=tuple(column.name for column in groups))
        return Dataset(tidy(name), entries, roles, self.ledger.receipt(ranges))

    def _other_columns(self, every_column: bool) -> list[Column]:
        taken = {column.name for column in self.columns.values()}
        asked = (*self.question.within, *self.cuts)
        named = {column.name: column for column in map(self.table.column, asked)}
        if twice := (named.keys() & taken) - {self.columns[name].name for name in self.roles.groups}:
            raise chosen_twice(min(twice))
        if every_column or self.roles.counts:
            suitable = (each for each in self.table.columns.values() if is_suitable(each, self.ledger.used))
            wanted = (each for each in suitable if self.roles.counts or not names_each_row(each))
            named = {column.name: column for column in wanted} | named
        return [column for name, column in named.items() if name not in taken]

    def _skip_what_is_no_data(self) -> None:
        table, ledger = self.table, self.ledger
        headers = totals.repeated_headers(table, list(self.columns.values()))
        if table.overfull:
            ledger.skip("too_many_cells", np.isin(table.row_numbers, table.overfull))
        ledger.skip("repeated_header", headers)
        self._check_some_are_used()

    def _wanted(self) -> Array:
        table, used = self.table, self.ledger.used
        conditions = [filters.read_condition(text, table.header) for text in self.question.where]
        columns = {each.column: coded(table.column(each.column), used) for each in conditions}
        self.roles = replace(self.roles, where=tuple((*each,) for each in conditions))
        for each in filters.unmatched(conditions, columns.__getitem__):
            self.ledger.findings.append(Finding("filter_unmatched", texts=(str(each),)))
        return filters.matching(conditions, columns.__getitem__, used.copy())

    def _counts_of_wanted_rows(self, repeats: Repeats) -> dict[str, Array]:
        """Totals are sought before the filter takes their parts away, unless it asks for totals alone."""
        ledger, wanted = self.ledger, self._wanted()
        sums = repeats.certain(ledger.used)
        if (wanted & ~sums).any() or not self.question.where:
            ledger.skip("totals_row", sums)
        ledger.skip("filtered_out", ~wanted)
        if "filtered_out" in ledger.skipped and self.roles.counts:
            ledger.skip("totals_row", repeats.certain(ledger.used))
        self._check_some_are_used()
        counts = {
            name: read_counts(self.table, self.columns[name], ledger.used) for name in self.roles.counts
        }
        repeats.check()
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
        column, used = self.columns[name], self.ledger.used
        self.ledger.skip("blank_decision", column.rows_of(column.blank()))
        answers = labels.read_decisions(
            column, used, *map(partial(self._said_of, name), (self.given.selected, self.given.not_selected))
        )
        self.roles = replace(self.roles, selected=answers.yes, not_selected=answers.no)
        sides = answers.sides[column.codes]
        self.ledger.skip("unreadable_decision", sides == labels.NEITHER)
        return (sides == labels.YES).astype(np.int8)

    def _said_of(self, name: str, values: Sequence[str]) -> Sequence[str]:
        """Two tools' decisions may be in different words: each takes all but those of the other alone."""
        both = (self.roles.decision, self.roles.other_decision)
        if not all(both):
            return values
        held = {
            each: labels.labels_of(self.columns[each], self.ledger.used).keys() for each in filter(None, both)
        }
        foreign = set().union(*held.values()) - held[name]
        return [value for value in values if labels.meaning(value) not in foreign]

    def _scores(self, name: str) -> Tool:
        column = self.columns[name]
        self.ledger.skip("blank_score", column.rows_of(column.blank()))
        self._check_some_are_used()
        # With the rows that lack only the other tool, to see which end of this scale they are at.
        tool = read_tool(
            self.table,
            column,
            (self.ledger.used | self.ledger.lost()) & ~column.rows_of(column.blank()),
            self.roles,
        )
        self.ledger.skip("unreadable_score", column.rows_of(tool.levels < 0))
        self.scales[column.name] = tool._replace(levels=tool.levels[column.codes])
        return self.scales[column.name]

    def _note_lean(self, groups: list[Coded], people: Array | None) -> None:
        if self.ledger.skipped and (lost := self.ledger.lost()).any():
            used = self.ledger.used
            named = filter(None, (self.roles.outcome, self.roles.decision, self.roles.other_decision))
            answers = [coded(self.columns[name], (used | lost)) for name in named]
            ends = [findings.halves(name, tool) for name, tool in self.scales.items()]
            self.ledger.findings += findings.lean([*groups, *answers, *ends], used, lost, people)

    def _note_implied_threshold(self, tool: Tool, people: Array | None) -> None:
        used = self.ledger.used
        for column, yes, no in decision_columns(self.table, self.roles) if self.roles.score else ():
            with suppress(InputError):  # a column that nobody asked for is no reason to stop
                sides = labels.read_decisions(column, used, yes, no).sides[column.codes[used]]
                weights = 1 if people is None else people[used]
                decided = ((sides == side) * weights for side in (labels.YES, labels.NO))
                self.ledger.findings += findings.implied_threshold(
                    column.name, tool._replace(levels=tool.levels[used]), *decided
                )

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

        def at(tool: Tool, levels: Array) -> Tool:
            """Without the scores that only skipped rows had."""
            return (
                tool._replace(levels=levels).taking(slice(None))
                if self.ledger.skipped
                else tool._replace(levels=levels)
            )

        weights = [part.people for part in parts if part.people is not None]
        people = joined(weights) if weights else None
        if people is not None and not 0 < people.sum() <= MOST_PEOPLE:
            raise too_many_people()
        return Entries(
            tuple(replace(column, codes=for_each_part(column.codes)) for column in columns),
            at(tool, joined([part.level for part in parts])),
            joined([part.outcome for part in parts]),
            people,
            other and at(other, for_each_part(other.levels)),
            joined([1, *[0] * (len(parts) - 1)]) if len(parts) > 1 else None,
            for_each_part(self.table.row_numbers),
        )
