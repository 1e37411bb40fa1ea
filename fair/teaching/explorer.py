"""The interval explorer: what the luck of a sample can do."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fair.analysis.analysis import Analysis
from fair.core import sampling
from fair.core.gaps import Rules, rate_of
from fair.core.rates import Rate
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Fold, Headline, Live, Prose, Stop, Table
from fair.panels.pictures import Axis, Handle, Mark, Plot, Point, Row, Rows, Series, Spot, Tag
from fair.scenario.settings import LESSON_RATES, MOST_SAMPLED, Explorer
from fair.words import numbers
from fair.words.language import _, current_language, ngettext

_SIZES = (3, 6, 12, 24, 60, 120, 300, 600, 2_000, 10_000)
_SIZES_DRAWN = (6, 24, 120, 600)
_LUCK_SIZES = ((12, 6), (24, 24), (120, 120))
_SAMPLES = 50
_FIRST, _SECOND = Tag("", 0), Tag("", 1)


class Sample(NamedTuple):
    rate: float
    other_rate: float
    n: int
    other_n: int


def sample_of(analysis: Analysis, chosen: Explorer) -> Sample:
    """What was typed; else the two groups in the headline; else the lesson's numbers."""
    found = dict(LESSON_RATES)
    if analysis.focus:
        own, other = (
            sentences.told(each, analysis.lead_rates[0]) for each in (analysis.focus, analysis.reference)
        )
        if own.n and other.n:
            rates = (float(numbers.rounded(each.k / each.n)) for each in (own, other))
            found = dict(
                zip(found, (*rates, min(own.n, MOST_SAMPLED), min(other.n, MOST_SAMPLED)), strict=True)
            )
    typed = {name: value for name in found if (value := getattr(chosen, name)) is not None}
    return Sample(**(found | typed))  # type: ignore[arg-type]


def nearest_rate(rate: float, n: int, rules: Rules) -> Rate:
    """People come whole, so this is the count nearest the rate."""
    return rate_of(int(numbers.rounded(rate * n, 0)), n, rules)


def _span(rate: Rate) -> str:
    places = 1 if rate.n > 5_000 else 0
    low, high = (f"{numbers.decimal(100 * (end or 0), places)}%" for end in (rate.low, rate.high))
    return _("{low} to {high}", low=low, high=high)


def one_rate(analysis: Analysis, sample: Sample, seed: int) -> list[Block]:
    """With a slider through group sizes."""
    rules = analysis.rules
    key = ("sizes", sample._replace(n=0), seed, rules, current_language())
    return [
        Live(
            _at_size(sample.rate, sample.n, rules, seed),
            [Stop(_place(n), sample._replace(n=n)._asdict()) for n in _SIZES],
            lambda stop: _at_size(sample.rate, _SIZES[stop], rules, seed),
            lambda compute: analysis.population.remember(key, compute),
        )
    ]


def _place(n: int) -> float:
    return float(np.interp(np.log(n), np.log([1, *_SIZES, MOST_SAMPLED]), np.linspace(0, 1, len(_SIZES) + 2)))


def _at_size(rate: float, n: int, rules: Rules, seed: int) -> list[Block]:
    def row(size: int, tag: Tag) -> Row:
        each = nearest_rate(rate, size, rules)
        return Row(numbers.out_of(each.k, size), [Mark(tag, each.k / size, each.low, each.high)], _span(each))

    chosen = nearest_rate(rate, n, rules)
    headline = _(
        "{count} is {share}, but the true rate could be anything from {interval}.",
        count=numbers.out_of(chosen.k, n),
        share=numbers.percent(chosen.value),
        interval=_span(chosen),
    )
    detail = _(
        "That is its {confidence} interval. One person moves the rate by {step} points. In the long run, "
        "{coverage}% of such intervals hold a true rate of {rate}.",
        confidence=numbers.percent(rules.confidence),
        step=numbers.brief(100 / n, len(str(n))),
        coverage=numbers.decimal(100 * sampling.coverage(n, rate, rules.z), 1),
        rate=_given(rate),
    )
    rows = [row(n, _SECOND), *(row(2 * size if size == n else size, _FIRST) for size in _SIZES_DRAWN)]
    return [
        Headline(headline, detail),
        Handle(_("People"), "", _place(n), ngettext("{count} person", "{count} people", n)),
        Beside(
            [Rows(_("This group, and other sizes"), rows, (0, 1), "percent"), _samples(rate, n, rules, seed)]
        ),
    ]


