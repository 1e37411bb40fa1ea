"""The story in a real browser: stepping, asking, dragging, deciding and printing, with no server too."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

import fair

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
FOR_THE_BOARD = ["people", "scores", "outcomes", "mistakes", "groups", "precision", "which-group"]


class StoryTab:
    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.story = self.page.locator(".fg-story[data-screen]")
        self.headline = self.story.locator(".fg-headline")
        self.tally = self.page.locator('[data-part="tally"]')

    def visit(self, address):
        self.tab.visit(address)
        return self.whole()

    def whole(self):
        """Waits for every screen to arrive. The first comes alone."""
        expect(self.story).to_have_attribute("data-whole", "")
        return self

    @property
    def screen(self):
        return self.story.get_attribute("data-screen")

    def is_on(self, screen):
        expect(self.story).to_have_attribute("data-screen", screen)
        return self

    def step(self, key="PageDown"):
        self.page.keyboard.press(key)
        return self

    def menu(self):
        self.page.locator(".fg-menu summary").click()

    def every_screen(self):
        last = None
        while self.screen != last:
            last = self.screen
            yield last
            self.step()


@pytest.fixture
def story(tab):
    return StoryTab(tab)


def test_keys_and_buttons_step_with_no_word_to_the_server(story):
    story.visit("")
    sent, session = [], story.page.context.new_cdp_session(story.page)
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    session.send("Network.enable")
    story.tab.click("Start")
    story.is_on("scores").step("ArrowRight").is_on("outcomes").step("PageDown").is_on("mistakes")
    story.step("PageUp").step("ArrowLeft").is_on("scores")
    story.tab.click("Back")
    story.is_on("people")
    assert not sent


def test_a_question_waits_for_a_guess_but_a_clicker_passes_it(story):
    story.visit("#which-group")
    expect(story.page.get_by_role("button", name="Next")).to_be_disabled()
    expect(story.story).not_to_contain_text("33%")
    story.step("ArrowRight").is_on("which-group").step("PageDown").is_on("your-chance").step("PageUp")
    story.tab.click("Group B")
    expect(story.headline).to_contain_text("33%")
    story.tab.reload()
    expect(story.story).to_contain_text("You chose: Group B")


def test_each_screen_has_an_address_for_back_forward_and_reload(story):
    story.visit("?data=compas").step().step().is_on("outcomes")
    assert story.page.url.endswith("/?data=compas#outcomes")
    story.page.go_back()
    story.is_on("scores")
    story.page.go_forward()
    story.is_on("outcomes").tab.reload()
    story.is_on("outcomes")


@pytest.mark.parametrize(
    ("link", "screen"),
    [
        ("?tour=1", "which-group"),
        ("?tour=8&revealed=true&present=true", "record"),
        ("thresholds?tour=4", "one-threshold"),
        ("?with_c=true", "challenge-c"),
    ],
)
def test_a_stored_link_reaches_the_matching_screen(story, link, screen):
    story.visit(link).is_on(screen)
    expect(story.headline).to_be_visible()


def test_a_stored_share_of_places_opens_the_challenge_there(story):
    expect(story.visit("?places=20").is_on("challenge").tab.handle).to_have_text("20")
    expect(story.story).to_contain_text("B: 13 out of 24")


def test_a_chapter_links_to_its_page_and_back_and_history_never_mixes_the_two(story):
    story.visit("#other-mistake").tab.click("More about gaps between groups")
    expect(story.tab.question).to_contain_text("mistakes fall equally")
    for _trip in range(3):
        story.tab.settled().page.go_back()
        story.is_on("other-mistake")
        expect(story.tab.charts.last).to_contain_text("2 out of 36")
        story.page.go_forward()
        expect(story.tab.question).to_contain_text("mistakes fall equally")
        expect(story.tab.charts.first).to_contain_text("8 out of 24")
    story.tab.click("Back to the story")
    story.is_on("other-mistake")


def test_the_screen_stays_through_a_change_of_language_and_of_view(story):
    story.visit("").step().step().tab.click("বাংলা", "radio")
    expect(story.headline).to_contain_text("উপযুক্ত")
    story.is_on("outcomes").tab.click("English", "radio")
    expect(story.headline).to_contain_text("suitable")
    story.tab.sidebar.get_by_text("Presenter view").click()
    expect(story.tab.sidebar).to_be_hidden()
    story.is_on("outcomes").whole().menu()
    story.tab.click("Presenter view on or off")
    expect(story.tab.sidebar).to_be_visible()
    story.is_on("outcomes")


def test_the_imagined_tools_and_the_cards_outlast_a_drag_a_language_back_and_a_reload(story):
    story.visit("#board/two-goals").page.get_by_role("slider").press("ArrowRight")
    expect(story.step().is_on("price-of-goal-two").story).to_contain_text("B: 13 out of 20")
    story.tab.click("বাংলা", "radio")
    expect(story.headline).to_contain_text("লক্ষ্য 2")
    story.tab.settled().click("English", "radio")
    expect(story.headline).to_contain_text("goal 2")
    story.tab.settled()
    story.whole().step().is_on("another-tool").step().is_on("any-tool").page.go_back()
    expect(story.is_on("another-tool").story).to_contain_text("B: 4 out of 36")
    story.tab.settled().reload()
    expect(story.whole().is_on("another-tool").step().story).to_contain_text("B: 9 out of 36")
    story.tab.click("Decide")
    expect(story.page.get_by_role("button", name="Give 20 places")).to_contain_text("meets goals 2 and 3")


def test_the_imagined_tool_and_the_cards_follow_an_edit(story):
    """Ten more of A's low scorers are suitable. 40 out of 69, applied to B's 24, is 14."""
    story.tab.visit("equalized-odds?editing=true").type_over(0, "14")
    expect(story.tab.headline).to_contain_text("40 out of 69")
    story.tab.settled().go("The story", "")
    story.whole().tab.click("Decide")
    expect(story.page.get_by_role("button", name="Keep the threshold")).to_contain_text("29 out of 69")
    story.tab.click("Try to fix it")
    assert "any-tool" in story.every_screen()  # which stops stepping there
    expect(story.story).to_contain_text("B: 14 out of 24")


def test_the_same_dots_glide_unless_the_viewer_asks_for_no_motion(new_tab):
    for motion, seconds in (("no-preference", "0.7s"), ("reduce", "0s")):
        story = StoryTab(new_tab(reduced_motion=motion)).visit("")
        dot = story.page.locator(".mark-symbol path").first.element_handle()
        before = dot.get_attribute("transform")
        story.step()
        story.page.wait_for_function(
            "([dot, before]) => dot.getAttribute('transform') !== before", arg=[dot, before]
        )
        assert dot.evaluate("dot => dot.isConnected")
        assert dot.evaluate("dot => getComputedStyle(dot).transitionDuration").startswith(seconds)


def test_the_handles_move_the_people_and_keep_the_keyboard(story):
    story.visit("#mistakes").tab.slider.press("ArrowLeft")
    expect(story.tab.charts.first).to_contain_text("10 suitable people missed")
    story.visit("#group-c").page.get_by_role("slider").focus()
    for _step in range(6):
        story.step("ArrowLeft")
    expect(story.is_on("group-c").story).to_contain_text("32 out of 82")  # 100 low, 60 mid and 40 high
    story.visit("#one-threshold").tab.slider.press("ArrowLeft")
    expect(story.tab.counter).to_have_text("110")
    expect(story.tab.charts.first).to_contain_text("6 out of 24")
    story.visit("#two-goals")
    expect(story.page.get_by_role("button", name="I give up")).to_be_visible()
    story.page.get_by_role("slider").press("ArrowRight")
    expect(story.page.get_by_role("button", name="Next")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "viewport"),
    [
        ("#class/people", LAPTOP),
        ("?present=true&lang=bn#class/people", LAPTOP),
        ("?data=compas", LAPTOP),
        ("?data=compas&present=true#board/people", LAPTOP),
        ("?data=two-tools&present=true", LAPTOP),
        ("?data=berkeley", LAPTOP),
        ("#class/people", PHONE),
    ],
)
def test_every_screen_fits_with_its_controls_in_sight(new_tab, address, viewport):
    story = StoryTab(new_tab(viewport=viewport)).visit(address)
    too_tall = []
    for screen in story.every_screen():
        story.tab.settled()
        bar = story.page.locator("footer.fg-bar .fg-primary:visible").bounding_box()
        if bar["y"] + bar["height"] > viewport["height"] or bar["x"] + bar["width"] > viewport["width"]:
            too_tall.append(screen)
    assert (too_tall, screen) == ([], "record")


def test_the_board_gets_fewer_screens_and_no_textbook_names(story):
    story.visit("").menu()
    story.page.get_by_label("For a board").check()
    screens = list(story.every_screen())
    assert screens[: len(FOR_THE_BOARD)] == FOR_THE_BOARD
    assert not {"challenge", "small-trial", "too-few", "compas", "exercise-rates"} & set(screens)
    assert story.page.url.endswith("#board/record")
    expect(story.visit("#board/precision").page.get_by_text("predictive parity")).to_be_hidden()


def test_the_decision_outlasts_a_reload_and_goes_into_the_note(story):
    story.visit("#decide").page.get_by_role("button", name="Lower the threshold").click()
    for label, text in {"Why?": "<b>Fewer</b> are missed", "responsible": "HR", "reviewed": "In May"}.items():
        story.page.get_by_label(label).fill(text)
    story.tab.reload()
    story.whole().tab.click("Put it in the findings note")
    expected = "Decision: Lower the threshold for everybody\nReason: <b>Fewer</b> are missed"
    expect(story.page.get_by_label("Recommendation")).to_have_value(expected)
    expect(story.page.get_by_label("Owner")).to_have_value("HR")
    expect(story.page.get_by_label("Review date")).to_have_value("In May")


def test_without_a_room_hands_are_typed_in_and_names_stay_text_in_the_csv(story, table):
    story.tab.load("mine.csv", table(("=1+1", "Southerners")))
    story.visit("?data=own&present=true#which-group").tab.click("Count a show of hands")
    story.page.get_by_label("=1+1, Round 1").fill("12")
    story.page.get_by_label("Southerners, Round 2").fill("7")
    story.tab.click("Back to the story")
    expect(story.page.get_by_role("button", name="Next")).to_be_enabled()
    story.tab.reload()
    story.whole().menu()
    rows = csv.DictReader(io.StringIO(story.tab.download("Download all votes").decode("utf-8-sig")))
    counted = {(row["round"], row["answer"], row["votes"]) for row in rows if row["votes"] != "0"}
    assert counted == {("1", "'=1+1", "12"), ("2", "Southerners", "7")}


def pages_printed(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_it_prints_one_screen_a_page_with_the_notes_if_wanted(story):
    story.visit("#board/people").page.evaluate("() => { window.print = () => (window.printed = true); }")
    screens = list(story.every_screen())
    story.menu()
    story.page.get_by_label("Show the speaker's notes").check()
    story.tab.click("Print as slides")
    story.page.wait_for_function("window.printed", timeout=60_000)
    assert pages_printed(story.page) == len(screens)
    story.page.emulate_media(media="print")
    expect(story.page.locator(".fg-slides .fg-notes").first).to_be_visible()
    expect(story.page.locator(".fg-slides svg.marks").first).to_be_visible()


@pytest.mark.parametrize("language", ["en", "bn"])
def test_the_lesson_is_the_same_story_in_one_file_with_no_network(new_tab, tmp_path, language):
    fair.analyse(example="applicants-160", language=language).save(file := tmp_path / "lesson.html", "lesson")
    story = StoryTab(new_tab(file.as_uri(), offline=True))
    story.page.on("console", lambda message: pytest.fail(message.text))
    story.page.goto(f"{file.as_uri()}#one-threshold")
    story.page.get_by_role("slider").press("ArrowLeft")
    expect(story.tab.counter).to_have_text("110")
    assert list(story.every_screen())[-2:] == ["decide", "record"]
    story.story.locator("input[name=owner]").fill("HR")
    with story.page.expect_download() as download:
        story.page.locator('[data-act="record"]').click()
    assert "\nHR\n" in download.value.path().read_text(encoding="utf-8")
    fonts = story.page.evaluate("document.fonts.ready.then((fonts) => [...fonts].map((font) => font.status))")
    assert fonts == (["loaded"] if language == "bn" else [])


def test_a_second_decision_replaces_the_first_and_the_running_order_stays(story):
    story.visit("#board/decide").page.get_by_role("button", name="Keep the threshold").click()
    story.page.get_by_label("responsible").fill("HR")
    story.tab.click("Put it in the findings note")
    expect(story.page.get_by_label("Recommendation")).to_have_value("Decision: Keep the threshold")
    story.tab.settled().click("Back to the story")
    story.whole().is_on("record").step("PageUp").is_on("decide").step("PageUp").is_on("our-gap").step()
    story.page.get_by_role("button", name="Approve none yet").click()
    story.page.get_by_label("responsible").fill("Legal")
    story.tab.click("Put it in the findings note")
    expect(story.page.get_by_label("Recommendation")).to_have_value(
        "Decision: Approve none yet, and run a pilot"
    )
    expect(story.page.get_by_label("Owner")).to_have_value("Legal")


def test_an_answer_recalls_the_guess_and_offers_no_votes_for_the_note(story):
    story.visit("#board/which-group").tab.click("Count a show of hands")
    story.page.get_by_label("Group A, Round 1").fill("4")
    story.tab.click("Back to the story")
    story.tab.click("Group B")
    expect(story.is_on("your-chance").story).to_contain_text("You chose: Group B")
    expect(story.page.get_by_label("Include the room's votes")).to_be_hidden()
