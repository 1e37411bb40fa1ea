"""A screen of the story, and the chapters that hold them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fair.analysis.analysis import Analysis
from fair.exercises.marking import Slip
from fair.language import Text
from fair.panels.blocks import Block, Choices, flattened
from fair.words.wordings import HIRING

# A visitor who chooses no running order gets "all", which is every screen but the exercises.
Order = Literal["all", "board", "class"]
EVERY_ORDER: tuple[Order, ...] = ("all", "board", "class")
NOT_THE_BOARD: tuple[Order, ...] = ("all", "class")
ONLY_THE_CLASS: tuple[Order, ...] = ("class",)


class Chapter(NamedTuple):
    """A chapter's title, and the page of the dashboard that goes further."""

    title: Text
    link: Text | None = None
    page: str = ""
    view: str | None = None


CHAPTERS = {
    "tool": Chapter(Text("The tool"), Text("More about the threshold"), "thresholds"),
    "groups": Chapter(Text("Two groups"), Text("More about gaps between groups"), "equalized-odds"),
    "why": Chapter(Text("Why"), Text("More about scores and base rates"), "calibration"),
    "fix": Chapter(Text("Try to fix it"), Text("More about the threshold"), "thresholds"),
    "luck": Chapter(Text("Luck"), Text("More about luck"), "intervals"),
    "real": Chapter(Text("A real case"), Text("More about COMPAS"), "calibration", "compas"),
    "decide": Chapter(Text("Decide"), Text("Open the findings note"), "note"),
}


class TypedRate(NamedTuple):
    """A rate that an exercise asks for, with the usual wrong answers."""

    title: str
    right: tuple[int, int]
    slips: Sequence[Slip]


class Screen(NamedTuple):
    """One idea. Its blocks may be one live panel."""

    name: str  # in its address
    blocks: Sequence[Block]
    notes: str  # for the speaker
    orders: Sequence[Order] = EVERY_ORDER  # none for a side trip, which only another screen's link reaches
    stamp: str = ""  # if it borrows other data
    answers: str = ""  # the screen whose question it answers, or whose choice it records
    is_a_try: bool = False  # the way on is "I give up" until the handle has been moved
    side_trip: tuple[str, str] | None = None  # a link's words, and the screen that it leads to
    exercise: str = ""  # the view of the Exercises page that checks an answer
    typed: Sequence[TypedRate] = ()  # what its exercise asks a room for

    @property
    def choices(self) -> Choices | None:
        """The answers to pick from, if it asks a question."""
        return next((block for block in flattened(self.blocks) if isinstance(block, Choices)), None)


def is_hiring(analysis: Analysis) -> bool:
    """Tell whether the story may speak of applicants, CVs and a recruiter."""
    return analysis.wording == HIRING
