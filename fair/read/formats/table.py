"""A table of text, whatever file it came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fair.core.intervals import Array
from fair.words.errors import InputError, no_column
from fair.words.language import Text
from fair.words.names import fold_header, quoted, tidy

_FEW_ROWS = 20_000


@dataclass(frozen=True)
class FileOptions:
    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    wanted: tuple[str, ...] = ()  # columns to find the header by; with none, every column is kept
    also: tuple[str, ...] | None = ()  # more columns to keep; None for every one
    most_cells: int | None = 100_000_000  # for Parquet; about what the largest CSV upload can hold
    progress: Callable[[float], object] = lambda share: None


class Origin(NamedTuple):
    """Where in the file the table was found."""

    header_row: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    blank_rows: int = 0


class Column(NamedTuple):
    """Each distinct text once, and a code for each row, so that nothing is parsed twice.

    Only a column with thousands of different values, such as IDs, may list a text more than once.
    """

    name: str
    values: pa.Array
    codes: Array

    @classmethod
    def of(cls, name: str, cells: pa.ChunkedArray) -> "Column":
        encoded = cells.dictionary_encode(null_encoding="encode").combine_chunks()
        values = encoded.dictionary.cast(pa.string()).fill_null("")
        return cls(name, values, encoded.indices.to_numpy())

    def text(self, row: int) -> str:
        return str(self.values[int(self.codes[row])].as_py())

    def sizes(self, rows: Array) -> Array:
        """How many of the masked rows hold each value."""
        return np.bincount(self.codes if rows.all() else self.codes[rows], minlength=len(self.values))

    def blank(self) -> Array:
        """For each value, whether it is empty."""
        return is_blank(self.values)


@dataclass(frozen=True, eq=False)
class Table:
    header: tuple[str, ...]
    columns: dict[int, Column]  # by position; see `kept_places`
    row_numbers: Array
    origin: Origin
    overfull: tuple[int, ...] = ()  # numbers of rows that have more cells than the header
    dot_is_decimal: bool = True  # False where 1.200 may mean twelve hundred
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.row_numbers)

    def has(self, name: str) -> bool:
        return column_key(name) in map(column_key, self.header)

    def column(self, name: str) -> Column:
        found = [place for place, title in enumerate(self.header) if column_key(title) == column_key(name)]
        if not found:
            raise no_column(name, self.header)
        if len(found) > 1:
            raise InputError(
                "which_column",
                Text("More than one column is called {name}. Rename or remove all but one."),
                name=quoted([name]),
            )
        return self.columns[found[0]]


def column_key(name: str) -> str:
    """Equal for headers that name the same column, such as TP and “True positives”."""
    folded = fold_header(name)
    cell = re.fullmatch(r"(true|false)[ -]?(positive|negative)s?( ?\([tf][pn]\))?", folded)
    return cell[1][0] + cell[2][0] if cell else folded


def is_blank(texts: pa.Array) -> Array:
    return np.asarray(pc.or_(pc.equal(pc.binary_length(texts), 0), pc.utf8_is_space(texts)))


def matches(texts: pa.Array, pattern: str) -> Array:
    return np.asarray(pc.match_substring_regex(texts, pattern, ignore_case=True))


def column_names(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(tidy(cell) or f"#{place}" for place, cell in enumerate(cells, 1))


def kept_places(header: Sequence[str], options: FileOptions, rows: int) -> list[int]:
    """A summary may label its totals in any column. A long table keeps only the first for that."""
    if not options.wanted or options.also is None or rows <= _FEW_ROWS:
        return list(range(len(header)))
    names = set(map(column_key, (*options.wanted, *options.also)))
    return [place for place, title in enumerate(header) if not place or column_key(title) in names]


def no_rows() -> InputError:
    return InputError(
        "empty",
        Text("There is no table here. It needs a header row, two or more columns, and rows of data."),
    )
