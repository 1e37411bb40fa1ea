"""Users' text stays text, as judged by a parser of each format."""

import csv
import io
import random
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from fair.charts import groups as charts
from fair.report import images
from fair.report.as_csv import csv_report, figures_csv
from fair.report.blocks import html_block
from fair.report.note import findings_note
from fair.report.render import html_note, markdown_note, markdown_text
from fair.scenario.notes import NoteText
from fair.sentences.figures import Figures

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=y>',
    "</svg></title><b>&amp;",
    "**a** _b_ `c` ~~d~~ | e",
    "![x](y) [z](w) \\",
    "# {{ 7*7 }} {0} #",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def note_of(uploaded, text):
    view = uploaded([(text, 20, 20, 20, 20), ("Other", 10, 20, 5, 20)], name=text)
    return findings_note(view, NoteText(*[text] * 6, additions=(text,) * 7))


@pytest.mark.parametrize("text", MARKUP)
def test_markup_adds_no_element_to_the_markdown_note(uploaded, text):
    page, plain = (Page(MARKDOWN.render(markdown_note(note_of(uploaded, each)))) for each in (text, "Qq"))
    assert page.tags == plain.tags
    assert page.text.count(text) == plain.text.count("Qq")


@pytest.mark.parametrize("text", MARKUP)
def test_markup_adds_no_element_to_the_html_note(uploaded, text):
    page, plain = (Page(html_note(note_of(uploaded, each))) for each in (text, "Q" * len(text)))
    assert sorted(page.tags) == sorted(plain.tags)
    assert page.text.count(text) == plain.text.count("Q" * len(text))


@pytest.mark.parametrize("text", MARKUP)
def test_a_table_on_a_page_keeps_its_text(text):
    page = Page(html_block(Figures(text, [text], [[text, text]])))
    assert set(page.tags) <= {"div", "table", "caption", "thead", "tbody", "tr", "th", "td", "span"}
    assert page.text.count(text) == 4


def test_random_punctuation_stays_text_in_markdown():
    pieces = [*"\\`*_[]()<>|~#!&;:+-=. \n\n\n", "a", "1", "amp", "    ", "\t", "\r", "---", "<a>"]
    draw = random.Random(0)
    for _ in range(4000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 8)))
        page = Page(MARKDOWN.render(markdown_text(text)))
        assert set(page.tags) <= {"p", "br"}, text
        assert page.text.split() == text.split(), text


@pytest.mark.parametrize("text", ["+0.00; −0.48 to +0.35", "decile_score", "R&D #2 at 10:30!", "<1% > 0.5"])
def test_harmless_text_is_not_escaped(text):
    assert markdown_text(text) == text


def test_an_authors_line_breaks_are_kept():
    assert Page(MARKDOWN.render(markdown_text("one\ntwo\n\nthree"))).tags == ["p", "br", "p"]


def test_bare_addresses_are_broken_invisibly():
    text = "www.example.com https://example.com me@example.com"
    escaped = markdown_text(text)
    assert escaped.replace("\u2060", "") == text
    assert not any(start in escaped for start in ("www.", "://", "me@"))


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", '=A1,"x"'])
def test_a_name_cannot_become_a_formula(uploaded, text):
    view = uploaded([(text, 20, 20, 20, 20), ("Other", 10, 20, 5, 20)])
    rows = list(csv.DictReader(io.StringIO(csv_report(view))))
    assert {row["group"] for row in rows} == {f"'{text}", "Other"}
    assert {row["against"] for row in rows} == {f"'{text}", ""}
    table = figures_csv(Figures("", [text, "b"], [[text, text]]), text)
    assert list(csv.reader(io.StringIO(table))) == [[f"'{text}", "b", "Source"], [f"'{text}"] * 3]


def test_a_tables_lone_figures_stay_numbers():
    table = figures_csv(Figures("", "abcd", [["007", "−0.25", "+1,200", "0.50\n0.31 to 0.69"]]), "Toy data")
    assert table.splitlines()[1] == "007,-0.25,1200,0.50; 0.31 to 0.69,Toy data"


@pytest.mark.parametrize("text", [*MARKUP[:3], "ঢাকা"])
def test_an_image_holds_the_name_as_text_with_its_label(uploaded, text):
    picture = charts.gaps(uploaded([(text, 20, 20, 20, 20), ("Other", 10, 20, 5, 20)]), "tpr", 1)
    drawing = images.svg(picture)
    assert {text, "Your data"} <= set(ElementTree.fromstring(drawing).itertext())
    assert ("@font-face" in drawing) == (not images.can_be_png(picture)) == (text == "ঢাকা")


def test_a_png_is_drawn(bundled):
    assert images.png(charts.gaps(bundled("applicants-40"), "tpr", 1)).startswith(b"\x89PNG")
