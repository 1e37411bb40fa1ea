"""Every view of every page, on the bundled data and on seeded random data."""

import io
import random

import pytest

from fair.report import render
from fair.report.checklist import verdict_check
from fair.report.note import findings_note
from fair.scenario.settings import BLANK, CONFIDENCES, OWN, VIEWS, Scenario
from fair.read.columns.build import build_dataset
from fair.read.examples import EXAMPLES
from fair.read.formats.files import read_table
from fair.analysis.roles import Roles
from fair.read.formats.table import FileOptions
from fair.ui.navigation import TITLES
from fair.ui.viewer import Viewer
from fair.words.language import LANGUAGES

ON_ANY_DATA = ("equalized-odds", "calibration", "thresholds", "intervals", "data", "note")


def each_view(seen, pages):
    for page in pages:
        seen.go(page)
        for view in VIEWS.get(page, [None]):
            seen.viewer.choose(view=view)
            seen.app.session_state[f"details-{seen.viewer.scenario.lang}"] = True
            yield f"{page} {view}", seen.run()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("data", [*EXAMPLES, BLANK])
def test_every_view_opens_on_every_data_set(screen, data, lang):
    for where, seen in each_view(screen(data=data, lang=lang), TITLES):
        assert len(seen.app.title) == 1, where
        assert not seen.misprints, where
        if lang == "en":
            assert any(label in seen.text for label in ("Toy data", "Real data", "Your data")), where
        if "mistakes" not in where:  # one of its claims is a verdict
            assert verdict_check(seen.text).done, where


def test_compas_never_speaks_of_hiring(screen):
    for where, seen in each_view(screen(data="compas"), ("equalized-odds", "thresholds", "note")):
        words = " ".join([seen.text, *seen.charts]).lower()
        assert "real data · propublica" in words, where
        assert not [word for word in ("cvs", "suitable", "shortlist") if word in words], where


def random_viewer(seed):
    """Groups that are tiny, one-sided, tied or unnamed, under any settings."""
    draw = random.Random(seed)
    levels = draw.choice([1, 2, 3, 10, 400])
    known = draw.choice([1, 1, 1, 0.8, 0])
    rows = ["group,score,outcome"]
    for place in range(draw.choice([1, 2, 2, 3, 5, 14])):
        name = "" if place == 2 else f"G{place}"
        base, slope = draw.choice([0, 1, draw.random(), draw.random()]), draw.uniform(-1, 1)
        for _person in range(draw.choice([1, 3, 12, 60, 300])):
            level = draw.randrange(levels)
            positive = base if base in (0, 1) else base + slope * (level / levels - 0.5)
            rows.append(f"{name},{level},{int(draw.random() < positive) if draw.random() < known else ''}")
    selection = (
        {"decision": "score"} if levels == 2 else {"score": "score", "lower_is_selected": seed % 3 == 0}
    )
    table = read_table(io.BytesIO("\n".join(rows).encode()), FileOptions())
    scenario = Scenario(
        data=OWN,
        lang=draw.choice(list(LANGUAGES)),
        wording=draw.choice(["hiring", "risk", "neutral"]),
        threshold=str(draw.randint(0, levels)),
        versus=draw.choice([None, str(draw.randint(0, levels))]),
        budget=draw.choice([None, None, 0, 25]),
        reference=draw.choice([None, "G0", "G1"]),
        tolerance=draw.choice([0, 0.02, 0.1, 1]),
        minimum=draw.choice([0, 1, 10, 10, 1000]),
        confidence=draw.choice(CONFIDENCES),
        exclude_under=draw.choice([0, 0.02]),
        per_group=draw.choice(["own", "tpr", "fpr", "selection"]),
        solve=draw.choice(["fpr", "tpr", "precision"]),
        curve=draw.choice(["selection", "tpr", "fpr", "precision"]),
        editing=draw.random() < 0.3,
        rate=draw.choice([0, 1, 0.5, 0.37]),
        other_rate=draw.choice([0, 1, 0.5, 0.38]),
        n=draw.choice([1, 2, 24, 100_000]),
        other_n=draw.choice([1, 24, 100_000]),
    )
    return Viewer(scenario, build_dataset(table, Roles(("group",), "outcome", **selection), "random.csv"))


@pytest.mark.parametrize("seed", range(30))
def test_random_data_prints_no_misprint(screen, seed):
    for where, seen in each_view(screen(viewer=random_viewer(seed)), ON_ANY_DATA):
        assert not seen.misprints, where
    note = render.markdown_note(findings_note(seen.viewer.view, seen.viewer.note))
    assert not seen.misprints_in(note)
