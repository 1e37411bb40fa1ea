"""python -m scripts.screenshots: redraw the README's pictures from the running dashboard."""

import shutil

from playwright.sync_api import sync_playwright

from scripts.server import ROOT, serving

PICTURES = {"thresholds": "thresholds", "equalized-odds": "equalized-odds?data=compas"}
_DRAWN = '[data-test-script-state="notRunning"] :is(svg.marks, b.count)'


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, address in PICTURES.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{server.url}/{address}", wait_until="networkidle")
            page.wait_for_selector(_DRAWN)
            page.wait_for_timeout(1500)  # a chart is drawn again once it knows its width
            page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
