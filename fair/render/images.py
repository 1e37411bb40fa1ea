"""A picture as an SVG or PNG file for a slide, with its title and the data's label. Drawn offline."""

import json
import textwrap
from itertools import pairwise
from typing import Any

import altair as alt
import vl_convert

from fair.panels.blocks import Picture
from fair.panels.pictures import Axis, Lanes, Plot, Rows, Tag
from fair.render.document import font_face
from fair.render.palette import colour, round_ticks, shape

Spec = Any
_WIDTH, _SHADE = 560, "#e6e8ec"
_FONTS = "Liberation Sans, Arial, Noto Sans Bengali, sans-serif"  # vl-convert carries the first
_STYLED: dict[str, Any] = {"color": alt.Color("colour:N", scale=None)}


def _data(records: list[dict[str, Any]]) -> alt.Chart:
    return alt.Chart(alt.InlineData(values=records))


def _style(tag: Tag) -> dict[str, str]:
    return {"colour": colour(tag), "shape": shape(tag), "name": tag.name}


def _along(channel: Any, field: str, axis: Axis) -> Any:
    ticks = axis.ticks or round_ticks(axis.extent, axis.unit)
    values, labels = [at for at, _label in ticks], json.dumps([label for _at, label in ticks])
    guide = alt.Axis(
        values=values, labelExpr=f"{labels}[indexof({values}, datum.value)]", title=axis.title or None
    )
    return channel(f"{field}:Q", scale=alt.Scale(domain=axis.extent, nice=False, clamp=True), axis=guide)


def _down(rows: int) -> alt.Y:
    return alt.Y("y:Q", scale=alt.Scale(domain=(rows, 0), nice=False), axis=None)


def _margins(left: list[tuple[float, str]], right: list[tuple[float, str]], y: alt.Y) -> list[Spec]:
    sides: list[tuple[Any, int, Any]] = [(left, -10, "right"), (right, _WIDTH + 10, "left")]
    return [
        _data([{"y": at, "text": text} for at, text in texts])
        .mark_text(align=align, x=x, fontSize=14, lineBreak="\n")
        .encode(y=y, text="text:N")
        for texts, x, align in sides
    ]


def _points(chart: alt.Chart, size: int) -> Spec:
    return chart.mark_point(filled=True, size=size, opacity=1).encode(
        shape=alt.Shape("shape:N", scale=None), **_STYLED
    )


def _rows(block: Rows) -> Spec:
    axis, y = Axis("", block.extent, block.unit), _down(len(block.rows))
    marks = _data(
        [
            {"y": row + (place + 1) / (len(each.marks) + 1), **_style(mark.tag)}
            | {"x": mark.value if block.holds(mark) else None}
            | ({"low": 0, "high": mark.value} if block.bars else {"low": mark.low, "high": mark.high})
            for row, each in enumerate(block.rows)
            for place, mark in enumerate(each.marks)
        ]
    )
    band = _data([{"low": block.band[0], "high": block.band[1]}] if block.band else [])
    labels = [(row + 0.5, each.label) for row, each in enumerate(block.rows)]
    texts = [(row + 0.5, each.text) for row, each in enumerate(block.rows)]
    return alt.layer(
        band.mark_rect(color=_SHADE).encode(x=_along(alt.X, "low", axis), x2="high"),
        _data([] if block.rule is None else [{"x": block.rule}])
        .mark_rule()
        .encode(x=_along(alt.X, "x", axis)),
        marks.mark_rule(size=8 if block.bars else 3).encode(
            x=_along(alt.X, "low", axis), x2="high", y=y, **_STYLED
        ),
        _points(marks, 130).encode(x=_along(alt.X, "x", axis), y=y),
        *_margins(labels, texts, y),
    ).properties(height=48 * len(block.rows))


