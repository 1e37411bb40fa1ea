"""Proposing each column's role from its name and contents. The user confirms every guess."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fair.analysis.roles import CONFUSION, Roles
from fair.core.tally import MOST_PEOPLE
from fair.read.columns.labels import MOST_LABELS, NO, YES, labels_of, likely_order, meaning, read_decisions
from fair.read.columns.numeric import plain_numbers, read_counts
from fair.read.columns.stacks import TITLE_OF_ATTRIBUTES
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
    r"outcome|suitable|(?<!row )label|actual|truth|true\b|target|recid|rearrest|reoffen|default|qualified"
    r"|positive|success|left|review|repaid|churn|উপযুক্ত"
)
_SCORE = r"score|decile|risk|prob(a|ability)?\b|rating|rank|band|grade|points|percentile|স্কোর"
_DECISION = (
    r"decision|select|shortlist|hire|flag|pred|approv|admit|offer|call|accept|interviewed|promoted|status"
    r"|শর্টলিস্ট"
)
_NEGATED = r"(not?|non)\b|un(?=sel|succ|suit|qual)|reject|declin|denied|fail"
_PEOPLE = (
    r"people|persons|applicants?|applications|applied|candidates|employees|cases|resumes|assessed|screened"
    r"|tested|bewerber\w*|anzahl|candidat[os]*|আবেদনকারী"
)
_COUNT = (
    rf"^((sum|count) of )?(n|count\W*|total|head ?count|freq\w*|"
    rf"((n|no\.?|num|number|total|#)( of)? )?({_PEOPLE})( count| \(n\))?)$|^count of "
)
_HARM = r"recid|arrest|reoffen|flagged|fraud|detain|(?<![a-z])risk"
_GOOD = r"suitable|shortlist|hire|interview|resume|\bcv|callback"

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
_PROFILES: "WeakKeyDictionary[Column, _Profile]" = WeakKeyDictionary()


def _is_called(name: str, *patterns: str) -> bool:
    words = names.fold_header(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return bool(re.search(rf"(?<![a-z])({'|'.join(patterns)})", words))


def is_worth_keeping(title: str) -> bool:
    """In a long file: a column that may imply a threshold, count people, or show that tables are stacked."""
    return _is_called(title, _DECISION, _COUNT, TITLE_OF_ATTRIBUTES)


def names_each_row(column: Column) -> bool:
    """An ID, which makes no groups and is nobody's business."""
    return _is_called(column.name, r"id\b|#|index|unnamed") and 2 * len(column.values) > len(column.codes)


class _Profile(NamedTuple):
    name: str
    values: set[str]
    numeric: bool

    def called(self, *patterns: str) -> bool:
        return _is_called(self.name, *patterns)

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

    @property
    def could_group(self) -> bool:
        return len(self.values) <= MOST_LABELS and not self.called(_OUTCOME, _DECISION, "score|risk")

    @property
    def few(self) -> bool:
        return len(self.values) <= _FEW and not self.called(_GROUP, "date")


def _profile(column: Column) -> _Profile:
    """Kept while the column lives, since the data page asks again after every click."""
    if column not in _PROFILES:
        _PROFILES[column] = _sampled(column)
    return _PROFILES[column]


