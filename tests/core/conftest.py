import numpy as np
import pytest

from fair.core.tally import DECISION, Scale, Tally


def _of_counts(**groups):
    """Each group as tp, fn, fp, tn, then unknown outcomes selected and not. `blank` has no name."""
    cells = np.array([[*counts, 0, 0][:6] for counts in groups.values()])
    return Tally(
        [(None if name == "blank" else name,) for name in groups],
        DECISION,
        np.arange(len(groups)).repeat(6),
        np.tile([1, 0], 3 * len(groups)),
        np.tile([0, 0, 1, 1, 2, 2], len(groups)),
        cells.ravel(),
    )


def _of_bands(**groups):
    """Each group as (people, suitable) in the low, mid and high band."""
    counts = np.array([(k, n - k, 0) for bands in groups.values() for n, k in bands])
    keys = [(None if name == "blank" else name,) for name in groups]
    group, level = np.divmod(np.arange(3 * len(groups)), 3)
    return Tally.of_cells(keys, Scale.of_bands(["low", "mid", "high"]), group, level, counts)


def _of_rows(group, score, outcome, lower=False):
    """One person a row. An outcome is 0 for positive, 1 for negative and 2 for unknown."""
    sign = -1 if lower else 1
    values, level = np.unique(sign * np.asarray(score, dtype=float), return_inverse=True)
    keys = [(f"G{index}",) for index in range(max(group) + 1)]
    scale = Scale("numbers", sign * values, lower_is_selected=lower)
    return Tally(keys, scale, np.asarray(group), level, np.asarray(outcome))


@pytest.fixture
def of_counts():
    return _of_counts


@pytest.fixture
def of_bands():
    return _of_bands


@pytest.fixture
def of_rows():
    return _of_rows


@pytest.fixture
def toy():
    """The lesson's 160 applicants, and group C: A's mix at twice the size."""
    return _of_bands(
        A=[(20, 4), (30, 15), (50, 40)], B=[(30, 6), (20, 10), (10, 8)], C=[(40, 8), (60, 30), (100, 80)]
    )


@pytest.fixture(params=range(8))
def rows(request):
    """Seeded people in three groups: coarse scores with ties or fine ones, some outcomes unknown."""
    random = np.random.default_rng(request.param)
    size = int(random.integers(40, 120))
    score = random.normal(size=size).round([0, 1, 6][request.param % 3])
    outcome = random.choice(3, size, p=[0.45, 0.45, 0.1] if request.param % 2 else [0.4, 0.6, 0])
    return random.integers(3, size=size), score, outcome
