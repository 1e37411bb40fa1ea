"""A presenter's tour, a class in two languages, and what they take away."""

import re

import pytest
from playwright.sync_api import expect

from fair.paths import APP

TOUR = [
    "16 of 24 (67%) for B",
    "The score is calibrated",
    "Every band is still calibrated",
    "50 more CVs to read",
    "0.19 to 0.81",
    "B needs 4 more suitable people",
    "805 of 1,795",
    "Draft",
]


def test_the_tour_from_start_to_end(tab):
    tab.visit("?data=compas&minimum=30").click("Take the guided tour")
    for step, revealed in enumerate(TOUR, 1):
        expect(tab.main).to_contain_text(f"step {step} of 8")
        expect(tab.page).to_have_url(re.compile(f"tour={step}$"))
        expect(tab.settled().main).not_to_contain_text(revealed)
        tab.click("Reveal")
        expect(tab.main).to_contain_text(revealed)
        tab.settled().click("Next" if step < len(TOUR) else "Finish")
    expect(tab.page).to_have_url(f"{tab.server}/?data=compas&minimum=30")


def test_a_step_has_its_own_link_and_a_way_back(tab):
    expect(tab.visit("?tour=6").main).to_contain_text("only 40 applicants")
    tab.click("Back")
    expect(tab.page).to_have_url(re.compile(r"/intervals\?tour=5"))


def test_two_viewers_read_two_languages_at_once(tab, new_tab):
    english, bengali = tab.visit("equalized-odds"), new_tab().visit("equalized-odds?threshold=mid")
    bengali.click("বাংলা", "radio")
    expect(bengali.headline).to_contain_text("উপযুক্ত")
    english.slider.press("ArrowRight")
    expect(english.headline).to_contain_text("missed: 6 of 24")
    expect(bengali.charts.first).to_contain_text("−0.18")
    expect(bengali.page.locator("html")).to_have_attribute("lang", "bn")
    assert bengali.page.evaluate(
        "[...document.fonts].some(font => font.family.includes('Bengali') && font.status === 'loaded')"
    )


def test_the_note_holds_what_was_typed_just_before_the_click(tab):
    tab.visit("note").page.get_by_label("Recommendation").fill("Pilot at T2 <b>first</b>.")
    note = tab.download("Note as HTML", menu="Download the note").decode()
    assert "Pilot at T2 &lt;b&gt;first&lt;/b&gt;." in note
    assert "<svg" in note


def test_a_chart_and_a_table_download_with_their_label(tab):
    tab.visit("equalized-odds?data=compas").page.get_by_text("Figures and downloads").click()
    assert "ProPublica" in tab.download("SVG").decode()
    assert tab.download("PNG").startswith(b"\x89PNG")
    assert "ProPublica" in tab.download("Table as CSV").decode()


def test_the_presenter_view_puts_the_sidebar_away(tab):
    expect(tab.visit("thresholds?present=true").page.get_by_test_id("stSidebar")).to_have_count(0)
    tab.click("Leave presenter view")
    expect(tab.page.get_by_test_id("stSidebar")).to_be_visible()


PAGES = ["", "equalized-odds", "calibration", "thresholds", "intervals", "data", "note", "exercises"]


@pytest.mark.parametrize("page", PAGES)
def test_a_phone_does_not_scroll_sideways(new_tab, page):
    tab = new_tab(viewport={"width": 390, "height": 844}).visit(f"{page}?data=compas&lang=bn")
    assert tab.main.evaluate("main => main.scrollWidth <= main.clientWidth + 1")


AXE = APP / "node_modules" / "axe-core" / "axe.min.js"


def is_chosen_segment(tab, selector):
    return tab.page.locator(selector).evaluate("node => !!node.closest('button[aria-checked=true]')")


@pytest.mark.skipif(not AXE.exists(), reason="No axe-core: run npm install --no-save axe-core")
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("address", [*PAGES, "equalized-odds?data=applicants-40", "calibration?view=formula"])
def test_axe_finds_nothing_serious(new_tab, address, scheme):
    tab = new_tab(color_scheme=scheme).visit(address)
    for chart in tab.charts.all():
        expect(chart.locator("svg.marks")).to_be_visible()
    tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = tab.page.evaluate("axe.run()")
    serious = [fault for fault in found["violations"] if fault["impact"] in ("serious", "critical")]
    nodes = [(fault["id"], node["target"][0], node["html"]) for fault in serious for node in fault["nodes"]]
    if (
        scheme == "dark"
    ):  # Streamlit has one accent colour, for both a button's fill and a chosen segment's text
        nodes = [node for node in nodes if node[0] != "color-contrast" or not is_chosen_segment(tab, node[1])]
    assert nodes == []
    assert found["passes"]


def test_a_student_downloads_the_note_with_the_last_words_typed(tab):
    tab.visit("exercises?view=hard").page.get_by_label("Owner and review date").fill("HR, in May")
    handed_in = tab.download("Note as text", menu="Download the note").decode("utf-8-sig")
    assert "B: tp 3, fn 3, fp 1, tn 9" in handed_in
    assert handed_in.endswith("HR, in May\n")


def test_on_a_phone_the_menu_closes_and_the_page_opens_at_its_top(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}).visit("equalized-odds")
    tab.main.evaluate("main => main.scrollTo(0, 500)")
    tab.page.get_by_test_id("stExpandSidebarButton").click()
    tab.go("Thresholds", "thresholds")
    expect(tab.page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    expect(tab.page.locator("h1")).to_be_in_viewport()
    tab.visit("").click("Take the guided tour")
    expect(tab.main).to_contain_text("Your prediction")
    tab.page.wait_for_timeout(500)  # time enough for a closed menu to slide open by mistake
    expect(tab.page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()


def test_a_button_at_the_foot_of_a_page_leads_to_the_top_of_the_next(new_tab):
    tab = new_tab(viewport={"width": 1366, "height": 500})
    tab.load("mine.csv", b"group,score,outcome\nA,1,0\nA,2,1\nB,1,1\nB,2,0\n")
    expect(tab.page.get_by_role("heading", name="Do both kinds of error")).to_be_in_viewport()
