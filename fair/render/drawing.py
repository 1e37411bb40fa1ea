"""Pictures as HTML and SVG that need no script, fit any width, and follow the page's text colour."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from fair.panels.pictures import Axis, Handle, Mark, Plot, Row, Rows, Series, Tag, Unit
from fair.render.palette import colour, round_ticks, shape

Extent = tuple[float, float]


def percent(value: float, extent: Extent = (0, 1)) -> str:
    """How far along the extent, for CSS. A value beyond it stops at its edge."""
    return f"{100 * min(max((value - extent[0]) / (extent[1] - extent[0]), 0), 1):.4g}%"


def _between(low: float, high: float, extent: Extent, sides: tuple[str, str] = ("left", "right")) -> str:
    return f"{sides[0]}:{percent(low, extent)};{sides[1]}:{percent(sum(extent) - high, extent)}"


def with_small_print(text: str) -> str:
    first, *rest = escape(text).split("\n")
    return first + "".join(f" <small>{line}</small>" for line in rest)


def glyph(tag: Tag, place: str = "", faint: bool = False) -> str:
    return (
        f'<i class="fg-mark {shape(tag)}{" faint" if faint else ""}" style="--c:{colour(tag)};{place}"></i>'
    )


def ticks(labels: Iterable[tuple[float, str]], extent: Extent = (0, 1), side: str = "left") -> str:
    spans = "".join(
        f'<span style="{side}:{percent(at, extent)}">{escape(text)}</span>' for at, text in labels
    )
    return f'<div class="fg-ticks {side}" aria-hidden="true">{spans}</div>'


def figure(kind: str, title: str, body: str, caption: str, key: Iterable[Tag] = ()) -> str:
    named = " ".join(f"<span>{glyph(tag)} {escape(tag.name)}</span>" for tag in key if tag.name)
    return (
        f'<figure class="{kind}"><figcaption>{escape(title)}</figcaption>'
        + (f'<p class="fg-key">{named}</p>' if named else "")
        + f'\n{body}\n<p class="fg-small">{escape(caption)}</p></figure>'
    )


def handle(block: Handle) -> str:
    """The browser gives the input its stops. Without scripts, the grip only shows the chosen threshold."""
    said = escape(block.said)
    slider = (
        f'<input type="range" aria-label="{escape(block.label)}" aria-valuetext="{said}">'
        if block.label
        else ""
    )
    words = f"<b>{escape(block.counter)}</b> <small>{escape(block.text)}</small>"
    return (
        f'<div class="fg-rail{"" if block.label or block.text else " decided"}" data-place="{block.place!r}" '
        f'style="--at:{percent(block.place)}"><div class="fg-grip">{slider}<span>{words}</span></div></div>'
    )


def rows(block: Rows) -> str:
    extent, ground = block.extent, ""
    if block.band:
        ground += f'<s class="band" style="{_between(*block.band, extent)}"></s>'
    if block.rule is not None:
        ground += f'<s class="rule" style="left:{percent(block.rule, extent)}"></s>'

    def drawn(mark: Mark, place: int, of: int) -> str:
        top = f"top:{percent((place + 1) / (of + 1))}"
        low, high = (extent[0], mark.value) if block.bars else (mark.low, mark.high)
        reach = ""
        if low is not None and high is not None:
            style = f"--c:{colour(mark.tag)};{top};{_between(low, high, extent)}"
            reach = f'<u class="{"bar" if block.bars else "reach"}" style="{style}"></u>'
        if block.bars or not block.holds(mark):
            return reach
        return reach + glyph(mark.tag, f"{top};left:{percent(mark.value, extent)}", mark.hollow)

    def row(each: Row) -> str:
        marks = "".join(drawn(mark, place, len(each.marks)) for place, mark in enumerate(each.marks))
        return (
            f'<div class="fg-row{" fg-muted" if each.muted else ""}"><span>{escape(each.label)}</span>'
            f'<div class="fg-track">{ground}{marks}</div><span>{with_small_print(each.text)}</span></div>'
        )

    body = "\n".join([*map(row, block.rows), _axis_row(extent, block.unit)])
    return figure("fg-rows", block.title, body, block.caption, block.key)


@lru_cache(maxsize=64)
def _axis_row(extent: Extent, unit: Unit) -> str:
    return f'<div class="fg-row axis"><span></span>{ticks(round_ticks(extent, unit), extent)}</div>'


def plot(block: Plot) -> str:
    x, y = block.x, block.y
    across, up = (axis.ticks or round_ticks(axis.extent, axis.unit) for axis in (x, y))
    ground = "".join(f'<s class="grid" style="bottom:{percent(at, y.extent)}"></s>' for at, _label in up)
    if block.band:
        ground += f'<s class="band" style="{_between(*block.band, y.extent, ("bottom", "top"))}"></s>'
    spots = ""
    for spot in block.spots:
        place = f"left:{percent(spot.x, x.extent)};top:{percent(sum(y.extent) - spot.y, y.extent)}"
        spots += glyph(spot.tag, place) + (
            f'<b style="{place}">{escape(spot.label)}</b>' if spot.label else ""
        )
    lines = "".join(_series(series, x, y) for series in block.series)
    body = (
        f'<p class="fg-small">{escape(y.title)}</p><div class="fg-frame">{ticks(up, y.extent, "bottom")}'
        f'<div class="fg-area" aria-hidden="true">{ground}{lines}\n'
        f'<div class="fg-spots">{spots}</div>\n</div>'
        f'<span></span>{ticks(across, x.extent)}</div><p class="fg-small fg-across">{escape(x.title)}</p>'
    )
    return figure(
        "fg-plot", block.title, body, block.caption, dict.fromkeys(each.tag for each in block.series)
    )


def _series(series: Series, x: Axis, y: Axis) -> str:
    (x0, x1), (y0, y1), style = x.extent, y.extent, series.style

    def at(across: float, up: float | None) -> str:
        return f"{1000 * (across - x0) / (x1 - x0):.0f},{1000 * (y1 - (up or 0)) / (y1 - y0):.0f}"

    points, ranged = series.points, [point for point in series.points if point.low is not None]
    paths = marks = ""
    if style in ("line", "dashed"):
        outline = [at(each.x, each.high) for each in ranged] + [
            at(each.x, each.low) for each in reversed(ranged)
        ]
        paths = f'<polygon points="{" ".join(outline)}"/>' if outline else ""
    else:
        paths = (
            f'<path d="{"".join(f"M{at(each.x, each.low)}L{at(each.x, each.high)}" for each in ranged)}"/>'
        )
        marks = "".join(
            glyph(
                series.tag,
                f"left:{percent(each.x, x.extent)};top:{percent(y0 + y1 - each.y, y.extent)}",
                style == "faint",
            )
            for each in points
        )
    if style in ("line", "dashed", "joined"):
        paths += f'<polyline points="{" ".join(at(each.x, each.y) for each in points)}"/>'
    box = 'viewBox="0 0 1000 1000" preserveAspectRatio="none"'
    return f'<svg class="{style}" style="--c:{colour(series.tag)}" {box}>{paths}</svg>{marks}'
