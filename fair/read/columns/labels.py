"""Columns of words: which values mean yes, and what order named bands are in."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fair.core.intervals import Array
from fair.read.columns import ranges
from fair.read.formats.table import Column
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.names import fold, order, quoted, tidy
from fair.words.numbers import latin
from fair.words.options import Mention

YES, NO, NEITHER = range(3)  # the order of the tally's positive, negative and unknown
MOST_LABELS = 50
_MEANS = dict.fromkeys(["1", "yes", "y", "true", "হ্যাঁ"], "1") | dict.fromkeys(
    ["0", "no", "n", "false", "না"], "0"
)
_PLACEHOLDER = re.compile(r"#?n/?a|nan|null|unknown|missing|[-–—?.]+")
_WHOLE = re.compile(r"(\d+)[.,]0+")
_LADDER = (
    *("lowest", "very low", "very poor", "poor", "low", "weak", "নিচু", "below average"),
    *("fair", "mid", "middle", "med", "medium", "moderate", "average", "মাঝারি", "above average"),
    *("good", "high", "strong", "উঁচু", "very good", "very high", "highest", "excellent", "top"),
)

_ASK_OUTCOME = Text(
    "Column {column} holds {values}. Say which are positive ({positive}) and which negative ({negative}); "
    "the rest count as unknown."
)
_ASK_DECISION = Text(
    "Column {column} holds {values}. Say which mean selected ({selected}) and which not ({not_selected}); "
    "the rest are skipped."
)


class Label(NamedTuple):
    """Spellings that mean the same: the commonest one, their codes in the column, and their rows."""

    spelling: str
    codes: list[int]
    rows: int


class Answers(NamedTuple):
    sides: Array  # YES, NO or NEITHER for each of the column's values
    yes: tuple[str, ...]
    no: tuple[str, ...]


def plain(text: str) -> str:
    """Equal for 1, 1.0 and ১, and for spellings that differ in case or spaces."""
    return whole[1] if (whole := _WHOLE.fullmatch(key := latin(fold(text)))) else key


def meaning(text: str) -> str:
    """The same, with every way of writing yes as "1" and no as "0"."""
    return _MEANS.get(key := plain(text), key)


def labels_of(column: Column, rows: Array, yes_no: bool = True) -> dict[str, Label]:
    """The distinct values in these rows, blanks left out."""
    sizes = column.sizes(rows)
    codes = np.flatnonzero(sizes)
    too_many = InputError(
        "too_many_values",
        Text("Column {column} has over {most} different values, too many for labels. Choose another column."),
        column=quoted([column.name]),
        most=MOST_LABELS,
    )
    if len(codes) > 20 * MOST_LABELS:
        raise too_many
    spellings: dict[str, Counter[str]] = {}
    members: dict[str, list[int]] = {}
    for code, text in zip(codes.tolist(), column.texts(codes).to_pylist(), strict=True):
        if key := meaning(text) if yes_no else plain(text):
            spellings.setdefault(key, Counter())[tidy(text)] += int(sizes[code])
            members.setdefault(key, []).append(code)
    if len(members) > MOST_LABELS:
        raise too_many
    return {
        key: Label(commonest(spellings[key]), members[key], spellings[key].total()) for key in sorted(members)
    }


def commonest(spellings: Counter[str]) -> str:
    """Ties go to ordinary capitals, then by the alphabet, so that row order changes nothing."""
    return min(spellings, key=lambda text: (-spellings[text], text.islower() or text.isupper(), text))


def read_outcomes(column: Column, rows: Array, positive: Sequence[str], negative: Sequence[str]) -> Answers:
    """A third value is never taken as negative or unknown without the user's word."""
    return _answers(column, labels_of(column, rows), positive, negative, _ASK_OUTCOME)


