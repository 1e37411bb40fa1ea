"""The real server on a free loopback port, and viewers in Chromium."""

import base64
import csv
import io
import json
import re
import shutil
import zlib
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.server import serving

expect.set_options(timeout=15_000)

_STOPPED_SLIDING = """async (summary) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await Promise.allSettled(summary.parentElement.getAnimations().map((each) => each.finished));
}"""
_ALL_DRAWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isDrawn = (chart) => !chart.checkVisibility() || chart.querySelector("svg.marks");
  const elements = all('.st-key-page [data-testid="stBidiComponentRegular"]');
  return all(".fg-panel .fg-chart").every(isDrawn)
    && !all(".fg-panel .fg-thumb input:not([max])").length
    && !all("[data-travelling], [data-pending], .fg-story[hidden]").length
    && elements.every((element) => element.querySelector(".fg-content"));
}"""


class Tab:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.main = page.get_by_test_id("stMain")
        self.headline = page.locator(".fg-headline").first
        self.slider = page.get_by_role("slider", name="Threshold")
        self.counter = page.locator(".fg-counter b").first
        self.handle = page.locator(".fg-thumb b").first
        self.charts = self.main.locator("svg.marks")
        self.stamp = page.locator(".fg-label").first
        self.sidebar = page.get_by_test_id("stSidebar")
        self.question = page.locator("h1")

    def visit(self, address):
        self.page.goto(f"{self.server}/{address}")
        return self.settled()

    def stored(self):
        """All that the browser keeps for this address, with the counts unpacked."""
        kept = self.page.evaluate("({...localStorage, ...sessionStorage})")
        counts = (
            zlib.decompress(base64.b64decode(kept["fairgap-counts"])) if "fairgap-counts" in kept else b""
        )
        return json.dumps(kept) + counts.decode()

    def reload(self):
        self.page.reload()
        return self.settled()

    def settled(self):
        expect(self.page.locator('[data-test-script-state="notRunning"] h1')).to_be_attached()
        expect(self.page.locator('[data-stale="true"], [data-testid="stSkeleton"]')).to_have_count(0)
        self.page.wait_for_function(_ALL_DRAWN)
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()

    def type(self, label, text):
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Control+Enter")

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.click(option, "option")

    def hold_at(self, place):
        """Drag the handle to a place from 0 to 1, and keep hold of it."""
        rail, thumb = (self.page.locator(part).first.bounding_box() for part in (".fg-rail", ".fg-thumb"))
        middle = thumb["y"] + thumb["height"] / 2
        self.page.mouse.move(thumb["x"] + thumb["width"] / 2, middle)
        self.page.mouse.down()
        self.page.mouse.move(rail["x"] + rail["width"] * place, middle, steps=5)

    def open(self, popover):
        self.page.get_by_test_id("stPopoverButton").filter(has_text=popover).click(delay=80)
        expect(self.page.get_by_test_id("stPopoverBody")).to_be_visible()
        return self

    def type_threshold(self, text, label="Type an exact threshold"):
        self.open("Type a threshold or a limit").type(label, text)

    def unfold(self, title):
        """Open a fold, and wait until it has stopped sliding, or a click inside it could miss."""
        summary = self.page.locator("summary", has_text=title)
        summary.click()
        summary.evaluate(_STOPPED_SLIDING)

    def go(self, title, path):
        self.click(title, "link")
        expect(self.page).to_have_url(re.compile(f"/{path}"))
        return self.settled()

    def give(self, name, data):
        self.page.locator("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": data}
        )

    def load(self, name, data):
        self.visit("data").give(name, data)
        return self.confirm()

    def confirm(self):
        self.click("Good for them", "radio")
        self.click("Use this data")
        expect(self.page).to_have_url(re.compile(r"equalized-odds\?data=own"))
        return self.settled()

    def type_over(self, row, text, from_the_right=0):
        """In the editor's last column, or one before. The grid is a canvas, so it is worked by keyboard."""
        grid = self.page.get_by_test_id("stDataFrame")
        grid.click(position={"x": grid.bounding_box()["width"] - 30, "y": 35 * row + 50})
        expect(grid.locator('td[aria-selected="true"]')).to_have_id(f"glide-cell-4-{row}")
        self.page.wait_for_timeout(300)  # the grid takes the focus a few frames later
        for _column in range(from_the_right):
            self.page.keyboard.press("ArrowLeft")
        self.page.keyboard.press("Enter")
        self.page.locator("#portal textarea").fill(text)
        self.page.wait_for_timeout(100)
        self.page.keyboard.press("Enter")

    def download(self, label, menu=None):
        if menu:
            self.open(menu)
            self.page.wait_for_timeout(300)  # less than a hand takes to reach the next button
            self.settled()
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label).first.click()
        return download.value.path().read_bytes()


@pytest.fixture(scope="session")
def table():
    def written(names=("Northerners", "Southerners"), column="group"):
        """25 people in each group. Of group number g, those who score 13 − g or more are positive."""
        rows = [[name, score, int(score + at > 12)] for at, name in enumerate(names) for score in range(25)]
        text = io.StringIO()
        csv.writer(text).writerows([[column, "score", "outcome"], *rows])
        return text.getvalue().encode()

    return written


@pytest.fixture(scope="session")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("No chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def served(chromium):
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def server(served):
    return served.url


@pytest.fixture
def new_tab(chromium, server):
    """Each tab is another viewer. A script error, an error box or a request elsewhere fails the test."""
    faults, pages = [], []

    def opened(address=server, **options):
        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        options = {"viewport": {"width": 1366, "height": 768}} | options
        page = stack.enter_context(chromium.new_context(**options)).new_page()
        page.route(lambda url: not url.startswith(address), refuse)
        page.on("pageerror", lambda error: faults.append(error.message))
        pages.append(page)
        return Tab(page, address)

    with ExitStack() as stack:
        yield opened
        faults += [text for page in pages for text in page.get_by_test_id("stException").all_inner_texts()]
    assert faults == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