def _given(rate: float) -> str:
    return f"{numbers.brief(100 * rate)}%"


def _samples(rate: float, n: int, rules: Rules, seed: int) -> Plot:
    drawn = sampling.repeated_samples(n, rate, rules.z, _SAMPLES, seed)
    points = [Point(number, *ends) for number, ends in enumerate(np.transpose(drawn).tolist(), 1)]
    holds = sampling.covers(drawn, rate).tolist()
    series = (
        Series(Tag(_("true rate")), (Point(0, rate), Point(_SAMPLES + 1, rate)), "dashed"),
        Series(
            Tag(_("holds it"), 0),
            tuple(each for each, held in zip(points, holds, strict=True) if held),
            "faint",
        ),
        Series(
            Tag(_("misses it"), 1),
            tuple(each for each, held in zip(points, holds, strict=True) if not held),
            "marks",
        ),
    )
    title = _(
        "Repeated samples: {missed} intervals miss", missed=numbers.out_of(holds.count(False), _SAMPLES)
    )
    return Plot(title, Axis(_("Sample"), (0, _SAMPLES + 1), "number"), Axis("", (0, 1)), series)


def _by_size(title: str, largest: int) -> Axis:
    """Each step along it is ten times the people."""
    return Axis(
        title,
        (0, float(np.log10(largest))),
        ticks=tuple((n, numbers.whole(10**n)) for n in range(len(str(largest)))),
    )


def _spread(largest: int) -> list[int]:
    return sorted({round(size) for size in np.geomspace(1, largest, 30)})


@lru_cache(maxsize=64)
def _luck_curve(proportion: float, largest: int, rate: float, tolerance: Fraction) -> tuple[Point, ...]:
    """Both groups grow together, keeping their proportion."""
    return tuple(
        Point(np.log10(n), sampling.chance_of_gap_over(tolerance, n, round(n * proportion), rate))
        for n in _spread(largest)
    )


def luck(sample: Sample, rules: Rules) -> list[Block]:
    sizes, tolerance = (sample.n, sample.other_n), sentences.tolerance(rules)
    chance, largest = (
        sampling.chance_of_gap_over(rules.tolerance, *sizes, sample.rate),
        max(1_000, min(sizes)),
    )
    headline = _(
        "Groups of {first} and {second}, with the same true rate of {rate}, differ by more than {tolerance} "
        "in {chance} of samples, by luck alone.",
        first=numbers.whole(sample.n),
        second=numbers.whole(sample.other_n),
        rate=_given(sample.rate),
        tolerance=tolerance,
        chance=numbers.percent(chance),
    )
    plot = Plot(
        _("The chance of a gap over {tolerance} by luck", tolerance=tolerance),
        _by_size(_("People in the smaller group"), largest),
        Axis("", (0, 1)),
        (
            Series(
                _FIRST, _luck_curve(min(max(sizes) / min(sizes), 50), largest, sample.rate, rules.tolerance)
            ),
        ),
        [Spot(_SECOND, np.log10(min(sizes)), chance, numbers.percent(chance))],
        caption=_("The line zigzags because people come in whole numbers, so only some gaps are possible."),
    )
    limits = sorted({Fraction(2, 100), Fraction(1, 10), Fraction(1, 5), rules.tolerance})
    rows = [
        [
            _("{first} and {second}", first=numbers.whole(first), second=numbers.whole(second)),
            *(
                numbers.decimal(sampling.chance_of_gap_over(limit, first, second, sample.rate), 4)
                for limit in limits
            ),
        ]
        for first, second in dict.fromkeys([sizes, *_LUCK_SIZES])
    ]
    header = [
        _("People"),
        *(_("More than {tolerance}", tolerance=numbers.setting(limit)) for limit in limits),
    ]
    return [Headline(headline), Beside([plot, Table(_("Exact chances, by group size"), header, rows)])]


