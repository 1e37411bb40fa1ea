"""Toy tables for teaching, kept apart from whatever data is loaded."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from fair.analysis.edits import Edits, as_edits, edited
from fair.read.examples import TOY_BANDS, example
from fair.scenario.settings import Scenario
from fair.view import View

Bands = Sequence[tuple[int, int]]  # people and suitable people, from low to high


def lesson_bands() -> dict[str, Bands]:
    rows = as_edits(example("applicants-160").tally, "bands", 0).rows
    return {name: [(int(row[2]), int(row[3])) for row in rows if row[0] == name] for name in ("A", "B")}


def calibrated(mix: Sequence[int]) -> Bands:
    """These people in each band, with exactly the shares suitable that A has."""
    shares = [Fraction(suitable, people) for people, suitable in lesson_bands()["A"]]
    return [(people, int(people * share)) for people, share in zip(mix, shares, strict=True)]


def toy_view(table: Mapping[str, Bands], threshold: str) -> View:
    """The table as arithmetic, with no intervals. The threshold "perfect" selects just the suitable."""
    if threshold == "perfect":
        totals = {name: [sum(column) for column in zip(*bands, strict=True)] for name, bands in table.items()}
        rows = tuple((name, good, 0, 0, people - good, 0, 0) for name, (people, good) in totals.items())
        edits, scenario = Edits("confusion", rows), Scenario(reference="A", minimum=0)
    else:
        cells = [
            (name, *cell) for name, bands in table.items() for cell in zip(TOY_BANDS, bands, strict=True)
        ]
        edits = Edits("bands", tuple((name, band, *counts, 0) for name, band, counts in cells))
        scenario = Scenario(reference="A", minimum=0, threshold=threshold)
    return View(replace(edited(example("applicants-160"), edits), what_if=False, constructed=True), scenario)
