from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import pytest

from fair.report.as_text import text_report
from fair.scenario.file import base_dataset
from fair.scenario.link import LONGEST_VALUE, from_link, to_link
from fair.scenario.settings import BLANK, OWN, SETTINGS, Scenario
from fair.analysis.edits import Edits
from fair.view import View

CHOSEN = Scenario(
    data="resumes",
    by=("race", "city"),
    edits=Edits("confusion", (("a & b=c × ঢাকা", 1, 2, 3, 4, 0, 5),)),
    wording="risk",
    reference="white × Boston",
    shown=('"quoted", with a comma',),
    focus="null",
    threshold="0.30000000000000004",
    versus="5",
    budget=0,
    group_thresholds=(("A", "mid"),),
    tolerance=0.025,
    minimum=0,
    confidence=0.8,
    lang="bn",
    present=True,
    c_mix=(200, 0, 0),
    pair=(18, 24, 55, 59),
)


def through_an_address(scenario, base):
    address = urlencode(to_link(scenario, base))
    return from_link(dict(parse_qsl(address, keep_blank_values=True)), base)


def test_a_link_holds_only_what_differs():
    assert to_link(Scenario(), Scenario()) == {}
    assert to_link(Scenario(threshold="mid", minimum=5), Scenario()) == {"threshold": "mid", "minimum": "5"}


def test_every_kind_of_setting_survives():
    assert through_an_address(CHOSEN, Scenario()) == (CHOSEN, [])


def test_a_link_can_clear_what_its_base_sets():
    assert through_an_address(Scenario(), CHOSEN) == (Scenario(), [])


@pytest.mark.parametrize("data", [OWN, BLANK])
def test_nothing_from_own_data_is_in_a_link(data):
    link = to_link(replace(CHOSEN, data=data), Scenario())
    assert link.keys() == {"data", "tolerance", "minimum", "confidence", "lang", "present", "c_mix"}
    assert link["data"] == OWN


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("data", "../data/compas"),
        ("data", ""),
        ("lang", "../en"),
        ("tolerance", "NaN"),
        ("tolerance", "-0.1"),
        ("tolerance", "1.01"),
        ("tolerance", "true"),
        ("minimum", "1.5"),
        ("confidence", "1"),
        ("n", "0"),
        ("n", "100001"),
        ("n", "9" * 5000),
        ("present", "2"),
        ("c_mix", "[200,200,200]"),
        ("c_mix", "[100,100]"),
        ("pair", "[5,4,1,2]"),
        ("shown", "[" * 20_000),
        ("shown", '"A"'),
        ("reference", "\x00"),
        ("shown", "[" + " " * LONGEST_VALUE + "]"),
        ("edits", '["confusion",[["A",-1,0,0,0,0,0]]]'),
        ("edits", '["confusion",[["A",1]]]'),
        ("edits", '[["bands"],[]]'),
        ("__class__", "1"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_parameter_is_named_and_spoils_no_other(setting, text):
    assert from_link({setting: text, "seed": "7"}, Scenario()) == (Scenario(seed=7), [setting])


@pytest.mark.parametrize("data", ["applicants-160", "compas", "resumes"])
@pytest.mark.parametrize("text", ["", "null", "0", "-1e308", "1e999", "<b>", '["x"]', '[["x","y"]]', "{}"])
def test_any_text_in_every_parameter_still_gives_a_report(data, text):
    scenario, bad = from_link(dict.fromkeys(SETTINGS, text), Scenario(data=data))
    assert "data" in bad
    assert "Everybody" in text_report(View(base_dataset(scenario, None), scenario))