@lru_cache(maxsize=256)
def _detection_curve(first: float, second: float, z: float) -> tuple[Point, ...]:
    """Exact, at sizes up to twice what is needed. Past EXACT_UP_TO the sums would hold up a class."""
    needed = sampling.people_to_detect(first, second, z)
    largest = min(max(2 * needed.people, 20), sampling.EXACT_UP_TO) if needed else 200
    sizes = {
        *np.linspace(1, largest, 20).round().astype(int).tolist(),
        min(needed.people if needed else 1, largest),
    }
    return tuple(Point(n, sampling.chance_of_detecting(n, first, second, z)) for n in sorted(sizes))


def people_needed(sample: Sample, margin: float, rules: Rules) -> list[Block]:
    rate, needed = sample.rate, sampling.people_to_detect(sample.rate, sample.other_rate, rules.z)
    words = {
        "rate": _given(rate),
        "other": _given(sample.other_rate),
        "power": numbers.percent(sampling.POWER),
    }
    words["people"] = numbers.whole(needed.people) if needed else ""
    if needed is None:
        telling = _("The two rates are equal, so there is no gap to detect.")
    elif needed.exact:
        telling = _(
            "The chance of telling {rate} from {other} first reaches {power} with {people} in each group.",
            **words,
        )
    else:
        telling = _(
            "The chance of telling {rate} from {other} reaches {power} with about {people} in each group (a "
            "normal approximation).",
            **words,
        )
    people = sampling.people_for_margin(margin, rate, rules.z)
    measuring = ngettext(
        "Measuring a rate of {rate} to within ±{margin} points takes {count} person.",
        "Measuring a rate of {rate} to within ±{margin} points takes {count} people.",
        people,
        rate=_given(rate),
        margin=numbers.brief(100 * margin),
    )
    chances, largest = _detection_curve(rate, sample.other_rate, rules.z), max(1_000, 2 * people)
    detection = Plot(
        _("The chance of detecting the gap"),
        Axis(_("People in each group"), (0, chances[-1].x), "number"),
        Axis("", (0, 1)),
        (Series(_FIRST, chances),),
        [
            Spot(_SECOND, *point[:2], words["people"])
            for point in chances
            if needed and point.x == needed.people
        ],
    )
    margins = Plot(
        _("The margin, in points"),
        _by_size(_("People"), largest),
        Axis("", (0, 50), "number"),
        (
            Series(
                _FIRST,
                tuple(Point(np.log10(n), 100 * sampling.margin(n, rate, rules.z)) for n in _spread(largest)),
            ),
        ),
        [Spot(_SECOND, np.log10(people), 100 * margin, numbers.whole(people))],
    )
    counted = _("These count the people that a rate divides by: for misses, the positive cases alone.")
    return [Headline(telling, measuring), Beside([detection, margins]), Prose(counted, "small")]


def left_out() -> Fold:
    reasons = (
        _(
            "Wrong labels. If the outcome was judged badly, or differently for each group, more people only "
            "measure that error more precisely."
        ),
        _(
            "A skewed sample. An interval assumes that these people stand for those you care about. It "
            "knows nothing of who never applied."
        ),
        _(
            "People who are not independent. One reviewer, one advert or one family can move "
            "many results together."
        ),
        _("Many looks. Try enough groups and thresholds, and some interval will exclude zero by luck."),
        _(
            "Causes, and tomorrow. It does not say why groups differ, or that next year's "
            "people will be like these."
        ),
    )
    return Fold(
        _("An interval covers only the luck of the sample. What does it leave out?"),
        list(map(Prose, reasons)),
    )
