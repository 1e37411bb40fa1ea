"""The story on the lesson's figures, and its running orders. Its words may change; its figures may not."""

import re

import pytest

from fair import outputs
from fair.lessons.toys import bundled
from fair.panels.blocks import Counter
from fair.panels.pictures import Bars, Crowd, Rows
from fair.scenario.migration import without_the_tour
from fair.scenario.notes import NoteText
from fair.story.story import opening
from tests.panels.cases import (
    inflated,
    of_kind,
    said,
)
from tests.teaching.stories import COMPAS, assert_holds_its_answers_back, dots, figures, frames, on, shares

WHOLE_STORY = """
    people scores outcomes mistakes table
    groups precision which-group your-chance other-mistake
    is-it-the-score calibration base-rate group-c
    two-goals price-of-goal-two challenge best-possible another-tool any-tool one-threshold
    small-trial our-gap too-few
    compas who-was-right both-sides
    decide record
"""


def in_order(order):
    return [name for name, screen in on().items() if order in screen.orders]


def intervals(blocks):
    marks = [mark for picture in of_kind(Rows, blocks) for row in picture.rows for mark in row.marks]
    return [end for mark in marks for end in (mark.low, mark.high)]


# The lesson's figures.


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("people", "160 60"),
        ("outcomes", "83"),
        ("mistakes", "35 12"),
        ("table", "48 35 12 65"),
        ("groups", "100 60"),
        ("precision", "40 50 8 10 80%"),
        ("your-chance", "40 59 8 24 68% 33%"),
        ("other-mistake", "10 41 2 36 24% 6%"),
        ("base-rate", "59 100 24 60 59% 40%"),
        ("our-gap", "11 53"),
        ("too-few", "40 3 6"),
        ("both-sides", "805 1,795 45% 349 1,488 23% 1,369 2,174 63% 505 854 59%"),
        ("answer-rates", "18 24 75% 12 36 33% 30 60%"),
        ("answer-base-rate", "44 100 24 55% 68%"),
    ],
)
def test_a_screen_prints_the_lessons_figures(name, expected):
    assert set(expected.split()) <= figures(on()[name].blocks)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("precision", [40 / 50, 8 / 10]),
        ("your-chance", [40 / 59, 8 / 24]),
        ("other-mistake", [10 / 41, 2 / 36]),
        ("base-rate", [59 / 100, 24 / 60]),
        # A gives up 10 high scorers, 80% suitable. B takes 10 from mid, 50% suitable.
        ("price-of-goal-two", [32 / 40, 13 / 20, 32 / 59, 13 / 24]),
        # 68% of B's 24 suitable people is 16. A precision of 80% allows one unsuitable person for every four.
        ("another-tool", [40 / 50, 16 / 20, 40 / 59, 16 / 24, 10 / 41, 4 / 36]),
        # 24% of B's 36 unsuitable people is 9.
        ("any-tool", [40 / 50, 16 / 25, 40 / 59, 16 / 24, 10 / 41, 9 / 36]),
        ("both-sides", [349 / 1488, 805 / 1795, 505 / 854, 1369 / 2174]),
    ],
)
def test_a_screen_draws_the_lessons_shares(name, expected):
    assert shares(on()[name].blocks) == pytest.approx(expected)


def test_the_chapter_on_luck_draws_the_lessons_intervals():
    assert intervals(on()["small-trial"].blocks) == pytest.approx(
        [0.19, 0.81, 0.31, 0.69, 0.41, 0.59, 0.46, 0.54], abs=0.005
    )
    assert sorted(map(abs, intervals(on()["our-gap"].blocks))) == pytest.approx([10.81, 53.08], abs=5e-3)
    assert intervals(on()["too-few"].blocks) == pytest.approx([0.47, 0.91, 0.19, 0.81], abs=0.005)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("applicants-160", "The two bars are 34.5 "),  # 67.8% and 33.3%
        ("compas", "Before rounding, the two bars are 21.4 "),  # 44.8% and 23.5%
    ],
)
def test_a_gap_that_the_printed_figures_do_not_give_says_why(data, words):
    assert words in said(on(data)["our-gap"].blocks)


def test_the_same_160_dots_stay_on_stage():
    for name in in_order("all")[: in_order("all").index("group-c")]:
        assert sorted(dot.number for dot in dots(on()[name].blocks)) == list(range(160)), name


def test_as_one_mistake_falls_the_other_rises():
    rings = [[dot.fill for dot in dots(blocks) if dot.is_mistake] for blocks in frames(on()["mistakes"])[1:]]
    assert [(each.count("positive"), each.count("negative")) for each in rings] == [
        (0, 77),
        (10, 37),
        (35, 12),
        (83, 0),
    ]


def test_the_same_8_people_stand_in_both_of_bs_fractions():
    first, second = (
        {dot.number for dot in dots(on()[name].blocks) if dot.tag.name == "B" and not dot.is_faint}
        for name in ("precision", "your-chance")
    )
    assert (len(first), len(second), len(first & second)) == (10, 24, 8)


def test_each_band_means_the_same_in_both_groups():
    assert (
        re.findall(r"(\d+)%", of_kind(Crowd, on()["calibration"].blocks)[0].described())
        == ["20", "50", "80"] * 2
    )


def test_group_c_starts_with_no_gap_and_stays_calibrated_while_one_opens():
    start, *stops = frames(on()["group-c"])
    assert shares(start) == pytest.approx([40 / 59, 80 / 118])
    for blocks in stops:
        assert re.findall(r"(\d+)%", of_kind(Crowd, blocks)[0].described()) == ["20", "50", "80"] * 2
    in_c = [shares(blocks)[1] for blocks in stops]
    assert in_c == sorted(in_c) and in_c[0] == pytest.approx(16 / 70)  # 120 low, 60 mid and 20 high


