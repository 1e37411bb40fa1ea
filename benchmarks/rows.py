"""Invented applicants: 8 columns, 6 groups of unequal size, and a score that predicts the outcome."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

MILLION = 1_000_000
_GROUPS = {"Amber": 0.40, "Blue": 0.25, "Coral": 0.15, "Denim": 0.10, "Emerald": 0.07, "Flax": 0.03}


def csv_file(folder: Path, rows: int, *, continuous: bool = False) -> Path:
    """Written once a run. Scores are the whole numbers 0-99, or nearly all different."""
    path = folder / f"{rows}-{'continuous' if continuous else 'whole'}.csv"
    if not path.exists():
        with path.open("wb") as stream:
            for start in range(0, rows, MILLION):
                block = _block(start, min(MILLION, rows - start), continuous)
                csv.write_csv(block, stream, csv.WriteOptions(include_header=not start, quoting_style="none"))
    return path


def _block(start: int, rows: int, continuous: bool) -> pa.Table:
    random = np.random.default_rng(start)
    group = random.choice(len(_GROUPS), rows, p=list(_GROUPS.values()))
    chance = random.beta(2.0, 1.6 + 0.2 * group)

    def one_of(*words: str) -> pa.Array:
        return pa.array(words).take(random.integers(len(words), size=rows))

    return pa.table(
        {
            "id": np.arange(start, start + rows) + 1,
            "group": pa.array(list(_GROUPS)).take(group),
            "score": chance.round(9) if continuous else (100 * chance).astype(int),
            "outcome": (random.random(rows) < chance).astype(int),
            "years": random.integers(0, 40, rows),
            "office": one_of("North", "South", "East", "West"),
            "channel": one_of("referral", "website", "agency"),
            "salary": random.integers(20_000, 120_000, rows),
        }
    )
