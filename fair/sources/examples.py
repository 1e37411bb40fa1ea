"""The bundled data sets, read through the same door as an upload."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from fair.paths import APP
from fair.sources.build import build_dataset
from fair.sources.dataset import Dataset
from fair.sources.files import read_table
from fair.sources.roles import Roles
from fair.sources.table import FileOptions
from fair.words.language import Text
from fair.words.wordings import CALLBACK, HIRING, REARREST

TOY_BANDS = {"low": Text("low"), "mid": Text("mid"), "high": Text("high")}
_TOY = {
    "kind": "toy",
    "wording": HIRING,
    "credit": Text("Invented to show the arithmetic. It is no evidence about any real tool or people."),
}


class Example(NamedTuple):
    title: Text
    roles: Roles
    details: dict[str, Any]  # fields of Dataset


EXAMPLES = {
    "applicants-160": Example(
        Text("160 applicants (toy)"),
        Roles(("group",), score="band", order=tuple(TOY_BANDS), count="people", outcome_count="suitable"),
        _TOY | {"threshold": "high", "threshold_names": {"high": "T1", "mid": "T2"}},
    ),
    "applicants-40": Example(Text("40 applicants (toy)"), Roles(), _TOY),
    "perfect": Example(Text("A perfect classifier (toy)"), Roles(), _TOY | {"constructed": True}),
    "compas": Example(
        Text("COMPAS risk scores (real)"),
        Roles(("race",), score="decile_score", count="people", outcome_count="rearrested"),
        {
            "kind": "real",
            "wording": REARREST,
            "threshold": "5",
            "reference": "Caucasian",
            "source": Text("ProPublica (2016)"),
            "credit": Text(
                "Broward County defendants, collected and labelled by ProPublica (2016); "
                "scores by Northpointe. The label records arrest, not offending."
            ),
        },
    ),
    "resumes": Example(
        Text("Résumé callbacks (real)"),
        Roles(("race", "gender", "city"), count="resumes", selected_count="callbacks"),
        {
            "kind": "real",
            "wording": CALLBACK,
            "by": ("race",),
            "reference": "white",
            "source": Text("Bertrand and Mullainathan, via OpenIntro"),
            "credit": Text(
                "Bertrand and Mullainathan (2001-02), via OpenIntro: invented applicants, real callbacks. "
                "Race and gender are what the first name signals. "
                "Résumés cluster by advert, so intervals are approximate."
            ),
        },
    ),
}
HAS_GROUP_D = "applicants-40"


@cache
def example(name: str, with_d: bool = False) -> Dataset:
    file = f"{name}-with-d.csv" if with_d and name == HAS_GROUP_D else f"{name}.csv"
    with (APP / "data" / file).open("rb") as stream:
        dataset = build_dataset(read_table(stream, FileOptions()), EXAMPLES[name].roles, name)
    return replace(dataset, **EXAMPLES[name].details)
