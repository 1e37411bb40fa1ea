"""The main picture as HTML. The people are drawn once; a threshold only moves a line and a mask over them."""

import math
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from fair.panels.pictures import Half, Lane, Lanes
from fair.render import drawing
from fair.render.drawing import percent
from fair.render.palette import colour, shape
from fair.words import numbers
from fair.words.language import _

_ROOMY_LANES, _MOST_PILES_OF_MARKS = 4, 12
_WIDTH, _EM = 600, 16  # pixels on a laptop; the drawing scales from there
_SMALLEST, _USUAL, _LARGEST = 6.5, 9, 17  # from one mark to the next
_GLYPHS = {  # each in a box from -1 to 1, as relative moves from its centre
    "circle": "m-{r},0a{r},{r} 0 1 0 {d},0a{r},{r} 0 1 0 -{d},0",
    "square": "m-{s},-{s}h{w}v{w}h-{w}z",
    "diamond": "m0,-{t}l{t},{t} -{t},{t} -{t},-{t}z",
    "triangle-up": "m0,-{r}l{t},{d}h-{u}z",
}


class Marks(NamedTuple):
    """How a pile is laid out when people are drawn as marks."""

    across: int
    pitch: float
    width: float
    height: float

    @property
    def room(self) -> int:
        return self.across * int(self.height / self.pitch + 1e-9)


def _marks(block: Lanes, height: float) -> Marks | None:
    """One mark a person if that fits; else as many marks as fit. None where bars read better."""
    piles = len(block.edges) - 1
    if len(block.lanes) > _ROOMY_LANES or piles > _MOST_PILES_OF_MARKS:
        return None
    width = _WIDTH / piles
    largest = block.one_mark or max(1, *(max(half.piles) for lane in block.lanes for half in lane.halves))
    layouts = [
        Marks(
            across, min(0.9 * width / across, height / math.ceil(largest / across), _LARGEST), width, height
        )
        for across in (10, 5, 20, 25)
    ]
    if (best := max(layouts, key=lambda layout: layout.pitch)).pitch >= _SMALLEST:
        return best
    return Marks(5 * max(1, int(0.92 * width / _USUAL / 5)), min(_USUAL, 0.92 * width / 5), width, height)


def _people_in_a_mark(lane: Lane, marks: Marks) -> int:
    needed = max(max(half.piles) for half in lane.halves) / marks.room
    return next(step * 10**power for power in range(10) for step in (1, 2, 5) if step * 10**power >= needed)


def _glyph(kind: str, radius: float) -> str:
    sizes = {"r": 1, "d": 2, "s": 0.9, "w": 1.8, "t": 1.15, "u": 2.3}
    return _GLYPHS[kind].format(**{name: f"{size * radius:.3g}" for name, size in sizes.items()})


@lru_cache(maxsize=128)
def _as_marks(
    piles: tuple[int, ...], edges: tuple[float, ...], marks: Marks, unit: int, kind: str, up: bool
) -> str:
    """A last mark that stands for fewer people than the others has that much less area."""
    drawn = []
    for people, (left, right) in zip(piles, pairwise(edges), strict=True):
        path = ""
        for place in range(math.ceil(people / unit)):
            row, column = divmod(place, marks.across)
            x, y = (
                marks.width / 2 + (column - (marks.across - 1) / 2) * marks.pitch,
                (row + 0.5) * marks.pitch,
            )
            radius = 0.38 * marks.pitch * math.sqrt(min(1, people / unit - place))
            path += f"M{x:.4g},{marks.height - y if up else y:.4g}{_glyph(kind, max(radius, 1))}"
        box = f'viewBox="0 0 {marks.width:.4g} {marks.height:.4g}" preserveAspectRatio="xMidY{"Max" if up else "Min"}"'
        drawn.append(
            f'<svg x="{percent(left)}" width="{percent(right - left)}" {box}><path d="{path}"/></svg>'
        )
    return f'<svg class="marks">{"".join(drawn)}</svg>'


