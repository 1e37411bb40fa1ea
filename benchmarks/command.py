"""`fairgap report` on a large file, as a whole process, beside one that only reads the file."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.results import Result, Run, megabytes, times_as_long
from benchmarks.rows import MILLION, csv_file
from scripts.server import ROOT

# A child's peak starts from its parent's size, so a small process must stand between.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def measure(run: Run) -> Iterator[Result]:
    for continuous, scores, most in ((False, "100 scores", 1.5), (True, "continuous scores", 2.5)):
        path = csv_file(run.folder, MILLION, continuous=continuous)
        ours, baseline = _in_turn(_report(path), _read_csv(path), run.repeats)
        yield times_as_long(f"`fairgap report`, 1M rows, {scores}", ours, "`read_csv`", baseline, most)

    small, large = (csv_file(run.folder, rows) for rows in (MILLION, 10 * MILLION))
    ours, baseline = _in_turn(_report(large), _report(small), run.repeats)
    yield times_as_long("`fairgap report`, 10M rows", ours, "1M rows", baseline, 11)
    peak, small_peak = _peak(large, 10 * MILLION), _peak(small, MILLION)
    yield Result(
        "`fairgap report`, 10M rows: peak memory",
        megabytes(peak),
        f"{megabytes(small_peak)}, 1M rows",
        f"{peak / small_peak:.2f}×",
        "< 1,000 MB",
        peak < 1e9,
    )


def _report(path: Path) -> list[str]:
    columns = ["--group", "group", "--score", "score", "--outcome", "outcome"]
    return [sys.executable, "-m", "fair", "report", str(path), *columns]


def _read_csv(path: Path) -> list[str]:
    return [sys.executable, "-c", "import sys, pandas; pandas.read_csv(sys.argv[1])", str(path)]


def _in_turn(first: list[str], second: list[str], repeats: int) -> tuple[float, float]:
    """Alternating, so that a busy moment falls on both. The first pair only warms the file cache."""
    pairs = [(_seconds(first), _seconds(second)) for _ in range(repeats + 1)][1:]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def _seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _peak(path: Path, rows: int) -> int:
    command = [sys.executable, "-c", _PEAK, *_report(path), "--format", "json"]
    report, _, peak = subprocess.check_output(command, cwd=ROOT).strip().rpartition(b"\n")
    if (people := json.loads(report)["people"]) != rows:
        raise RuntimeError(f"The report counted {people} people in {rows} rows.")
    return int(peak) * (1 if sys.platform == "darwin" else 1024)
