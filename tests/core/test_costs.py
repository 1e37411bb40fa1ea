"""The cheapest cuts, against trying every cut."""

from fractions import Fraction

import numpy as np
import pytest

from fair.core.costs import cheapest_cuts, cheapest_for
from fair.core.tally import Scale, Tally


@pytest.mark.parametrize("seed", range(40))
def test_each_ratio_gets_the_strictest_of_the_cheapest_cuts(seed):
    random = np.random.default_rng(seed)
    levels = int(random.integers(1, 25))
    counts = random.integers([2, 4, 30][seed % 3], size=(levels, 3))  # small counts tie, or hold nobody
    scale = Scale("numbers", np.arange(levels, dtype=float))
    tally = Tally.of_cells([("A",)], scale, np.zeros(levels, dtype=int), np.arange(levels), counts)
    most_generous = int(random.integers(levels + 1)) if seed % 2 else 0
    errors = {
        cut: (int(counts[:cut, 0].sum()), int(counts[cut:, 1].sum()))
        for cut in range(most_generous, levels + 1)
    }

    def cheapest(ratio):
        return min(errors, key=lambda cut: (ratio * errors[cut][0] + errors[cut][1], -cut))

    options, hair = cheapest_cuts(tally, most_generous), Fraction(1, 10**6)
    assert [option.low for option in options] == [0, *(option.high for option in options[:-1])]
    for cut, low, high in options:
        for ratio in (low + hair, high or 1 / hair):
            assert cheapest(ratio) == cut == cheapest_for(options, ratio).cut
