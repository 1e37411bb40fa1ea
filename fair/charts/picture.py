"""A chart ready to draw: a spec, its small tables, and the words that go with it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from fair.charts import specs
from fair.words.names import SHORT, clipped

Record = dict[str, Any]

# Okabe and Ito's and Paul Tol's colours, at a lightness that shows on white and on black.
_COLOURS = (
    "#2a85c9",
    "#d98600",
    "#c7639c",
    "#00a184",
    "#8d77d6",
    "#c9562b",
    "#56b4e9",
    "#999933",
    "#a4704d",
    "#7f8fa6",
    "#e08aa0",
    "#5fb3a8",
)
_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")
MUTED = 0.4
_MARGIN_LETTERS = 70  # of all names; with more, a key in the margin would squeeze the marks


class Style(NamedTuple):
    colour: str
    shape: str


PLAIN = Style(specs.GREY, "circle")


def style_of(group: int) -> Style:
    """A group's colour and shape everywhere. 84 groups pass before a pair repeats."""
    return Style(_COLOURS[group % len(_COLOURS)], _SHAPES[group % len(_SHAPES)])


@dataclass(frozen=True)
class Picture:
    title: str
    description: str
    stamp: str  # the toy-data label or the credit
    build: Callable[[float], specs.Spec]
    height: float
    tables: dict[str, list[Record]]

    def spec(self, zoom: float = 1.0) -> specs.Spec:
        """Without its tables."""
        stamp = {"text": self.stamp, "orient": "bottom", "anchor": "end", "frame": "bounds", "offset": 4}
        style = {"color": specs.INK, "fontSize": 11 * zoom, "fontWeight": "normal"}
        return self.build(zoom) | {"height": round(self.height * zoom), "title": stamp | style}


class Row(NamedTuple):
    name: str
    figure: str
    style: Style
    value: float | None
    low: float | None = None
    high: float | None = None
    note: str = ""
    muted: bool = False


def row_picture(
    title: str,
    stamp: str,
    rows: Sequence[Row],
    *,
    axis: str = "",
    extent: tuple[float, float] = (0, 1),
    guide: float | None = None,
    shade: float | None = None,
) -> Picture:
    """`shade` is the half-width of a band around zero."""
    start, stop = extent

    def inside(value: float | None) -> float | None:
        return None if value is None else float(min(max(value, start), stop))

    def drawn(low: float | None, high: float | None) -> bool:
        """What lies wholly off the axis would mislead at its edge. Its figure is still printed."""
        return low is not None and high is not None and low <= stop and high >= start

    noted = any(row.note for row in rows)
    records = [
        {
            "name": clipped(row.name, 48),
            "figure": row.figure,
            "note": row.note,
            "y": place + (0.48 if noted else 0.68),
            "x": inside(row.value) if drawn(row.value, row.value) else None,
            "low": inside(row.low) if drawn(row.low, row.high) else None,
            "high": inside(row.high) if drawn(row.low, row.high) else None,
            "opacity": MUTED if row.muted else 1.0,
            "guide": inside(guide),
            "shade_low": inside(shade and -shade),
            "shade_high": inside(shade),
            **row.style._asdict(),
        }
        for place, row in enumerate(rows)
    ]
    frame = [{"x": float(start), "y": 0.0}, {"x": float(stop), "y": float(max(len(rows), 1))}]
    description = "; ".join(" ".join(filter(None, (f"{row.name}:", row.figure, row.note))) for row in rows)
    height = max(len(rows), 1) * (76 if noted else 50)
    build = partial(specs.rows, axis, start < 0)
    return Picture(title, f"{title}. {description}", stamp, build, height, {"frame": frame, "rows": records})


@dataclass
class Plot:
    """Collects the marks of a chart with two axes."""

    x_extent: tuple[float, float]
    y_extent: tuple[float, float]
    height: int = 260
    key_below: bool = False
    tables: dict[str, list[Record]] = field(
        default_factory=lambda: {
            name: [] for name in ("shade", "guides", "lines", "points", "labels", "ticks", "key")
        }
    )

    def _inside(self, y: float | None) -> float | None:
        return None if y is None or math.isnan(y) else float(min(max(y, self.y_extent[0]), self.y_extent[1]))

    def line(
        self, style: Style, xs: Sequence[float], ys: Sequence[float], band: Sequence[Sequence[float]] = ()
    ) -> None:
        lines = self.tables["lines"]
        series = float(len(lines))
        lows, highs = band or ([math.nan] * len(xs),) * 2
        lines += [
            {
                "series": series,
                "step": float(step),
                "colour": style.colour,
                "x": float(x),
                "y": self._inside(y),
                "low": self._inside(low),
                "high": self._inside(high),
            }
            for step, (x, y, low, high) in enumerate(zip(xs, ys, lows, highs, strict=True))
            if not math.isnan(y)
        ]

    def point(
        self,
        style: Style,
        x: float,
        y: float | None,
        interval: tuple[float | None, float | None] = (None, None),
        size: float = 150,
        muted: bool = False,
    ) -> None:
        if self._inside(y) is not None:
            low, high = map(self._inside, interval)
            marks = {"size": float(size), "opacity": MUTED if muted else 1.0, **style._asdict()}
            self.tables["points"].append(
                {"x": float(x), "y": self._inside(y), "low": low, "high": high, **marks}
            )

    def label(self, x: float, y: float, text: str) -> None:
        align = "left" if x <= sum(self.x_extent) * 0.7 else "right"
        self.tables["labels"].append(
            {"x": float(x), "y": self._inside(y), "text": clipped(text, 24), "align": align}
        )

    def guide(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.tables["guides"].append(
            dict(zip(("x", "y", "x2", "y2"), map(float, (*start, *end)), strict=True))
        )

    def shade(self, low: float, high: float) -> None:
        self.tables["shade"].append({"low": self._inside(low), "high": self._inside(high)})

    def ticks(self, names: Sequence[str]) -> None:
        """Names at 0, 1, 2 and so on. Long ones are thinned, so that each has room."""
        every = 1 + sum(map(len, names)) // 42
        room = every / len(names)
        self.tables["ticks"] = [
            {"x": float(x), "text": names[x], "room": room} for x in range(0, len(names), every)
        ]

    def key(self, entries: Sequence[tuple[Style, str, float | None]]) -> None:
        """Each name in the margin, as near its own height as the others allow; or, if long, below."""
        if sum(len(name) for _style, name, _y in entries) > _MARGIN_LETTERS:
            self.tables["key"] = [
                {"place": float(place), "text": clipped(name, 30), **style._asdict()}
                for place, (style, name, _y) in enumerate(entries)
            ]
            self.key_below = True
            return
        bottom, top = self.y_extent
        gap = (top - bottom) * 18 / self.height
        ordered = sorted(entries, key=lambda entry: -(self._inside(entry[2]) or 0))
        ceiling = top
        for place, (style, name, wanted) in enumerate(ordered):
            floor = bottom + gap * (len(ordered) - place - 1)
            y = min(max(self._inside(wanted) or 0, floor), ceiling)
            self.tables["key"].append({"y": float(y), "text": clipped(name, SHORT), **style._asdict()})
            ceiling = y - gap

    def picture(
        self, title: str, description: str, stamp: str, axes: tuple[str, str], x_axis: str = "linear"
    ) -> Picture:
        frame = [{"x": float(x), "y": float(y)} for x, y in zip(self.x_extent, self.y_extent, strict=True)]
        build = partial(specs.curves, *axes, x_axis, self.key_below)
        return Picture(
            title, f"{title}. {description}", stamp, build, self.height, self.tables | {"frame": frame}
        )
