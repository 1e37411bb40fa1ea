"""From letting go of a slider until the page's charts show the new figures."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks import browser, servers
from benchmarks.results import Result, Run, times_as_long
from benchmarks.rows import MILLION, csv_file
from benchmarks.servers import BASELINE

# Each page's opening view, except that the thresholds page opens on one with no chart.
_VIEWS = {"Equalized odds": None, "Calibration": None, "Thresholds": "Curves", "Intervals": None}
_PLACES = 0.3, 0.7  # along the track; different thresholds even with three bands
_WARM_UP = 2

# The time of the last frame in which the marks changed, once they differ from what was there,
# none is missing, and they have then held still for half a second.
_WATCH = """selector => {
  const look = () => [...document.querySelectorAll(selector)].map((element) =>
    [...element.querySelectorAll(".role-mark > *")].map((mark) =>
      ["d", "transform", "x2", "y2"].map((name) => mark.getAttribute(name))).join() || element.textContent);
  const before = look();
  let shown = before.join(), touched = false, released, changed;
  const observer = new MutationObserver(() => (touched = true));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener("pointerup", (event) => (released = event.timeStamp), { once: true, capture: true });
  const seconds = new Promise((resolve, reject) => {
    const frame = () => {
      const now = performance.now();
      if (touched && shown !== (shown = look().join())) changed = now;
      touched = false;
      const done = now - changed > 500 && shown !== before.join() && look().length === before.length;
      if (!done && !(now - released > 20000)) return requestAnimationFrame(frame);
      observer.disconnect();
      if (done && changed > released) resolve((changed - released) / 1000);
      else reject(new Error("the release did not change the marks"));
    };
    requestAnimationFrame(frame);
  });
  return { seconds };
}"""


def measure(run: Run) -> Iterator[Result]:
    with browser.chromium() as chromium:
        with servers.one_slider() as server, browser.tab(chromium) as page:
            page.goto(server.url)
            baseline = _redraw(page, browser.METRIC, run)
        with servers.fairgap() as server, browser.tab(chromium) as page:
            page.goto(server.url)
            yield from _pages(page, "toy data", baseline, run)
            browser.upload(page, server.url, csv_file(run.folder, MILLION, continuous=True))
            yield from _pages(page, "1M rows", baseline, run)


def _pages(page: Page, data: str, baseline: float, run: Run) -> Iterator[Result]:
    for title, view in _VIEWS.items():
        browser.go_to(page, title, view)
        yield times_as_long(
            f"Redraw: {title}, {data}", _redraw(page, browser.CHARTS, run), BASELINE, baseline, 6
        )


def _redraw(page: Page, selector: str, run: Run) -> float:
    page.wait_for_selector(selector)
    browser.settle(page)
    seconds = []
    for turn in range(_WARM_UP + 2 * run.repeats):
        track = browser.slider(page)
        page.mouse.move(*browser.point(track, _PLACES[1 - turn % 2]))
        page.mouse.down()
        page.mouse.move(*browser.point(track, _PLACES[turn % 2]))
        if turn < _WARM_UP:  # the handle may have been at the first place already
            page.mouse.up()
            browser.settle(page)
            continue
        page.wait_for_timeout(100)
        watch = page.evaluate_handle(_WATCH, selector)
        page.mouse.up()
        seconds.append(float(watch.evaluate("watch => watch.seconds")))
    browser.settle(page)
    return median(seconds)