@lru_cache(maxsize=128)
def _as_bars(piles: tuple[int, ...], edges: tuple[float, ...], tallest: int, up: bool) -> str:
    """Even one person among a million leaves a visible sliver."""
    path = "".join(
        f"M{1000 * left + gap:.4g},{100 if up else 0}v{(-1 if up else 1) * max(96 * people / tallest, 3):.3g}"
        f"H{1000 * right - gap:.4g}V{100 if up else 0}z"
        for people, (left, right) in zip(piles, pairwise(edges), strict=True)
        if people and (gap := min(50 * (right - left), 12))
    )
    return f'<svg class="bars" viewBox="0 0 1000 100" preserveAspectRatio="none"><path d="{path}"/></svg>'


def lanes(block: Lanes) -> str:
    count, halves = len(block.lanes), len(block.lanes[0].halves)
    roomy = count <= _ROOMY_LANES
    height = min(max((15.6 if count < _ROOMY_LANES else 19) / count / halves, 2.1 / halves), 5.5)
    marks = _marks(block, height * _EM)
    units = [_people_in_a_mark(lane, marks) if marks else 0 for lane in block.lanes]

    def figure(half: Half) -> str:
        words = (
            f'<span class="full">{escape(half.words)}</span> <span class="brief">{escape(half.brief)}</span>'
        )
        said = f"<b>{escape(half.value)}</b> <span>{words} <small>{escape(half.count)}</small></span>"
        return f'<div class="{"fg-muted" if half.muted else ""}">{said if half.value else ""}</div>'

    def drawn(lane: Lane, unit: int) -> str:
        tallest = max(1, *(max(half.piles) for half in lane.halves))
        piles = "".join(
            f'<div class="fg-half {half.stands_out}{" below" if below else ""}">\n'
            + (
                _as_marks(half.piles, block.edges, marks, unit, shape(lane.tag), not below)
                if marks
                else _as_bars(half.piles, block.edges, tallest, not below)
            )
            + "\n</div>"
            for below, half in enumerate(lane.halves)
        )
        labels = "".join(
            f'<em style="left:{percent(edge)}">{escape(text)}</em>'
            for edge, text in zip(block.edges, lane.labels, strict=False)
        )
        size = (
            _("{people}; {unit} to a mark", people=lane.size, unit=numbers.whole(unit))
            if max(units) > 1
            else lane.size
        )
        name = f'<b title="{escape(lane.tag.name)}">{drawing.glyph(lane.tag)} {escape(lane.tag.name)}</b>'
        pinned = f'<s style="left:{percent(block.pinned[0])}"></s>' if block.pinned else ""
        return (
            f'<div class="fg-lane" role="group" aria-label="{escape(lane.tag.name)}" style="--c:{colour(lane.tag)}">'
            f'<div class="fg-name">{name}<small>{escape(size)}</small></div>\n'
            f'<div class="fg-piles" aria-hidden="true" style="--at:{percent(lane.place)}">\n{piles}{labels}{pinned}</div>\n'
            f'<div class="fg-figures">{"".join(map(figure, lane.halves))}</div></div>'
        )

    scale = _("One mark is one person.") if max(units) == 1 else _("Each lane is scaled to its own group.")
    pinned = _("The dashed line is {threshold}.", threshold=block.pinned[1]) if block.pinned else ""
    kinds = ["fg-lanes", "roomy" if roomy else "dense", "selects-left" if block.selects_left else ""]
    parts = [
        f'<figure class="{" ".join(kinds)}" aria-label="{escape(block.title)}" style="--h:{height:.3g}em">',
        drawing.handle(block.handle),
        *map(drawn, block.lanes, units),
        drawing.ticks(block.ticks),
        f'<figcaption class="fg-small">{escape(f"{block.caption} {scale} {pinned}".strip())}</figcaption></figure>',
    ]
    return "\n".join(parts)