def _sampled(column: Column) -> _Profile:
    rows = len(column.codes)
    # At random, since evenly spaced rows could fall in step with the file's own pattern.
    sample = np.random.default_rng(0).integers(rows, size=_SAMPLE) if rows > _SAMPLE else slice(None)
    distinct, sizes = np.unique(column.codes[sample], return_counts=True)
    texts = [meaning(text) for text in column.texts(distinct).to_pylist()]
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

    def could_score(p: _Profile) -> bool:
        return p.called(_SCORE) and not (p.yes_no or p.called(_GROUP, "pay|salary"))

    group = free.take(
        lambda p: p.could_group and p.called(_PROTECTED),
        lambda p: p.could_group and p.called(_GROUP) and not p.numeric,
        lambda p: p.could_group and not (p.numeric or p.called(_SCORE, _ID, TITLE_OF_ATTRIBUTES)),
        lambda p: p.could_group and p.called(_GROUP),
        lambda p: p.could_group and p.called("^row labels"),
    )
    # With a row or two for each group and no score, the figures are counts whatever they are called.
    few_rows = bool(group) and len(table) <= len(table.column(str(group))) + 1
    figures = [p for p in free.profiles if p.numeric and not p.called(_ID, _GROUP)]
    is_summary = not any(map(could_score, figures)) and (
        few_rows or any(p.called("^sum of") for p in figures)
    )

    def holds_another(p: _Profile) -> bool:
        others = (each for each in figures[:_FEW] if each is not p and each.figures)
        return not p.called(_DECISION, _NEGATED) and any(_is_part(table, each, p.name) for each in others)

    def counts_selected(p: _Profile) -> bool:
        """By its name, even if a row has too many: building the dataset then names that row."""
        named = p.called(_DECISION) and not p.called(_NEGATED, r"rate|ratio|percent|share|%")
        return named and _is_part(table, p, str(count), exceeding=True)

    count = (
        None
        if has_ids
        else free.take(
            lambda p: p.called(_COUNT) and p.numeric,
            lambda p: is_summary and p in figures and holds_another(p),
        )
    )
    score = free.take(
        lambda p: could_score(p) and p.numeric, lambda p: could_score(p) and len(p.values) <= MOST_LABELS
    )
    selected_count = outcome_count = decision = outcome = None
    if count and not score:
        selected_count = free.take(lambda p: p.figures and counts_selected(p))
    if not (score or selected_count):
        decision = free.take(
            lambda p: p.few and p.called(_DECISION) and not (p.figures or p.called("status", _NEGATED)),
            lambda p: p.few and p.called(_DECISION) and not (p.figures and (count or is_summary)),
        )
    if count and not selected_count:
        outcome_count = free.take(
            lambda p: p.figures and p.called(_OUTCOME) and _is_part(table, p, count),
            lambda p: bool(score) and p.figures and not p.called(_ID, _GROUP) and _is_part(table, p, count),
        )
    if not outcome_count:
        outcome = free.take(lambda p: p.few and p.called(_OUTCOME) and not p.called("pred", _SCORE))
    if count and not (score or decision or selected_count):
        selected_count = free.take(
            lambda p: p.figures and not p.called(_NEGATED) and _is_part(table, p, count),
            lambda p: few_rows and p.figures and not p.called(_NEGATED) and _is_part(table, p, count, True),
        )
    if not (score or decision or selected_count or (is_summary and len(figures) > 1)):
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


def _is_part(table: Table, profile: _Profile, count: str, exceeding: bool = False) -> bool:
    """Whether the column holds whole numbers that, unless `exceeding`, stay within the head count."""
    nowhere = np.zeros(len(table), dtype=bool)  # so that a faulty cell reads as blank
    try:
        part, whole = (read_counts(table, table.column(name), nowhere) for name in (profile.name, count))
    except InputError:
        return False
    return bool(2 * (part >= 0).sum() > len(part) and (exceeding or (part <= whole)[whole >= 0].all()))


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
        own_order = score.numeric or table.column(roles.score).order
        order = () if own_order else tuple(likely_order(spellings(roles.score, yes_no=False)))
        is_rank = score.numeric and score.called(r"rank") and not score.called(r"percent")
        roles = replace(
            roles, order=order, lower_is_selected=is_rank or (score.numeric and _low_scores_win(table, roles))
        )
    (positive, negative), (selected, not_selected) = sides(roles.outcome), sides(roles.decision)
    return replace(roles, positive=positive, negative=negative, selected=selected, not_selected=not_selected)


