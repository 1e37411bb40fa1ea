"""A viewer's work lives in their own tab, and outlasts a reload, a lost connection and a restart."""

import random
import re

from playwright.sync_api import expect

from scripts.server import serving


def kept(tab, words):
    tab.page.wait_for_function("words => sessionStorage['fairgap-work']?.includes(words)", arg=words)


def at_work(tab, table):
    """Of the Southerners' 13 positives, scoring 12 to 24, a threshold of 20 misses 8."""
    tab.load("mine.csv", table()).go("Thresholds", "thresholds").type("Type an exact threshold", "20")
    expect(tab.main).to_contain_text("8 of 13")
    tab.go("Findings note", "note").type("Recommendation", "Pilot it </script> first.")
    kept(tab, "Pilot it")
    return tab


def has_everything(tab):
    expect(tab.page.get_by_label("Recommendation")).to_have_value("Pilot it </script> first.")
    expect(tab.main).to_contain_text("8 of 13")
    expect(tab.sidebar.get_by_label("Data set")).to_have_value("Your data: mine.csv")
    expect(tab.main).not_to_contain_text("written about other data")
    expect(tab.sidebar.get_by_label("Tolerance", exact=True)).to_have_value("0.1")
    expect(tab.sidebar.get_by_role("radio", name="English")).to_be_checked()
    assert tab.page.url == f"{tab.server}/note?data=own"


def test_a_reload_and_a_restart_lose_nothing_and_show_another_viewer_nothing(new_tab, table):
    with serving() as first:
        tab = at_work(new_tab(first.url), table)
        has_everything(tab.reload())
    expect(tab.page.locator('[data-test-connection-state="CONNECTED"]')).to_have_count(0)
    with serving(port=first.port):
        expect(tab.page.locator('[data-test-connection-state="CONNECTED"]')).to_have_count(1, timeout=90_000)
        tab.page.wait_for_timeout(1000)
        has_everything(tab.settled())
        tab.slider.press("ArrowRight")
        kept(tab, '"threshold":"21"')
        expect(tab.reload().main).to_contain_text("9 of 13")
        other = new_tab(first.url).visit("note?data=own")
        expect(other.main).to_contain_text("the data is not included")
        assert not re.search("Southerners|Pilot|mine.csv", other.page.content())


def test_words_still_being_typed_outlast_a_reload(tab):
    tab.visit("note").page.get_by_label("Recommendation").press_sequentially("Wait for more")
    expect(tab.reload().page.get_by_label("Recommendation")).to_have_value("Wait for more")
    tab.visit("exercises?view=hard").page.get_by_label("Recommendation").press_sequentially("Count again")
    expect(tab.reload().page.get_by_label("Recommendation")).to_have_value("Count again")


def test_a_typed_table_and_an_answer_outlast_a_reload(tab):
    tab.visit("exercises").page.get_by_label("(tpr)").fill("18/24")
    tab.click("Check my answers")
    expect(tab.main).to_contain_text("✓")
    tab.go("Your data", "data").click("Type counts into a blank table")
    expect(tab.page.get_by_test_id("stDataFrame")).to_be_visible()
    tab.settled().type_over(0, "4321", from_the_right=1)
    kept(tab, "4321")
    expect(tab.reload().main).to_contain_text("4,321")
    assert "4321" not in tab.page.url
    expect(tab.go("Exercises", "exercises").main).to_contain_text("✓")


def test_forgetting_empties_the_tab(tab, table):
    at_work(tab, table).page.get_by_role("button", name="Forget my work").click()
    tab.click("Forget them now")
    expect(tab.main).to_contain_text("16 of 24")
    tab.page.wait_for_function("!Object.keys(sessionStorage).some(key => key.startsWith('fairgap'))")
    expect(tab.reload().page.get_by_label("Recommendation")).to_have_value("")


def test_damaged_counts_are_set_aside_and_the_note_stays(tab, table):
    at_work(tab, table).page.evaluate("sessionStorage['fairgap-counts'] = 'AAAA'")
    expect(tab.reload().main).to_contain_text("damaged")
    expect(tab.main).not_to_contain_text("16 of 24")
    tab.click("See it on the 160 applicants")
    expect(tab.page.get_by_label("Recommendation")).to_have_value("Pilot it </script> first.")
    expect(tab.main).to_contain_text("written about other data")


def test_data_too_large_to_keep_says_so_at_once_and_after_a_reload(tab):
    draw = random.Random(1)
    rows = (f"{'AB'[row % 2]},{draw.random()},{int(draw.random() < 0.5)}" for row in range(300_000))
    tab.load("large.csv", "\n".join(["group,score,outcome", *rows]).encode())
    expect(tab.sidebar).to_contain_text("too large for the tab to keep")
    expect(tab.sidebar.get_by_role("button", name="Save the scenario")).to_be_visible()
    expect(tab.reload().main).to_contain_text("“large.csv” was too large")


def test_a_connection_that_drops_until_the_session_has_ended_loses_nothing(new_tab, table, monkeypatch):
    def relay(socket):
        sockets.append(socket)
        return socket.connect_to_server() if online else socket.close()

    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
    with serving() as served:
        tab, sockets, online = new_tab(served.url), [], True
        tab.page.route_web_socket("**/stream", relay)
        at_work(tab, table)
        online = False
        sockets[-1].close()
        tab.page.wait_for_timeout(3000)  # the server ends the session meanwhile
        online = True
        expect(tab.page.locator('[data-test-connection-state="CONNECTED"]')).to_have_count(1, timeout=90_000)
        tab.page.wait_for_timeout(1000)
        has_everything(tab.settled())
        tab.slider.press("ArrowRight")
        kept(tab, '"threshold":"21"')