def test_no_sharing_of_the_places_meets_both_goals():
    start, *stops = frames(on()["two-goals"])
    assert shares(start) == pytest.approx([0.8, 0.8, 40 / 59, 8 / 24])
    gaps = [(abs(a - b), abs(c - d)) for a, b, c, d in map(shares, stops) if None not in (c, d)]
    assert min(second for _first, second in gaps) < 0.01 and min(map(max, gaps)) > 0.05


def goals_met(screen):
    """Map each goal's number to whether the words under its bars say that it is met."""
    captions = [picture.caption for picture in of_kind(Bars, screen.blocks)]
    return {int(re.search(r"goal (\d)", each)[1]): each.startswith("✓") for each in captions}


@pytest.mark.parametrize("data", ["applicants-160", "compas"])
def test_each_attempt_gives_up_a_different_goal(data):
    assert goals_met(on(data)["price-of-goal-two"]) == {1: False, 2: True}
    assert goals_met(on(data)["another-tool"]) == {1: True, 2: True, 3: False}
    assert goals_met(on(data)["any-tool"]) == {1: False, 2: True, 3: True}


@pytest.mark.parametrize("data", ["applicants-160", "compas"])
def test_a_goal_keeps_its_number_from_the_screen_that_introduces_it(data):
    later = of_kind(Bars, on(data)["any-tool"].blocks)
    for number, name in enumerate(("precision", "your-chance", "other-mistake"), start=1):
        blocks = on(data)[name].blocks
        assert f"Fairness goal {number} " in said(blocks)
        assert (later[number - 1].title, later[number - 1].subtitle) == (
            f"Goal {number}",
            of_kind(Bars, blocks)[0].title,
        )


def test_the_counter_follows_the_threshold():
    stops = frames(on()["one-threshold"])[1:]
    assert [of_kind(Counter, blocks)[0].figure for blocks in stops] == ["160", "110", "60", "0"]
    assert shares(stops[1]) == pytest.approx([4 / 59, 6 / 24])


def test_each_option_has_the_same_rows_with_its_own_price():
    keep, lower, quota, pilot = options = on()["decide"].choices.options
    assert len({tuple(title for title, _figure in option.rows) for option in options}) == 1

    def counts(option):
        return [int(re.search(r"\d+", figure)[0]) for _title, figure in option.rows if figure]

    # The CVs read; then in A and in B, the suitable shortlisted, the missed, and the wrongly shortlisted.
    assert counts(keep) == [60, 40, 8, 19, 16, 10, 2]
    assert counts(lower) == [110, 55, 18, 4, 6, 25, 12]
    assert counts(quota) == [60, 32, 13, 27, 11, 8, 7]
    assert not re.search(r"\d", str([figure for _title, figure in pilot.rows]))
    met = [re.findall(r"\b[123]\b", option.caution) for option in options]
    assert met == [["1"], [], ["2", "3"], []]
    for caution in (quota.caution, said(on()["two-goals"].blocks)):
        assert "quota" in caution and "legal" in caution


# The running orders.


def test_a_visitor_gets_every_screen_without_the_exercises():
    assert in_order("all") == WHOLE_STORY.split()


def test_the_board_leaves_out_two_goals_most_of_luck_and_compas():
    left_out = {"challenge", "best-possible", "small-trial", "too-few", *COMPAS}
    left_out.add("table")  # it only gives a name to what the screen before it shows
    assert in_order("board") == [name for name in WHOLE_STORY.split() if name not in left_out]


def test_a_class_gets_every_screen_and_an_exercise_after_three_chapters():
    expected = (
        WHOLE_STORY.replace("other-mistake", "other-mistake exercise-rates answer-rates")
        .replace("group-c", "group-c exercise-base-rate answer-base-rate")
        .replace("too-few", "too-few exercise-mistake answer-mistake")
    )
    assert in_order("class") == expected.split()


def test_the_lesson_file_holds_every_screen():
    content = inflated(re.search('data-story="(.*?)"', outputs.written("lesson", bundled(), NoteText()))[1])
    assert [screen["name"] for screen in content["screens"]] == list(on())


def test_the_quick_opening_is_the_storys_first_screen():
    ((first,),) = opening(bundled()).chapters.values()
    assert first == on()["people"]


def test_every_step_of_the_released_tour_reaches_a_screen():
    links = [{"tour": step, "revealed": shown} for step in range(1, 12) for shown in (False, True)]
    named = {without_the_tour(link)["screen"] for link in [*links, {"places": 18}, {"with_c": True}]}
    assert named - set(on()) == {"like-with-like", "second-tool"}
    assert "like-with-like" in on("berkeley") and "second-tool" in on("two-tools")


# It asks before it tells.


def test_a_question_does_not_give_its_answer():
    asked = {screen.answers for screen in on().values()}
    assert {name for name, screen in on().items() if screen.choices} <= asked
    assert_holds_its_answers_back(on())
    assert "Both" not in [
        option.label for each in on().values() if each.choices for option in each.choices.options
    ]
    assert not {"75%", "33%", "44%", "55%"} & figures(
        [*on()["exercise-rates"].blocks, *on()["exercise-base-rate"].blocks]
    )


def test_no_interval_is_drawn_before_the_chapter_on_luck():
    for name in list(on())[: list(on()).index("small-trial")]:
        for blocks in frames(on()[name]):
            assert [
                bar.low for each in of_kind(Bars, blocks) for bar in each.bars if bar.low is not None
            ] == []
            assert "interval" not in said(blocks)
