from urllib.parse import parse_qsl, urlencode

import pytest

from fair.analysis.edits import Edits
from fair.scenario.link import LONGEST_VALUE, from_link, to_link
from fair.scenario.settings import BLANK, OWN, Scenario

CHOSEN = Scenario().having(
    data="resumes",
    by=("race", "city"),
    edits=Edits("confusion", (("a & b=c × ঢাকা", 1, 2, 3, 4, 0, 5),)),
    where=("age>=25", "city=Boston"),
    cut=("age=25,45",),
    unknown=("n/a",),
    within=("gender",),
    each=True,
    other_threshold="70%",
    miss_cost=2.5,
    positive_name="repaid",
    selected_name="approved",
    rate=0.75,
    other_rate=0.93,
    n=24,
    other_n=59,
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


def test_a_link_holds_only_what_differs():
    assert to_link(Scenario()) == {}
    assert to_link(Scenario().having(threshold="mid", minimum=5)) == {"threshold": "mid", "minimum": "5"}


def test_every_kind_of_setting_survives():
    assert from_link(dict(parse_qsl(urlencode(to_link(CHOSEN))))) == (CHOSEN, [])


@pytest.mark.parametrize("data", [OWN, BLANK])
def test_nothing_from_own_data_is_in_a_link(data):
    link = to_link(CHOSEN.having(data=data))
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
        ("miss_cost", "0"),
        ("miss_cost", "NaN"),
        ("miss_cost", "9" * 400),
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
    assert from_link({setting: text, "seed": "7"}) == (Scenario().having(seed=7), [setting])
