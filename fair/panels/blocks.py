"""What a panel gives: plain values that know nothing of Streamlit or HTML."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Union

from fair.panels.pictures import Handle, Lanes, Plot, Rows


class Headline(NamedTuple):
    """The answer in one sentence, and what a reader must know to read it."""

    text: str
    detail: str = ""


class Heading(NamedTuple):
    text: str


class Offer(NamedTuple):
    """A click that changes these settings, or opens a page. Only the dashboard can show it."""

    label: str
    settings: Mapping[str, Any]
    page: str | None = None


class Prose(NamedTuple):
    text: str
    tone: Literal["plain", "small", "caution"] = "plain"
    offers: Sequence[Offer] = ()


class Authored(NamedTuple):
    """The author's own words; an empty text is still to be written."""

    label: str
    text: str


class Muted(str):
    """A cell that stays visible but is not compared."""


class Table(NamedTuple):
    """Any line of a cell after its first is small print."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Formula(NamedTuple):
    """A name, then steps that equal it. A step is a numerator and a denominator, or one term."""

    name: str
    steps: Sequence[tuple[str, ...]]


class Beside(NamedTuple):
    """Side by side where there is room."""

    blocks: Sequence["Block"]


class Fold(NamedTuple):
    """Detail that a screen keeps closed until it is asked for."""

    title: str
    blocks: Sequence["Block"]


Block = Union[Headline, Heading, Prose, Authored, Table, Formula, Beside, Fold, Handle, Lanes, Plot, Rows]  # noqa: UP007


def prose(*sentences: str, tone: Literal["plain", "small", "caution"] = "plain") -> list[Block]:
    """One paragraph, or none if there is nothing to say."""
    return [Prose(text, tone)] if (text := " ".join(filter(None, sentences))) else []


def lines(*parts: str, muted: bool = False) -> str:
    text = "\n".join(filter(None, parts))
    return Muted(text) if muted else text
