"""The fairness goals, numbered in the order in which the story meets them, and their bars."""

from collections.abc import Sequence

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.gaps import Gap
from fair.core.rates import as_reported
from fair.language import Text, _
from fair.panels import sentences
from fair.panels.pictures import Bar
from fair.words import names, numbers


def in_order(analysis: Analysis) -> tuple[str, str, str, str]:
    """Give the rate of each goal. The second is the one whose mistakes harm people."""
    second, third = map(as_reported, analysis.lead_rates)
    return "precision", second, third, "selection"


def number_of(analysis: Analysis, rate: str) -> int:
    """Give the number by which the story calls a rate's goal."""
    return in_order(analysis).index(rate) + 1


def heading(analysis: Analysis, rate: str, name: str) -> str:
    """Put a goal's number before a name. A rate that counts the opposite, such as the missed, says so."""
    goal = as_reported(rate)
    words = {"number": number_of(analysis, goal), "name": name}
    if rate == goal:
        return _("Goal {number}: {name}", **words)
    return _("Goal {number}, turned round: {name}", **words)


def is_met_by(analysis: Analysis, gap: Gap) -> bool:
    """Tell whether a gap is exactly zero, among enough people to compare."""
    return gap.exact == 0 and analysis.is_comparable(gap)


def introduction(analysis: Analysis, rate: str) -> str:
    """Say that matching the groups on the share on show is a goal, and give it its number."""
    if not analysis.comparison.has_error_rates:
        return _("One fairness goal is for this share to be the same in both groups.")
    return _(
        "Fairness goal {number} is for this share to be the same in both groups.",
        number=number_of(analysis, rate),
    )


def bar(analysis: Analysis, group: Group, top: float, bottom: float) -> Bar:
    """Draw a share whose counts need not be whole."""
    name = names.clipped(analysis.short_name(group), 16)
    label = _("{group}: {k} out of {n}", group=name, k=sentences.expected(top), n=sentences.expected(bottom))
    share = top / bottom if bottom else None
    return Bar(sentences.tag(analysis, group), label, share, numbers.percent(share))


def standing(analysis: Analysis, rate: str, bars: Sequence[Bar], is_met: bool, near_match: Text) -> str:
    """Say whether a goal's bars match. `near_match` explains a met goal whose printed figures differ."""
    number = number_of(analysis, rate)
    look_equal = bars[0].figure == bars[1].figure
    if is_met and look_equal:
        return "✓ " + _("The bars match, so goal {number} is met.", number=number)
    if is_met:
        return "✓ " + near_match(number=number)
    if look_equal:
        return _("The bars differ by less than 1 point, so goal {number} is nearly met.", number=number)
    return _("The bars differ, so goal {number} is not met.", number=number)
