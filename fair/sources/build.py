"""From a table and its columns' roles to a dataset, accounting for every row."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fair.core.intervals import Array
from fair.core.tally import DECISION, NEGATIVE, POSITIVE, UNKNOWN, Scale, Tally
from fair.sources import labels, totals
from fair.sources.dataset import Dataset
from fair.sources.errors import InputError
from fair.sources.figures import MOST_PEOPLE, read_counts, read_scores
from fair.sources.groups import Groups, read_groups
from fair.sources.guess import confusion_groups
from fair.sources.receipt import REASONS, Ledger
from fair.sources.roles import CONFUSION, Roles, no_selection
from fair.sources.table import Column, Table
from fair.words.language import _
from fair.words.names import quoted, tidy


class _Part(NamedTuple):
    """Some of each row's people. A field is an array over the rows, or one value for them all."""

    level: Array | int
    outcome: Array | int
    people: Array | None = None  # None for one person a row


def build_dataset(table: Table, roles: Roles, name: str) -> Dataset:
    roles.check()
    if roles.is_confusion:
        if not all(map(table.has, CONFUSION)):
            columns = _("The columns are {columns}.", columns=quoted(table.header, 30))
            raise InputError(f"{no_selection()} {columns}")
        roles = replace(roles, groups=roles.groups or confusion_groups(table))
    return _Reader(table, roles).dataset(name)


