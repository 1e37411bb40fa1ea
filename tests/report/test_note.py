"""Expected figures are those of the lesson's two worked notes."""

import re
import subprocess
import sys

import numpy as np
import pytest

from fair.report.as_csv import csv_report
from fair.report.as_json import json_report
from fair.report.as_text import text_report
from fair.report.checklist import verdict_words
from fair.report.note import findings_note
from fair.report.render import html_note, markdown_note
from fair.scenario.file import base_dataset
from fair.scenario.notes import NoteText
from fair.scenario.settings import BLANK, Scenario
from fair.analysis.edits import Edits
from fair.read.examples import EXAMPLES
from fair.analysis.roles import Roles
from fair.view import View

FINISHED = NoteText("Screener", "Adopt it?", "Our policy", "Pilot first", "Head of hiring", "In May")


def markdown(view, text=FINISHED):
    return markdown_note(findings_note(view, text))


def parts(view, text=FINISHED):
    return dict(enumerate(re.split(r"(?m)^## ", markdown(view, text))))


def test_the_note_on_the_160_applicants(bundled):
    note = parts(bundled("applicants-160"))
    assert "Toy data" in note[0]
    assert "A: 100; B: 60" in note[1]
    assert "| 0.33 (8/24); 0.18 to 0.53 |" in note[2]
    assert "| 0.75 (18/24); 0.55 to 0.88 |" in note[2]
    assert "| +0.00; " in note[2]
    assert "In B, tpr rests on 24 people" in note[4]
    assert "50 more CVs to read, 25 fewer suitable people missed" in note[5]
    assert "wider: fpr, precision" in note[5]


def test_the_note_on_the_40_applicants(bundled):
    note = parts(bundled("applicants-40"))
    assert "precision in B: 3 of 4" in note[4]
    assert "B needs 4 more suitable people" in note[4]
    assert "B needs 6 more shortlisted people" in note[4]
    assert "B would need fpr 0.15; A has 0.25" in note[5]  # 3/4 × 6/10 × 1/3


def test_the_authors_words_go_in_their_parts(bundled):
    text = NoteText(**vars(FINISHED) | {"additions": tuple(f"Extra {part}" for part in range(1, 8))})
    note = parts(bundled("applicants-40"), text)
    for part, words in {
        0: "Screener",
        1: "Adopt it?",
        2: "Our policy",
        6: "Pilot first",
        7: "In May",
    }.items():
        assert words in note[part]
    assert [re.findall(r"Extra (\d)", part) for part in note.values()] == [[], *map(list, "1234567")]
    assert "Draft" not in note[0]


def test_an_unfinished_note_is_a_draft_and_recommends_nothing(bundled):
    note = parts(bundled("applicants-160"), NoteText())
    assert "Draft" in note[0]
    assert note[6].split("\n\n")[1] == "(to be written by the author)"


def test_a_construction_has_no_intervals_or_readings(bundled):
    assert not re.search(r"\d to [+−]?\d|unclear|beyond|within", markdown(bundled("perfect")))


def test_a_second_threshold_that_selects_everybody_is_explained(bundled):
    assert "low and up treats everybody alike" in parts(bundled("applicants-160", threshold="mid"))[4]


def test_a_small_gap_beside_a_low_ratio_is_explained(bundled):
    assert "yet the impact ratio is below four-fifths" in parts(bundled("resumes"))[4]
    assert "yet the impact ratio" not in markdown(bundled("resumes", tolerance=0.02))


def test_a_wide_tolerance_is_not_blamed_on_low_rates(uploaded):
    view = uploaded([("A", 450, 50, 450, 50), ("B", 300, 200, 300, 200)], tolerance=0.5)
    assert "When rates are low" not in markdown(view)


def test_the_least_certain_rate_can_be_the_base_rate(uploaded):
    note = parts(uploaded([("A", 0, 50, 0, 50), ("B", 0, 20, 0, 20)]))
    assert "least certain rate is base rate in B: 20 of 40" in note[4]


def test_a_base_rate_gap_is_counted_once_across_two_thresholds(bundled):
    assert "compares 27 gaps" in parts(bundled("compas"))[4]  # 3 groups × (4 rates × 2 thresholds + 1)


def test_many_groups_are_all_in_the_tables_with_their_refusals_in_one(uploaded):
    view = uploaded([("Big", 50, 50, 50, 50), *((f"G{index}", 3, 4, 20, 20) for index in range(15))])
    note = parts(view)
    assert note[2].count("| G14 |") == 3  # rates, gaps and impact ratios
    assert "| G14 | – | 3 | – | – |" in note[4]
    assert "is not compared" not in note[4]
    assert "compares 60 gaps" in note[4]  # 15 groups, and every rate but tpr
    assert "only some of the groups" in html_note(findings_note(view, FINISHED))


@pytest.mark.parametrize(("data", "invented"), [("compas", True), (BLANK, False)])
def test_edited_counts_are_disowned_and_typed_ones_are_not(data, invented):
    scenario = Scenario(data=data, edits=Edits("confusion", (("A", 9, 3, 3, 9, 0, 0),)))
    assert ("no real people" in markdown(View(base_dataset(scenario, None), scenario))) == invented


def test_skipped_rows_are_accounted_for(uploaded):
    note = parts(uploaded([("A", 1, 2, 3, 4), ("B", 1, 2, 3, 4), ("C", "", 2, 3, 4)]))
    assert "3 = 2 used + 1 skipped" in note[1]
    assert "| Blank count | 1 |" in note[1]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_html_stands_alone_and_passes_no_verdict(bundled, name):
    page = html_note(findings_note(bundled(name), NoteText()))
    assert (page.count("<h2>"), page.count("<svg")) == (7, 2)
    assert not re.search(r"<script|<link|<img|src=|href=|@import", page)
    assert verdict_words(re.sub("<[^>]*>", " ", page) + text_report(bundled(name))) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_any_data_gives_clean_text_with_no_verdict(uploaded, seed):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    groups, outcomes = pick("A", "AB", "AB ", "ABCDE"), pick("10", "10", "10 ", "1 ", "0")
    levels = pick(1, 3, 1000)
    rows = [(pick(*groups), random.integers(levels), pick(*outcomes)) for _ in range(pick(0, 8, 200))]
    view = uploaded(
        [("A", 0, outcomes[0]), *rows],
        ("group", "score", "good"),
        Roles(("group",), pick("good", "good", None), score="score", lower_is_selected=pick(True, False)),
        threshold=pick(None, "0", "1", "500", "5000"),
        versus=pick(None, "1", "nobody"),
        wording=pick("hiring", "risk", "neutral"),
        tolerance=pick(0, 0.1, 1),
        minimum=pick(0, 10, 1000),
        exclude_under=pick(0, 0.3, 1),
    )
    text = markdown(view) + text_report(view)
    assert not re.search(r"\b(nan|inf|None)\b|[-−]0\.00\b|[{}]", text + csv_report(view).replace("-0.00", ""))
    assert verdict_words(text + json_report(view)) == []


def test_a_table_needs_no_chart_library():
    code = "import sys, fair.report.blocks; print(*{'altair', 'vl_convert'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
