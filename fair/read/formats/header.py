"""Finding the header under any title rows, and the separator between cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, takewhile

from fair.read.formats.table import FileOptions, column_key, no_rows

ROWS_SEARCHED = 100
_SEPARATORS = "\t;|,"  # the comma last: it also turns up inside numbers and names
_NUMBER = re.compile(r"\s*[-+]?[\d.,]+%?\s*")

Rows = Sequence[Sequence[str]]


def holds(row: Sequence[str], wanted: Sequence[str]) -> bool:
    return bool(wanted) and set(map(column_key, wanted)) <= set(map(column_key, row))


def find_header(rows: Rows, options: FileOptions) -> int | None:
    """The index of the row that holds the wanted names, else of the first as full as the table."""
    if options.header_row:
        index = options.header_row - 1
        return index if index < len(rows) and len(rows[index]) > 1 else None
    filled = {
        index: {place for place, cell in enumerate(row) if cell.strip()} for index, row in enumerate(rows)
    }
    filled = {index: places for index, places in filled.items() if len(places) > 1}
    if named := [index for index in filled if holds(rows[index], options.wanted)]:
        return named[0]
    uses = Counter(place for places in filled.values() for place in places)
    # The first column may be an index with no name.
    usual = {place for place, count in uses.items() if place and 2 * count > len(filled)}
    full = (index for index, places in filled.items() if usual <= places and not _is_caption(rows[index]))
    first = next(full, min(filled, default=None))
    if first and _has_numbers(rows[first]) and (above := filled.get(first - 1)):
        # That row is data if the one above it is all words and leaves just one column unnamed.
        words = not (_has_numbers(rows[first - 1]) or _is_caption(rows[first - 1]))
        return first - 1 if words and len(usual - above) == 1 else first
    return first


def _has_numbers(row: Sequence[str]) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _is_caption(row: Sequence[str]) -> bool:
    return row[0].strip().endswith(":")  # as in "Exported by:, HR"


def find_layout(text: str, options: FileOptions) -> tuple[str, Rows, int]:
    """The separator, the first rows split by it, and the index of the header among them."""
    layouts = []
    for separator in _SEPARATORS:
        rows = _first_rows(text, separator)
        if (header := find_header(rows, options)) is not None:
            layouts.append((separator, rows, header))
    if not layouts:
        raise no_rows()
    return max(layouts, key=lambda layout: _fit(layout[1][layout[2] :], options.wanted))


def _first_rows(text: str, separator: str) -> Rows:
    rows: list[list[str]] = []
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # an endless cell: the rows before it still show the layout
        for row in islice(reader, ROWS_SEARCHED):
            rows.append(row)
    return rows


def _fit(table: Rows, wanted: Sequence[str]) -> tuple[bool, bool, int, int]:
    header = table[0]
    alike = takewhile(lambda row: len(row) == len(header), filter(any, table))
    return holds(header, wanted), not _has_numbers(header), len(list(alike)), len(header)
