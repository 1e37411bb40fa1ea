"""What the pages say on the bundled data, against the lesson's figures and ProPublica's table."""

import pytest

SAID = [
    ("", {}, ["misses 16 of 24 suitable people in B, against 19 of 59 in A"]),
    (
        "equalized-odds",
        {},
        [
            "missed: 16 of 24 (67%) for B, against 19 of 59 (32%) for A",
            "the larger gap is in tpr: −0.34 (−0.53 to −0.11)",
            "point the same way",
            "shortlisted less often than in A",
        ],
    ),
    ("equalized-odds", {"reference": "B"}, ["+0.34 (+0.11 to +0.53)", "shortlisted more often than in B"]),
    ("equalized-odds", {"threshold": "mid"}, ["the larger gap is in fpr: −0.28 (−0.46 to −0.05)"]),
    ("equalized-odds", {"threshold": "low"}, ["Everybody is selected"]),
    ("equalized-odds", {"threshold": "nobody"}, ["Nobody is selected"]),
    ("equalized-odds", {"data": "applicants-40"}, ["B needs 4 more suitable people"]),
    (
        "equalized-odds",
        {"data": "applicants-40", "with_d": "true"},
        ["D needs 10 more suitable people", "D needs 7 more unsuitable people"],
    ),
    ("equalized-odds", {"data": "perfect"}, ["Both gaps between B and A are zero"]),
    ("equalized-odds", {"data": "compas"}, ["805 of 1,795 (45%) for African-American, against 349 of 1,488"]),
    ("equalized-odds", {"data": "resumes"}, ["needs each person's outcome", "0.67 (0.55 to 0.81)"]),
    ("calibration", {}, ["The score is calibrated", "The error rates differ all the same"]),
    ("calibration", {"view": "formula"}, ["B would need fpr 0.11; A has 0.24"]),
    ("calibration", {"view": "group-c", "with_c": "true"}, ["0.59, and every C − A gap is zero"]),
    # Of C's 60 + 70 suitable people, 60 · 0.8 = 48 of 118 score high: 0.407 − 0.678.
    (
        "calibration",
        {"view": "group-c", "with_c": "true", "c_mix": "[0,140,60]"},
        ["−0.27 in tpr", "Equal base rates do not force zero gaps"],
    ),
    ("calibration", {"view": "compas"}, ["1,369 of 2,174 (63%)", "505 of 854 (59%)", "takes no side"]),
    ("thresholds", {}, ["50 more CVs to read, 25 fewer suitable people missed: 2 CVs for each"]),
    ("thresholds", {"budget": 80}, ["is T1 (high), which selects 60", "T2 (mid and up), which selects 110"]),
    ("thresholds", {"budget": 110}, ["is T2 (mid and up), which selects 110"]),
    ("thresholds", {"view": "compare"}, ["19 → 4", "16 → 6", "35 → 10"]),
    # B's tpr is 0.33 at high and 0.75 at mid, and A's is 0.68.
    (
        "thresholds",
        {"view": "per-group", "per_group": "tpr"},
        ["A: T1 (high); B: T2", "legal or privacy lead"],
    ),
    ("intervals", {}, ["12 of 24 gives 0.50, with a 95% interval of 0.31 to 0.69"]),
    ("intervals", {"view": "two-groups"}, ["overlap, yet the gap's own interval excludes zero: −0.18"]),
    ("intervals", {"view": "luck"}, ["47% of samples", "0.8698 0.6225 0.4104"]),
    ("intervals", {"view": "people-needed"}, ["takes 93 people", "with 59 in each group"]),
    ("intervals", {"view": "samples"}, ["93.61% hold it"]),
]


@pytest.mark.parametrize(("page", "link", "expected"), SAID)
def test_a_page_says(screen, page, link, expected):
    text = screen(page, **link).text
    assert [words for words in expected if words not in text] == [], text


def test_each_gap_is_marked_narrower_or_wider(screen):
    titles = [
        chart.partition(". ")[0].rpartition("(")[2] for chart in screen("thresholds", view="compare").charts
    ]
    assert titles == [
        "selection rate): narrower gap",
        "tpr): narrower gap",
        "fpr): wider gap",
        "precision): wider gap",
    ]


def test_only_equal_shares_are_called_calibrated(screen):
    assert "is calibrated" not in screen("calibration", data="compas").text


def test_a_chart_is_described_by_its_figures(screen):
    assert "B: −0.34 (−0.53 to −0.11) 8 of 24 · beyond tolerance" in screen("equalized-odds").charts[0]


def test_figures_are_computed_only_when_opened(screen):
    seen = screen("equalized-odds")
    assert "Interval excludes zero" not in seen.text
    seen.app.session_state["details-en"] = True
    assert "B − A tpr −0.34 −0.53 to −0.11 yes yes beyond tolerance" in seen.run().text


def test_a_demonstration_has_no_intervals(screen):
    seen = screen("calibration", view="group-c", with_c="true")
    assert not [chart for chart in seen.charts if " to " in chart or "tolerance" in chart]
    assert "Everybody 160 60" in seen.go("equalized-odds").set("segmented_control", "View", "rates").text
