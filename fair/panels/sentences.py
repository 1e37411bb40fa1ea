"""The phrases that many panels share: people, percents and points, for a reader who knows no statistics."""

from fractions import Fraction

from fair.analysis.analysis import Analysis
from fair.analysis.ratios import ratio_of
from fair.core.comparison import Group
from fair.core.gaps import FOUR_FIFTHS, Gap, Rules, shortfall
from fair.core.impact import Impact
from fair.core.rates import RATE_KINDS, People, Rate
from fair.language import Text, _, ngettext
from fair.panels.pictures import Tag
from fair.words import names, numbers
from fair.words.numbers import Number

_A_MULTIPLE = Fraction(3, 2)
_DISTINCT_LOOKS = 6  # past that many groups, some colours are alike
MORE_THAN_LUCK = "*"
_TOLERANCE_MARKS = {"within": "≈", "beyond": "†"}
_STANDINGS = {
    "below": Text("below four-fifths"),
    "may_be_over": Text("under 0.80, but may be over it"),
    "may_be_under": Text("at least 0.80, but may be under it"),
    "not_below": Text("not below four-fifths"),
}
_AGAINST_TOLERANCE = {
    "within": Text("It is clearly within your tolerance of {tolerance}."),
    "beyond": Text("It is clearly past your tolerance of {tolerance}."),
    "unclear": Text("It may or may not be past your tolerance of {tolerance}."),
}


def tag(analysis: Analysis, group: Group) -> Tag:
    """Name a group for a picture. Among many, the reference has the first look, which no other resembles."""
    look, reference = None, analysis.reference_index
    if analysis.dataset.looks:
        look = analysis.dataset.looks[group.index]
    elif len(analysis.tally.groups) > _DISTINCT_LOOKS:
        look = 0 if group.index == reference else group.index + (group.index < reference)
    return Tag(analysis.short_name(group), group.index, look=look)


def group_phrase(analysis: Analysis, group: Group) -> str:
    """Name a group so that it can follow "in", such as "group B"."""
    name = names.clipped(analysis.name(group), 60)
    if "group" in name.lower():
        return name
    return _("group {name}", name=name) if _is_code(name) else _("the {name} group", name=name)


def group_title(analysis: Analysis, group: Group) -> str:
    """Name a group by itself. A bare letter gets the word "group"."""
    name = analysis.short_name(group)
    return _("group {name}", name=name) if _is_code(name) else name


def _is_code(name: str) -> bool:
    return len(name) <= 3 and not name[1:].islower()


def group_columns(analysis: Analysis) -> str:
    """Name the columns that make the groups."""
    return names.JOINER.join(analysis.population.by)


def sheet_name(analysis: Analysis, table: str) -> str:
    """Name a workbook's sheet by its table and its group column. Two long names would not fit."""
    columns = group_columns(analysis)
    is_too_long = len(analysis.population.by) > 1 and len(columns) > names.SHORT
    return f"{table} · {_('intersection') if is_too_long else columns}"


def interval_figures(analysis: Analysis, low: float | None, high: float | None) -> dict[str, float | None]:
    """Give an interval as a cell's figures. A construction has none."""
    return {"low": low, "high": high} if analysis.sampled else {}


def counts(share: Rate) -> str:
    """Write a rate's counts, such as "8 out of 24"."""
    return numbers.out_of(share.k, share.n)


def expected(count: float) -> str:
    """Write a number of people. Where places go by lot, it is an average, and need not be whole."""
    return numbers.brief(count, 1)


def about(count: float) -> str:
    """Write such a number to the nearest person."""
    whole = numbers.whole(round(count))
    return whole if abs(count - round(count)) < 1e-6 else _("about {counts}", counts=whole)


def fraction(analysis: Analysis, share: Rate, rate: str) -> str:
    """Write a rate's counts with whom they are out of, such as "8 out of 24 suitable people"."""
    if RATE_KINDS[rate].among in (People.SELECTED, People.UNSELECTED):
        # "8 out of 10 people shortlisted" would read as though 8 were shortlisted.
        words = {
            "what": analysis.wording.counted_as(rate),
            "selected": analysis.wording.adjective(RATE_KINDS[rate].among),
        }
        return _(
            "{k} {what}, out of {n} {selected}", k=numbers.whole(share.k), n=numbers.whole(share.n), **words
        )
    return _("{counts} {who}", counts=counts(share), who=who(analysis, rate, share.n))


def who(analysis: Analysis, rate: str, count: int = 2) -> str:
    """Name the people whom a rate divides by. Where every outcome is known, that goes without saying."""
    if analysis.comparison.total.unknown:
        return analysis.wording.among(rate, count)
    return analysis.wording.people(RATE_KINDS[rate].among, count)


