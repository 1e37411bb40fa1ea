"""The lesson's six names. Expected figures and layouts are the lesson's."""

import subprocess
import sys

import pytest

import fair
from fair import fmt, gap, rates, ratio, show, wilson

TABLE = {
    "A": {"tp": 9, "fn": 3, "fp": 3, "tn": 9},
    "B": {"tp": 3, "fn": 3, "fp": 1, "tn": 9},
    "D": {"tp": 0, "fn": 0, "fp": 1, "tn": 2},
}


def test_the_public_names_are_the_six():
    assert fair.__all__ == ["fmt", "gap", "rates", "ratio", "show", "wilson"]


def test_they_bring_no_heavy_library():
    code = "import sys, fair; print(*{'streamlit', 'altair', 'pandas', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_ratio():
    assert (ratio(3, 4), ratio(0, 4), ratio(0, 0)) == (0.75, 0, None)


def test_rates():
    expected = {"n": 16, "base": 0.375, "selection": 0.25, "tpr": 0.5, "fpr": 0.1, "precision": 0.75}
    assert rates(TABLE["B"]) == expected
    assert rates(TABLE["D"])["tpr"] is None


def test_gap():
    assert gap(TABLE, "tpr") == {"B": -0.25, "D": None}
    assert gap(TABLE, "tpr", ref="B") == {"A": 0.25, "D": None}
    assert gap(TABLE, "tpr", ref="D") == {"A": None, "B": None}
    assert gap(TABLE, "precision", ref="D") == {"A": 0.75, "B": 0.75}


def test_wilson():
    assert [fmt(end) for end in wilson(9, 12)] == ["0.47", "0.91"]
    assert wilson(1, 2, z=2**0.5) == pytest.approx((0.5 - 8**-0.5, 0.5 + 8**-0.5))  # by hand
    assert (wilson(0, 0), wilson(0, 5)[0], wilson(5, 5)[1]) == (None, 0, 1)


def test_impossible_counts_are_refused():
    with pytest.raises(ValueError, match="negative"):
        rates(TABLE["A"] | {"fn": -1})
    with pytest.raises(ValueError, match="between 0 and n"):
        wilson(7, 6)


@pytest.mark.parametrize(
    ("value", "plain", "signed"),
    [
        (0.125, "0.13", "+0.13"),
        (-0.125, "-0.13", "-0.13"),
        (-0.001, "0.00", "+0.00"),
        (1, "1.00", "+1.00"),
        (None, "n/a", "n/a"),
        (float("nan"), "n/a", "n/a"),
    ],
)
def test_fmt(value, plain, signed):
    assert (fmt(value), fmt(value, signed=True)) == (plain, signed)


def test_show(capsys):
    show(TABLE, ["n", "base", "tpr"])
    assert capsys.readouterr().out.splitlines() == [
        "group             n       base        tpr",
        "A                24       0.50       0.75",
        "B                16       0.38       0.50",
        "D                 3       0.00        n/a",
    ]
