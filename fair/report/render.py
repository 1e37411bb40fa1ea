"""Figures and notes as HTML and Markdown, through templates that escape everything by default."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from fair.charts.picture import Picture
from fair.report import images
from fair.report.note import Authored, Note
from fair.sentences.figures import Figures, Muted
from fair.words.language import _, current_language

_NOTE_CHART_WIDTH = 430
_LINK_START = re.compile(r"(?i)(?<=www)(?=\.)|(?<=:)(?=//)|(?=@)")


def markdown_text(value: object) -> str:
    """Text that Markdown leaves alone. Escapes do not stop a bare address from becoming a link; a word joiner does."""
    if isinstance(value, Markup):
        return value
    text = re.sub(r"[\\`*_\[\]<>|~$&#!]|:(?=\w)", r"\\\g<0>", _LINK_START.sub("\u2060", str(value)))
    return re.sub(
        r"(?m)^[ \t]*(\d+(?=[.)]( |$))|(?=[-+=]))",
        lambda start: f"{start[1]}\\",
        re.sub(r"(?m)^[ \t]+", "", text),
    )


def _environment(**options: object) -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    environment = Environment(
        loader=loader,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **options,
    )  # type: ignore[arg-type]
    kinds = {"figures": Figures, "authored": Authored, "muted": Muted}
    environment.tests |= {name: kind.__instancecheck__ for name, kind in kinds.items()}
    return environment


_HTML = _environment(autoescape=True)
_MARKDOWN = _environment(finalize=markdown_text)


def _words() -> dict[str, str]:
    return {
        "draft": _("Draft: the author has not finished this note."),
        "unwritten": _("(to be written by the author)"),
    }


def html_block(block: str | Authored | Figures) -> str:
    return str(_HTML.get_template("blocks.html").module.block(block, _words()["unwritten"]))  # type: ignore[attr-defined]


def html_note(note: Note) -> str:
    def drawn(picture: Picture) -> Markup:
        return Markup(images.inline_svg(picture, _NOTE_CHART_WIDTH))  # the drawing library escapes its text

    font = Markup(images.font_face(str(note)))
    context = {
        "note": note,
        "drawn": drawn,
        "font": font,
        "fonts": Markup(images.FONTS),
        "language": current_language(),
    }
    return _HTML.get_template("note.html").render(context | _words()) + "\n"


def markdown_note(note: Note) -> str:
    return _MARKDOWN.get_template("note.md").render(note=note, **_words()).rstrip() + "\n"