def both_counts(own: Rate, other: Rate) -> str:
    """Write the counts behind a gap or a ratio."""
    return _("{counts}, against {other_counts}", counts=counts(own), other_counts=counts(other))


def pair_words(analysis: Analysis, group: Group, rate: str) -> dict[str, str]:
    """Give the words that a sentence about one group and the reference is built from."""
    return {
        "group": group_phrase(analysis, group),
        "reference": group_phrase(analysis, analysis.reference),
        "who": who(analysis, rate),
        "what": analysis.wording.counted_as(rate),
    }


def decimals(analysis: Analysis, group: Group, rate: str) -> int:
    """Give the decimals with which a group's rate, the reference's and their gap are printed together."""
    return numbers.places_to_subtract(group.rates[rate].exact, analysis.reference.rates[rate].exact)


def rates_subtract(analysis: Analysis, group: Group, rate: str, places: int) -> bool:
    """Tell whether a group's printed rate and the reference's differ by just their printed gap."""
    own, other = (each.rates[rate].exact or 0 for each in (group, analysis.reference))
    return numbers.subtract_as_printed(own, other, places)


def fewest_decimals(analysis: Analysis, group: Group, rate: str) -> int:
    """Keep to whole percents where no gap is printed, unless the two rates would then look the same."""
    own, other = (numbers.percent(each.rates[rate].value) for each in (group, analysis.reference))
    return 0 if own != other else decimals(analysis, group, rate)


def too_few(analysis: Analysis, group: Group, rate: str) -> str:
    """Say why a group's rate cannot be compared, or nothing if it can."""
    if rate in group.unmeasured:
        return _(
            "In {group}, whose outcome is known depends on who was selected, so its {what} cannot be "
            "compared.",
            group=group_phrase(analysis, group),
            what=analysis.wording.counted(rate),
        )
    if not (missing := shortfall(group.rates[rate], analysis.rules.minimum)):
        return ""
    return _(
        "There are too few {who} in {group} to compare: it has {count}, and needs {missing} more.",
        who=analysis.wording.among(rate),
        group=group_phrase(analysis, group),
        count=numbers.whole(group.rates[rate].n),
        missing=numbers.whole(missing),
    )


def refusal(analysis: Analysis, group: Group, rate: str) -> str:
    """Say why a group and the reference cannot be compared in a rate."""
    return f"{too_few(analysis, group, rate)} {too_few(analysis, analysis.reference, rate)}".strip()


def luck(is_clear: bool) -> str:
    """Say in a few words whether something is more than luck, for a table."""
    return _("more than luck") if is_clear else _("could be luck")


def against_four_fifths(analysis: Analysis, ratio: Impact) -> str:
    """Say where an impact ratio stands against four-fifths, with its doubt. A construction has none."""
    if ratio.standing is None:
        return ""
    if not analysis.sampled:
        return _STANDINGS["below" if ratio.below_four_fifths else "not_below"]()
    if ratio.standing == "may_be_over" and (ratio.high or 1) < FOUR_FIFTHS:
        return _("under 0.80, but that may be luck")
    return _STANDINGS[ratio.standing]()


def starred(figure: str, is_clear: bool) -> str:
    """Mark a figure in a table that is more than luck."""
    return f"{figure} {MORE_THAN_LUCK}" if is_clear else figure


def marked(figure: str, gap: Gap) -> str:
    """Follow a gap's figure with the marks that `marks_key` explains."""
    marks = (MORE_THAN_LUCK if gap.beyond_luck else "") + _TOLERANCE_MARKS.get(gap.reading, "")
    return f"{figure} {marks}".strip()


def in_a_word(gap: Gap) -> str:
    """Spell out those marks, for a spreadsheet."""
    against_tolerance = {"within": _("within the tolerance"), "beyond": _("past the tolerance")}
    return "; ".join(filter(None, (luck(gap.beyond_luck), against_tolerance.get(gap.reading))))


def marks_key(analysis: Analysis) -> str:
    """Explain the marks in a table of gaps."""
    if not (analysis.sampled and analysis.others):
        return ""
    return _(
        "A gap marked * is more than luck. One marked † is past the tolerance of "
        "{tolerance}, and ≈ is within it.",
        tolerance=tolerance(analysis.rules),
    )


def in_points(gap: Gap, sampled: bool = True) -> str:
    """Write a gap with its sign, and its interval if it comes from a sample."""
    if gap.value is None:
        return _("n/a")
    figure = numbers.in_points(gap.value)
    return f"{figure} ({numbers.points_span(gap.low, gap.high)})" if sampled else figure


def tolerance(rules: Rules) -> str:
    """Write the tolerance, such as "10 points"."""
    figure = numbers.brief(rules.tolerance * 100, 4)
    return ngettext("{gap} point", "{gap} points", 1 if figure == "1" else 2, gap=figure)


