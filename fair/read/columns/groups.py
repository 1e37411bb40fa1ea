"""From a column of text to a coded column, with variant spellings merged."""

from collections import Counter

import numpy as np

from fair.analysis.columns import MOST_STRATA
from fair.analysis.columns import Column as Coded
from fair.core.intervals import Array
from fair.read.columns.labels import commonest
from fair.read.columns.numeric import plain_numbers
from fair.read.formats.table import Column
from fair.words import names
from fair.words.numbers import parse_number

_BLANKS = ("(blank)", "(unknown)")  # how a pivot table, and our own reports, write an empty cell
_MOST_SPELLINGS = 5 * MOST_STRATA


def is_suitable(column: Column, rows: Array) -> bool:
    """Whether it could make groups, strata or a filter: it varies, and holds numbers or few words."""
    present = (column.sizes(rows) > 0) & ~column.blank()
    if present.sum() > MOST_STRATA:
        return not np.isnan(plain_numbers(column.texts(np.flatnonzero(present)[:100]))).all()
    return bool(present.sum() > 1)


def coded(column: Column, rows: Array, merged: list[tuple[str, ...]] | None = None) -> Coded:
    """Only these rows' values get a code of their own. Spellings counted as one are added to `merged`.

    That is given for a group column, whose labels are always names. Other columns' numbers go by size.
    """
    sizes = column.sizes(rows)
    codes = np.flatnonzero(sizes)
    if len(codes) > MOST_STRATA:
        numbers = plain_numbers(column.values) if column.numbers is None else column.numbers
        if 2 * np.isnan(numbers[codes]).sum() < len(codes):
            return Coded(
                column.name, column.codes.copy(), (), numbers.copy()
            )  # a frame's owner may change it
    texts = dict(zip(codes.tolist(), column.texts(codes).to_pylist(), strict=True))
    members: dict[str, list[int]] = {}
    for code, text in texts.items():
        folded = names.fold(text) if len(codes) <= _MOST_SPELLINGS else text
        members.setdefault("" if folded in _BLANKS else folded, []).append(code)
    found: dict[str | None, list[int]] = {}
    for folded, same in sorted(members.items()):
        spellings: Counter[str] = Counter()
        for code in same:
            spellings[names.tidy(texts[code])] += int(sizes[code])
        name = commonest(spellings)
        found[name if folded else None] = same
        if folded and len(same) > 1 and merged is not None:
            merged.append((name, *sorted({texts[code] for code in same} - {name})))
    labels = sorted(found, key=lambda label: names.order((label,))[1:])
    numbers = np.array([parse_number(label or "") for label in labels], dtype=float)
    is_numeric = 2 * np.isnan(numbers).sum() - (None in found) < len(labels)
    if is_numeric and merged is None:
        by_size = np.argsort(numbers, kind="stable")
        labels, numbers = [labels[place] for place in by_size], numbers[by_size]
    places = np.zeros(len(column), dtype=np.int32)
    for place, label in enumerate(labels):
        places[found[label]] = place
    return Coded(column.name, places[column.codes], tuple(labels), numbers if is_numeric else None)
