"""A tally, with all that a reader needs to know about where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from fair.core.tally import Tally
from fair.core.thresholds import middle_cut, runs_against_outcome
from fair.sources.receipt import Receipt
from fair.sources.roles import Roles
from fair.words import names
from fair.words.language import Text
from fair.words.wordings import NEUTRAL, Wording

_REGROUPINGS_KEPT = 3


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    tally: Tally
    roles: Roles  # as read: the positive and selected values are filled in
    receipt: Receipt | None = None  # None for counts that were typed in
    kind: Literal["toy", "real", "own"] = "own"
    wording: Wording = NEUTRAL
    percent: bool = False  # the scores were written as percents
    source: Text | None = None
    credit: Text | None = None
    threshold: str | None = None
    reference: str | None = None
    by: tuple[str, ...] = ()
    threshold_names: Mapping[str, str] = field(default_factory=dict)
    constructed: bool = False  # arithmetic, not a sample
    what_if: bool = False
    middle_cut: int = field(init=False)
    runs_against_outcome: bool = field(init=False)
    _regrouped: dict[tuple[str, ...], "Dataset"] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        # These two pass over every level, which is too slow to do on each rerun.
        object.__setattr__(self, "middle_cut", middle_cut(self.tally))
        object.__setattr__(self, "runs_against_outcome", runs_against_outcome(self.tally))

    def grouped_by(self, columns: tuple[str, ...]) -> "Dataset":
        """The same people, grouped by some of the group columns."""
        if columns in ((), self.roles.groups):
            return self
        if (dataset := self._regrouped.get(columns)) is None:
            if len(self._regrouped) >= _REGROUPINGS_KEPT:
                self._regrouped.clear()
            tally = _regroup(self.tally, [self.roles.groups.index(column) for column in columns])
            dataset = self._regrouped[columns] = replace(
                self, tally=tally, roles=replace(self.roles, groups=columns)
            )
        return dataset


def _regroup(tally: Tally, parts: list[int]) -> Tally:
    shortened = [tuple(key[part] for part in parts) for key in tally.groups]
    keys = sorted(set(shortened), key=names.order)
    group, level, counts = tally.occupied()
    new_group = np.array([keys.index(key) for key in shortened])[group]
    return Tally.of_cells(keys, tally.scale, new_group, level, counts)
