"""A term opens its definition, from a button that takes in the whole word."""

import re

import pytest

from fair.panels.blocks import Prose
from fair.render.as_html import Page


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("The base rates differ.", "base rate", ["base rates"]),
        ("Precision first, and precision again.", "precision", ["Precision"]),
        ("The imprecision of a pointsman.", "precision", []),
        ("The imprecision of a pointsman.", "points", []),
        # Parted from its letter, the vowel sign at the end would be drawn on a dotted circle.
        ("অর্থাৎ প্রিসিশনে।", "প্রিসিশন", ["প্রিসিশনে"]),
    ],
)
def test_a_terms_button_holds_the_whole_word_once(text, term, expected):
    html = Page([Prose(text)], terms=[term]).html
    assert re.findall(f'data-term="{term}">(.*?)</button>', html) == expected
    assert html.striptags() == text
