"""The tally against counting the rows one by one."""

import numpy as np
import pytest

from fair.core.tally import Scale, Tally


def every_cut(tally):
    return tally.cells_at(range(len(tally.scale) + 1)).tolist()


@pytest.mark.parametrize("lower", [False, True])
def test_every_threshold_gives_the_counts_of_the_rows(of_rows, rows, lower):
    group, score, outcome = rows
    tally = of_rows(*rows, lower)
    for threshold in [*score[:15], *(score[:5] + 0.01), -99, 99]:
        selected = score <= threshold if lower else score >= threshold
        sides = [(outcome == each) & side for each in range(3) for side in (selected, ~selected)]
        cut = tally.scale.cut(threshold)
        assert tally.cells_at([cut])[0].tolist() == [
            [side[group == index].sum() for side in sides] for index in range(3)
        ]
        assert tally.selected_at(cut) == selected.sum()


def test_row_order_is_irrelevant(of_rows, rows):
    order = np.random.default_rng(0).permutation(len(rows[0]))
    assert every_cut(of_rows(*(column[order] for column in rows))) == every_cut(of_rows(*rows))


def test_people_selected_never_falls_as_the_threshold_drops(of_rows, rows):
    tally = of_rows(*rows)
    selected = [tally.selected_at(tally.scale.cut(threshold)) for threshold in np.linspace(9, -9, 200)]
    assert selected == sorted(selected)
    assert (selected[0], selected[-1]) == (0, len(rows[0]))


def test_occupied_cells_rebuild_the_tally(of_rows, rows):
    tally = of_rows(*rows)
    assert tally.occupied()[2].any(axis=1).all()
    assert every_cut(Tally.of_cells(tally.groups, tally.scale, *tally.occupied())) == every_cut(tally)


def test_a_billion_people_stay_exact(of_counts):
    assert of_counts(A=(999_999_997, 1, 1, 1)).cells_at([1]).tolist() == [[[999_999_997, 1, 1, 1, 0, 0]]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("size", [1e-300, 1e-9, 1, 1e9, 1e300])
def test_a_printed_threshold_gives_its_cut_back(size, lower):
    values = np.unique(np.random.default_rng(0).normal(size=300) * size)
    scale = Scale("numbers", values[::-1] if lower else values, lower_is_selected=lower)
    assert [scale.cut(value) for value in map(scale.threshold, range(300))] == list(range(300))


def test_a_threshold_has_no_needless_decimals():
    scale = Scale("numbers", np.array([0.1, 0.2, 0.30000000000000004, 0.7126789, 0.7126891]))
    assert list(map(scale.threshold, range(5))) == [0, 0.2, 0.3, 0.7, 0.71268]


@pytest.mark.parametrize(
    ("scores", "cut", "plainest"),
    [
        ([0.123456, 0.9], 0, 0),
        ([0.123, 0.12345], 1, 0.1234),
        ([0.1, 0.125], 1, 0.12),
        ([0.1, 0.5], 1, 0.5),
    ],
)
def test_a_threshold_is_as_plain_as_the_score_before_it_allows(of_rows, scores, cut, plainest):
    assert of_rows([0, 0], scores, [0, 1]).scale.threshold(cut) == plainest