class _Reader:
    def __init__(self, table: Table, roles: Roles) -> None:
        self.table = table
        self.columns = {name: table.column(name) for name in roles.columns}
        self.roles = roles
        self.ledger = Ledger(table)
        self.scale = DECISION
        self.percent = False

    def dataset(self, name: str) -> Dataset:
        group_columns = [self.columns[column] for column in self.roles.groups]
        counts = self._counts_without_totals(group_columns)
        self._check_some_are_used()
        groups = read_groups(group_columns, self.ledger.used)
        parts = self._confusion_parts(counts) if self.roles.is_confusion else self._parts(counts)
        self._check_some_are_used()
        roles = replace(self.roles, groups=tuple(column.name for column in group_columns))
        tally = self._tally(groups, parts)
        return Dataset(tidy(name), tally, roles, self.ledger.receipt(groups), percent=self.percent)

    def _counts_without_totals(self, group_columns: list[Column]) -> dict[str, Array]:
        table, ledger, roles = self.table, self.ledger, self.roles
        if table.overfull:
            ledger.skip("too_many_cells", np.isin(table.row_numbers, table.overfull))
        ledger.skip("repeated_header", totals.repeated_headers(list(self.columns.values())))
        if not roles.counts:
            ledger.skip("totals_row", totals.totals_among_people(table, group_columns))
            return {}
        labelling = [column for name, column in self.columns.items() if name not in roles.counts]
        ledger.skip("totals_row", totals.labelled_totals(table, labelling))
        counts = {name: read_counts(table, self.columns[name], ledger.used) for name in roles.counts}
        ledger.skip("totals_row", totals.summed_totals(table, group_columns, [*counts.values()], ledger.used))
        return counts

    def _confusion_parts(self, counts: dict[str, Array]) -> list[_Part]:
        for count in counts.values():
            self.ledger.skip("blank_count", count < 0)
        places = {"tp": (1, POSITIVE), "fn": (0, POSITIVE), "fp": (1, NEGATIVE), "tn": (0, NEGATIVE)}
        return [_Part(*places[cell], count) for cell, count in counts.items()]

    def _parts(self, counts: dict[str, Array]) -> list[_Part]:
        roles = self.roles
        for name in filter(None, (roles.count, roles.selected_count)):
            self.ledger.skip("blank_count", counts[name] < 0)
        if roles.count and roles.selected_count:
            people, selected = counts[roles.count], counts[roles.selected_count]
            self._check_within(roles.selected_count, roles.count, selected > people)
            outcome = self._outcomes()
            return [_Part(1, outcome, selected), _Part(0, outcome, people - selected)]
        level = self._scores(roles.score) if roles.score else self._decisions(str(roles.decision))
        if roles.count and roles.outcome_count:
            people, positive = counts[roles.count], counts[roles.outcome_count]
            self._check_within(roles.outcome_count, roles.count, positive > people)
            known = positive >= 0
            rest = _Part(level, np.where(known, NEGATIVE, UNKNOWN), people - positive * known)
            return [_Part(level, POSITIVE, positive * known), rest]
        return [_Part(level, self._outcomes(), counts.get(roles.count or ""))]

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

    def _scores(self, name: str) -> Array:
        column, lower = self.columns[name], self.roles.lower_is_selected
        self.ledger.skip("blank_score", column.blank()[column.codes])
        self._check_some_are_used()
        if self.roles.order:
            order = [tidy(band) for band in self.roles.order[:: -1 if lower else 1]]
            self.scale = Scale.of_bands(order, lower)
            levels = labels.read_bands(column, self.ledger.used, order)
        else:
            levels = self._number_levels(column, lower)
        self.ledger.skip("unreadable_score", (levels < 0)[column.codes])
        return levels[column.codes]

    def _number_levels(self, column: Column, lower: bool) -> Array:
        sizes = column.sizes(self.ledger.used)
        values, self.percent = read_scores(self.table, column, sizes > 0, self.roles.decimal)
        readable = ~np.isnan(values)
        if 2 * sizes[readable].sum() < sizes.sum():
            words = column.values.filter((sizes > 0) & ~readable).unique()[:20].to_pylist()
            raise InputError(
                _(
                    "Column {column} holds words, not numbers: {values}. "
                    "If they are bands, list them from lowest to highest (--order).",
                    column=quoted([column.name]),
                    values=quoted(labels.likely_order(words) or words),
                )
            )
        sign = -1 if lower else 1
        distinct, level = np.unique(sign * values[readable], return_inverse=True)
        self.scale = Scale("numbers", sign * distinct + 0.0, lower_is_selected=lower)
        levels = np.full(len(values), -1, dtype=np.int32)
        levels[readable] = level
        return levels

    def _check_within(self, part: str, whole: str, over: Array) -> None:
        if (rows := self.table.row_numbers[over & self.ledger.used]).size:
            raise InputError(
                _(
                    "Row {row} has more in column {part} than in column {whole}. "
                    "Correct the row, or swap the columns.",
                    row=rows.min(),
                    part=quoted([part]),
                    whole=quoted([whole]),
                )
            )

    def _check_some_are_used(self) -> None:
        if not self.ledger.used.any():
            reasons = quoted([REASONS[reason]() for reason in self.ledger.skipped])
            raise InputError(
                _("Every row would be skipped: {reasons}. Check the columns chosen.", reasons=reasons)
            )

    def _tally(self, groups: Groups, parts: list[_Part]) -> Tally:
        used = self.ledger.used
        rows = slice(None) if used.all() else used

        def joined(fields: list[Array | int]) -> Array:
            arrays = [np.broadcast_to(field, len(used))[rows] for field in fields]
            return np.concatenate(arrays) if len(arrays) > 1 else arrays[0]

        # A name seen only on skipped rows, such as a footnote, is no group.
        kept = np.bincount(groups.of_row[rows], minlength=len(groups.keys)) > 0
        group = (kept.cumsum(dtype=np.int32) - 1)[groups.of_row]
        weights: list[Array | int] = [part.people for part in parts if part.people is not None]
        people = joined(weights) if weights else None
        if people is not None and not 0 < people.sum() <= MOST_PEOPLE:
            raise InputError(
                _("The counts must add up to between 1 and {most} people.", most=f"{MOST_PEOPLE:,}")
            )
        keys = [key for key, keep in zip(groups.keys, kept, strict=True) if keep]
        if all(None in key for key in keys):
            raise InputError(_("Every row has a blank group. Choose another group column."))
        level, outcome = joined([part.level for part in parts]), joined([part.outcome for part in parts])
        return Tally(keys, self.scale, joined([group] * len(parts)), level, outcome, people)
