"""What a browser tab keeps for its viewer, so that a reload or a restart loses nothing."""

import base64
import zlib
from typing import Any, Literal

import msgspec

from fair.analysis.dataset import Dataset
from fair.analysis.question import Name, People, Question
from fair.scenario.file import Saved, read_scenario, write_scenario
from fair.scenario.notes import NoteText
from fair.scenario.settings import OWN, Scenario, Source

MOST_KEPT = 2_000_000  # characters; the tightest browsers hold 2.5 million for a tab
_MOST_LEVELS = 500_000  # more scores than this never fit, and finding that out takes seconds
_MOST_UNPACKED = 100_000_000


class Work(msgspec.Struct, omit_defaults=True):
    """All but the counts, and but what the address holds."""

    own: str = ""  # the name of their data
    private: Literal["own", "blank"] = "own"
    choices: dict[str, dict[str, Any]] = {}
    note: NoteText = NoteText()
    note_about: str = ""
    answers: dict[str, str | int | list[str] | None] = {}
    left_tour: tuple[str, int, bool, Name | None, People | None] | None = None

    def __post_init__(self) -> None:
        for data in self.choices:
            Source(data)
        if self.left_tour and Scenario().updated({"data": self.left_tour[0], "tour": self.left_tour[1]})[1]:
            raise ValueError(self.left_tour)


def packed_counts(dataset: Dataset, question: Question | None = None) -> str:
    """With every column, or those that a question uses. Empty if they are too many to keep."""
    if len(dataset.entries.tool.scale) > _MOST_LEVELS:
        return ""
    saved = Saved(Scenario(Source(OWN), question or Question()), dataset)
    packed = base64.b64encode(zlib.compress(write_scenario(saved, every_column=not question).encode(), 3))
    return packed.decode() if len(packed) <= MOST_KEPT else ""


def unpacked_counts(packed: str) -> Dataset:
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_UNPACKED)
    except zlib.error as error:
        raise ValueError from error
    return read_scenario(content).dataset
