"""What a viewer chose, loaded or typed survives whatever they do next."""

import pytest

from fair.scenario.file import write_scenario

MINE = (
    b"team,score,outcome\n"
    + b"Secret team,0.9,1\nSecret team,0.2,0\nOthers,0.8,0\nOthers,0.1,1\n,0.5,1\nOthers,,1\n"
)


@pytest.fixture
def loaded(screen):
    return screen("data").upload("mine.csv", MINE).click("Use this data")


def test_choices_survive_page_and_language_switches(screen):
    seen = (
        screen("equalized-odds").set("selectbox", "Data set", "compas").set("number_input", "Tolerance", 0.05)
    )
    seen.go("thresholds").set("segmented_control", "Language", "bn").go("calibration")
    assert seen.app.query_params == {"data": "compas", "tolerance": "0.05", "lang": "bn"}


def test_reset_keeps_own_data_and_the_note(loaded):
    loaded.go("note").set("text_input", "Owner", "The analytics lead").click("Reset")
    assert loaded.app.query_params == {}
    assert "Secret team" in loaded.set("selectbox", "Data set", "own").text
    assert "The analytics lead" in loaded.text


@pytest.mark.parametrize(
    "link", [{"tolerance": "nan"}, {"n": "1e99"}, {"data": "../x"}, {"reference": "Z"}, {"threshold": "top"}]
)
def test_a_bad_link_falls_back_with_a_notice(screen, link):
    seen = screen("equalized-odds", **link)
    assert "default" in seen.text
    assert "16 of 24 (67%) for B" in seen.text
    assert seen.app.query_params == {}


def test_a_link_to_own_data_says_that_it_is_not_included(screen):
    assert "the data is not included" in screen("thresholds", data="own").text


def test_an_upload_is_restated_and_accounted_for_before_it_is_used(screen):
    seen = screen("data").upload("mine.csv", MINE)
    assert "Positive means outcome = 1" in seen.text
    assert "Rows read: 6 = 5 used + 1 skipped" in seen.text
    assert seen.viewer.own is None


def test_the_address_holds_nothing_from_own_data(loaded):
    loaded.go("equalized-odds").set("selectbox", "Reference group", "Secret team")
    loaded.viewer.choose(threshold="0.8", pair=(1, 2, 1, 2))
    assert loaded.run().app.query_params == {"data": "own"}


@pytest.mark.parametrize("data", [b"", b"\x00\x01\x02" * 99, b"PK\x03\x04cut short"])
def test_a_bad_file_loses_nothing(loaded, data):
    assert "The data that was loaded before is unchanged" in loaded.go("data").upload("bad.xlsx", data).text
    assert "Secret team" in loaded.go("equalized-odds").text


def test_a_pasted_table_is_read(screen):
    seen = screen("data")
    seen.app.text_area[0].set_value("Group\tTP\tFN\tFP\tTN\nX\t9\t3\t3\t9\nY\t3\t3\t1\t9")
    seen.click("Read the pasted table").click("Use this data")
    assert "Y needs 4 more positive cases" in seen.go("equalized-odds").text


def test_group_columns_are_intersected_without_another_upload(screen):
    seen = screen("thresholds", data="resumes", view="selection")
    seen.set("multiselect", "Group by", seen.widget("multiselect", "Group by").options[:2])
    assert seen.charts[0].count(" × ") == 4


def test_a_scenario_file_restores_data_settings_and_note(screen, loaded):
    loaded.go("note").set("text_area", "Recommendation", "Collect more.").set(
        "number_input", "Minimum people", 1
    )
    fresh = screen("data", view="scenario").upload(
        "saved.json", write_scenario(loaded.viewer.saved()).encode()
    )
    assert fresh.viewer.page == "note"
    assert fresh.text == loaded.text.replace("decide?", f"decide? {fresh.viewer.notices[0]}", 1)


def test_a_damaged_scenario_file_changes_nothing(loaded):
    before = loaded.go("note").text
    loaded.go("data").set("segmented_control", "View", "scenario").upload("saved.json", b'{"format": 1')
    assert "scenario" in loaded.viewer.notices[0]
    assert loaded.go("note").text == before


def test_leaving_the_tour_restores_own_data_and_settings(loaded):
    loaded.go("").set("number_input", "Minimum people", 2).click("Take the guided tour").click("Reveal")
    assert "16 of 24" in loaded.text
    loaded.click("Next").click("Leave the tour")
    assert loaded.app.query_params == {"data": "own", "minimum": "2"}


def test_a_view_that_cannot_apply_offers_data_that_fits(screen):
    seen = screen("calibration", data="resumes").click("See it on the 160 applicants")
    assert "The score is calibrated" in seen.text


def test_a_what_if_on_real_data_is_labelled_and_can_be_undone(screen):
    seen = screen("equalized-odds", data="compas", editing="true").click("Add a group")
    assert "What-if: edited from real data" in seen.text
    assert "A: +0.00" in seen.charts[0]
    assert "What-if" not in seen.click("Undo").text


def test_the_checklist_points_out_a_verdict_word(screen):
    seen = screen("note").set("text_area", "Recommendation", "The tool is biased.")
    assert "“biased”" in seen.text
    assert "Draft" in seen.text


def test_a_change_that_skips_the_shell_would_not_have_shown_in_it(screen):
    def sidebar():
        return [str(element.proto) for element in seen.app.sidebar]

    seen = screen("thresholds", data="compas").run()  # a first run also sends each value
    before = sidebar()
    seen.viewer.choose(
        threshold="8", versus="3", budget=80, group_thresholds=[("Asian", "2")], c_mix=(0, 0, 200)
    )
    seen.viewer.choose(rate=0.2, other_rate=0.3, n=5, other_n=6, pair=(1, 2, 3, 4), margin=0.2, seed=9)
    assert not seen.viewer.shell_is_stale
    seen.run()
    assert sidebar() == before
    seen.viewer.choose(shown=["Asian"])
    assert seen.viewer.shell_is_stale


def test_reading_the_same_scores_again_keeps_the_threshold(loaded):
    loaded.viewer.choose(threshold="0.15")
    assert loaded.go("data").click("Use this data").viewer.scenario.threshold == "0.15"
    assert (
        loaded.go("data")
        .upload("mine.csv", MINE + b"Others,70,1\n")
        .click("Use this data")
        .viewer.scenario.threshold
        is None
    )


def test_a_note_says_when_it_was_written_about_other_data(loaded):
    assert "written about" not in loaded.go("note").set("text_area", "Recommendation", "Wait.").text
    assert "written about other data" in loaded.set("selectbox", "Data set", "compas").text
    assert "written about" in loaded.set("text_input", "Owner", "HR").text
    assert "written about" not in loaded.click("It fits").text
