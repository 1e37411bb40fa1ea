"""How often the counter changes while the threshold is being dragged."""

import itertools
import time
from collections.abc import Iterator

from playwright.sync_api import Locator, Page

from benchmarks import browser, servers
from benchmarks.results import Result, Run
from benchmarks.rows import MILLION, csv_file

_SECONDS = 3
_LEAST = 30
_STEPS = 10  # across the track; COMPAS has no more thresholds than this

# Counts the frames whose text differs from the frame before, so a change never painted is not counted.
_COUNT = """element => {
  const start = performance.now();
  let shown = element.textContent, changes = 0, going = true;
  const frame = () => {
    if (element.textContent !== shown) [shown, changes] = [element.textContent, changes + 1];
    if (going) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return () => ((going = false), (1000 * changes) / (performance.now() - start));
}"""


def measure(run: Run) -> Iterator[Result]:
    with browser.chromium() as chromium:
        with servers.one_slider() as server, browser.tab(chromium) as page:
            page.goto(server.url)
            baseline = _updates_a_second(page, page.locator(browser.METRIC))
        with servers.fairgap() as server, browser.tab(chromium) as page:
            counter = page.locator(".counter .count").first
            page.goto(f"{server.url}/thresholds?data=compas")
            yield _result("COMPAS", _updates_a_second(page, counter), baseline)
            browser.upload(page, server.url, csv_file(run.folder, MILLION, continuous=True))
            browser.go_to(page, "Thresholds")
            yield _result("1M continuous scores", _updates_a_second(page, counter), baseline)


def _updates_a_second(page: Page, counter: Locator) -> float:
    counter.wait_for()
    browser.settle(page)
    track = browser.slider(page)
    points = [browser.point(track, 0.01 + 0.98 * step / _STEPS) for step in range(_STEPS + 1)]
    page.mouse.move(*points[_STEPS // 2])
    page.mouse.down()
    browser.settle(page)
    stop, end = counter.evaluate_handle(_COUNT), time.monotonic() + _SECONDS
    for place in itertools.cycle(points + points[-2:0:-1]):
        page.mouse.move(*place)
        if time.monotonic() > end:
            break
    rate = float(stop.evaluate("stop => stop()"))
    page.mouse.up()
    browser.settle(page)
    return rate


def _result(data: str, rate: float, baseline: float) -> Result:
    work, beside = f"Counter updates during a drag, {data}", f"{baseline:.0f} a second, `st.slider`"
    return Result(work, f"{rate:.0f} a second", beside, target=f"≥ {_LEAST}", met=rate >= _LEAST)
