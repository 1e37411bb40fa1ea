"""What a panel gives: plain values that know nothing of Streamlit or HTML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from fair.language import Text
from fair.panels.pictures import Handle, Picture

Tone = Literal[
    "plain", "small", "caution", "right", "name"
]  # "name" gives the usual name of what was just shown
UNWRITTEN = Text("(to be written by the author)")


class Headline(NamedTuple):
    """The answer in one sentence, and what a reader must know to read it."""

    text: str
    detail: str = ""


class Stamp(NamedTuple):
    """What the figures are figures of: whose data, under which filter and threshold."""

    text: str
    about: str = ""  # who the people are, for somebody who has just arrived


class Claim(NamedTuple):
    """A short statement in bold, with the sentences that back it."""

    text: str
    detail: str


class PageBreak(NamedTuple):
    """On paper, what follows starts a new page."""


class Heading(NamedTuple):
    """The title of a part."""

    text: str


class Offer(NamedTuple):
    """A click that changes these settings, or opens a page. Only the dashboard can show it."""

    label: str
    settings: Mapping[str, Any]
    page: str | None = None


class Prose(NamedTuple):
    """A paragraph, with any clicks that follow from it."""

    text: str
    tone: Tone = "plain"
    offers: Sequence[Offer] = ()


class Authored(NamedTuple):
    """The author's own words; an empty text is still to be written."""

    label: str
    text: str


class Cell(str):
    """A table's text with the unrounded figures behind it, which a spreadsheet gets in its place."""

    figures: Mapping[str, float | str | None] = MappingProxyType({})


class Muted(Cell):
    """A cell that stays visible but is not compared."""


class Table(NamedTuple):
    """A table of texts. Any line of a cell after its first is small print."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    sheet: str = ""  # its name in a workbook, where the title is too long to tell it by


class Formula(NamedTuple):
    """A name, then steps that equal it. A step is a numerator and a denominator, or one term."""

    name: str
    steps: Sequence[tuple[str, ...]]


class Beside(NamedTuple):
    """Blocks that stand side by side where there is room."""

    blocks: Sequence["Block"]
    widths: Sequence[int] = ()  # in proportion; equal by default
    wraps: bool = True  # on a phone


class Stack(NamedTuple):
    """Blocks that stand one above the other, as a column of a Beside."""

    blocks: Sequence["Block"]


class Counter(NamedTuple):
    """One figure in large type, such as the number of CVs to read."""

    figure: str
    label: str
    detail: str = ""


class Choice(NamedTuple):
    """One answer to a question, with any rows that its card shows. A row with no figure is a heading."""

    label: str
    rows: Sequence[tuple[str, str]] = ()
    caution: str = ""


class Choices(NamedTuple):
    """The answers that a viewer of the story can pick from."""

    options: Sequence[Choice]


class DecisionForm(NamedTuple):
    """The fields in which the story's decision is recorded."""


class Fold(NamedTuple):
    """Detail that a screen keeps closed until it is asked for."""

    title: str
    blocks: Sequence["Block"]


class Stop(NamedTuple):
    """A place where a handle can stand, and the settings that letting go of it there chooses."""

    place: float
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Live:
    """Blocks with a handle, and the same blocks at each of its stops. Each is worked out only if needed."""

    blocks_now: Callable[[], Sequence["Block"]]
    stops: Sequence[Stop]
    blocks_at: Callable[[int], Sequence["Block"]]
    remember: Callable[[Callable[[], Any]], Any] = lambda compute: compute()  # for the stops, once drawn

    @cached_property
    def blocks(self) -> Sequence["Block"]:
        """Give the blocks where the handle stands."""
        return self.blocks_now()


Words = Stamp | Headline | Claim | Heading | Prose | Authored | Counter | Formula
Container = Beside | Stack | Fold | Live
Block = Words | PageBreak | Table | Handle | Choices | DecisionForm | Picture | Container


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """Give blocks in reading order, out of their containers. A live panel stands at its chosen stop."""
    for block in blocks:
        if isinstance(block, Container):
            yield from flattened(block.blocks)
        else:
            yield block


def handle_of(blocks: Iterable[Block]) -> Handle | None:
    """Find the handle among some blocks. It stands by itself, or on a picture."""
    for block in flattened(blocks):
        handle = block if isinstance(block, Handle) else getattr(block, "handle", None)
        if handle:
            return handle
    return None


def once_each(blocks: Sequence[Block]) -> list[Block]:
    """Drop what a document would repeat, such as the key under each of its tables."""
    return [
        block
        for place, block in enumerate(blocks)
        if isinstance(block, Heading | Authored) or block not in blocks[:place]
    ]


def prose(*sentences: str, tone: Tone = "plain") -> list[Block]:
    """Make one paragraph of some sentences, or none if there is nothing to say."""
    return [Prose(text, tone)] if (text := joined(*sentences)) else []


def joined(*sentences: str) -> str:
    """Join the sentences that are not empty."""
    return " ".join(filter(None, sentences))


def lines(*parts: str, muted: bool = False) -> str:
    """Write a table's cell of several lines."""
    text = "\n".join(filter(None, parts))
    return Muted(text) if muted else text


def holding(text: str, **figures: float | str | None) -> str:
    """Give a cell the figures that its text rounds. `fair.render.spreadsheet` has the names they go by."""
    cell = Muted(text) if isinstance(text, Muted) else Cell(text)
    cell.figures = figures
    return cell
