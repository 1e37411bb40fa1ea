"""What-ifs: a dataset as a small table of counts that can be typed over, and back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from fair.core.calibration import band_edges
from fair.core.rates import Counts
from fair.core.tally import DECISION, Scale, Tally
from fair.sources.dataset import Dataset
from fair.sources.errors import InputError
from fair.sources.examples import TOY_BANDS
from fair.sources.figures import MOST_PEOPLE, parse_number
from fair.sources.roles import Roles
from fair.words import names, numbers
from fair.words.language import _

Shape = Literal["confusion", "bands"]
NAMES = {"confusion": ("group",), "bands": ("group", "band")}
COUNTS = {"confusion": Counts._fields, "bands": ("people", "positive", "unknown")}
MOST_ROWS = 240
LONGEST_NAME = 200


class Edits(NamedTuple):
    shape: Shape
    rows: tuple[tuple[str | int, ...], ...]  # the NAMES of the shape, then its COUNTS

    def records(self) -> list[dict[str, str | int]]:
        return [dict(zip((*NAMES[self.shape], *COUNTS[self.shape]), row, strict=True)) for row in self.rows]


def blank_table() -> Dataset:
    nobody = np.zeros(0, dtype=int)
    tally = Tally([("A",), ("B",)], Scale.of_bands(tuple(TOY_BANDS)), nobody, nobody, nobody)
    return Dataset("blank", tally, Roles(("group",), score="band"), threshold="high")


def band_name(scale: Scale, start: int, stop: int) -> str:
    """Levels from start up to stop: a band's name, a score, or a range of scores."""
    if scale.kind == "bands":
        return scale.names[start]
    if stop - start == 1:
        return numbers.score(scale.values[start])
    low, high = sorted(scale.values[[start, stop - 1]])
    digits = next((digits for digits in range(3, 17) if f"{low:.{digits}g}" != f"{high:.{digits}g}"), 17)
    return "–".join(numbers.score(float(f"{end:.{digits}g}")) for end in (low, high))


def as_edits(tally: Tally, shape: Shape, cut: int, versus: int | None = None) -> Edits:
    ids = [names.group_id(key) for key in tally.groups]
    if shape == "confusion":
        cells = tally.cells_at([cut])[0].tolist()
        return Edits(shape, tuple((name, *counts) for name, counts in zip(ids, cells, strict=True)))
    edges = np.union1d(band_edges(tally), [cut, versus or 0])  # so that the same people stay selected
    bands = [band_name(tally.scale, start, stop) for start, stop in pairwise(edges.tolist())]
    counts = np.diff(tally.below(edges), axis=0).transpose(1, 0, 2).tolist()
    return Edits(
        shape,
        tuple(
            (name, band, positive + negative + unknown, positive, unknown)
            for name, by_band in zip(ids, counts, strict=True)
            for band, (positive, negative, unknown) in zip(bands, by_band, strict=True)
        ),
    )


def _middles(bands: Iterable[str]) -> list[float] | None:
    """If every band is named by a score or a range of scores, the middle of each."""
    ends = [[parse_number(end) for end in band.split("–")] for band in bands]
    if any(None in pair for pair in ends):
        return None
    return [fmean(end or 0.0 for end in pair) for pair in ends]


def cut_between_ranges(scale: Scale, threshold: float) -> int | None:
    """A what-if turns many scores into a few ranges, and a threshold still falls between two of them."""
    if (middles := _middles(scale.names)) is None:
        return None
    return Scale("numbers", np.array(middles), lower_is_selected=scale.lower_is_selected).cut(threshold)


