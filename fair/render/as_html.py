"""Blocks as HTML, from templates that escape every value. A picture gets a place for its chart."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from fair.charts.drawings import size_of
from fair.charts.sizes import TEXT
from fair.panels.blocks import UNWRITTEN, Beside, Block, Fold, Live, Muted, Prose, Stack, flattened
from fair.panels.document import DECISION_FIELDS
from fair.panels.pictures import Handle, Picture
from fair.words.options import on_dashboard

_FOLDER = Path(__file__).parent

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    on_dashboard=on_dashboard, unwritten=UNWRITTEN, text_size=TEXT, decision_fields=DECISION_FIELDS
)
templates.tests["muted"] = lambda text: isinstance(text, Muted)

# A term's button takes the whole word. In an Indic script, a vowel sign cannot be drawn without its letter.
_WORD_ENDING = r"s|[\u0900-\u0963\u0966-\u0dff]*"


@cache
def asset(*names: str) -> Markup:
    """Read some of our own scripts or style sheets, as one text."""
    return Markup("\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names))


def panel_script() -> Markup:
    """Give the script that brings panels and the story to life, on the dashboard and in files alike."""
    return asset(
        *(f"scripts/{name}.js" for name in ("morph", "chart", "panel", "tallies", "story", "slides"))
    )


def styles() -> Markup:
    """Give the style sheet of the blocks and the story."""
    return asset("blocks.css", "story.css")


@cache
def macros(template: str = "blocks.html") -> Any:
    """Give a template's macros, which are called like functions."""
    return templates.get_template(template).module


class Page:
    """Writes some blocks as HTML, and lists their pictures by name.

    `still` gives what stands in a chart's place where no script draws it. `terms` are the words that open
    a definition, each where it first comes up.
    """

    def __init__(
        self,
        blocks: Sequence[Block],
        still: Callable[[Picture], Markup] = lambda _picture: Markup(),
        terms: Collection[str] = (),
    ) -> None:
        self.pictures: dict[str, Picture] = {}
        self._still, self._terms = still, set(terms)
        self._kinds_seen: Counter[str] = Counter()
        opened = [each for block in blocks for each in (block.blocks if isinstance(block, Live) else [block])]
        self.html = self._first_screen(opened)

    def _first_screen(self, blocks: Sequence[Block]) -> Markup:
        """Set apart the words above the handle, and all down to the first picture, which fills the window."""
        has_picture = [any(isinstance(each, Picture) for each in flattened([block])) for block in blocks]
        if not any(has_picture):
            return self._all(blocks)
        main = has_picture.index(True)
        handle = next((place for place in range(main) if isinstance(blocks[place], Handle)), main)
        key = blocks[main + 1] if main + 1 < len(blocks) else None
        end = main + 1 + (isinstance(key, Prose) and key.tone == "small")  # a key stays with its picture
        parts = blocks[:handle], blocks[handle:main], blocks[main:end], blocks[end:]
        html: Markup = macros().first_screen(*map(self._all, parts))
        return html

    def _all(self, blocks: Sequence[Block]) -> Markup:
        return Markup().join(map(self._block, blocks))

    def _block(self, block: Block) -> Any:
        if isinstance(block, Picture):
            kind = type(block).__name__.lower()
            self._kinds_seen[kind] += 1
            name = f"{kind}-{self._kinds_seen[kind]}"
            self.pictures[name] = block
            return macros().figure(block, name, size_of(block), self._still(block), self._with_terms)
        if isinstance(block, Beside):
            return macros().Beside(block, [self._block(column) for column in block.blocks])
        if isinstance(block, Fold):
            return macros().Fold(block, self._all(block.blocks))
        if isinstance(block, Stack):
            return self._all(block.blocks)
        return getattr(macros(), type(block).__name__)(block, self._with_terms)

    def _with_terms(self, text: str) -> Markup:
        """Escape a text, and turn each term that has not come up yet into a button."""
        in_small_letters = text.lower()
        present = [term for term in self._terms if term in in_small_letters]
        if not present:
            return escape(text)
        longest_first = "|".join(map(re.escape, sorted(present, key=lambda term: (-len(term), term))))
        pattern = rf"(?<![A-Za-z])({longest_first})({_WORD_ENDING})(?![A-Za-z])([.,:;?।]?)"
        parts, done_up_to = [], 0
        for found in re.finditer(pattern, text, flags=re.IGNORECASE):
            written, ending, punctuation = found.groups()
            if (term := written.lower()) in self._terms:
                self._terms.remove(term)
                parts += [
                    text[done_up_to : found.start()],
                    macros().term(written + ending, term, punctuation),
                ]
                done_up_to = found.end()
        return Markup().join([*parts, text[done_up_to:]])
