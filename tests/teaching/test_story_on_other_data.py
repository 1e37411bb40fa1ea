"""The story on any other data: it uses that data's words, and says only what that data supports."""

import json
import re
from fractions import Fraction

import pytest

from fair.analysis.edits import Edits
from fair.analysis.roles import Roles
from fair.charts.drawings import tables_of
from fair.lessons.toys import bundled
from fair.panels.blocks import Headline
from fair.panels.pictures import Bars, Picture
from fair.read.examples import EXAMPLES
from tests.panels.cases import (
    anything,
    assert_clean,
    of_kind,
    said,
    scored,
    sweep,
    typed,
    uploaded,
)
from tests.teaching.stories import (
    COMPAS,
    assert_holds_its_answers_back,
    dots,
    figures,
    frames,
    on,
    screens_of,
    shares,
)


def own_screens(screens):
    """Those that are about this data, and borrow no other."""
    borrowed = {*COMPAS, "small-trial"}
    return [each for name, each in screens.items() if name not in borrowed and not each.exercise]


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


def hiring_records():
    rows = [(name, score, (score + copy) % 2) for name in "AB" for score in range(3) for copy in range(10)]
    roles = Roles(("group",), score="score", outcome="good")
    return uploaded(rows, ("group", "score", "good"), roles, wording="hiring")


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
        (hiring_records, "outcomes", "experts"),
        (lambda: bundled(minimum=0), "our-gap", "fewer than 1 "),
        (bundled, "price-of-goal-two", "only goal 2"),  # those places meet goal 3 as well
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
