"""The three kinds of chart. Building one costs more than a whole rerun, so each is built once.

No spec holds data or users' text. Colours, shapes and labels are fields of named tables, and an
invisible `frame` table sets the axes, so that they hold still while a control moves.
"""

from functools import lru_cache
from typing import Any

import altair as alt

Spec = dict[str, Any]
INK = "currentColor"  # follows the page between light and dark
GREY = "#8a8f98"
DOTS_ACROSS = 25

_COLOUR = alt.Color("colour:N", scale=None)
_SHAPE = alt.Shape("shape:N", scale=None)
_OPACITY = alt.Opacity("opacity:Q", scale=None)


def _framed(field: str, **style: Any) -> alt.Scale:
    style = style if style.get("type") == "log" else style | {"zero": False}
    return alt.Scale(domain=alt.expr(f"extent(pluck(data('frame'), '{field}'))"), nice=False, **style)


_DOWNWARD = alt.Y("y:Q", scale=_framed("y", reverse=True), axis=None)


def _layer(table: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(table))


def _text(table: str, field: str, size: float, **style: Any) -> alt.Chart:
    return _layer(table).mark_text(color=INK, fontSize=size, aria=False, **style).encode(text=f"{field}:N")


def _axis(title: str, zoom: float, number_format: str = ",~f", **style: Any) -> alt.Axis:
    return alt.Axis(
        title=title or None,
        format=number_format,
        labelFontSize=13 * zoom,
        titleFontSize=14 * zoom,
        labelColor=INK,
        titleColor=INK,
        titleFontWeight="normal",
        titlePadding=12,
        gridColor=GREY,
        gridOpacity=0.2,
        tickCount=5,
        labelOverlap=True,
        labelExpr="datum.value ? datum.label : '0'",
        **style,
    )


def _finished(*layers: alt.Chart) -> Spec:
    chart = alt.LayerChart(layer=layers, autosize=alt.AutoSizeParams(type="fit-x", contains="padding"))
    spec: Spec = chart.to_dict(validate=False)
    return spec | {
        "config": {"view": {"stroke": None}},
        "padding": {"left": 8, "right": 10, "top": 8, "bottom": 4},
    }


@lru_cache(maxsize=64)
def rows(title: str, signed: bool, zoom: float) -> Spec:
    """One estimate a row: its name and figures above, a dot with its interval, and a note below."""
    x = alt.X("x:Q", scale=_framed("x"), axis=_axis(title, zoom, "+.2~f" if signed else ".2~f", grid=False))
    y, left, right = _DOWNWARD, alt.value(0), alt.value("width")
    track = 16 * zoom
    return _finished(
        _layer("frame").mark_point(opacity=0, aria=False).encode(x, y),
        _layer("rows").mark_rule(color=GREY, opacity=0.35, aria=False).encode(y),
        _layer("rows")
        .mark_bar(color=GREY, opacity=0.25, size=track, orient="horizontal", aria=False)
        .encode(alt.X("shade_low:Q"), alt.X2("shade_high"), y),
        _layer("rows")
        .mark_tick(color=INK, size=track, thickness=1.5, orient="vertical", aria=False)
        .encode(alt.X("guide:Q"), y),
        _layer("rows")
        .mark_rule(strokeWidth=4 * zoom, strokeCap="round", aria=False)
        .encode(alt.X("low:Q"), alt.X2("high"), y, _COLOUR, _OPACITY),
        _layer("rows")
        .mark_point(filled=True, size=230 * zoom**2, aria=False)
        .encode(x, y, _COLOUR, _SHAPE, _OPACITY),
        _text(
            "rows",
            "name",
            15 * zoom,
            align="left",
            dy=-19 * zoom,
            fontWeight=600,
            limit=alt.expr(f"width - length(datum.figure) * {7 * zoom} - 12"),
        ).encode(x=left, y=y),
        _text("rows", "figure", 15 * zoom, align="right", dy=-19 * zoom).encode(x=right, y=y),
        _text("rows", "note", 13 * zoom, align="right", dy=20 * zoom, limit=alt.expr("width")).encode(
            x=right, y=y
        ),
    )


