"""The blocks that are drawn. Each holds figures and words, and no pixels."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Handle(NamedTuple):
    """A slider. A panel that has one is worked out at every stop, and the browser looks them up."""

    label: str
    text: str  # what stands on it
    place: float  # from 0 to 1
    ends: tuple[str, str] = ("", "")


class Tag(NamedTuple):
    """A group, which keeps its colour and shape everywhere. None is no group."""

    name: str
    index: int | None = None


class Piles(NamedTuple):
    """One group's people along the axis, from left to right. Without outcomes, all are `unknown`."""

    positive: tuple[int, ...]
    negative: tuple[int, ...]
    unknown: tuple[int, ...]


class Figure(NamedTuple):
    value: str
    count: str
    gap: str = ""
    muted: bool = False


class Lane(NamedTuple):
    tag: Tag
    size: str
    piles: Piles
    place: float  # of its threshold
    figures: tuple[Figure, ...]
    shares: tuple[str, ...] = ()  # a label for each pile


class Lanes(NamedTuple):
    """People on the score: a lane for each group, which ends in its rates."""

    title: str
    lanes: Sequence[Lane]
    edges: tuple[float, ...]  # of the piles, from 0 to 1
    ticks: tuple[tuple[float, str], ...]
    axis: str
    columns: tuple[tuple[str, str], ...]  # for each figure, its kind of people and its title
    key: tuple[tuple[str, str], ...]  # kinds of people (tp, fn, fp, tn, in, out), and their names
    handle: Handle | None
    selects_left: bool = False
    other_place: float | None = None  # of a second threshold


class Mark(NamedTuple):
    tag: Tag
    value: float
    low: float | None = None
    high: float | None = None
    hollow: bool = False


class Row(NamedTuple):
    label: str
    marks: Sequence[Mark]
    text: str = ""
    muted: bool = False


Unit = Literal["percent", "points", "number"]


class Rows(NamedTuple):
    """Values with their intervals, or bars, on one axis."""

    title: str
    rows: Sequence[Row]
    extent: tuple[float, float]
    unit: Unit
    rule: float | None = None
    band: tuple[float, float] | None = None
    caption: str = ""
    bars: bool = False
    key: Sequence[Mark] = ()


class Axis(NamedTuple):
    title: str
    extent: tuple[float, float]
    unit: Unit = "percent"
    ticks: tuple[tuple[float, str], ...] = ()  # by default, round numbers


class Point(NamedTuple):
    x: float
    y: float
    low: float | None = None
    high: float | None = None


class Series(NamedTuple):
    tag: Tag
    points: tuple[Point, ...]
    style: Literal["line", "dashed", "marks", "joined", "faint"] = "line"


class Spot(NamedTuple):
    """A point that is singled out, such as the current threshold's."""

    tag: Tag
    x: float
    y: float
    label: str = ""


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    spots: Sequence[Spot] = ()
    band: tuple[float, float] | None = None
    caption: str = ""
