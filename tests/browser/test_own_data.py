import csv
import io
import re

from playwright.sync_api import expect

from scripts.server import serving

NAMES = [
    "**bold** www.example.com",
    "<img src=x onerror=alert(1)>",
    "[a](http://example.com)",
    "=1+1",
    "a.b[0]",
    ":material/home:",
]
COLUMN = "<i>group</i> *x*"


def table(names, column="group"):
    rows = [[name, score, int(score + place > 12)] for place, name in enumerate(names) for score in range(25)]
    text = io.StringIO()
    csv.writer(text).writerows([[column, "score", "outcome"], *rows])
    return text.getvalue().encode()


def test_an_upload_feeds_every_page_and_no_other_viewer(tab, new_tab):
    tab.load("mine.csv", table(["Northerners", "Southerners"]))
    for title, path in (
        ("Calibration", "calibration"),
        ("Thresholds", "thresholds"),
        ("Findings note", "note"),
    ):
        expect(tab.go(title, rf"{path}\?data=own$").main).to_contain_text("Southerners")
    other = new_tab().visit("note?data=own")
    expect(other.main).to_contain_text("the data is not included")
    assert "Southerners" not in other.page.content()


def test_names_stay_plain_text(tab):
    alive = tab.page.locator(
        "a[href*='example.com'], img[src='x'], i:text-is('group'), strong:text-is('bold')"
    )
    tab.visit("data").give("**mine**.csv", table(NAMES, COLUMN))
    expect(tab.main.locator("th", has_text=COLUMN)).to_be_visible()
    expect(tab.page.get_by_role("button", name="Use this data")).to_be_visible()
    expect(alive).to_have_count(0)
    tab.click("Use this data")
    for name in NAMES:
        expect(tab.charts.first).to_contain_text(name[:12])
    tab.settled().page.get_by_text("Figures and downloads").click()
    cells = [cell for row in csv.reader(io.StringIO(tab.download("Table as CSV").decode())) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith("=")]
    for title, path in (("Thresholds", "thresholds"), ("Findings note", "note")):
        for name in NAMES:
            expect(tab.go(title, path).main).to_contain_text(name)
        expect(alive).to_have_count(0)


def test_a_saved_scenario_opens_for_a_new_viewer(tab, new_tab):
    tab.load("mine.csv", table(["Northerners", "Southerners"]))
    expect(tab.headline).to_contain_text("Southerners")
    said = tab.headline.text_content()
    tab.go("Findings note", "note").page.get_by_label("Owner").fill("The analytics lead")
    saved = tab.download("Save the scenario", menu="Save your work")
    other = new_tab().visit("data?view=scenario")
    other.give("saved.json", saved)
    expect(other.main).to_contain_text("The scenario is open")
    expect(other.go("Equalized odds", "equalized-odds").headline).to_have_text(said)
    expect(other.go("Findings note", "note").page.get_by_label("Owner")).to_have_value("The analytics lead")


def test_an_upload_is_released_after_its_viewer_leaves(new_tab, monkeypatch):
    def bytes_held():
        metrics = tab.page.request.get(f"{idle.url}/_stcore/metrics").text()
        return sum(map(int, re.findall(r'UploadedFileManager".*} (\d+)', metrics)))

    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
    with serving() as idle:
        tab = new_tab(idle.url).load("mine.csv", data := table(["Northerners", "Southerners"]))
        assert bytes_held() == len(data)
        tab.page.goto("about:blank")
        for _try in range(60):
            if not bytes_held():
                break
            tab.page.wait_for_timeout(500)
        assert bytes_held() == 0
