"""Proposing each column's role from its name and contents. The user confirms every guess."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fair.analysis.roles import CONFUSION, Roles
from fair.read.columns.labels import MOST_LABELS, labels_of, likely_order, meaning
from fair.read.columns.numeric import read_counts
from fair.read.columns.totals import is_total
from fair.read.formats.table import Column, Table, column_key
from fair.words import names
from fair.words.errors import InputError
from fair.words.language import Text

# Each matches from the start of a word in a column's name.
_ID = r"id\b|#|index|row\b|name\b|date|year$|phone|zip|unnamed"
_PROTECTED = r"group|race|ethnic|sex\b|gender|গ্রুপ|লিঙ্গ"
_GROUP = rf"{_PROTECTED}|age\b|region|religio|caste|disab|national|marital|veteran"
_OUTCOME = (
    r"outcome|suitable|label|actual|truth|true\b|target|recid|rearrest|reoffen|default|qualified|positive"
    r"|success|left|review|repaid|churn|উপযুক্ত"
)
_SCORE = r"score|decile|risk|prob(a|ability)?\b|rating|rank|band|grade|points|percentile|স্কোর"
_DECISION = (
    r"decision|select|shortlist|hire|flag|pred|approv|admit|offer|call|accept|interviewed|promoted|status"
    r"|শর্টলিস্ট"
)
_PEOPLE = r"people|persons|applicants|applications|candidates|employees|cases|resumes"
_COUNT = (
    rf"^(n|count\W*|total|head ?count|freq\w*|((n|no\.?|num|number|total|#)( of)? )?({_PEOPLE})( count)?)$"
)

_YES = (
    r"1|t|positive|pos|suitable|qualified|good|pass(ed)?|success\w*|hired?|select(ed)?|shortlist(ed)?"
    r"|accept(ed)?|approved?|admitted|flagged|offer(ed)?|ja|oui|s[ií]|sim|wahr|vrai"
)
_NO = (
    r"0|f|negative|neg|bad|fail(ed)?|reject(ed)?|declined?|denied|nein|nee|non|não|falsch|faux"
    r"|(not?|un)[ _-]?(suitable|qualified|hired?|selected|shortlisted|flagged|successful)"
)
_FIGURE = re.compile(r"[-+]?[\d.,' ]*\d(e[-+]?\d+)?\s?%?")
_SAMPLE = 2_000
_FEW = 6


class _Profile(NamedTuple):
    name: str
    values: set[str]
    numeric: bool

    def called(self, *patterns: str) -> bool:
        words = names.fold_header(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name))
        return bool(re.search(rf"(?<![a-z])({'|'.join(patterns)})", words))

    @property
    def yes_no(self) -> bool:
        """Yes and no, with room for one word such as "pending"."""
        others = self.values - {"0", "1"}
        return others != self.values and len(others) <= 1 and not any(map(_FIGURE.fullmatch, others))

    @property
    def two_sided(self) -> bool:
        """A word for yes and a word for no, which the user is asked to confirm."""
        sides = [any(re.fullmatch(side, value) for value in self.values) for side in (_YES, _NO)]
        return self.yes_no or (len(self.values) == 2 and all(sides))

    @property
    def figures(self) -> bool:
        return self.numeric and not self.yes_no


def _profile(column: Column) -> _Profile:
    rows = len(column.codes)
    # At random, since evenly spaced rows could fall in step with the file's own pattern.
    sample = np.random.default_rng(0).integers(rows, size=_SAMPLE) if rows > _SAMPLE else slice(None)
    distinct, sizes = np.unique(column.codes[sample], return_counts=True)
    texts = [meaning(text) for text in column.values.take(distinct).to_pylist()]
    filled = sizes[[bool(text) for text in texts]].sum()
    figures = sizes[[bool(_FIGURE.fullmatch(text)) for text in texts]].sum()
    return _Profile(column.name, set(texts) - {""}, bool(2 * figures > filled))


def _profiles(table: Table) -> list[_Profile]:
    return [profile for profile in map(_profile, table.columns.values()) if profile.values]


def is_numeric(column: Column) -> bool:
    return _profile(column).numeric


def confusion_groups(table: Table) -> tuple[str, ...]:
    """Beside tp, fn, fp and tn: the columns named like groups, or else the first of words, or the first."""
    others = [profile for profile in _profiles(table) if column_key(profile.name) not in CONFUSION]
    if not others:
        raise InputError(
            "no_groups",
            Text("Add a column that names each row's group."),
        )
    if table.has("group"):
        return (table.column("group").name,)
    words = [profile for profile in others if not profile.numeric]
    return tuple(profile.name for profile in words if profile.called(_GROUP)) or ((words or others)[0].name,)


class _Unclaimed:
    """The columns that have no role yet."""

    def __init__(self, table: Table) -> None:
        self.profiles = _profiles(table)

    def take(self, *tests: Callable[[_Profile], bool]) -> str | None:
        """The first column to pass the first test that any passes."""
        for test in tests:
            for profile in filter(test, self.profiles):
                self.profiles.remove(profile)
                return profile.name
        return None


def guess_roles(table: Table) -> Roles:
    if all(map(table.has, CONFUSION)):
        return Roles(groups=confusion_groups(table))
    roles = _columns(table)
    with suppress(InputError):  # building the dataset explains a column that cannot be read
        roles = _with_values(table, roles)
    return roles


def _columns(table: Table) -> Roles:
    free = _Unclaimed(table)
    has_ids = any(profile.called(r"id\b") and len(profile.values) > _FEW for profile in free.profiles)

    def could_group(p: _Profile) -> bool:
        return len(p.values) <= MOST_LABELS and not p.called(_OUTCOME, _DECISION, "score|risk")

    def could_score(p: _Profile) -> bool:
        return p.called(_SCORE) and not (p.yes_no or p.called(_GROUP, "pay|salary"))

    def few(p: _Profile) -> bool:
        return len(p.values) <= _FEW and not p.called(_GROUP, "date")

    group = free.take(
        lambda p: could_group(p) and p.called(_PROTECTED),
        lambda p: could_group(p) and p.called(_GROUP) and not p.numeric,
        lambda p: could_group(p) and not (p.numeric or p.called(_SCORE, _ID)),
        lambda p: could_group(p) and p.called(_GROUP),
    )
    count = None if has_ids else free.take(lambda p: p.called(_COUNT) and p.numeric)
    score = free.take(
        lambda p: could_score(p) and p.numeric, lambda p: could_score(p) and len(p.values) <= MOST_LABELS
    )
    selected_count = outcome_count = decision = outcome = None
    if count and not score:
        selected_count = free.take(lambda p: p.figures and p.called(_DECISION) and _is_part(table, p, count))
    if not (score or selected_count):
        decision = free.take(
            lambda p: few(p) and p.called(_DECISION) and not p.called("status"),
            lambda p: few(p) and p.called(_DECISION),
        )
    if count and not selected_count:
        outcome_count = free.take(
            lambda p: p.figures and p.called(_OUTCOME) and _is_part(table, p, count),
            lambda p: bool(score) and p.figures and not p.called(_ID, _GROUP) and _is_part(table, p, count),
        )
    if not outcome_count:
        outcome = free.take(lambda p: few(p) and p.called(_OUTCOME) and not p.called("pred", _SCORE))
    if count and not (score or decision or selected_count):
        selected_count = free.take(lambda p: p.figures and _is_part(table, p, count))
    if not (score or decision or selected_count):
        score = free.take(lambda p: p.figures and not p.called(_ID, _GROUP))
        decision = None if score else free.take(lambda p: p.yes_no and not p.called(_GROUP))
    if not (outcome or outcome_count):
        outcome = free.take(lambda p: p.two_sided and not p.called(_DECISION, _GROUP))
    if outcome and not (score or decision or selected_count):  # a lone "outcome" is the decision made
        decision, outcome = outcome, None
    return Roles(
        groups=(group,) if group else (),
        outcome=outcome,
        score=score,
        decision=decision,
        count=count,
        outcome_count=outcome_count,
        selected_count=selected_count,
    )


def _is_part(table: Table, profile: _Profile, count: str) -> bool:
    """Whether the column holds whole numbers that never exceed the head count."""
    nowhere = np.zeros(len(table), dtype=bool)  # so that a faulty cell reads as blank
    try:
        part, whole = (read_counts(table, table.column(name), nowhere) for name in (profile.name, count))
    except InputError:
        return False
    return bool(2 * (part >= 0).sum() > len(part) and (part <= whole)[whole >= 0].all())


def _with_values(table: Table, roles: Roles) -> Roles:
    """The bands' order, the direction of a rank, and the words that mean yes and no."""

    def spellings(name: str, yes_no: bool = True) -> list[str]:
        found = labels_of(table.column(name), np.ones(len(table), dtype=bool), yes_no)
        return [label.spelling for label in found.values() if not is_total(label.spelling)]

    def sides(name: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
        values = spellings(name) if name else []
        if all(meaning(value) in ("0", "1") or _FIGURE.fullmatch(value) for value in values):
            return (), ()
        yes, no = likely_sides(values)
        return (tuple(yes), tuple(no)) if yes and no else ((), ())

    if roles.score:
        score = _profile(table.column(roles.score))
        order = () if score.numeric else tuple(likely_order(spellings(roles.score, yes_no=False)))
        is_rank = score.numeric and score.called(r"rank") and not score.called(r"percent")
        roles = replace(roles, order=order, lower_is_selected=is_rank)
    (positive, negative), (selected, not_selected) = sides(roles.outcome), sides(roles.decision)
    return replace(roles, positive=positive, negative=negative, selected=selected, not_selected=not_selected)


def likely_sides(values: Sequence[str]) -> tuple[list[str], list[str]]:
    """The values that read as yes, and as no. Of two, one gives away the other."""
    yes, no = ([value for value in values if re.fullmatch(side, meaning(value))] for side in (_YES, _NO))
    rest = [value for value in values if value not in yes + no]
    if len(values) == 2 and len(rest) == 1:
        return yes or rest, no or rest
    return yes, no


def likely_wording(roles: Roles) -> str:
    words = " ".join(map(names.fold_header, roles.columns))
    if re.search(r"recid|arrest|reoffen|flag|fraud", words):
        return "risk"
    return (
        "hiring" if re.search(r"suitable|shortlist|hire|applica|interview|resume|\bcv", words) else "neutral"
    )
