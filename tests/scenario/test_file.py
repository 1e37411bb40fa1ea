import copy
import json
from dataclasses import replace

import pytest

from fair.report.as_json import json_report
from fair.report.as_text import text_report
from fair.scenario.file import Saved, base_dataset, read_scenario, write_scenario
from fair.scenario.notes import LONGEST_TEXT, NoteText
from fair.scenario.settings import BLANK, OWN, Scenario
from fair.analysis.edits import Edits
from fair.words.errors import InputError
from fair.read.examples import EXAMPLES, example
from fair.view import View

NOTE = NoteText(
    title='"Quoted" <b>',
    question="দুই\n\nlines ",
    recommendation="🙂" * LONGEST_TEXT,
    additions=tuple("abcdefg"),
)
EDITS = Edits("bands", (("A", "low", 9, 2, 1), ("A", "high", 9, 7, 0), ("New", "high", 30, 20, 0)))


def reopened(saved):
    return read_scenario(write_scenario(saved).encode())


def reports(saved):
    view = View(saved.dataset, saved.scenario)
    return json_report(view), text_report(view)


def assert_survives(saved):
    again = reopened(saved)
    assert (again.scenario, again.note) == (saved.scenario, saved.note)
    assert reports(again) == reports(saved)


@pytest.mark.parametrize("name", [*EXAMPLES, BLANK])
def test_bundled_and_blank_data_survive(name):
    scenario = Scenario(data=name, with_d=True, tolerance=0.025, confidence=0.9)
    assert_survives(Saved(scenario, base_dataset(scenario, None), NOTE))


@pytest.mark.parametrize("name", ["applicants-160", BLANK])
def test_edits_survive(name):
    scenario = Scenario(data=name, edits=EDITS, reference="New")
    assert_survives(Saved(scenario, base_dataset(scenario, None), NOTE))


@pytest.mark.parametrize(
    ("roles", "settings"),
    [
        ({}, {"threshold": "0.30000000000000004", "versus": "0.3", "reference": "ঢাকা × f"}),
        ({"lower_is_selected": True}, {"budget": 3, "by": ("sex",)}),
        ({"score": "band", "order": ("low", "mid", "high")}, {"threshold": "mid", "wording": "risk"}),
        ({"score": "band", "order": ("low", "mid", "high"), "lower_is_selected": True}, {}),
        ({"score": None, "decision": "hired", "outcome": None}, {"shown": ("ঢাকা × m",)}),
        ({"groups": ("name",), "score": None, "decision": "good", "outcome": None}, {}),
    ],
)
def test_own_data_survives(own, roles, settings):
    assert_survives(Saved(Scenario(data=OWN, **settings), own(**roles), NOTE))


def test_the_place_in_the_tour_is_not_saved():
    saved = Saved(Scenario(tour=3, revealed=True, present=True), example("applicants-160"), NOTE)
    assert reopened(saved).scenario == Scenario()


def test_altered_counts_lose_the_label_of_real_data_and_keep_their_threshold():
    content = json.loads(write_scenario(Saved(Scenario(data="compas"), example("compas"), NOTE)))
    content["data"]["cells"][0][2] += 1
    scenario, dataset, _ = read_scenario(json.dumps(content).encode())
    view = View(dataset, scenario)
    assert (scenario.data, dataset.kind, dataset.credit) == (OWN, "own", None)
    assert (view.value_at(view.cut), view.reference.key) == (5, ("Caucasian",))


@pytest.fixture
def content(own):
    return json.loads(write_scenario(Saved(Scenario(data=OWN), own(), replace(NOTE, recommendation=""))))


def altered(content, path, value):
    part = content = copy.deepcopy(content)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return json.dumps(content).encode()


def test_a_newer_file_asks_for_an_upgrade():
    with pytest.raises(InputError, match="newer fairgap"):
        read_scenario(b'{"kind": "fairgap scenario", "format": 2}')


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"null", b"a,b\n1,2", b"\xff\xfe\xfd", b'{"format": 1}', b'{"kind": "fair', b"[" * 10**5],
    ids=lambda data: str(data[:14]),
)
def test_other_files_are_refused(data):
    with pytest.raises(InputError, match="damaged or is not"):
        read_scenario(data)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["format"], "1"),
        (["settings", "tolerance"], 2),
        (["settings", "unheard_of"], 1),
        (["note", "title"], 5),
        (["note", "title"], "\ud800"),
        (["note", "additions"], ["one"]),
        (["data", "cells", 0, 0], 99),
        (["data", "cells", 0, 1], 99),
        (["data", "cells", 0, 2], -1),
        (["data", "cells", 0, 2], 0.5),
        (["data", "cells", 0, 2], 10**9),
        (["data", "cells", 0, 2], 10**30),
        (["data", "groups", 0], ["one part"]),
        (["data", "groups", 0], ["Secretville", "m"]),
        (["data", "by"], ["no such column"]),
        (["data", "columns", "groups"], ["site", "site"]),
        (["data", "scale", "levels", 0], 99),
        (["data", "scale", "levels", 0], float("-inf")),
        (["data", "scale"], {"kind": "bands", "levels": ["a"] * 9, "lower_is_selected": False}),
    ],
    ids=ascii,
)
def test_a_damaged_part_is_refused(content, path, value):
    with pytest.raises(InputError, match="damaged"):
        read_scenario(altered(content, path, value))


def paths(part, path=()):
    steps = part if isinstance(part, dict) else range(min(len(part), 1)) if isinstance(part, list) else ()
    for step in steps:
        yield (*path, step)
        yield from paths(part[step], (*path, step))


@pytest.mark.parametrize("value", [None, True, -1, 0, 1e999, "", "x", [], [[]], ["x"], {}], ids=repr)
def test_any_part_replaced_is_refused_or_gives_a_report(content, value):
    for path in paths(content):
        try:
            saved = read_scenario(altered(content, path, value))
        except InputError:
            continue
        assert json.loads(reports(saved)[0])["format"] == 1, path
