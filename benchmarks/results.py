"""What a benchmark is given, what it returns, and how that is printed."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

HEADER = "| Work | fairgap | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Run:
    folder: Path  # temporary; for generated data
    repeats: int
    load_seconds: float
    soak_seconds: float


class Result(NamedTuple):
    work: str
    measured: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None for a figure that has no target

    def row(self) -> str:
        return f"| {' | '.join([*self[:-1], {True: 'yes', False: '**no**', None: ''}[self.met]])} |"


def times_faster(work: str, seconds: float, peer: str, baseline: float, least: float) -> Result:
    ratio = baseline / seconds
    beside = f"{duration(baseline)}, {peer}"
    return Result(work, duration(seconds), beside, f"{ratio:.0f}× faster", f"≥ {least:g}×", ratio >= least)


def times_as_long(work: str, seconds: float, peer: str, baseline: float, most: float) -> Result:
    ratio = seconds / baseline
    beside = f"{duration(baseline)}, {peer}"
    return Result(work, duration(seconds), beside, f"{ratio:.2f}×", f"≤ {most:g}×", ratio <= most)


def no_errors(work: str, errors: Sequence[str], baseline: str = "") -> Result:
    for error in sorted(set(errors)):
        note(f"{work}: {error}")
    return Result(work, str(len(errors)), baseline, target="0", met=not errors)


def p95(seconds: Sequence[float]) -> float:
    """By nearest rank. With no answers at all, the wait is endless."""
    return sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1] if seconds else math.inf


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def note(text: str) -> None:
    """Detail goes to standard error, so that standard output is the table alone."""
    print(text, file=sys.stderr, flush=True)