@lru_cache(maxsize=64)
def curves(x_title: str, y_title: str, x_axis: str, key_below: bool, zoom: float) -> Spec:
    """Lines with bands, points with intervals, and a key. `x_axis` is linear, log or names."""
    scale = _framed("x", type="log" if x_axis == "log" else "linear")
    style: dict[str, Any] = {"grid": False}
    if x_axis == "names":
        style |= {"labels": False, "ticks": False, "titleY": 30 * zoom}
    elif x_axis == "log":
        style |= {"values": [10**power for power in range(10)]}
    x = alt.X("x:Q", scale=scale, axis=_axis(x_title, zoom, **style))
    y = alt.Y("y:Q", scale=_framed("y"), axis=_axis(y_title, zoom))
    low, high, series = alt.Y("low:Q"), alt.Y2("high"), alt.Detail("series:N")
    return _finished(
        _layer("frame").mark_point(opacity=0, aria=False).encode(x, y),
        _layer("shade").mark_rect(color=GREY, opacity=0.22, aria=False).encode(low, high),
        _layer("guides")
        .mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=1.5, aria=False)
        .encode(x, y, alt.X2("x2"), alt.Y2("y2")),
        _layer("lines").mark_area(opacity=0.16, aria=False).encode(x, low, high, _COLOUR, series),
        _layer("lines")
        .mark_line(strokeWidth=2.5 * zoom, aria=False)
        .encode(x, y, _COLOUR, series, alt.Order("step:Q")),
        _layer("points").mark_rule(strokeWidth=2 * zoom, aria=False).encode(x, low, high, _COLOUR, _OPACITY),
        _layer("points")
        .transform_calculate(area=f"datum.size * {zoom**2}")
        .mark_point(filled=True, aria=False)
        .encode(x, y, _COLOUR, _SHAPE, _OPACITY, alt.Size("area:Q", scale=None)),
        _text(
            "labels", "text", 14 * zoom, fontWeight=600, dy=-16 * zoom, align=alt.expr("datum.align")
        ).encode(x, y),
        _text("ticks", "text", 13 * zoom, baseline="top", dy=8, limit=alt.expr("width * datum.room")).encode(
            x, y=alt.value("height")
        ),
        *_key(y, key_below, zoom),
    )


def _key(y: alt.Y, below: bool, zoom: float) -> tuple[alt.Chart, alt.Chart]:
    """In the margin at each name's own height, or in two columns under the axis."""
    place: dict[str, Any] = {"x": alt.value("width"), "y": y}
    room = alt.expr(f"width / 2 + {8 * zoom}" if below else "0")
    if below:
        place = {
            "x": alt.value(alt.expr(f"datum.place % 2 * (width / 2 + {30 * zoom}) - {60 * zoom}")),
            "y": alt.value(alt.expr(f"height + {74 * zoom} + floor(datum.place / 2) * {19 * zoom}")),
        }
    marks = _layer("key").mark_point(
        filled=True, opacity=1, size=110 * zoom**2, xOffset=16 * zoom, aria=False
    )
    names = _text("key", "text", 13 * zoom, align="left", dx=27 * zoom, limit=room)
    return marks.encode(_COLOUR, _SHAPE, **place), names.encode(**place)


@lru_cache(maxsize=8)
def people(zoom: float) -> Spec:
    """A dot a person: filled if selected. Only the counts are sent; the browser lays out the dots."""
    x, y = alt.X("x:Q", scale=_framed("x"), axis=None), _DOWNWARD
    dots = (
        _layer("rows")
        .transform_calculate(dot="sequence(0, datum.dots)")
        .transform_flatten(["dot"])
        .transform_calculate(
            x=f"datum.dot % {DOTS_ACROSS} + 0.5",
            y=f"datum.y + 1.2 + floor(datum.dot / {DOTS_ACROSS})",
            fill="datum.dot < datum.filled ? datum.colour : 'transparent'",
        )
    )
    size = alt.expr(f"pow(min(width / {DOTS_ACROSS} * 0.68, {15 * zoom}), 2)")
    return _finished(
        _layer("frame").mark_point(opacity=0, aria=False).encode(x, y),
        dots.mark_point(size=size, strokeWidth=1.6, opacity=1, aria=False).encode(
            x, y, _SHAPE, alt.Fill("fill:N", scale=None), alt.Stroke("colour:N", scale=None)
        ),
        _text(
            "rows",
            "name",
            15 * zoom,
            align="left",
            fontWeight=600,
            limit=alt.expr(f"width - length(datum.figure) * {7 * zoom} - 12"),
        ).encode(x=alt.value(0), y=y),
        _text("rows", "figure", 15 * zoom, align="right").encode(x=alt.value("width"), y=y),
    )
