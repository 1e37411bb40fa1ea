"""A hundred viewers at once beside the one-slider page, and the largest class that stays quick."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

from benchmarks import servers
from benchmarks.results import Result, Run, duration, megabytes, no_errors, note, p95, times_as_long
from benchmarks.servers import BASELINE, Server
from benchmarks.viewers import Seat, in_class, seats

CLASS = 100
QUICK = 0.5  # seconds at p95
_MOST_VIEWERS = 400
_STEP = 10


class Load(NamedTuple):
    p95: float
    errors: list[str]
    peak_memory: int


def measure(run: Run) -> Iterator[Result]:
    with servers.one_slider() as server:
        baseline = asyncio.run(_load(server, [Seat()] * CLASS, run.load_seconds))
    ours = _class_of(CLASS, run)
    yield times_as_long(f"{CLASS} viewers: p95", ours.p95, BASELINE, baseline.p95, 10)
    yield no_errors(f"{CLASS} viewers: errors", ours.errors, f"{len(baseline.errors)}, {BASELINE}")
    yield Result(
        f"{CLASS} viewers: peak memory",
        megabytes(ours.peak_memory),
        f"{megabytes(baseline.peak_memory)}, {BASELINE}",
        f"{ours.peak_memory / baseline.peak_memory:.2f}×",
        "< 400 MB",
        ours.peak_memory < 400e6,
    )


def largest(run: Run) -> Iterator[Result]:
    """Double the class until it is slow, then halve the difference, in tens."""
    quick, slow, size = 0, _MOST_VIEWERS + _STEP, CLASS
    while slow - quick > _STEP:
        load = _class_of(size, run)
        quick, slow = (size, slow) if load.p95 < QUICK and not load.errors else (quick, size)
        size = min(2 * quick, _MOST_VIEWERS) if slow > _MOST_VIEWERS else (quick + slow) // 2 // _STEP * _STEP
    found = f"{quick} viewers, p95 {duration(_class_of(quick, run).p95)}" if quick else f"under {_STEP}"
    beyond = f"{slow} viewers, p95 {duration(_class_of(slow, run).p95)}" if slow <= _MOST_VIEWERS else ""
    yield Result(f"Largest class with p95 under {duration(QUICK)}", found, beyond)


@cache
def _class_of(size: int, run: Run) -> Load:
    with servers.fairgap() as server:
        return asyncio.run(_load(server, seats(size), run.load_seconds))


async def _load(server: Server, places: Sequence[Seat], seconds: float) -> Load:
    async with in_class(server, places) as record:
        start, cpu, peak = time.monotonic(), server.cpu_seconds(), 0
        while (end := time.monotonic()) < start + seconds:
            peak = max(peak, server.memory())
            await asyncio.sleep(0.1)
        cpu = server.cpu_seconds() - cpu
    waits = [wait.seconds for wait in record.between(start, end)]
    if waits:
        note(
            f"{len(places)} viewers: {len(waits)} changes, median {duration(median(waits))}, "
            f"p95 {duration(p95(waits))}, longest {duration(max(waits))}, "
            f"server CPU {duration(cpu / len(waits))} a change"
        )
    return Load(p95(waits), record.errors, peak)
