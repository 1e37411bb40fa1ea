"""Helpers that tell the story on some data, and read its screens."""

import re
from functools import cache

from fair.lessons.toys import bundled
from fair.panels.blocks import Headline, Live
from fair.panels.pictures import Bars, Crowd, Rows
from fair.scenario.settings import Demonstration
from fair.story.story import story
from tests.panels.cases import (
    at_stops,
    of_kind,
    said,
)

COMPAS = {"compas", "who-was-right", "both-sides"}


def screens_of(analysis):
    screens = [screen for chapter in story(analysis, Demonstration()).chapters.values() for screen in chapter]
    assert len({screen.name for screen in screens}) == len(screens)  # each has its own address
    return {screen.name: screen for screen in screens}


@cache
def on(name="applicants-160"):
    return screens_of(bundled(name))


def frames(screen):
    """The screen as it opens, and at each stop of its handle."""
    is_live = any(isinstance(block, Live) for block in screen.blocks)
    return [screen.blocks, *(blocks for _settings, blocks in (at_stops(screen.blocks) if is_live else []))]


def figures(blocks):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", said(blocks)))


def shares(blocks):
    return [bar.value for picture in of_kind(Bars, blocks) for bar in picture.bars]


def assert_holds_its_answers_back(screens):
    for answer in screens.values():
        question = screens[answer.answers] if answer.answers else None
        if question is None or question.name == "decide" or answer.exercise:
            continue
        assert list(screens).index(question.name) < list(screens).index(answer.name)
        assert set(question.orders) == set(answer.orders)
        assert of_kind(Headline, answer.blocks)[0].text not in said(question.blocks)
        if question.choices:
            assert "%" not in said(question.blocks) and not of_kind(Bars | Rows, question.blocks)


def dots(blocks):
    return of_kind(Crowd, blocks)[0].dots