def read_decisions(column: Column, rows: Array, selected: Sequence[str], rejected: Sequence[str]) -> Answers:
    """Among mostly yes and no, any other value is unreadable."""
    labels = labels_of(column, rows)
    yes_no = {key: label for key, label in labels.items() if key in ("0", "1")}
    mostly = 2 * sum(label.rows for label in yes_no.values()) > sum(label.rows for label in labels.values())
    if len(yes_no) == 2 and mostly and {*map(meaning, [*selected, *rejected])} <= yes_no.keys():
        labels = yes_no
    return _answers(column, labels, selected, rejected, _ASK_DECISION)


def _answers(
    column: Column, labels: dict[str, Label], yes: Sequence[str], no: Sequence[str], ask: Text
) -> Answers:
    found = quoted([label.spelling for label in labels.values()], 12)
    said_yes, said_no = {*map(meaning, yes)}, {*map(meaning, no)}
    only_yes_no = labels.keys() <= {"0", "1"}
    if both := [text for text in yes if meaning(text) in said_no]:
        raise InputError(
            "conflicting_options", Text("{value} is named on both sides. Keep it on one."), value=quoted(both)
        )
    possible = {"0", "1"} if only_yes_no else labels.keys()
    if absent := [text for text in (*yes, *no) if meaning(text) not in possible]:
        raise InputError(
            "no_value",
            Text("Column {column} has no value {value}. It holds {values}."),
            column=quoted([column.name]),
            value=quoted(absent),
            values=found,
        )
    if not (said_yes or said_no) and only_yes_no:
        said_yes = {"1"}
    if not (said_yes and said_no):
        said = said_yes | said_no
        if not said or (len(labels) > 2 and labels.keys() - said):
            options = {name: Mention(name) for name in ("positive", "negative", "selected", "not_selected")}
            raise InputError("unclear_values", ask, column=quoted([column.name]), values=found, **options)
        rest = set(possible) - said
        said_yes, said_no = said_yes or rest, said_no or rest
    sides = np.full(len(column), NEITHER, dtype=np.int8)
    for key in labels.keys() & (said_yes | said_no):
        sides[labels[key].codes] = YES if key in said_yes else NO

    def spelled(keys: set[str]) -> tuple[str, ...]:
        return tuple(labels[key].spelling if key in labels else key for key in sorted(keys))

    return Answers(sides, spelled(said_yes), spelled(said_no))


def _rung(band: str) -> int | None:
    word = fold(band.replace("_", " ")).removesuffix(" risk")
    return _LADDER.index(word) if word in _LADDER else None


def likely_order(bands: Sequence[str]) -> list[str]:
    """Ranges or familiar bands from lowest to highest, then any others by the alphabet. "n/a" is no band."""
    named = sorted(
        (band for band in bands if not _PLACEHOLDER.fullmatch(fold(band))), key=lambda band: order((band,))
    )
    return ranges.in_order(named) or sorted(
        named, key=lambda band: len(_LADDER) if (rung := _rung(band)) is None else rung
    )


def read_bands(column: Column, rows: Array, bands: Sequence[str]) -> Array:
    """Each value's place in `bands`, or -1 where it is not listed."""
    labels = labels_of(column, rows, yes_no=False)
    wanted = [plain(name) for name in bands]
    if len(set(wanted)) < len(wanted) or "" in wanted:
        raise InputError(
            "bad_order",
            Text("The order names a band twice, or has a blank. List each band once."),
        )
    unlisted = [
        label for key, label in labels.items() if key not in wanted and not _PLACEHOLDER.fullmatch(key)
    ]
    misspelt = set(wanted) - labels.keys()
    familiar = any(_rung(label.spelling) is not None for label in unlisted)
    # A stray word is skipped; a whole band left out of the order is a slip.
    if unlisted and (misspelt or familiar or 10 * sum(label.rows for label in unlisted) > rows.sum()):
        raise InputError(
            "bad_order",
            Text("Column {column} also holds {values}. List every band from lowest to highest ({option})."),
            column=quoted([column.name]),
            values=quoted([label.spelling for label in unlisted]),
            option=Mention("order"),
        )
    places = np.full(len(column), -1, dtype=np.int32)
    for key in labels.keys() & wanted:
        places[labels[key].codes] = wanted.index(key)
    return places
