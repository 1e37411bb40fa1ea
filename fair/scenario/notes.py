"""What the author of a findings note has typed."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import astuple

from fair.analysis.dataset import Dataset

PARTS = 7
LONGEST_TEXT = 10_000

Written = Annotated[str, Meta(max_length=4 * LONGEST_TEXT)]


class NoteText(Struct, frozen=True, forbid_unknown_fields=True):
    title: Written = ""
    question: Written = ""
    tolerance_reason: Written = ""
    recommendation: Written = ""
    owner: Written = ""
    review: Written = ""
    additions: Annotated[tuple[Written, ...], Meta(min_length=PARTS, max_length=PARTS)] = ("",) * PARTS

    @property
    def missing(self) -> list[str]:
        """The fields that a finished note must have."""
        needed = ("question", "tolerance_reason", "recommendation", "owner", "review")
        return [field for field in needed if not getattr(self, field).strip()]

    @property
    def everything(self) -> str:
        return "\n".join((*astuple(self)[:-1], *self.additions)).strip()


def fingerprint(dataset: Dataset) -> str:
    """Tells the data that a note was written about from other data, even of the same name."""
    entries = dataset.entries
    by_outcome = np.bincount(entries.outcome, entries.people, 3).astype(int).tolist()
    levels = entries.tool.levels.astype(float)
    return (
        f"{dataset.name} {by_outcome} {levels.sum() if entries.people is None else levels @ entries.people}"
    )
