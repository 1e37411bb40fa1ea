"""Rows that say that they are about the table and not in it: totals, and the header said again."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fair.core.intervals import Array
from fair.read.formats.arrays import strings, to_arrow, to_numpy
from fair.read.formats.table import Column, Table, matches
from fair.words.errors import InputError
from fair.words.language import Text

# Words only hint. Sums are found by arithmetic in any language; a word lets less of it be enough.
_TOTAL_WORD = (
    r"((grand|sub|sous)[ -]?)?(totals?|sum|totaal|totale)|total (g[eé]n[eé]ral|geral)|eindtotaal|totalt"
    r"|(gesamt|zwischen)?(summe|ergebnis)|(ins)?gesamt|summa|i alt|yhteensä|razem|ogółem|celkem|összesen"
    r"|ukupno|(genel )?toplam|jumlah|tổng( cộng)?|итого|всего|разом|σύνολο|(সর্ব)?মোট|कुल|المجموع|الإجمالي"
    r"|[合总總小総][计計]|[합총소]계|รวม"
)
TOTAL = rf"^\s*({_TOTAL_WORD}|.+\s(sub)?total)\s*:?\s*$"
EVERYONE = r"^\s*\(?(all|overall|everyone|combined|alle|tous|ensemble|tod[oa]s|tutti|все|সব|全体)\)?\s*$"
_STATISTIC = r"^\s*(average|mean|count)\s*:?\s*$"
_FEW_VALUES = 2_000


def is_total(label: str) -> bool:
    return bool(re.search(f"{TOTAL}|{EVERYONE}", label, re.IGNORECASE))


def repeated_headers(table: Table, used: Sequence[Column]) -> Array:
    """Left behind when exports are joined end to end. With its names in other places, it is an error."""
    repeats = np.zeros(len(table), dtype=bool)
    if not table.origin.header_row:
        return repeats
    titles, columns = _plain(strings(table.header)), list(table.columns.values())
    few = [each for each in columns if len(each) <= _FEW_VALUES] or [min(columns, key=len)]
    hits = sum(each.rows_of(_places(each.values, titles) >= 0).view(np.uint8) for each in few[:200])
    rows = np.flatnonzero(hits >= min(2, len(few)))
    said = {each: _places(each.texts(each.codes[rows]), titles) for each in columns}
    own = _places(strings(each.name for each in used), titles)
    cells = np.array(list(said.values()))
    there = np.sum([(cells == place).any(axis=0) for place in own], axis=0)
    at_home = np.sum([said[each] == place for each, place in zip(used, own, strict=True)], axis=0)
    in_place = at_home == len(used)
    shifted = (there > at_home) & (there >= max(2, len(used) - 1))
    # A long table's other columns were not kept, so its names may have moved out of sight.
    all_titles = (np.diff(np.sort(cells, axis=0), axis=0, prepend=-1) > 0).all(axis=0)
    if (moved := rows[(shifted | all_titles) & ~in_place]).size:
        text = Text(
            "Row {row} is the header again, with its columns in another order. "
            "Put the joined exports' columns in the same order, or report on each by itself."
        )
        raise InputError("other_order", text, row=table.row_numbers[moved].min())
    repeats[rows[in_place]] = True
    return repeats


def _plain(texts: pa.Array) -> pa.Array:
    return pc.utf8_lower(pc.utf8_trim(pc.replace_substring(texts, "_", " "), ' \t\ufeff"'))


def _places(texts: pa.Array, titles: pa.Array) -> Array:
    """Each text's place in the header, or -1."""
    return to_numpy(pc.coalesce(pc.index_in(_plain(texts), titles), to_arrow(np.array([-1], np.int32))[0]))


def totals_among_people(table: Table, groups: Sequence[Column]) -> Array:
    """A group called "Total" on one row only, or a row with no group that has such a label elsewhere."""
    totals = np.zeros(len(table), dtype=bool)
    for column in groups:
        if (said := matches(column.values, f"{TOTAL}|{_STATISTIC}")).any():
            totals |= (said & (np.bincount(column.codes, minlength=len(said)) == 1))[column.codes]
    groupless = np.flatnonzero(np.all([column.rows_of(column.blank()) for column in groups], axis=0))
    for column in table.columns.values() if groupless.size else ():
        if column.numbers is None:
            totals[groupless] |= matches(column.texts(column.codes[groupless]), TOTAL)
    return totals
