import re

import pytest
from playwright.sync_api import expect

from scripts.server import serving


def test_a_deep_link_to_a_cold_server_has_the_shell(new_tab):
    with serving() as cold:
        tab = new_tab(cold.url).visit("equalized-odds?data=compas&threshold=8")
        expect(tab.page.get_by_test_id("stSidebar")).to_contain_text("Reference group")
        expect(tab.main).to_contain_text("Real data · ProPublica")
        expect(tab.slider).to_have_attribute("aria-valuetext", re.compile("≥ 8"))


@pytest.mark.parametrize(
    ("address", "marks"),
    [
        ("", [59 + 24]),
        ("equalized-odds", [2, 2]),
        ("equalized-odds?view=people", [59 + 24, 41 + 36]),
        ("calibration", [6 + 2, 2, 2]),
        ("thresholds?view=curves", [3 + 3, 1 + 1]),
        ("intervals", [4]),
        ("intervals?view=samples", [50 + 3]),
    ],
)
def test_charts_draw_a_mark_for_each_person_or_estimate_and_key(tab, address, marks):
    expect(tab.visit(address).charts).to_have_count(len(marks))
    for chart, count in zip(tab.charts.all(), marks, strict=True):
        expect(chart.locator('.mark-symbol path:not([opacity="0"])')).to_have_count(count)


def test_the_counter_follows_a_drag_and_the_rest_follows_on_release(tab):
    expect(tab.visit("thresholds").counter).to_have_text("60")
    sent, box, mouse = [], tab.slider.bounding_box(), tab.page.mouse
    session = tab.page.context.new_cdp_session(tab.page)
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    session.send("Network.enable")
    mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] * 2 / 3, box["y"] + box["height"] / 2, steps=5)
    expect(tab.counter).to_have_text("110")
    expect(tab.page.locator("path.filled")).to_have_count(110)
    assert not sent
    mouse.up()
    expect(tab.page).to_have_url(re.compile("threshold=mid"))
    assert sent


def test_the_keyboard_moves_the_threshold_and_keeps_the_focus(tab):
    tab.visit("equalized-odds?data=compas").slider.focus()
    for threshold in (6, 7):
        tab.page.keyboard.press("ArrowLeft")
        expect(tab.page).to_have_url(re.compile(f"threshold={threshold}"))
        tab.settled()
    for _press in range(5):
        tab.page.keyboard.press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("threshold=2"))
    expect(tab.settled().slider).to_have_attribute("aria-valuetext", re.compile("≥ 2"))


def test_a_budget_moves_the_slider(tab):
    tab.visit("thresholds").page.get_by_label("I can read this many CVs").fill("120")
    tab.page.keyboard.press("Enter")
    expect(tab.counter).to_have_text("110")


def type_over(tab, row, text):
    """In the editor's last column. The grid is a canvas, so it is worked by keyboard."""
    grid = tab.page.get_by_test_id("stDataFrame")
    grid.click(position={"x": grid.bounding_box()["width"] - 30, "y": 35 * row + 50})
    expect(grid.locator('td[aria-selected="true"]')).to_have_id(f"glide-cell-4-{row}")
    tab.page.wait_for_timeout(300)  # the grid takes the focus a few frames later
    tab.page.keyboard.press("Enter")
    tab.page.locator("#portal input").press_sequentially(text, delay=100)
    tab.page.keyboard.press("Enter")


def test_the_editor_keeps_the_last_good_counts_and_undoes(tab):
    type_over(tab.visit("equalized-odds?editing=true"), 0, "14")
    expect(tab.headline).to_contain_text("29 of 69")
    type_over(tab.settled(), 2, "51")
    expect(tab.main).to_contain_text("The charts keep the last good counts")
    expect(tab.headline).to_contain_text("29 of 69")
    tab.click("Undo")
    expect(tab.main).not_to_contain_text("The charts keep the last good counts")
    tab.click("Undo")
    expect(tab.headline).to_contain_text("19 of 59")


def test_a_link_shows_the_same_figures_to_another_viewer(tab, new_tab):
    type_over(tab.visit("equalized-odds?editing=true&tolerance=0.05"), 0, "14")
    expect(tab.headline).to_contain_text("29 of 69")
    tab.settled().slider.press("ArrowRight")
    expect(tab.headline).to_contain_text("14 of 69")
    other = new_tab().visit(tab.settled().page.url.removeprefix(f"{tab.server}/"))
    expect(other.charts.last).to_contain_text("−0.")
    expect(other.main).to_have_text(tab.main.inner_text(), use_inner_text=True)
    assert other.charts.all_text_contents() == tab.charts.all_text_contents()


def test_back_returns_to_what_was_on_screen(tab):
    tab.visit("thresholds?data=compas").click("ROC", "radio")
    expect(tab.main).to_contain_text("ROC curves by group")
    tab.settled().page.go_back()
    expect(tab.counter).to_have_text("3,317")
    expect(tab.page).to_have_url(re.compile(r"/thresholds\?data=compas$"))


def test_a_button_on_the_page_reaches_the_sidebar(tab):
    tab.visit("calibration?view=compas").click("Use COMPAS on every page")
    expect(tab.page.get_by_test_id("stSidebar").get_by_label("Reference group")).to_have_value("Caucasian")


def test_back_undoes_a_move_of_the_threshold(tab):
    tab.visit("thresholds").slider.press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("threshold=mid"))
    tab.settled().page.go_back()
    expect(tab.counter).to_have_text("60")


def test_back_crosses_pages(tab):
    tab.visit("thresholds?data=compas").go("Intervals", r"intervals\?data=compas")
    tab.page.go_back()
    expect(tab.counter).to_have_text("3,317")