def _low_scores_win(table: Table, roles: Roles) -> bool:
    """Going by a column of decisions beside the score."""
    score, everybody = table.column(str(roles.score)), np.ones(len(table), dtype=bool)
    for column, yes, no in decision_columns(table, roles):
        sides = read_decisions(column, everybody, yes, no).sides[column.codes]
        scores = (plain_numbers(score.values) if score.numbers is None else score.numbers)[score.codes]
        chosen, others = (scores[(sides == side) & np.isfinite(scores)] for side in (YES, NO))
        return bool(len(chosen) and len(others) and np.median(chosen) < np.median(others))
    return False


def other_scores(table: Table, roles: Roles) -> list[str]:
    """Columns that could be a second tool's score."""
    unused = map(_profile, _unused(table, roles) if roles.score and not roles.other_score else ())
    return [each.name for each in unused if each.figures and each.called(_SCORE) and not each.called(_GROUP)]


def likely_sides(values: Sequence[str]) -> tuple[list[str], list[str]]:
    """The values that read as yes, and as no. Of two, one gives away the other."""
    yes, no = ([value for value in values if re.fullmatch(side, meaning(value))] for side in (_YES, _NO))
    rest = [value for value in values if value not in yes + no]
    if len(values) == 2 and len(rest) == 1:
        return yes or rest, no or rest
    return yes, no


def _unused(table: Table, roles: Roles) -> list[Column]:
    taken = set(map(column_key, roles.columns))
    return [column for column in table.columns.values() if column_key(column.name) not in taken]


def unused_head_counts(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[tuple[str, int]]:
    """Where rows are taken as one person each: columns that say otherwise, and the people in each."""
    if roles.counts or any(_is_called(title, r"id\b") for title in table.header):
        return
    for column in _unused(table, roles):
        with suppress(InputError):
            if (
                _is_called(column.name, _COUNT)
                and (counts := read_counts(table, column, rows)[rows]).max() > 1
            ):
                yield column.name, min(int(counts.clip(0).sum()), MOST_PEOPLE)


def other_groups(table: Table, roles: Roles) -> list[str]:
    """Unused columns that are named like groups."""
    profiles = map(_profile, _unused(table, roles))
    return [p.name for p in profiles if len(p.values) > 1 and p.could_group and p.called(_GROUP)]


def other_outcomes(table: Table, roles: Roles) -> list[str]:
    """Unused columns that could be the outcome, the likeliest first."""
    profiles = [p for p in map(_profile, _unused(table, roles)) if p.few and len(p.values) > 1]
    named = [p.name for p in profiles if p.called(_OUTCOME) and not p.called("pred", _SCORE)]
    yes_no = [p.name for p in profiles if p.two_sided]
    pairs = [p.name for p in profiles if len(p.values) == 2]
    return list(dict.fromkeys([*named, *yes_no])) or pairs


def decision_columns(table: Table, roles: Roles) -> Iterator[tuple[Column, list[str], list[str]]]:
    """Unused columns that look like decisions, each with its words for yes and for no."""
    for column in _unused(table, roles):
        if _is_called(column.name, _DECISION) and (profile := _profile(column)).few and not profile.figures:
            yes, no = likely_sides(sorted(profile.values))
            if yes and no:
                yield column, yes, no


def likely_wording(roles: Roles) -> str | None:
    """None where the names do not show whether being selected is good or a harm."""
    deciding = roles.decision or roles.selected_count
    named = [deciding] if deciding else filter(None, (roles.score, roles.outcome, roles.outcome_count))
    words = " ".join(map(names.fold_header, [*named, *roles.selected]))
    harm, good = (bool(re.search(pattern, words)) for pattern in (_HARM, _GOOD))
    if harm == good or (harm and roles.lower_is_selected) or _is_called(words, _NEGATED, r"flag\b"):
        return None
    return (
        "risk" if harm else "neutral" if deciding and "hire" in words else "hiring"
    )  # hires are no CVs to read
