"""One language for a reader who has never heard of tpr: people, percent and points."""

from fractions import Fraction

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.gaps import Gap, Rules, shortfall
from fair.core.rates import Rate
from fair.panels.pictures import Tag
from fair.words import names, numbers
from fair.words.language import Text, _, ngettext

_A_MULTIPLE = Fraction(3, 2)
_LUCK = {True: Text("more than luck"), False: Text("could be luck")}
_TOLERANCE = {
    "within": Text("within tolerance"),
    "beyond": Text("past tolerance"),
    "unclear": Text("may be past tolerance"),
}
_LUCK_IN_FULL = {True: Text("more than luck would explain"), False: Text("luck could explain it")}
_TOLERANCE_IN_FULL = {
    "within": Text("it is within the tolerance of {tolerance}"),
    "beyond": Text("it is past the tolerance of {tolerance}"),
    "unclear": Text("it may or may not be past the tolerance of {tolerance}"),
}


def tag(analysis: Analysis, group: Group) -> Tag:
    return Tag(analysis.short_name(group), group.index)


def called(analysis: Analysis, group: Group) -> str:
    """A name that can follow "in"."""
    name = names.clipped(analysis.name(group), 60)
    if "group" in name.lower():
        return name
    is_code = len(name) <= 3 and not name[1:].islower()
    return _("group {name}", name=name) if is_code else _("the {name} group", name=name)


def told(group: Group, rate: str) -> Rate:
    """Prose and pictures tell tpr by the people missed, so that for both errors more is worse."""
    return told_rate(group.rates[rate], rate)


def told_rate(share: Rate, rate: str) -> Rate:
    return share.reversed() if rate == "tpr" else share


def told_gap(gap: Gap, rate: str) -> Gap:
    return gap.reversed() if rate == "tpr" else gap


def what_befalls(analysis: Analysis, rate: str) -> str:
    wording = analysis.wording
    return {"tpr": wording.missed, "base": wording.positive, "precision": wording.positive}.get(
        rate, wording.selected
    )


def against(analysis: Analysis, group: Group, rate: str) -> str:
    reference = analysis.reference
    own, other = told(group, rate), told(reference, rate)
    return _(
        "In {group}, {share} of the {who} are {what} ({count}), against {other_share} in "
        "{reference} ({other_count}).",
        group=called(analysis, group),
        share=numbers.percent(own.value),
        who=analysis.wording.who("selection" if rate == "base" else rate),
        what=what_befalls(analysis, rate),
        count=numbers.out_of(own.k, own.n),
        other_share=numbers.percent(other.value),
        reference=called(analysis, reference),
        other_count=numbers.out_of(other.k, other.n),
    )


def is_told(analysis: Analysis, gap: Gap) -> bool:
    """A construction is exact, however few its people."""
    return gap.compared or (not analysis.sampled and gap.exact is not None)


def too_few(analysis: Analysis, group: Group, rate: str) -> str:
    if not (missing := shortfall(group.rates[rate], analysis.rules.minimum)):
        return ""
    return _(
        "Too few {who} in {group} to compare: it has {count}, and needs {missing} more.",
        who=analysis.wording.who(rate),
        group=called(analysis, group),
        count=numbers.whole(group.rates[rate].n),
        missing=numbers.whole(missing),
    )


def refusal(analysis: Analysis, group: Group, rate: str) -> str:
    return f"{too_few(analysis, group, rate)} {too_few(analysis, analysis.reference, rate)}".strip()


def finding(analysis: Analysis, group: Group, rate: str) -> str:
    """A refused gap never feeds a headline: the refusal is then the headline."""
    return (against if is_told(analysis, group.gaps[rate]) else refusal)(analysis, group, rate)


def reading(gap: Gap) -> str:
    """Two answers in a few words: could luck explain it, and is it past the tolerance?"""
    if not gap.compared:
        return _("not compared")
    return f"{_LUCK[bool(gap.excludes_zero)]()}; {_TOLERANCE[gap.reading]()}"


def in_points(gap: Gap, sampled: bool = True) -> str:
    if gap.value is None:
        return _("n/a")
    figure = numbers.in_points(gap.value)
    return f"{figure} ({numbers.points_span(gap.low, gap.high)})" if sampled else figure


def tolerance(rules: Rules) -> str:
    figure = numbers.brief(rules.tolerance * 100, 4)
    return ngettext("{gap} point", "{gap} points", 1 if figure == "1" else 2, gap=figure)


def gap_in_full(gap: Gap, rules: Rules, sampled: bool = True) -> str:
    if not (sampled and gap.compared):
        return "" if sampled or gap.exact is None else _("The gap is {gap}.", gap=in_points(gap, False))
    return _(
        "The gap is {gap}: {luck}, and {tolerance}.",
        gap=in_points(gap),
        luck=_LUCK_IN_FULL[bool(gap.excludes_zero)](),
        tolerance=_TOLERANCE_IN_FULL[gap.reading](tolerance=tolerance(rules)),
    )


def multiple(analysis: Analysis, group: Group, rate: str) -> str:
    """A gap of few points can still be a large multiple."""
    shares = {each.index: told(each, rate).exact or Fraction(0) for each in (group, analysis.reference)}
    low, high = sorted(shares.values())
    if not (is_told(analysis, group.gaps[rate]) and low and high / low >= _A_MULTIPLE):
        return ""
    return _(
        "That is {times} times as common in {group}.",
        times=numbers.brief(high / low, 1),
        group=called(analysis, group if shares[group.index] == high else analysis.reference),
    )


def readings_key(analysis: Analysis) -> str:
    if not (analysis.sampled and analysis.others):
        return ""
    flip = _("Sentences count the people missed, so their gap has the opposite sign to that of tpr.")
    key = _(
        "A gap is a group minus {reference}, with its {confidence} interval. It could be luck if that "
        "interval includes zero. It is within or past the tolerance, {tolerance}, only if the whole "
        "interval is. A rate is not compared if it rests on fewer people than the minimum, {minimum}. "
        "Each figure is rounded by itself.",
        reference=analysis.name(analysis.reference),
        confidence=numbers.percent(analysis.rules.confidence),
        tolerance=tolerance(analysis.rules),
        minimum=numbers.whole(max(analysis.rules.minimum, 1)),
    )
    return f"{key} {flip}" if analysis.comparison.has_error_rates else key
