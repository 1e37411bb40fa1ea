"""Numbers as people write them: decimal commas, percent signs, thousands separators, other digits."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fair.core.intervals import Array
from fair.core.tally import MOST_PEOPLE
from fair.read.formats.arrays import picked, strings, to_arrow, to_numpy
from fair.read.formats.table import Column, Table, is_blank, matches
from fair.words import numbers
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.names import quoted
from fair.words.numbers import EITHER_WAY, PLAIN, SPACED, latin
from fair.words.options import Mention

_INFINITY = r"^[-+]?(inf|infinity|∞)$"


class Scores(NamedTuple):
    values: Array  # NaN where blank or unreadable
    percent: bool = False


def plain_numbers(texts: pa.Array) -> Array:
    """Each text as a number with either decimal mark, or NaN."""
    with suppress(pa.ArrowInvalid):
        return to_numpy(texts.cast(pa.float64()))
    return _floats(*_cleaned(texts), "either")


def read_scores(table: Table, column: Column, present: Array, mark: str | None = None) -> Scores:
    """A number for each of the column's values. Only those `present` can settle the decimal mark."""
    if column.numbers is not None:
        return Scores(np.where(present, column.numbers, np.nan))
    values = np.full(len(column), np.nan)
    if mark != "," and (mark or table.dot_is_decimal):
        with suppress(pa.ArrowInvalid):  # plain numbers, the usual case, need no cleaning
            values[present] = to_numpy(column.texts(present).cast(pa.float64()))
            return Scores(values)
    digits = matches(column.values, r"\pN")  # apart, so that an "NA" does not force the slow way
    words = np.flatnonzero(present & ~digits)
    signed = _cleaned(column.texts(words))[0]
    values[words] = np.where(
        matches(signed, _INFINITY), np.where(matches(signed, "^-"), -np.inf, np.inf), np.nan
    )
    present = present & digits
    texts = column.texts(present)
    if not (mark or table.dot_is_decimal) and _dots_may_group(texts):
        raise _doubtful_mark(texts, column.name)
    if mark != ",":
        with suppress(pa.ArrowInvalid):
            values[present] = to_numpy(texts.cast(pa.float64()))
            return Scores(values)
    texts, percent = _cleaned(texts)
    values[present] = _floats(texts, percent, mark or _decimal_mark(texts, column.name))
    readable = ~np.isnan(values[present])
    if (percent & readable).any() and (values[present][readable & ~percent] > 1).any():
        raise InputError(
            "mixed_percents",
            Text("Column {column} mixes percents with plain numbers over 1. Write them all one way."),
            column=quoted([column.name]),
        )
    return Scores(values, bool((percent & readable).any()))


def read_counts(table: Table, column: Column, rows: Array) -> Array:
    """Whole numbers of people for each row, or -1 where blank. Any other fault in `rows` is an error."""
    texts, percent = _cleaned(column.values)
    _check_round_thousands(table, column, texts, rows)
    marks = "," if table.dot_is_decimal else ",."
    grouped = np.any(
        [matches(texts, numbers.grouped(mark, ".,".replace(mark, ""))) for mark in marks], axis=0
    )
    # The decimal mark is the other one in a grouped number, and whichever is there in the rest.
    comma_decimal = np.where(grouped, ~matches(texts, numbers.grouped(",", ".")), matches(texts, r","))
    values = np.where(comma_decimal, _floats(texts, percent, ","), _floats(texts, percent, "."))
    blank = column.blank()
    good = blank | ~percent & (values >= 0) & (values == np.floor(values)) & (values <= MOST_PEOPLE)
    if (faulty := np.flatnonzero(rows & ~good[column.codes])).size:
        first = faulty[table.row_numbers[faulty].argmin()]
        raise InputError(
            "not_a_count",
            Text(
                "Row {row} has {value} in column {column}. A count must be a whole number from 0 to {most}."
            ),
            row=table.row_numbers[first],
            value=quoted([column.text(first)]),
            column=quoted([column.name]),
            most=f"{MOST_PEOPLE:,}",
        )
    return np.where(good & ~blank, values, -1).astype(np.int64)[column.codes]


