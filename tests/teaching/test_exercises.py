from fractions import Fraction

import pytest

from fair.core.calibration import is_calibrated, shares_by_band
from fair.scenario.settings import TOUR_STEPS, Scenario
from fair.teaching import exercises, group_c, marking, mistakes, tour
from fair.teaching.toys import toy_view

LESSON = exercises.band_table(0)


def marked(answer, rate):
    return marking.mark_rate(answer, rate, *exercises.counts_for_b(LESSON))


@pytest.mark.parametrize(
    "answer", ["0.75", ".75", "0,75", "75%", "75 %", "18/24", "3/4", "০.৭৫", "১৮/২৪", "18/24 = 0.75"]
)
def test_a_right_answer_is_accepted_however_it_is_typed(answer):
    assert marked(answer, "tpr").done


@pytest.mark.parametrize(
    ("answer", "right"), [("0.33", True), ("33.3%", True), ("1/3", True), ("0.3", False)]
)
def test_a_repeating_decimal_needs_two_places(answer, right):
    assert marked(answer, "fpr").done is right


@pytest.mark.parametrize(
    ("answer", "rate", "slip"),
    [
        ("18/60", "tpr", "divided by everybody"),
        ("0.20", "fpr", "divided by everybody"),
        ("30%", "precision", "divided by everybody"),
        ("8/24", "tpr", "at T1"),
        ("0.6", "tpr", "B's precision"),
        ("0.25", "tpr", "the other people"),
        ("55/59", "tpr", "A's rate"),
        ("24/18", "tpr", "upside down"),
        ("1/0", "tpr", "Type a decimal"),
        ("most", "tpr", "Type a decimal"),
    ],
)
def test_a_usual_slip_is_named(answer, rate, slip):
    check = marked(answer, rate)
    assert not check.done
    assert slip in check.message


@pytest.mark.parametrize("seed", [1, 2, 3, 77, 999_999])
def test_new_numbers_are_seeded_and_marked_against_their_own_table(seed):
    table = exercises.band_table(seed)
    assert table == exercises.band_table(seed) != LESSON
    low, mid, high = (suitable for _people, suitable in table["B"])
    answer = f"{mid + high}/{low + mid + high}"
    assert marking.mark_rate(answer, "tpr", *exercises.counts_for_b(table)).done
    assert not exercises.small_table(seed).others[0].gaps["tpr"].compared


def test_the_perfect_classifier_meets_two_goals_of_three():
    perfect = toy_view(LESSON, "perfect")
    for typed, right in {"২৪": True, "২৪ জন": True, "6 + 10 + 8 = 24 people": True, "24%": False}.items():
        assert marking.mark_shortlisted(typed, perfect.others[0].counts, 10).done == right
    assert exercises.mark_goals(perfect, ["predictive", "odds"]).done
    assert not exercises.mark_goals(perfect, ["odds"]).done
    assert not exercises.mark_goals(perfect, list(exercises.GOALS)).done
    assert [cause for cause in exercises.CAUSES if exercises.mark_cause(cause).done] == ["base"]


def test_the_note_checklist_finds_a_verdict_and_a_hidden_small_group():
    view = exercises.small_table(0)
    good = exercises.mark_note(
        view, "Toy data. B has 6 suitable people: not compared.", "Collect more.", "HR, May"
    )
    bad = exercises.mark_note(view, "Toy data. B's 16 people get 0.6, so it is unfair.", "Stop.", "HR, May")
    assert [check.done for check in good] == [True] * 6
    assert [check.done for check in bad] == [False, True, False, False, True, True]


def test_each_common_mistake_has_one_claim():
    claims = mistakes.claims()
    assert sorted(claim.mistake for claim in claims) == sorted(mistakes.MISTAKES)
    assert [name for name in mistakes.MISTAKES if claims[0].mark(name).done] == ["overlap"]


@pytest.mark.parametrize(
    "mix", [(low, mid, 200 - low - mid) for low in (10, 50, 130) for mid in (10, 30, 60)]
)
def test_group_c_stays_calibrated_whatever_its_mix(mix):
    view = group_c.demonstration(Scenario(with_c=True, c_mix=mix))
    assert is_calibrated(shares_by_band(view.tally, 0, view.rules), [0, 1, 2])
    assert view.others[-1].rates["base"].exact == Fraction(2 * mix[0] + 5 * mix[1] + 8 * mix[2], 2000)


def test_the_tour_reveals_the_lessons_answers():
    assert len(tour.STEPS) == TOUR_STEPS
    assert [tour.answer(step) for step in tour.STEPS[:7]] == [
        "Both differ",
        "No: a score means the same in both",
        "Both differ",
        "Some narrower, some wider",
        "About 0.30",
        "There are too few people to compare",
        "Both",
    ]