def checked(shape: Shape, records: Sequence[Mapping[str, object]]) -> Edits:
    """Typed rows as edits, or the reason that they are impossible. A blank count is 0."""
    if not 0 < len(records) <= MOST_ROWS:
        raise InputError(_("A what-if table takes from 1 to {most} rows.", most=MOST_ROWS))
    rows: list[tuple[str | int, ...]] = []
    seen, people = set(), 0
    for number, record in enumerate(records, 1):
        labels = [_name(record.get(column), number) for column in NAMES[shape]]
        counts = [_count(record.get(column), number) for column in COUNTS[shape]]
        if shape == "bands" and counts[0] < counts[1] + counts[2]:
            raise InputError(
                _("Row {row} counts more outcomes than it has people. Raise the people first.", row=number)
            )
        if (identity := tuple(map(names.fold, labels))) in seen:
            raise InputError(
                _("Row {row} repeats {name}. Rename or remove it.", row=number, name=names.quoted(labels))
            )
        seen.add(identity)
        rows.append((*labels, *counts))
        people += counts[0] if shape == "bands" else sum(counts)
    if people > MOST_PEOPLE:
        raise InputError(_("The counts must add up to between 1 and {most} people.", most=f"{MOST_PEOPLE:,}"))
    if all(None in names.key_of(str(row[0])) for row in rows):
        raise InputError(_("At least one group needs a name."))
    return Edits(shape, tuple(rows))


def _name(value: object, row: int) -> str:
    if not isinstance(value, str) or not 0 < len(names.tidy(value)) <= LONGEST_NAME:
        raise InputError(_("Row {row} needs a name, of up to {most} characters.", row=row, most=LONGEST_NAME))
    return names.tidy(value)


def _count(value: object, row: int) -> int:
    if value is None or (isinstance(value, float) and np.isnan(value)):  # NaN is a data frame's blank
        return 0
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not 0 <= value <= MOST_PEOPLE
        or value % 1
    ):
        raise InputError(_("Row {row} has a count that is not a whole number of people, 0 or more.", row=row))
    return int(value)


def edited(dataset: Dataset, edits: Edits) -> Dataset:
    spellings: dict[str, str] = {}
    ids = [spellings.setdefault(names.fold(str(row[0])), str(row[0])) for row in edits.rows]
    order = list(spellings.values())
    group = np.array([order.index(name) for name in ids])
    counts = np.array([row[len(NAMES[edits.shape]) :] for row in edits.rows], dtype=np.int64)
    if edits.shape == "confusion":
        scale, group, level = DECISION, group.repeat(2), np.tile([1, 0], len(ids))
        counts = counts.reshape(-1, 3, 2).transpose(0, 2, 1).reshape(-1, 3)
    else:
        scale, level = _scale(dataset.tally, [str(row[1]) for row in edits.rows])
        people, positive, unknown = counts.T
        counts = np.column_stack([positive, people - positive - unknown, unknown])
    tally = Tally.of_cells([names.key_of(name) for name in order], scale, group, level, counts)
    return replace(dataset, tally=tally, receipt=None, what_if=True, constructed=False)


def _scale(original: Tally, bands: list[str]) -> tuple[Scale, np.ndarray]:
    """Scores stay numbers, known bands and ranges keep their order, and new ones go in the order typed."""
    lower = original.scale.lower_is_selected
    distinct = {names.fold(band): band for band in bands}
    known = [names.fold(band) for band in original.scale.names]
    if original.scale.kind != "bands" or not distinct.keys() <= set(known):
        scores = {band: parse_number(band) for band in distinct}
        if None not in scores.values():
            values = sorted({score for score in scores.values() if score is not None}, reverse=lower)
            levels = [values.index(scores[names.fold(band)] or 0.0) for band in bands]
            return Scale("numbers", np.array(values), lower_is_selected=lower), np.array(levels)
    if distinct.keys() <= set(known):
        order = [band for band in known if band in distinct]
    elif middles := _middles(distinct):
        order = [band for _middle, band in sorted(zip(middles, distinct, strict=True), reverse=lower)]
    else:
        order = list(distinct)
    scale = Scale.of_bands([distinct[band] for band in order], lower)
    return scale, np.array([order.index(names.fold(band)) for band in bands])