def _check_round_thousands(table: Table, column: Column, texts: pa.Array, rows: Array) -> None:
    """2.000 is whole either way, so the file and the rest of the column must agree on which it is."""
    counted = picked(texts, (column.sizes(rows) > 0) & ~is_blank(texts))
    doubtful = picked(counted, matches(counted, r"^[1-9]\d{0,2}\.000$"))
    if len(doubtful) and matches(counted, r"\.000$").all() != table.dot_is_decimal:
        raise InputError(
            "which_mark",
            Text(
                "In column {column}, {value} could have a decimal mark or a thousands separator. "
                "Write the counts with digits only."
            ),
            column=quoted([column.name]),
            value=quoted([min(doubtful.to_pylist())]),
        )


def _dots_may_group(texts: pa.Array) -> bool:
    """As in 980 beside 1.250, with nothing like 0.5 or 12,5 to settle it."""
    marked = picked(texts, matches(texts, "[.,]"))
    grouped = len(marked) > 0 and matches(marked, r"^\s*-?[1-9]\d{0,2}\.\d{3}\s*$").all()
    return bool(grouped and matches(texts, r"^\s*-?\d{3}\s*$").any())


def _cleaned(texts: pa.Array) -> tuple[pa.Array, Array]:
    """Texts in Latin digits with no spaces or percent sign, and which had the sign."""
    if (foreign := ~to_numpy(pc.string_is_ascii(texts))).any():
        converted = [latin(text) for text in picked(texts, foreign).to_pylist()]
        texts = pc.replace_with_mask(texts, to_arrow(foreign), strings(converted))
    texts = pc.utf8_trim_whitespace(texts)
    percent = to_numpy(pc.ends_with(texts, "%"))
    texts = pc.utf8_trim(texts, "%' ")  # a spreadsheet marks a number kept as text with an apostrophe
    if (spaced := matches(texts, SPACED)).any():
        texts = pc.if_else(to_arrow(spaced), pc.replace_substring_regex(texts, "[ ']", ""), texts)
    return texts, percent


def _decimal_mark(texts: pa.Array, column: str) -> str:
    """Whichever mark the column's own values prove; an error if they prove both, or leave it open."""
    with_comma = picked(texts, matches(texts, ","))
    if not len(with_comma):
        return "."
    as_comma, as_dot = (~np.isnan(_floats(texts, np.zeros(len(texts), bool), mark)) for mark in ",.")
    proves_comma, proves_dot = (as_comma & ~as_dot).any(), (as_dot & ~as_comma).any()
    if proves_comma != proves_dot:
        return "," if proves_comma else "."
    if proves_comma and not matches(texts, EITHER_WAY).any():
        return "either"
    if not (proves_comma or matches(with_comma, EITHER_WAY).any()):
        return "."
    raise _doubtful_mark(texts, column)


def _doubtful_mark(texts: pa.Array, column: str) -> InputError:
    texts = pc.utf8_trim_whitespace(texts)
    return InputError(
        "which_mark",
        Text(
            "In column {column}, {value} could have a decimal mark or a thousands separator. "
            "Say which mark is the decimal one ({option})."
        ),
        column=quoted([column]),
        value=quoted([min(picked(texts, matches(texts, EITHER_WAY)).to_pylist())]),
        option=Mention("decimal"),
    )


def _floats(texts: pa.Array, percent: Array, mark: str) -> Array:
    if mark == "either":
        return np.fmax(_floats(texts, percent, ","), _floats(texts, percent, "."))
    separator = "." if mark == "," else ","
    texts = pc.if_else(
        to_arrow(matches(texts, numbers.grouped(separator, mark))),
        pc.replace_substring(texts, separator, ""),
        texts,
    )
    readable = ~to_numpy(pc.match_substring(texts, separator))
    texts = pc.replace_substring(texts, ",", ".")
    if percent.any():  # as an exponent, so that 70% is exactly the float 0.7
        texts = pc.if_else(to_arrow(percent), pc.replace_substring_regex(texts, "(.)$", r"\1e-2"), texts)
    readable &= matches(texts, PLAIN)
    values = np.full(len(texts), np.nan)
    values[readable] = to_numpy(picked(texts, readable).cast(pa.float64()))
    return np.where(np.isfinite(values), values, np.nan)
