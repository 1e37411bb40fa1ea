"""The story, on the lesson's figures and on any other data. Its words may change; its figures may not."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest

from fair import outputs
from fair.analysis.edits import Edits
from fair.analysis.roles import Roles
from fair.charts.drawings import tables_of
from fair.lessons.toys import bundled
from fair.panels.blocks import Counter, Headline, Live
from fair.panels.pictures import Bars, Crowd, Picture, Rows
from fair.read.examples import EXAMPLES
from fair.scenario.migration import without_the_tour
from fair.scenario.notes import NoteText
from fair.scenario.settings import Demonstration
from fair.story.story import opening, story
from tests.panels.cases import (
    anything,
    assert_clean,
    at_stops,
    inflated,
    of_kind,
    said,
    scored,
    sweep,
    typed,
    uploaded,
)

WHOLE_STORY = """
    people scores outcomes mistakes table
    groups precision which-group your-chance other-mistake
    is-it-the-score calibration base-rate group-c
    two-goals price-of-goal-two challenge best-possible another-tool any-tool one-threshold
    small-trial our-gap too-few
    compas who-was-right both-sides
    decide record
"""
COMPAS = {"compas", "who-was-right", "both-sides"}


def screens_of(analysis):
    screens = [screen for chapter in story(analysis, Demonstration()).chapters.values() for screen in chapter]
    assert len({screen.name for screen in screens}) == len(screens)  # each has its own address
    return {screen.name: screen for screen in screens}


@cache
def on(name="applicants-160"):
    return screens_of(bundled(name))


def in_order(order):
    return [name for name, screen in on().items() if order in screen.orders]


def frames(screen):
    """The screen as it opens, and at each stop of its handle."""
    is_live = any(isinstance(block, Live) for block in screen.blocks)
    return [screen.blocks, *(blocks for _settings, blocks in (at_stops(screen.blocks) if is_live else []))]


def own_screens(screens):
    """Those that are about this data, and borrow no other."""
    borrowed = {*COMPAS, "small-trial"}
    return [each for name, each in screens.items() if name not in borrowed and not each.exercise]


def figures(blocks):
    return set(re.findall(r"\d+(?:[.,]\d+)*%?", said(blocks)))


def shares(blocks):
    return [bar.value for picture in of_kind(Bars, blocks) for bar in picture.bars]


def intervals(blocks):
    marks = [mark for picture in of_kind(Rows, blocks) for row in picture.rows for mark in row.marks]
    return [end for mark in marks for end in (mark.low, mark.high)]


def dots(blocks):
    return of_kind(Crowd, blocks)[0].dots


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


def test_where_being_picked_harms_the_imagined_tools_match_the_wrongly_flagged_first():
    # 349 out of 1,488, applied to 1,795 people, is 421. Caucasians have 505 rightly flagged for every 349.
    assert shares(on("compas")["another-tool"].blocks)[1::2] == pytest.approx(
        [609 / 1030, 421 / 1795, 609 / 1901]
    )


def test_no_tool_is_imagined_that_needs_more_people_than_a_group_has():
    # To keep A's precision of 50%, B's 120 rightly picked would need 120 unsuitable people. It has 20.
    screens = screens_of(typed("bands", A=(200, 10, 40, 20), B=(80, 70, 120, 110)))
    assert "another-tool" not in screens
    assert shares(screens["any-tool"].blocks)[1::2] == pytest.approx([120 / 122, 120 / 180, 2 / 20])


def test_figures_that_print_alike_are_not_said_to_differ_without_a_reason():
    # The base rates are 50% and 50.2%, and a million people make that more than luck.
    data = typed("bands", A=(500_000, 100_000, 500_000, 400_000), B=(497_000, 99_400, 503_000, 402_400))
    precision = of_kind(Bars, screens_of(data)["any-tool"].blocks)[0]
    assert [bar.figure for bar in precision.bars] == ["80%", "80%"]
    assert "less than 1 point" in precision.caption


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


def assert_holds_its_answers_back(screens):
    for answer in screens.values():
        question = screens[answer.answers] if answer.answers else None
        if question is None or question.name == "decide" or answer.exercise:
            continue
        assert list(screens).index(question.name) < list(screens).index(answer.name)
        assert set(question.orders) == set(answer.orders)
        assert of_kind(Headline, answer.blocks)[0].text not in said(question.blocks)
        if question.choices:
            assert "%" not in said(question.blocks) and not of_kind(Bars | Rows, question.blocks)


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


# Other data.


def test_renamed_groups_go_by_their_new_names():
    rows = [("Young", 20, 4, 30, 15, 50, 40), ("Old", 30, 6, 20, 10, 10, 8)]
    bands = tuple(
        (name, band, *cells[2 * place : 2 * place + 2], 0)
        for name, *cells in rows
        for place, band in enumerate(("low", "mid", "high"))
    )
    analysis = bundled(edits=Edits("bands", bands))
    screens = screens_of(analysis)
    for screen in own_screens(screens):
        for blocks in frames(screen):
            assert not re.search(r"[Gg]roup [AB]\b|\b[AB]:|\b[AB]'s", f"{said(blocks)} {screen.notes}"), (
                screen.name
            )
    assert re.search("Young: 40 out of 59.* Old: 8 out of 24", said(screens["your-chance"].blocks))


def test_other_data_keeps_only_the_screens_that_it_can_support():
    needs_outcomes = {
        "outcomes",
        "mistakes",
        "precision",
        "calibration",
        "base-rate",
        "two-goals",
        "any-tool",
    }
    assert not needs_outcomes & {*on("berkeley"), *on("resumes")}
    assert shares(on("berkeley")["your-chance"].blocks) == pytest.approx([1198 / 2691, 557 / 1835])
    assert "14.2" in figures(on("berkeley")["like-with-like"].blocks)
    assert {"96", "74"} <= figures(on("two-tools")["second-tool"].blocks)
    assert not {"small-trial", "our-gap", "too-few"} & set(on("perfect"))
    assert {"too-few", "our-gap"} & set(on("applicants-40")) == {"too-few"}
    assert shares(on("compas")["your-chance"].blocks) == pytest.approx([349 / 1488, 805 / 1795])


def test_a_dot_that_stands_for_several_people_says_so():
    blocks = on("compas")["people"].blocks
    assert "20" in figures(blocks) and len(dots(blocks)) == pytest.approx((2454 + 3696) / 20, abs=2)


@pytest.mark.parametrize(
    ("b", "way"), [((29, 21, 11, 39), None), ((10, 40, 10, 40), "less"), ((48, 2, 10, 40), "more")]
)
def test_the_first_answer_follows_the_counts(b, way):
    text = of_kind(Headline, screens_of(typed(A=(30, 20, 10, 40), B=b))["your-chance"].blocks)[0].text
    assert re.findall(r"(less|more) often in group B", text) == ([way] if way else [])
    assert ("uck could explain" in text) == (way is None)


@pytest.mark.parametrize("seed", sweep(range(12), quick=2))
def test_the_shares_on_a_users_data_are_those_of_its_rows(seed):
    case = scored(seed)
    screens, threshold = screens_of(case.analysis), case.analysis.ruler.text(case.analysis.threshold)
    for name, good in (("your-chance", "1"), ("other-mistake", "0")):
        (picture,) = of_kind(Bars, screens[name].blocks)
        for bar in picture.bars:
            among = case.of(bar.tag.name, good)
            assert bar.value == pytest.approx(
                sum(case.selects(each, threshold) for each in among) / len(among)
            )


def assert_sound(analysis):
    """Check every screen, at every stop, for misprints and for what is true only of the toy data."""
    screens = screens_of(analysis)
    assert_holds_its_answers_back(screens)
    own = own_screens(screens)
    for screen in screens.values() if analysis.dataset.name == "applicants-160" else own:
        assert screen.stamp and (screen.notes or not screen.orders)
        for blocks in frames(screen):
            text = f"{said(blocks)} {screen.notes}"
            assert_clean(text)
            assert not re.search(r"\b(T1|T2|tpr|fpr|fnr)\b|[≥≤*†≈]", text), text
            for picture in of_kind(Picture, blocks):
                json.dumps(tables_of(picture), allow_nan=False, default=float)
    if analysis.dataset.name != "applicants-160":
        assert_borrows_nothing(analysis, {screen.name: screen for screen in own})


def assert_borrows_nothing(analysis, screens):
    text = " ".join(f"{said(screen.blocks)} {screen.notes}" for screen in screens.values())
    assert not {"group-c", "challenge-c"} & set(screens)
    if analysis.dataset.kind != "toy":
        assert not any("Toy" in screen.stamp for screen in screens.values())
    if analysis.wording.name != "hiring":
        assert not re.search(r"\bCVs?\b|recruiter|shortlist|suitable", text), text
    if "any-tool" in screens:
        a, b = (Fraction(*each.rates["base"][:2]) for each in (analysis.reference, analysis.focus))
        assert a != b
        precision_in_a, precision_in_b = shares(screens["any-tool"].blocks)[:2]
        assert (precision_in_a < precision_in_b) == (a < b)
    if "score means the same in" in said(
        of_kind(Headline, screens["calibration"].blocks)[:1] if "calibration" in screens else []
    ):
        piles = analysis.tally.below(range(len(analysis.tally.scale) + 1))
        for counts in piles[1:] - piles[:-1]:
            (a_good, a_bad, _), (b_good, b_bad, _) = counts[[analysis.reference.index, analysis.focus.index]]
            assert a_good * b_bad == b_good * a_bad


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_story_is_sound_on_every_bundled_data_set(name):
    assert_sound(bundled(name))


@pytest.mark.parametrize("seed", sweep(range(100, 200), quick=10))
@pytest.mark.filterwarnings("error")
def test_the_story_is_sound_on_any_data(seed):
    assert_sound(anything(seed))


def identical_groups():
    return typed("bands", A=(100, 20, 100, 80), B=(100, 20, 100, 80))


def scores_without_outcomes():
    rows = [(name, score) for name in "AB" for score in range(3) for _copy in range(10)]
    return uploaded(rows, ("group", "score"), Roles(("group",), score="score"), wording="hiring")


@pytest.mark.parametrize(
    ("data", "name", "false_words"),
    [
        (lambda: scored(3).analysis, "one-threshold", "by lowering"),  # there, low scores are selected
        (lambda: bundled(threshold="low"), "one-threshold", "miss fewer"),  # nobody is missed
        (scores_without_outcomes, "one-threshold", "count mistakes"),
        (lambda: bundled("applicants-40"), "precision", "treats the groups alike"),  # B's rests on 4 people
        (lambda: bundled("perfect"), "mistakes", "makes two kinds of mistake"),
        (lambda: bundled("perfect"), "outcomes", "not perfect"),
        (identical_groups, "best-possible", "meets no goal"),
        (identical_groups, "record", "the conflict"),
    ],
)
def test_a_screen_does_not_say_what_is_true_only_of_the_toy_data(data, name, false_words):
    screen = screens_of(data()).get(name)
    assert screen is None or false_words not in f"{said(screen.blocks)} {screen.notes}"


def test_the_decision_recalls_a_score_that_underrates_a_group():
    rows = [("A", 0.1, 9000, 810), ("A", 0.5, 1000, 470), ("B", 0.1, 800, 160), ("B", 0.5, 200, 140)]
    roles = Roles(("group",), score="risk", count="people", outcome_count="sick")
    analysis = uploaded(rows, ("group", "risk", "people", "sick"), roles, wording="neutral", threshold="0.5")
    words = said(screens_of(analysis)["decide"].blocks)
    # B's mean score is (800 × 0.1 + 200 × 0.5) / 1,000, and 300 of its 1,000 are sick.
    assert re.search("underrates group B.*18%.*30%.*None of these options repairs the score", words)
    assert "repairs" not in said(on()["decide"].blocks)
