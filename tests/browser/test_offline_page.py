"""The interactive page and the lesson, opened from disk in Chromium with the network blocked."""

import json
import random
import re
import shlex
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import fair
from fair.cli import main
from fair.paths import APP
from tests.browser.rail import expect_a_steady_rail
from tests.panels.cases import inflated

AXE = APP / "node_modules" / "axe-core" / "axe.min.js"
TOY = "--example applicants-160"
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
ROLES = {"group": "group", "outcome": "good", "score": "score"}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Eight groups with continuous scores, and a name for each person."""
    draw, path = random.Random(0), tmp_path_factory.mktemp("rows") / "rows.csv"
    lines = ["name,group,score,good"]
    for number in range(2_000):
        score = draw.random() ** (1 + number % 8 / 8)
        lines.append(f"person-{number},Region {number % 8},{score:.9f},{int(draw.random() < score)}")
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def own(rows):
    return f"{shlex.quote(str(rows))} --group group --outcome good --score score"


@pytest.fixture
def opened(chromium, tmp_path):
    """Any request but for the file itself, and anything on the console, fails the test."""
    faults = []

    def page_of(options, form="page", **context):
        file = tmp_path / f"{form}.html"
        result = CliRunner().invoke(
            main, ["report", *shlex.split(options), "--format", form, "--output", file]
        )
        assert result.exit_code == 0, result.output
        page = stack.enter_context(
            chromium.new_context(offline=True, **{"viewport": LAPTOP} | context)
        ).new_page()
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto(file.as_uri())
        if context.get("java_script_enabled", True):
            expect(page.locator(".fg-thumb input:not([max])")).to_have_count(0)
            expect(page.locator(".fg-panel .fg-chart:not(:has(svg))")).to_have_count(0)
        return page

    with ExitStack() as stack:
        yield page_of
    assert faults == []


def expect_toy(page, threshold, missed):
    expect(page.locator(".fg-thumb b")).to_have_text(threshold)
    expect(page.locator(".fg-label").last).to_contain_text(f"threshold: {threshold}")
    expect(page.locator(".fg-headline")).to_contain_text(f"That is {missed} out of 24")
    expect(page.locator("svg.marks").first).to_contain_text(f"B: {missed} out of 24")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_everything_follows_the_pointer_before_release(opened, viewport):
    page = opened(TOY, viewport=viewport)
    expect_toy(page, "high", 16)
    rail, thumb = (page.locator(part).bounding_box() for part in (".fg-rail", ".fg-thumb"))
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - rail["width"] / 3, y, steps=5)
    expect_toy(page, "mid and up", 6)
    assert page.locator(".fg-rail").bounding_box() == rail
    page.mouse.up()
    people = page.locator("[data-chart^=crowd]")
    people.scroll_into_view_if_needed()
    expect(people).to_contain_text("25% missed (6 out of 24)")
    expect_toy(page, "mid and up", 6)


@pytest.mark.parametrize("options", [TOY, f"{TOY} --language bn", "--example compas"])
def test_the_handle_stays_under_the_hand_at_any_width_and_after_turning_the_screen(opened, options):
    page = opened(options)
    for width in (1366, 320, 768, 390):
        page.set_viewport_size({"width": width, "height": 800})
        expect_a_steady_rail(page)


def test_styles_that_come_late_as_on_the_dashboard_leave_no_blank_above_the_handle(opened):
    page = opened("--example compas", viewport=PHONE)
    page.evaluate("document.styleSheets[0].disabled = true; document.body.style.margin = '0 16px'")
    page.set_viewport_size(PHONE | {"width": 380})
    page.wait_for_timeout(200)  # long enough to be measured without them
    page.evaluate("document.styleSheets[0].disabled = false; document.body.style.margin = ''")
    expect_a_steady_rail(page)


def test_each_mistake_has_a_ring(opened):
    page = opened(TOY)
    people = page.locator("[data-chart^=crowd]")
    people.scroll_into_view_if_needed()
    marks = people.locator(".mark-symbol path")
    expect(marks).to_have_count(160 + 35 + 12)  # everybody, then the missed and the wrongly shortlisted
    page.get_by_role("slider").press("ArrowLeft")
    people.scroll_into_view_if_needed()
    expect(marks).to_have_count(160 + 10 + 37)


def test_the_handle_is_a_slider_for_the_keyboard(opened):
    page = opened(TOY)
    slider = page.get_by_role("slider", name="Threshold")
    for term in ("toy data", "threshold"):  # in the label above the handle
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_attribute("data-term", term)
    page.keyboard.press("Tab")
    expect(slider).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect_toy(page, "mid and up", 6)
    expect(slider).to_have_attribute("aria-valuetext", "mid and up")
    page.keyboard.press("ArrowRight")
    expect_toy(page, "high", 16)


READ_EVERY_STOP = """input => {
  const rowsOf = (title) =>
    [...document.querySelectorAll(`[aria-label${title}] tbody tr`)].map((row) =>
      [...row.cells].map((cell) => cell.textContent));
  return Array.from({ length: Number(input.max) + 1 }, (_, stop) => {
    input.value = stop;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    const threshold = document.querySelector(".fg-thumb b").textContent;
    return { threshold, counts: rowsOf('="People"'), rows: rowsOf('^="Rates and gaps"') };
  });
}"""


def figures(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text.replace(",", "").replace("−", "-"))]


@pytest.mark.parametrize(("data", "stops"), [("applicants-160", 4), ("compas", 11), ("own", 102)])
def test_the_figures_are_the_json_reports_at_every_stop(opened, rows, own, data, stops):
    result = fair.analyse(rows, **ROLES) if data == "own" else fair.analyse(example=data)
    page = opened(own if data == "own" else f"--example {data}")
    seen = page.get_by_role("slider").evaluate(READ_EVERY_STOP)
    assert len({stop["threshold"] for stop in seen}) == stops  # our guess lies between two of 101
    for stop in seen:
        report = result.at(re.search(r"low|mid|high|nobody|[\d.]+", stop["threshold"])[0]).to_dict()
        counts, cells = ({name: row for name, *row in stop[table]} for table in ("counts", "rows"))
        for group in report["groups"]:
            (name,), (reference,) = group["key"], report["settings"]["reference"]
            columns = "people", "selected", "tp", "fn", "fp", "tn"
            assert figures(" ".join(counts[name])) == [group[column] for column in columns]
            for row, measures, fields in (
                (name, group["rates"], ("value", "k", "n", "low", "high")),
                (f"{name} − {reference}", group["gaps"] or {}, ("value", "low", "high")),
            ):
                for column, measure in enumerate(measures.values()):
                    expected = [] if measure["value"] is None else [measure[field] for field in fields]
                    assert figures(cells[row][column]) == pytest.approx(expected, abs=0.00501)


def test_without_scripts_it_shows_the_chosen_threshold(opened):
    page = opened(f"{TOY} --threshold mid", java_script_enabled=False)
    expect(page.locator(".fg-chart").first).to_contain_text("B: 6 out of 24")
    expect(page.locator(".fg-headline")).to_contain_text("That is 6 out of 24")
    expect(page.get_by_role("slider")).to_have_count(0)


def test_it_holds_no_rows(opened, rows, own):
    source = opened(own).content()
    held = source + json.dumps(inflated(re.search('data-panel="(.*?)"', source)[1]))
    scores = {line.split(",")[2] for line in rows.read_text().splitlines()[1:]}
    assert "Region 7" in held
    assert "person-" not in held
    assert not scores & set(re.findall(r"0\.\d{9}(?!\d)", held))


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_says_who_differs_and_nothing_spills_sideways(opened, own, viewport):
    for options in (TOY, "--example compas", own):
        page = opened(options, viewport=viewport)
        expect(page.locator(".fg-headline")).to_contain_text(re.compile(r"often in .* than in .* out of"))
        expect(page.locator("svg.marks").first).to_be_in_viewport(ratio=0.3 if viewport is PHONE else 0.9)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_the_notes_first_page_on_eight_groups_fits_one_printed_page(opened, own):
    page = opened(own, "html")
    page.evaluate("""() => {
      document.querySelector(".fg-authored").append("Pilot the tool, and look again. ".repeat(16));
      const rest = ".fg-break, .fg-break ~ *";
      document.querySelectorAll(rest).forEach((node) => node.remove());
    }""")
    expect(page.locator(".fg-wide").first).to_contain_text("Region")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


@pytest.mark.skipif(not AXE.exists(), reason="No axe-core: run npm install --no-save axe-core")
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("options", "form"),
    [
        (TOY, "lesson"),
        ("--example two-tools --miss-cost 2", "page"),
        ("--example berkeley --within department", "page"),
        ("--example applicants-40", "html"),
    ],
)
def test_axe_finds_nothing_serious(opened, options, form, scheme):
    page = opened(options, form, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ preload: false })")
    serious = [fault for fault in found["violations"] if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]] == []
    assert found["passes"]
