"""From group columns to one group for each row, with variant spellings merged."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fair.core.intervals import Array
from fair.core.tally import Key
from fair.sources.errors import InputError
from fair.sources.labels import commonest
from fair.sources.table import Column
from fair.words import names
from fair.words.language import _

MOST_GROUPS = 500
_BLANKS = ("(blank)", "(unknown)")  # how a pivot table, and our own reports, write an empty cell


class Groups(NamedTuple):
    keys: list[Key]  # in their stable order
    of_row: Array  # an index into the keys; meaningless outside the rows that were asked for
    merged: list[tuple[str, ...]]  # the name kept, then its other spellings


def read_groups(columns: Sequence[Column], rows: Array) -> Groups:
    keys: list[Key] = [()]
    index = np.zeros(len(rows), dtype=np.int32)
    merged = []
    for done, column in enumerate(columns, 1):
        parts, part_of_value, spellings = _names(column, rows)
        merged += spellings
        pairs = index * len(parts) + part_of_value[column.codes]
        found = np.flatnonzero(np.bincount(pairs if rows.all() else pairs[rows])).tolist()
        if len(found) > MOST_GROUPS:
            raise InputError(
                _(
                    "Together, {columns} make over {most} groups. Use fewer group columns.",
                    columns=names.quoted([column.name for column in columns[:done]]),
                    most=MOST_GROUPS,
                )
            )
        key_of = {pair: (*keys[pair // len(parts)], parts[pair % len(parts)]) for pair in found}
        found.sort(key=lambda pair: names.order(key_of[pair]))
        place = np.zeros(len(keys) * len(parts), dtype=np.int32)
        place[found] = np.arange(len(found))
        keys, index = [key_of[pair] for pair in found], place[pairs]
    return Groups(keys, index, merged)


def _names(column: Column, rows: Array) -> tuple[list[str | None], Array, list[tuple[str, ...]]]:
    sizes = column.sizes(rows)
    codes = np.flatnonzero(sizes)
    if len(codes) > 20 * MOST_GROUPS:  # too many to be spellings, so do not wait to merge them
        raise _looks_like_ids(column)
    texts = dict(zip(codes.tolist(), column.values.take(codes).to_pylist(), strict=True))
    members: dict[str, list[int]] = {}
    for code, text in texts.items():
        folded = names.fold(text)
        members.setdefault("" if folded in _BLANKS else folded, []).append(code)
    if len(members) > MOST_GROUPS:
        raise _looks_like_ids(column)
    parts: list[str | None] = []
    part_of_value = np.zeros(len(column.values), dtype=np.int32)
    merged = []
    for folded, same in sorted(members.items()):
        spellings: Counter[str] = Counter()
        for code in same:
            spellings[names.tidy(texts[code])] += int(sizes[code])
        name = commonest(spellings)
        part_of_value[same] = len(parts)
        parts.append(name if folded else None)
        if folded and len(same) > 1:
            merged.append((name, *sorted({texts[code] for code in same} - {name})))
    return parts, part_of_value, merged


def _looks_like_ids(column: Column) -> InputError:
    return InputError(
        _(
            "Column {column} has over {most} different values: this looks like an ID column. "
            "Choose a column of groups.",
            column=names.quoted([column.name]),
            most=MOST_GROUPS,
        )
    )
