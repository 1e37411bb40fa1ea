"""The note as HTML and Markdown, through templates that escape everything by default."""

import re

from markupsafe import Markup

from fair.charts.picture import Picture
from fair.report import images
from fair.report.blocks import HTML, UNWRITTEN, templates
from fair.report.note import Note
from fair.words.language import _, current_language

_NOTE_CHART_WIDTH = 430
_LINK_START = re.compile(r"(?i)(?<=www)(?=\.)|(?<=:)(?=//)|(?=@)")
_ACTIVE = re.compile(
    r"""[\\`*\[\]|~$]
    | (?<![^\W_])_ | _(?![^\W_])   # emphasis, but not inside a word
    | <(?![\s\d]) | &(?=\#?\w+;)   # tags and entities
    | :(?=[a-z]|[\w+-]+:\B)        # emoji and directives
    | (?<!\S)\#(?=\#*(\s|$))       # headings
    | ^> | ^[-+=](?!\d)            # quotes, lists and underlined headings
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^\d+(?=[.)](\s|$))")


def markdown_text(value: object) -> str:
    """Text that Markdown leaves alone, line for line, with no more escapes than that takes."""
    if isinstance(value, Markup):
        return value
    lines = "\n".join(_markdown_line(line.strip()) for line in str(value).splitlines())
    return re.sub(r"(?<=.)\n(?=.)", "  \n", lines)


def _markdown_line(line: str) -> str:
    # Escapes do not stop a bare address from becoming a link; a word joiner does.
    escaped = _ACTIVE.sub(r"\\\g<0>", _LINK_START.sub("\u2060", line))
    return _NUMBERED.sub(r"\g<0>\\", escaped)


_MARKDOWN = templates(finalize=markdown_text)


def _words() -> dict[str, str]:
    return {
        "draft": _("Draft: the author has not finished this note."),
        "unwritten": UNWRITTEN(),
    }


def html_note(note: Note) -> str:
    def drawn(picture: Picture) -> Markup:
        return Markup(images.inline_svg(picture, _NOTE_CHART_WIDTH))  # the drawing library escapes its text

    font = Markup(images.font_face(str(note)))
    context = {
        "note": note,
        "drawn": drawn,
        "font": font,
        "footer": "".join(f"\\{ord(character):06x}" for character in note.stamp),  # as CSS escapes
        "fonts": Markup(images.FONTS),
        "language": current_language(),
    }
    return HTML.get_template("note.html").render(context | _words()) + "\n"


def markdown_note(note: Note) -> str:
    return _MARKDOWN.get_template("note.md").render(note=note, **_words()).rstrip() + "\n"
