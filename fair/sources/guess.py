"""Proposing each column's role from its name and contents. The user confirms every guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fair.sources.errors import InputError
from fair.sources.labels import meaning
from fair.sources.roles import CONFUSION, Roles
from fair.sources.table import Column, Table
from fair.words import names
from fair.words.language import _

_GROUP = r"group|race|ethnic|sex\b|gender|\bage\b|region|religio|caste|disab|national|category|গ্রুপ|লিঙ্গ"
_OUTCOME = r"outcome|suitable|label|actual|truth|target|recid|rearrest|default|qualif|positive|success|left|review|উপযুক্ত"
_SCORE = r"score|decile|risk|prob|rating|rank|band|grade|points|percentile|স্কোর"
_DECISION = r"decision|select|shortlist|hire|flag|predict|approv|admit|offer|call|accept|status|শর্টলিস্ট"
_COUNT = (
    r"^(n|count|people|persons|applicants|applications|resumes|total|head ?count|freq\w*|number\b.*|n .*)$"
)
_YES = r"^(1|positive|pos|suitable|qualified|good|pass(ed)?|success\w*|hired?|select(ed)?|shortlist(ed)?|accept(ed)?|approved?|admitted|flagged|offer(ed)?)$"
_NO = r"^(0|negative|neg|bad|fail(ed)?|reject(ed)?|declined?|denied|(not?|un)[ -]?(suitable|qualified|hired?|selected|shortlisted|flagged))$"
_BANDS = (
    "very low",
    "lowest",
    "poor",
    "low",
    "weak",
    "নিচু",
    "fair",
    "mid",
    "medium",
    "moderate",
    "average",
    "মাঝারি",
)
_BANDS_ABOVE = ("good", "high", "strong", "উঁচু", "very good", "very high", "highest", "excellent", "top")
_SAMPLE = 2_000


class _Profile(NamedTuple):
    name: str
    values: set[str]
    numeric: bool

    def called(self, pattern: str) -> bool:
        return bool(re.search(pattern, names.fold_header(self.name)))

    @property
    def yes_no(self) -> bool:
        return bool(self.values & {"0", "1"}) and len(self.values - {"0", "1"}) <= 1 + (not self.numeric)


def _profile(column: Column) -> _Profile:
    codes = column.codes[:: max(1, len(column.codes) // _SAMPLE)]
    distinct, sizes = np.unique(codes, return_counts=True)
    texts = [meaning(text) for text in column.values.take(distinct).to_pylist()]
    filled = sizes[[bool(text) for text in texts]].sum()
    figures = sizes[[bool(re.fullmatch(r"[-+]?[\d.,' ]*\d(e[-+]?\d+)?\s?%?", text)) for text in texts]].sum()
    return _Profile(column.name, set(texts) - {""}, 4 * figures > 3 * filled)


def is_numeric(column: Column) -> bool:
    return _profile(column).numeric


def confusion_groups(table: Table) -> tuple[str, ...]:
    """Beside tp, fn, fp and tn: the columns of words, or else the first other column."""
    others = [column for column in table.columns.values() if names.fold_header(column.name) not in CONFUSION]
    if not others:
        raise InputError(_("Add a column that names each row's group."))
    if table.has("group"):
        return ("group",)
    return tuple(column.name for column in others if not is_numeric(column)) or (others[0].name,)


def guess_roles(table: Table) -> Roles:
    if all(map(table.has, CONFUSION)):
        return Roles(groups=tuple(table.column(name).name for name in confusion_groups(table)))
    free = [profile for profile in map(_profile, table.columns.values()) if profile.values]

    def take(*tests: Callable[[_Profile], bool]) -> str | None:
        for test in tests:
            for profile in filter(test, free):
                free.remove(profile)
                return profile.name
        return None

    def few(profile: _Profile) -> bool:
        return len(profile.values) <= 6

    group = take(
        lambda p: p.called(_GROUP) and len(p.values) <= 50 and not p.numeric,
        lambda p: p.called(_GROUP) and len(p.values) <= 50,
        lambda p: not (p.numeric or p.called(f"{_OUTCOME}|{_SCORE}|{_DECISION}")) and len(p.values) <= 50,
    )
    roles = Roles(groups=(group,) if group else (), count=take(lambda p: p.called(_COUNT) and p.numeric))
    score = take(
        lambda p: p.called(_SCORE) and p.numeric and not p.yes_no, lambda p: p.called(_SCORE) and not p.yes_no
    )
    if roles.count and score:
        roles = replace(roles, outcome_count=take(lambda p: p.numeric and not p.yes_no))
    elif roles.count:
        roles = replace(
            roles, selected_count=take(lambda p: p.numeric and not p.yes_no and p.called(_DECISION))
        )
    if not roles.outcome_count:
        roles = replace(roles, outcome=take(lambda p: p.called(_OUTCOME) and few(p)))
    if not (score or roles.selected_count):
        decision = take(lambda p: p.called(_DECISION) and few(p))
        score = None if decision else take(lambda p: p.numeric and not (p.yes_no or p.called(r"\bid\b|^#")))
        roles = replace(roles, decision=decision or (None if score else take(lambda p: p.yes_no)))
    if not (roles.outcome or roles.outcome_count):
        roles = replace(roles, outcome=take(lambda p: p.yes_no and not p.called(f"{_DECISION}|{_GROUP}")))
    return replace(roles, score=score)


def likely_sides(values: Sequence[str]) -> tuple[list[str], list[str]]:
    """The values that read as yes, and as no. Of two, one gives away the other."""
    yes, no = ([value for value in values if re.match(side, meaning(value))] for side in (_YES, _NO))
    rest = [value for value in values if value not in yes + no]
    if len(values) == 2 and len(rest) == 1:
        return yes or rest, no or rest
    return yes, no


def likely_order(bands: Sequence[str]) -> list[str]:
    """Familiar band names from lowest to highest, then any others by the alphabet."""
    ladder = (*_BANDS, *_BANDS_ABOVE)

    def place(band: str) -> tuple[int, tuple[object, ...]]:
        word = names.fold(band).removesuffix(" risk")
        return ladder.index(word) if word in ladder else len(ladder), names.order((band,))

    return sorted(bands, key=place)


def likely_wording(roles: Roles) -> str:
    words = " ".join(map(names.fold_header, roles.columns))
    if re.search(r"recid|arrest|flag|fraud", words):
        return "risk"
    return (
        "hiring" if re.search(r"suitable|shortlist|hire|applica|interview|resume|\bcv", words) else "neutral"
    )
