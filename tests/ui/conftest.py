import html
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from fair.ui.shell.navigation import script
from fair.ui.state.viewer import Viewer

NEVER_PRINTED = re.compile(r"\bnan\b|\bNaN\b|\bNone\b|\binf\b|[-−]0\.00(?!\d)|\{\w+\}")


class Screen:
    """The app as one viewer has it open."""

    def __init__(self, page="", viewer=None, **link):
        self.app = AppTest.from_file(str(Path(__file__).parent / "entry.py"), default_timeout=120)
        self.app.run()  # until then, AppTest does not know the pages' addresses
        self.app.session_state.viewer = self.viewer = viewer or Viewer()
        self.app.query_params.update({name: str(value) for name, value in link.items()})
        self.go(page)

    def go(self, page):
        self.app.switch_page(str(script(page)))
        assert self.run().viewer.page == page
        return self

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label == label)

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def upload(self, name, data):
        self.app.file_uploader[0].set_value((name, data, "application/octet-stream"))
        return self.run()

    def unfold(self, *names):
        for name in names:
            self.app.session_state[f"{name}-{self.viewer.scenario.display.lang}"] = True
        return self.run()

    def confirm(self):
        return self.set("segmented_control", "For a person, being selected is", "neutral").click(
            "Use this data"
        )

    @property
    def address(self):
        """The settings that the tab is told to write in its address."""
        [query] = [data["query"] for data in self._sent if "heard" in data]
        return dict(parse_qsl(query))

    @property
    def _sent(self):
        return [json.loads(element.proto.bytes) for element in self.app.get("bidi_component")]

    @property
    def markup(self):
        """The page's own HTML, and that of its panels. Of the story, it has the first screen."""
        parts = [element.proto.body for element in self.app.get("html")]
        for data in self._sent:
            if story := data.get("first"):
                parts += [story["shell"], html.escape(story["screens"][0]["stamp"]), *story["lines"]]
            parts += data.get("lines", [])
        return " ".join(parts)

    @property
    def text(self):
        """All that a screen reader would say, which includes the figures in each picture."""
        markup = re.sub(r'<div class="fg-chart"[^>]* aria-label="([^"]*)"[^>]*>', r" \1 ", self.markup)
        markup = re.sub(r'<span class="fg-unbroken"><button[^>]*>(.*?)</button>(.?)</span>', r"\1\2", markup)
        words = re.sub(r"<(style|script)>.*?</\1>|<[^>]+>", " ", markup, flags=re.DOTALL)
        return " ".join(html.unescape(words).split())

    @property
    def misprints(self):
        return self.misprints_in(self.text)

    @staticmethod
    def misprints_in(words):
        return NEVER_PRINTED.findall(words)


@pytest.fixture
def screen(monkeypatch):
    # Each AppTest would search every installed package for components, which takes longer than most tests.
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", list)
    return Screen
