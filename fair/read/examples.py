"""The bundled data sets, read through the same door as an upload."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from fair.analysis.columns import Column
from fair.analysis.dataset import Dataset, Entries, Tool
from fair.analysis.roles import Roles
from fair.core.tally import Scale
from fair.language import Text
from fair.paths import APP
from fair.read.columns.build import build_dataset
from fair.read.formats.files import read_table
from fair.read.formats.table import FileOptions
from fair.words.wordings import ADMISSION, CALLBACK, HIRING, REARREST

TOY_BANDS = {"low": Text("low"), "mid": Text("mid"), "high": Text("high")}
_TOY = {
    "kind": "toy",
    "wording": HIRING,
    "about": Text("A tool shortlists job applicants. A later review shows who was suitable."),
    "credit": Text("Invented to show the arithmetic. It is no evidence about any real tool or people."),
}


class Example(NamedTuple):
    """An example describes one bundled data set: its title, its columns and its defaults."""

    title: Text
    roles: Roles
    details: dict[str, Any]  # fields of Dataset


EXAMPLES = {
    "applicants-160": Example(
        Text("160 applicants (toy)"),
        Roles(("group",), score="band", order=tuple(TOY_BANDS), count="people", outcome_count="suitable"),
        _TOY | {"threshold": "high", "nicknames": {"high": "T1", "mid": "T2"}, "band_names": TOY_BANDS},
    ),
    "applicants-40": Example(Text("40 applicants (toy)"), Roles(), _TOY),
    "perfect": Example(Text("A perfect classifier (toy)"), Roles(), _TOY | {"constructed": True}),
    "two-tools": Example(
        Text("An old and a new tool (toy)"),
        Roles(("group",), outcome="suitable", score="old_score", count="people", other_score="new_score"),
        _TOY | {"threshold": "7"},
    ),
    "compas": Example(
        Text("COMPAS risk scores (real)"),
        Roles(("race",), score="decile_score", count="people", outcome_count="rearrested"),
        {
            "kind": "real",
            "wording": REARREST,
            "about": Text(
                "COMPAS scored US defendants from 1 to 10, and flagged high scorers as likely to reoffend."
            ),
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
            "about": Text(
                "Researchers sent made-up résumés to real employers. Only the first name hinted at race, "
                "and at gender (f or m)."
            ),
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
    "berkeley": Example(
        Text("Berkeley admissions (real)"),
        Roles(("gender",), count="applicants", selected_count="admitted"),
        {
            "kind": "real",
            "wording": ADMISSION,
            "about": Text("These are the people who applied to six departments of one university in 1973."),
            "reference": "Male",
            "source": Text("Bickel, Hammel and O'Connell (1975)"),
            "credit": Text(
                "Graduate admissions to the six largest departments of UC Berkeley in 1973: the table "
                "behind Bickel, Hammel and O'Connell (Science, 1975), as in R's UCBAdmissions."
            ),
        },
    ),
}
HAS_GROUP_D = "applicants-40"


@cache
def example(name: str, with_d: bool = False) -> Dataset:
    """Read a bundled data set by its name."""
    file = f"{name}-with-d.csv" if with_d and name == HAS_GROUP_D else f"{name}.csv"
    with (APP / "data" / file).open("rb") as stream:
        dataset = build_dataset(read_table(stream, FileOptions()), EXAMPLES[name].roles, name)
    return replace(dataset, **EXAMPLES[name].details)


@cache
def blank_table() -> Dataset:
    """Make two groups and three bands with nobody in them, to type counts into."""
    group, nobody = np.arange(2), np.zeros(2, dtype=int)
    tool = Tool(Scale.of_bands(tuple(TOY_BANDS)), nobody)
    entries = Entries((Column("group", group, ("A", "B")),), tool, nobody, nobody)
    return Dataset("blank", entries, Roles(("group",), score="band"), threshold="high")