def _plot(block: Plot) -> Spec:
    x, y = _along(alt.X, "x", block.x), _along(alt.Y, "y", block.y)
    band = _data([{"y": block.band[0], "high": block.band[1]}] if block.band else [])
    layers = [band.mark_rect(color=_SHADE).encode(y=y, y2="high")]
    for series in block.series:
        points = _data([point._asdict() | _style(series.tag) for point in series.points])
        is_line = series.style in ("line", "dashed")
        reach = points.mark_area(opacity=0.2) if is_line else points.mark_rule()
        layers.append(reach.encode(x=x, y=_along(alt.Y, "low", block.y), y2="high", **_STYLED))
        layers += [] if is_line else [_points(points, 60).encode(x=x, y=y)]
        if series.style not in ("marks", "faint"):
            dashes = [5, 4] if series.style == "dashed" else []
            layers.append(
                points.mark_line(strokeDash=dashes).encode(x=x, y=y, order=alt.value(None), **_STYLED)
            )
    spots = _data(
        [{"x": spot.x, "y": spot.y, "label": spot.label, **_style(spot.tag)} for spot in block.spots]
    )
    layers += [
        _points(spots, 170).encode(x=x, y=y),
        spots.mark_text(dy=-16, fontSize=14).encode(x=x, y=y, text="label:N"),
    ]
    return alt.layer(*layers).properties(height=300)


def _lanes(block: Lanes) -> Spec:
    axis, y = Axis("", (0, 1), ticks=block.ticks), _down(len(block.lanes))
    bars, figures = [], []
    for row, (lane, tallest) in enumerate(zip(block.lanes, block.full_heights, strict=True)):
        for half, way in zip(lane.halves, (-1, 1), strict=False):
            said = f"{half.value} {half.what}: {half.in_full}" if half.value else half.who
            figures.append((row + 0.5 + 0.16 * way, said))
            for people, (left, right) in zip(half.piles, pairwise(block.edges), strict=True):
                left, right = left + 0.002, right - 0.002
                cut = min(max(lane.place, left), right)
                for side, ends in (("left", (left, cut)), ("right", (cut, right))):
                    extent = {
                        "x": ends[0],
                        "x2": ends[1],
                        "y": row + 0.5,
                        "y2": row + 0.5 + 0.45 * way * people / tallest,
                    }
                    bars.append(
                        extent | _style(lane.tag) | {"opacity": 1 if half.stands_out == side else 0.33}
                    )
    end = 0 if block.selects_left else 1
    lines = _data(
        [{"x": lane.place, "x2": end, "y": row, "y2": row + 1} for row, lane in enumerate(block.lanes)]
    )
    place: dict[str, Any] = {"x": _along(alt.X, "x", axis), "y": y, "y2": "y2"}
    return alt.layer(
        lines.mark_rect(color=_SHADE, opacity=0.6).encode(x2="x2", **place),
        _data(bars)
        .mark_rect()
        .encode(x2="x2", opacity=alt.Opacity("opacity:Q", scale=None), **place, **_STYLED),
        lines.mark_rule(size=3).encode(**place),
        *_margins([(row + 0.5, lane.tag.name) for row, lane in enumerate(block.lanes)], figures, y),
    ).properties(height=max(300, 56 * len(block.lanes)))


def _key(tags: list[Tag]) -> list[Spec]:
    rows = _data([{"y": place + 0.5, **_style(tag)} for place, tag in enumerate(tags)]).encode(
        y=_down(len(tags))
    )
    key = _points(rows, 110).encode(x=alt.value(8)) + rows.mark_text(align="left", x=22, fontSize=14).encode(
        text="name:N"
    )
    return [key.properties(height=20 * len(tags), view=alt.ViewBackground(stroke=None))] if tags else []


def _drawn(picture: Picture, label: str) -> str:
    said, tags = [picture.caption, label], []
    if isinstance(picture, Lanes):
        chart, said = _lanes(picture), [picture.handle.said, *said]
    elif isinstance(picture, Rows):
        chart, tags = _rows(picture), list(picture.key)
    else:
        chart, tags = _plot(picture), [series.tag for series in picture.series if series.tag.name]
    subtitle = [line for words in said for line in textwrap.wrap(words, 100)]
    title = alt.Title(
        textwrap.wrap(picture.title, 70),
        subtitle=subtitle,
        anchor="start",
        fontSize=18,
        subtitleFontSize=13,
        offset=14,
    )
    whole = alt.vconcat(chart.properties(width=_WIDTH), *_key(tags), title=title, padding=20)
    spec = (
        whole.configure(font=_FONTS)
        .configure_axis(labelFontSize=13, titleFontSize=14)
        .to_dict(validate=False)
    )
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def svg(picture: Picture, label: str) -> str:
    drawing = _drawn(picture, label)
    return drawing.replace(">", f"><style>{font_face(drawing)}</style>", 1)


def png(picture: Picture, label: str) -> bytes:
    return vl_convert.svg_to_png(_drawn(picture, label), scale=2)
