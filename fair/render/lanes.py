"""The main picture as HTML. The people are drawn for each side of the line, which only clips them."""

import math
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from fair.panels.pictures import Half, Lane, Lanes
from fair.render import drawing
from fair.render.drawing import percent
from fair.render.palette import colour, shape
from fair.words.language import _, ngettext

_ROOMY_LANES, _MOST_PILES_OF_MARKS = 4, 12
_MOST_LETTERS = 30  # beside a count, in a lane of one line
_WIDTH, _EM = 600, 16  # pixels on a laptop; the drawing scales from there
_SMALLEST, _USUAL, _LARGEST = 6.5, 9, 17  # from one mark to the next
_UNITS = [step * 10**power for power in range(9) for step in (1, 2, 5)]
_FEWEST_MARKS = 40  # in a lane, where a mark is several people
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
    unit: int  # people to a mark, the same in every lane


def _marks(block: Lanes, height: float) -> Marks | None:
    """As few people to a mark as will fit. None where bars read better."""
    piles = len(block.edges) - 1
    if len(block.lanes) > _ROOMY_LANES or piles > _MOST_PILES_OF_MARKS:
        return None
    width = _WIDTH / piles
    largest = block.one_mark or max(lane.tallest for lane in block.lanes)
    smallest_lane = min(lane.people for lane in block.lanes)

    def layout(unit: int, across: int) -> Marks:
        pitch = min(0.9 * width / across, height / math.ceil(largest / unit / across), _LARGEST)
        return Marks(across, pitch, width, height, unit)

    for unit in _UNITS:
        if unit > 1 and smallest_lane < _FEWEST_MARKS * unit:
            break
        best = max((layout(unit, across) for across in (10, 5, 20, 25)), key=lambda each: each.pitch)
        if best.pitch >= (_SMALLEST if unit == 1 else _USUAL):
            return best
    return None


def _glyph(kind: str, radius: float) -> str:
    sizes = {"r": 1, "d": 2, "s": 0.9, "w": 1.8, "t": 1.15, "u": 2.3}
    return _GLYPHS[kind].format(**{name: f"{size * radius:.3g}" for name, size in sizes.items()})


@lru_cache(maxsize=128)
def _as_marks(piles: tuple[int, ...], edges: tuple[float, ...], marks: Marks, kind: str, up: bool) -> str:
    """A last mark that stands for fewer people than the others has that much less area."""
    drawn, unit = [], marks.unit
    box = f'viewBox="0 0 {marks.width:.4g} {marks.height:.4g}"'
    box += f' preserveAspectRatio="xMidY{"Max" if up else "Min"}"'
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
        drawn.append(
            f'<svg x="{percent(left)}" width="{percent(right - left)}" {box}><path d="{path}"/></svg>'
        )
    return f'<svg class="marks">{"".join(drawn)}</svg>'


@lru_cache(maxsize=128)
def _as_bars(piles: tuple[int, ...], edges: tuple[float, ...], tallest: float, up: bool) -> str:
    """Even one person among a million leaves a visible sliver."""
    path = "".join(
        f"M{1000 * left + gap:.4g},{100 if up else 0}v{(-1 if up else 1) * max(96 * people / tallest, 3):.3g}"
        f"H{1000 * right - gap:.4g}V{100 if up else 0}z"
        for people, (left, right) in zip(piles, pairwise(edges), strict=True)
        if people and (gap := min(50 * (right - left), 12))
    )
    return f'<svg class="bars" viewBox="0 0 1000 100" preserveAspectRatio="none"><path d="{path}"/></svg>'


def _figure(half: Half, brief: bool) -> str:
    if not half.value:
        return "<div></div>"
    count = half.out_of if brief else half.in_full
    return (
        f'<div class="{"fg-muted" if half.muted else ""}"><b>{escape(half.value)}</b> '
        f"<span>{escape(half.what)} <small>{escape(count)}</small></span></div>"
    )


def _lane(lane: Lane, tallest: float, block: Lanes, marks: Marks | None) -> str:
    def half(each: Half, up: bool) -> str:
        if marks:
            people = _as_marks(each.piles, block.edges, marks, shape(lane.tag), up)
        else:
            people = _as_bars(each.piles, block.edges, tallest, up)
        return f'<div class="fg-half {each.stands_out}{"" if up else " below"}">\n{people}\n{people}\n</div>'

    piles = "".join(map(half, lane.halves, (True, False)))
    for edge, text in zip(block.edges, lane.labels, strict=False):
        piles += f'<em style="left:{percent(edge)}">{escape(text)}</em>'
    if block.pinned:
        piles += f'<s style="left:{percent(block.pinned[0])}"></s>'
    name, longest = escape(lane.tag.name), max(len(each.what + each.who) for each in lane.halves)
    brief = len(block.lanes) > _ROOMY_LANES and longest > _MOST_LETTERS  # the caption says who they are
    return (
        f'<div class="fg-lane" role="group" aria-label="{name}" style="--c:{colour(lane.tag)}">'
        f'<div class="fg-name"><b title="{name}">{drawing.glyph(lane.tag)} {name}</b> '
        f"<small>{escape(lane.size)}</small></div>\n"
        f'<div class="fg-piles" aria-hidden="true" style="--at:{percent(lane.place)}">\n{piles}</div>\n'
        f'<div class="fg-figures">{"".join(_figure(each, brief) for each in lane.halves)}</div></div>'
    )


def lanes(block: Lanes) -> str:
    count, halves = len(block.lanes), len(block.lanes[0].halves)
    height = min(max((15.6 if count < _ROOMY_LANES else 19) / count / halves, 2.1 / halves), 5.5)
    if marks := _marks(block, height * _EM):
        scale = ngettext("One mark is {count} person.", "One mark is {count} people.", marks.unit)
    else:
        scale = _("Each lane is scaled to its own group.")
    pinned = _("The dashed line is {threshold}.", threshold=block.pinned[1]) if block.pinned else ""
    caption = f"{block.caption} {scale} {pinned}".strip()
    kinds = "roomy" if count <= _ROOMY_LANES else "dense"
    kinds += " selects-left" if block.selects_left else ""
    parts = [
        f'<figure class="fg-lanes {kinds}" aria-label="{escape(block.title)}" style="--h:{height:.3g}em">',
        drawing.handle(block.handle),
        *(_lane(*each, block, marks) for each in zip(block.lanes, block.full_heights, strict=True)),
        drawing.ticks(block.ticks),
        f'<figcaption class="fg-small">{escape(caption)}</figcaption></figure>',
    ]
    return "\n".join(parts)
