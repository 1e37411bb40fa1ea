"""Blocks as HTML: the one renderer behind the dashboard, the note, the interactive page and notebooks."""

import base64
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from uuid import uuid4

from fair.panels import blocks as kinds
from fair.panels.blocks import Block, Formula, Live, Muted, Offer, Table
from fair.panels.pictures import Handle, Lanes, Plot, Rows
from fair.render import drawing
from fair.render.drawing import with_small_print
from fair.render.lanes import lanes
from fair.words.language import Text
from fair.words.options import on_dashboard

STYLES, SCRIPT = (
    (Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("blocks.css", "live.js")
)
UNWRITTEN = Text("(to be written by the author)")


def html(blocks: Iterable[Block]) -> str:
    """A line break ends a piece. Pieces that stay the same from stop to stop are sent once."""
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case kinds.Headline(text, detail):
            return f'<div class="fg-headline"><p>{escape(text)}</p><p>{escape(detail)}</p></div>'
        case kinds.Finding(number, text, detail):
            return f'<p class="fg-finding"><b>{number}. {escape(text)}</b> {escape(detail)}</p>'
        case kinds.Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case kinds.Prose(text, tone, offers):
            buttons = "".join(map(_button, offers)) if on_dashboard() else ""
            return f'<p class="fg-{tone}">{escape(text)}{buttons}</p>'
        case kinds.Authored(label, text):
            words = escape(text) or f"<i>{escape(UNWRITTEN())}</i>"
            return f'<p class="fg-authored">{f"<b>{escape(label)}:</b> " if label else ""}{words}</p>'
        case kinds.PageBreak():
            return '<hr class="fg-break">'
        case kinds.Beside(inner):
            return f'<div class="fg-beside">\n{html(inner)}\n</div>'
        case kinds.Fold(title, inner):
            return f"<details><summary>{escape(title)}</summary>\n{html(inner)}\n</details>"
        case Table():
            return _table(block) if block.rows else ""
        case Formula():
            return _formula(block)
        case Live():
            stops = stops_name(block) if on_dashboard() else packed_stops(block)
            return f'<div class="fg-live" data-stops="{stops}">{_at_a_stop(block.blocks)}</div>'
        case Handle():
            return f'<div class="fg-slider">{drawing.handle(block)}</div>'
        case Lanes():
            return lanes(block)
        case Rows():
            return drawing.rows(block)
        case Plot():
            return drawing.plot(block)


def _at_a_stop(blocks: Sequence[Block]) -> str:
    """What stands above the handle is the first piece, so that the browser can keep room for the tallest."""
    above = next((n for n, block in enumerate(blocks) if isinstance(block, Handle | Lanes)), 0)
    lead = html(blocks[:above]).replace("\n", " ")
    return f'<div class="fg-lead">{lead}</div>\n{html(blocks[above:])}'


def _button(offer: Offer) -> str:
    chosen = escape(json.dumps({"settings": offer.settings, "page": offer.page}))
    return f' <button type="button" data-offer="{chosen}">{escape(offer.label)}</button>'


def _table(table: Table) -> str:
    def row(name: str, *cells: str) -> str:
        rest = (
            ("<td>", '<td class="fg-muted">')[isinstance(cell, Muted)] + with_small_print(cell)
            for cell in cells
        )
        return f'<tr><th scope="row">{with_small_print(name)}</th>{"</td>".join(rest)}</td></tr>'

    title, header = (
        escape(table.title),
        "".join(f'<th scope="col">{escape(each)}</th>' for each in table.header),
    )
    opening = (
        f'<div class="fg-table" role="group" tabindex="0" aria-label="{title}">'
        f"<table><caption>{title}</caption>"
    )
    body = [row(*cells) for cells in table.rows]
    return "\n".join([f"{opening}<thead><tr>{header}</tr></thead><tbody>", *body, "</tbody></table></div>"])


def _formula(formula: Formula) -> str:
    def step(parts: tuple[str, ...]) -> str:
        return f"<span>= <span>{''.join(f'<span>{escape(part)}</span>' for part in parts)}</span></span>"

    steps = " ".join(map(step, formula.steps))
    return f'<figure class="fg-formula"><b>{escape(formula.name)}</b> {steps}</figure>'


@dataclass
class _Stops:
    name: str = field(default_factory=lambda: uuid4().hex)
    packed: str = ""


def stops_name(live: Live) -> str:
    """The dashboard shows a panel at once, and sends its stops after it under this name."""
    return str(live.remember(_Stops).name)


def packed_stops(live: Live) -> str:
    """The panel at every stop, as JSON, deflated, in base 64."""
    kept: _Stops = live.remember(_Stops)
    kept.packed = kept.packed or _packed(live)
    return kept.packed


def _packed(live: Live) -> str:
    pieces: dict[str, int] = {}
    stops = [
        {
            "place": stop.place,
            "settings": stop.settings,
            "pieces": [
                pieces.setdefault(piece, len(pieces))
                for piece in _at_a_stop(live.blocks_at(number)).split("\n")
            ],
        }
        for number, stop in enumerate(live.stops)
    ]
    content = json.dumps({"pieces": list(pieces), "stops": stops}, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(content.encode(), 4)).decode()
