"""The guided tour. A step sets the scene, asks for a prediction, then shows the real page."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from fair.core.gaps import change
from fair.core.rates import ERROR_RATES, GOALS
from fair.scenario.file import base_dataset
from fair.scenario.settings import Scenario
from fair.sentences.sampling import nearest_rate
from fair.teaching import compas, group_c
from fair.view import View
from fair.words.language import Text


class Step(NamedTuple):
    title: Text
    page: str
    scenario: Scenario
    scene: Text
    question: Text
    options: tuple[Text, ...]
    outcome: Callable[[View], int]  # which option the data bears out
    point: Text


def _gaps_open(view: View) -> int:
    return sum(bool(view.others[-1].gaps[rate].exact) for rate in ERROR_RATES)


def _gap_changes(view: View) -> int:
    before, after = (view.compare_at(cut).groups[view.others[0].index].gaps for cut in view.two_cuts)
    ways = {change(before[rate], after[rate]) for rate in GOALS}
    return 1 if {"narrower", "wider"} <= ways else 2 * ("wider" in ways)


def _nearest_margin(view: View) -> int:
    rate = nearest_rate(view.scenario.rate, view.scenario.n, view.rules)
    return min(
        range(3), key=lambda option: abs((0.05, 0.15, 0.3)[option] - (rate.high or 0) + rate.k / rate.n)
    )


def _sides_borne_out(view: View) -> int:
    gaps = compas.dispute(view.scenario).others[0].gaps
    errors_differ, meaning_alike = gaps["fpr"].reading == "beyond", gaps["precision"].reading == "within"
    return 2 if errors_differ and meaning_alike else int(meaning_alike)


_HOW_MANY_GAPS = (Text("Neither differs"), Text("One differs"), Text("Both differ"))
STEPS = (
    Step(
        Text("Two gaps"),
        "equalized-odds",
        Scenario(),
        Text(
            "A tool scores 160 invented applicants from two groups, A and B, and shortlists those who score "
            "high. It can err in two ways: it misses a suitable person, or it shortlists an unsuitable one."
        ),
        Text("The rule is the same for everybody. Do the two error rates differ between the groups?"),
        _HOW_MANY_GAPS,
        _gaps_open,
        Text("Equalized odds is two gaps. Read each one, and ask who bears that error."),
    ),
    Step(
        Text("Calibrated, yet unequal"),
        "calibration",
        Scenario(),
        Text(
            "Perhaps the score underrates people in B. To check, take everybody in one score band, "
            "and see what share of each group turned out suitable."
        ),
        Text("Is a high scorer in B more often suitable than a high scorer in A?"),
        (Text("No: a score means the same in both"), Text("Yes: the score underrates B")),
        lambda view: int((view.others[0].gaps["precision"].exact or 0) > 0),
        Text("A score can mean the same in every group, and still give unequal error rates."),
    ),
    Step(
        Text("Group C"),
        "calibration",
        Scenario(view="group-c", with_c=True, c_mix=group_c.PRESETS["lower"].mix),
        Text(
            "Add a group C with A's mix of scores, and every gap between them is zero. Now move C's people "
            "to lower bands, so that fewer are suitable, while each band means exactly what it did."
        ),
        Text("The tool has not changed. Do the error rates of C and A now differ?"),
        _HOW_MANY_GAPS,
        lambda view: _gaps_open(group_c.demonstration(view.scenario)),
        Text("The mix of people alone opens the gaps. Choose A's mix to close them again."),
    ),
    Step(
        Text("T1 against T2"),
        "thresholds",
        Scenario(view="compare"),
        Text(
            "So far the tool shortlists only high scores: threshold T1. "
            "A more generous threshold, T2, takes middling scores too, and misses fewer suitable people."
        ),
        Text("What happens to the gaps between B and A?"),
        (Text("All get narrower"), Text("Some narrower, some wider"), Text("All get wider")),
        _gap_changes,
        Text("A threshold is a choice between costs. Say who gains, who pays, and how much."),
    ),
    Step(
        Text("Six people"),
        "intervals",
        Scenario(n=6),
        Text("In a small group, the tool shortlists 3 of the 6 suitable people: a rate of 0.50."),
        Text("How far from 0.50 could the true rate plausibly be?"),
        (Text("About 0.05"), Text("About 0.15"), Text("About 0.30")),
        _nearest_margin,
        Text("A rate travels with its counts and its interval."),
    ),
    Step(
        Text("The refusal"),
        "equalized-odds",
        Scenario(data="applicants-40"),
        Text(
            "Another invented table has only 40 applicants. The tool finds 9 of the 12 suitable people in A, "
            "and 3 of the 6 in B. The team compares no rate that rests on fewer than 10 people."
        ),
        Text("What should the report say about this gap?"),
        (Text("There are too few people to compare"), Text("B is found less often")),
        lambda view: int(view.others[0].gaps["tpr"].compared),
        Text("Refuse before comparing. Report the counts, and how many more people are needed."),
    ),
    Step(
        Text("COMPAS"),
        "calibration",
        Scenario(data="compas", view="compas"),
        Text(
            "Now real data. ProPublica said that a risk score wrongly flagged Black defendants more often "
            "than white ones. Its maker said that a flag meant about the same in both groups."
        ),
        Text("Which claim do the counts bear out?"),
        (Text("ProPublica's"), Text("The maker's"), Text("Both")),
        _sides_borne_out,
        Text(
            "Where base rates differ, an imperfect tool cannot meet every goal. The choice is not arithmetic."
        ),
    ),
    Step(
        Text("The note"),
        "note",
        Scenario(),
        Text("Back to the 160 applicants. Somebody must decide what to do, and write it down for others."),
        Text("What can the figures give that note?"),
        (Text("A verdict on the tool"), Text("Counts, uncertainty and trade-offs")),
        lambda view: 1,
        Text("The figures fill five parts of the note. The recommendation and its owner are yours."),
    ),
)


def step_scenario(number: int) -> Scenario:
    return replace(STEPS[number - 1].scenario, tour=number)


def answer(step: Step) -> str:
    """On the step's own settings, whatever the viewer has moved since."""
    return step.options[step.outcome(View(base_dataset(step.scenario, None), step.scenario))]()
