"""What the interval explorer says."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from fair.core import sampling
from fair.core.gaps import Gap, Rules, rate_of
from fair.core.intervals import Estimate
from fair.core.rates import Rate
from fair.sentences.figures import READINGS, Figures, gap_with_interval, yes_no
from fair.sentences.odds import overlap
from fair.words import numbers
from fair.words.language import _, ngettext

SAMPLE_SIZES = (6, 24, 120, 600)
LUCK_SIZES = ((12, 6), (24, 24), (120, 120))


def nearest_rate(rate: float, n: int, rules: Rules) -> Rate:
    """People come whole, so this is the count nearest the rate."""
    return rate_of(int(numbers.rounded(rate * n, 0)), n, rules)


def one_person(n: int) -> str:
    return numbers.decimal(1 / n, max(2, len(str(n)) + 1)).rstrip("0").rstrip(".")


def one_rate(rate: Rate, rules: Rules) -> str:
    return _(
        "{count} gives {value}, with a {confidence} interval of {interval}; one person moves it by {step}.",
        count=numbers.out_of(rate.k, rate.n),
        value=numbers.decimal(rate.value),
        confidence=numbers.percent(rules.confidence),
        interval=fine_span(rate),
        step=one_person(rate.n),
    )


def fine_span(rate: Rate) -> str:
    places = 3 if rate.n > 5_000 else 2
    return _(
        "{low} to {high}", low=numbers.decimal(rate.low, places), high=numbers.decimal(rate.high, places)
    )


def sizes_table(rates: Iterable[Rate]) -> Figures:
    rows = [
        [numbers.out_of(rate.k, rate.n), numbers.decimal(rate.value), fine_span(rate), one_person(rate.n)]
        for rate in rates
    ]
    return Figures(
        _("One rate across sample sizes"),
        [_("People"), _("Rate"), _("Interval"), _("One person moves it by")],
        rows,
    )


def two_groups(first: Rate, second: Rate, gap: Gap, rules: Rules) -> str:
    if not gap.compared:
        missing = max(rules.minimum, 1) - min(first.n, second.n)
        return ngettext(
            "Not compared: the smaller group needs {count} more person to reach the minimum.",
            "Not compared: the smaller group needs {count} more people to reach the minimum.",
            missing,
        )
    shown = gap_with_interval(gap)
    if not gap.excludes_zero:
        return _(
            "The gap is {gap}. Its interval includes zero, which does not show that the groups are equal.",
            gap=shown,
        )
    if overlap(first, second):
        return _("The two intervals overlap, yet the gap's own interval excludes zero: {gap}.", gap=shown)
    return _("The two intervals are apart, and the gap's own interval excludes zero: {gap}.", gap=shown)


def pair_table(names: tuple[str, str], first: Rate, second: Rate, gap: Gap) -> Figures:
    rows = [
        [name, numbers.out_of(rate.k, rate.n), numbers.decimal(rate.value), fine_span(rate)]
        for name, rate in zip(names, (first, second), strict=True)
    ]
    rows.append(
        [
            " − ".join(names),
            READINGS[gap.reading](),
            numbers.signed(gap.value),
            numbers.signed_span(gap.low, gap.high),
        ]
    )
    return Figures(_("Two groups"), [_("Group"), _("People"), _("Rate"), _("Interval")], rows)


def luck(chance: float, first: int, second: int, rate: float, rules: Rules) -> str:
    return _(
        "Groups of {first} and {second}, with the same true rate of {rate}, differ by more than {tolerance} "
        "in {chance} of samples, by luck alone.",
        first=numbers.whole(first),
        second=numbers.whole(second),
        rate=numbers.setting(rate),
        tolerance=numbers.setting(rules.tolerance),
        chance=numbers.percent(chance),
    )


def luck_table(sizes: Iterable[tuple[int, int]], rate: float, rules: Rules) -> Figures:
    tolerances = sorted({Fraction(2, 100), Fraction(1, 10), Fraction(1, 5), rules.tolerance})
    rows = [
        [
            _("{first} and {second}", first=numbers.whole(first), second=numbers.whole(second)),
            *(
                numbers.decimal(sampling.chance_of_gap_over(limit, first, second, rate), 4)
                for limit in tolerances
            ),
        ]
        for first, second in sizes
    ]
    header = [
        _("People"),
        *(_("More than {tolerance}", tolerance=numbers.setting(limit)) for limit in tolerances),
    ]
    return Figures(_("Exact chances, by group size"), header, rows)


def people_needed(margin: float, rate: float, other_rate: float, rules: Rules) -> list[str]:
    said = [
        ngettext(
            "Measuring a rate of {rate} to within ±{margin} takes {count} person.",
            "Measuring a rate of {rate} to within ±{margin} takes {count} people.",
            sampling.people_for_margin(margin, rate, rules.z),
            rate=numbers.setting(rate),
            margin=numbers.setting(margin),
        )
    ]
    needed = sampling.people_to_detect(rate, other_rate, rules.z)
    rates = {
        "rate": numbers.setting(rate),
        "other": numbers.setting(other_rate),
        "power": numbers.percent(sampling.POWER),
    }
    if needed is None:
        return [*said, _("The two rates are equal, so there is no gap to detect.")]
    people = numbers.whole(needed.people)
    if needed.exact:
        return [
            *said,
            _(
                "The chance of telling {rate} from {other} first reaches {power} with {people} in each "
                "group.",
                people=people,
                **rates,
            ),
        ]
    return [
        *said,
        _(
            "The chance of telling {rate} from {other} reaches {power} with about {people} in each group (a "
            "normal approximation).",
            people=people,
            **rates,
        ),
    ]


def needed_table(chances: Mapping[int, float], rate: float, rules: Rules) -> Figures:
    rows = [
        [numbers.whole(n), numbers.decimal(sampling.margin(n, rate, rules.z), 3), numbers.decimal(chance, 4)]
        for n, chance in chances.items()
    ]
    header = [_("People in each group"), _("Margin, ±"), _("The chance of detecting the gap")]
    return Figures(_("People needed"), header, rows)


def samples(drawn: Estimate, n: int, rate: float, rules: Rules) -> str:
    holding = sampling.covers(drawn, rate)
    return _(
        "Intervals that miss the true rate of {rate}: {missed}. In the long run, {coverage} hold it.",
        rate=numbers.setting(rate),
        missed=numbers.out_of(int((~holding).sum()), len(holding)),
        coverage=f"{numbers.decimal(100 * sampling.coverage(n, rate, rules.z))}%",
    )


def samples_table(drawn: Estimate, rate: float) -> Figures:
    columns = (part.tolist() for part in (*drawn, sampling.covers(drawn, rate)))
    rows = [
        [str(number), numbers.decimal(value), numbers.span(low, high), yes_no(holds)]
        for number, (value, low, high, holds) in enumerate(zip(*columns, strict=True), 1)
    ]
    header = [_("Sample"), _("Rate"), _("Interval"), _("Holds the true rate")]
    return Figures(_("Repeated samples"), header, rows)


def why_the_gap_has_an_interval() -> str:
    return _(
        "Two intervals can overlap just at their ends, and both rates are seldom at an end at once. "
        "So overlap does not show that groups are equal: read the gap's own interval."
    )


def not_covered() -> list[tuple[str, str]]:
    return [
        (
            _("Wrong labels"),
            _(
                "If the outcome was judged badly, or differently for each group, more people only measure "
                "that error more precisely."
            ),
        ),
        (
            _("A skewed sample"),
            _(
                "An interval assumes that these people stand for those you care about. It knows nothing of "
                "who never applied."
            ),
        ),
        (
            _("People who are not independent"),
            _(
                "One reviewer, one advert or one family can move many results together. The true "
                "uncertainty is then wider."
            ),
        ),
        (
            _("Many looks"),
            _("Try enough groups and thresholds, and some interval will exclude zero by luck."),
        ),
        (
            _("Causes, and tomorrow"),
            _(
                "It does not say why groups differ, or that next year's people will be like these. Its "
                "level, such as 95%, is a convention."
            ),
        ),
    ]