def higher_or_lower(gap: Number, places: int = 0) -> str:
    """Write a gap with its direction in words, such as "34 points lower"."""
    if not gap:
        return _("no different")
    size = numbers.in_points(gap, sign=False, places=places)
    return _("{size} lower", size=size) if gap < 0 else _("{size} higher", size=size)


def range_of(low: float, high: float) -> str:
    """Write a gap's interval with its direction in words, such as "11 to 53 points lower"."""
    if low < 0 < high:
        return _("anything from {low} to {high}", low=higher_or_lower(low), high=higher_or_lower(high))
    nearer, farther = sorted((low, high), key=abs)
    return _("{low} to {high}", low=numbers.points(nearer, sign=False), high=higher_or_lower(farther))


def how_sure(gap: Gap, analysis: Analysis) -> str:
    """Give a gap's interval, and say whether luck could explain the gap. A construction has neither."""
    if not (analysis.sampled and gap.compared) or gap.low is None or gap.high is None:
        return ""
    interval = range_of(gap.low, gap.high)
    if gap.beyond_luck:
        return _(
            "Allowing for luck, it is {range}, so luck alone is unlikely to explain the gap.", range=interval
        )
    if not gap.excludes_zero:
        return _("Allowing for luck, it could be {range}, so there may be no real gap.", range=interval)
    if gap.tests > 1:
        return _(
            "By itself it would be {range}, but among this many comparisons luck could explain it.",
            range=interval,
        )
    return _(
        "By itself it would be {range}, but with so few cases luck could still explain it.", range=interval
    )


def against_tolerance(gap: Gap, analysis: Analysis) -> str:
    """Say where a gap's interval lies against the tolerance, unless that would mislead."""
    is_undecided = gap.reading == "beyond" and not gap.beyond_luck
    if (
        not (analysis.sampled and gap.compared)
        or is_undecided
        or (gap.reading == "within" and not gap.reassures)
    ):
        return ""
    return _AGAINST_TOLERANCE[gap.reading](tolerance=tolerance(analysis.rules))


def gap_in_words(analysis: Analysis, group: Group, rate: str) -> str:
    """Say how far a group's rate lies from the reference's, and how sure that is."""
    gap, words = group.gaps[rate], pair_words(analysis, group, rate)
    if not analysis.is_comparable(gap):
        return refusal(analysis, group, rate)
    if gap.exact:
        places = decimals(analysis, group, rate)
        words["size"] = higher_or_lower(gap.exact, places)
        if rates_subtract(analysis, group, rate, places):
            said = _("The rate in {group} is {size} than in {reference}.", **words)
        else:
            said = _("Before rounding, the rate in {group} is {size} than in {reference}.", **words)
    else:
        said = _("The rate in {group} is the same as in {reference}.", **words)
    return f"{said} {how_sure(gap, analysis)}".strip()


def multiple(analysis: Analysis, group: Group, rate: str) -> str:
    """Say how many times as common it is, since a gap of few points can be a large multiple."""
    gap = group.gaps[rate]
    lower, higher = sorted((group, analysis.reference), key=lambda each: each.rates[rate].exact or 0)
    ratio = ratio_of(higher.rates[rate], lower.rates[rate], analysis.rules.z)
    if not (analysis.is_clear(gap) and ratio):
        return ""
    # Where the tolerance hides a ratio, even a smaller one is the finding.
    hidden = gap.reading == "within" and ratio.value > 1 / FOUR_FIFTHS
    if ratio.value < _A_MULTIPLE and not hidden:
        return ""
    words = pair_words(analysis, higher, rate) | {"times": numbers.brief(ratio.value, 1)}
    if not analysis.sampled:
        return _("Being {what} is {times} times as common in {group}.", **words)
    ends = {
        "low": numbers.brief(ratio.low, 1 if ratio.low > 1.1 else 2),
        "high": numbers.brief(ratio.high, 1),
    }
    return _(
        "Being {what} is {times} times as common in {group} ({low} to {high} times, allowing for luck).",
        **words,
        **ends,
    )


def readings_key(analysis: Analysis) -> str:
    """Explain how to read the tables of gaps."""
    if not (analysis.sampled and analysis.others):
        return ""
    return _(
        "In the tables, a gap is a group's rate minus that of {reference}. The range under it is its "
        "{confidence} confidence interval. A gap counts as more than luck if it stays clear of zero, "
        "allowing for the number of comparisons and for rare counts. It is within or past the tolerance of "
        "{tolerance} only if its whole interval is. A rate that rests on fewer than {minimum} people is not "
        "compared. Each figure is rounded by itself.",
        reference=analysis.name(analysis.reference),
        confidence=numbers.percent(analysis.rules.confidence),
        tolerance=tolerance(analysis.rules),
        minimum=numbers.whole(max(analysis.rules.minimum, 1)),
    )
