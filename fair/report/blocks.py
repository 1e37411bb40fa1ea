"""A paragraph or a table as HTML. Pages use this too, so it imports no chart library."""

from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fair.sentences.figures import Figures, Muted
from fair.words.language import Text

UNWRITTEN = Text("(to be written by the author)")


class Authored(NamedTuple):
    """The author's own words; an empty text is still to be written."""

    label: str
    text: str


def templates(**escaping: Any) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **escaping,
    )
    kinds = {"figures": Figures, "authored": Authored, "muted": Muted}
    environment.tests |= {name: kind.__instancecheck__ for name, kind in kinds.items()}
    return environment


HTML = templates(autoescape=True)


def html_block(block: str | Authored | Figures) -> str:
    macros: Any = HTML.get_template("blocks.html").module
    return str(macros.block(block, UNWRITTEN()))
