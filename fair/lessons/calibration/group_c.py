"""Group C: people move between scores, every score means what it did, and the gaps open."""

from collections.abc import Sequence

from fair.analysis.analysis import Analysis
from fair.core.comparison import Group
from fair.core.rates import ODDS_RATES
from fair.core.tally import POSITIVE
from fair.language import _
from fair.lessons.toys import bundled, calibrated, lesson_bands, toy
from fair.panels import crowds, fractions
from fair.panels.blocks import Beside, Block, Headline, Live, Stack, Stamp, Stop, joined
from fair.panels.cast import Cast
from fair.panels.live import remembering
from fair.panels.pictures import Crowd, Handle
from fair.scenario.settings import C_PEOPLE, C_STEP
from fair.words import numbers

Mix = tuple[int, int, int]  # people in the low, mid and high bands
AS_A: Mix = (40, 60, 100)


def analysis_of(mix: Mix, threshold: str = "high") -> Analysis:
    """Give group A beside a group C with this mix. Each band means in C exactly what it does in A."""
    table = {"A": lesson_bands()["A"], "C": calibrated(mix)}
    return bundled().population.remember(("group C", mix, threshold), lambda: toy(table, threshold))


def base_rate_steps(mix: Mix) -> list[Mix]:
    """List the mixes from the lowest base rate to the highest. A step moves ten people from low to high."""
    outer = C_PEOPLE - mix[1]
    return [(outer - high, mix[1], high) for high in range(0, outer + 1, C_STEP)]


def spread_steps(mix: Mix) -> list[Mix]:
    """List the mixes with this one's base rate. A step takes twenty from mid, and sends ten each way."""
    low, mid, high = mix
    steps = range(-min(low, high), mid // 2 + 1, C_STEP)
    return [(low + step, mid - 2 * step, high + step) for step in steps]


def mix_label(mix: Mix) -> str:
    """Write a mix in words."""
    low, mid, high = mix
    return _("{low} low, {mid} mid, {high} high", low=low, mid=mid, high=high)


def _base_rate(mix: Sequence[int]) -> float:
    return sum(suitable for _people, suitable in calibrated(mix)) / C_PEOPLE


def demonstration(mix: Mix, threshold: str = "high") -> list[Block]:
    """Give the two groups and their error rates, with a handle on C's base rate."""
    steps = base_rate_steps(mix)

    def blocks(at: Mix) -> list[Block]:
        analysis = analysis_of(at, threshold)
        about = _("Group C is a made-up group of 200 applicants. A score means in C just what it means in A.")
        return [
            Stamp(_("Toy data"), about),
            headline(analysis),
            handle(at, steps),
            pictures(analysis, steps, ODDS_RATES),
        ]

    stops = [Stop(handle(each, steps).place, {"c_mix": each}) for each in steps]
    return [
        Live(
            lambda: blocks(mix),
            stops,
            lambda stop: blocks(steps[stop]),
            remembering(bundled(), "group C", mix[1], threshold),
        )
    ]


def handle(mix: Mix, steps: Sequence[Mix]) -> Handle:
    """Give the handle on C's base rate, with A's marked."""
    lowest, highest, of_a = _base_rate(steps[0]), _base_rate(steps[-1]), _base_rate(AS_A)

    def place(rate: float) -> float:
        return round((rate - lowest) / (highest - lowest), 9) if highest > lowest else 0.5

    mark = (place(of_a), _("A's base rate: {rate}", rate=numbers.percent(of_a)))
    marks = (mark,) if lowest <= of_a <= highest else ()
    return Handle(_("C's base rate"), numbers.percent(_base_rate(mix)), place(_base_rate(mix)), marks=marks)


def pictures(analysis: Analysis, steps: Sequence[Mix], rates: Sequence[str]) -> Beside:
    """Draw the people beside these rates."""
    errors = [fractions.bars(analysis, rate, fractions.pair(analysis)) for rate in rates]
    return Beside([_people(analysis, steps), Stack(errors)], (3, 2))


def _people(analysis: Analysis, steps: Sequence[Mix]) -> Crowd:
    cast = Cast(analysis, fractions.pair(analysis))
    key = _("Each dot is one person, and the filled dots are suitable.")
    if not analysis.has_scores:
        return crowds.by_score(cast, 1, crowds.Showing(), largest_piles=(60, 160))._replace(caption=key)

    def share_suitable(group: Group, pile: int) -> str:
        people = cast.counts[pile, group.index]
        return (
            _("{share} suitable", share=numbers.percent(people[POSITIVE] / people.sum()))
            if people.sum()
            else ""
        )

    largest = (max(people for people, _suitable in lesson_bands()["A"]), max(map(max, steps)))
    crowd = crowds.by_score(
        cast,
        analysis.threshold.cut,
        crowds.Showing(),
        share_suitable,
        largest_piles=largest,
        width_over_height=1.5,
    )
    return crowd._replace(caption=key)


def headline(analysis: Analysis) -> Headline:
    """Say what C's mix of scores does to the gaps."""
    a, c = analysis.reference, analysis.others[0]
    words = {"a": numbers.percent(a.rates["base"].value), "c": numbers.percent(c.rates["base"].value)}
    meaning = _("A group's base rate is the share of its people who are suitable.")
    if not analysis.has_scores:
        text = _(
            "A perfect tool makes no mistakes, so it has no gap in either share, whatever the base rates are."
        )
        return Headline(text, _("It still shortlists {c} of group C and {a} of group A.", **words))
    if not any(c.gaps[rate].exact for rate in ODDS_RATES):
        text = _("Group C has the same mix of scores as group A, so there is no gap.")
        return Headline(text, joined(meaning, _("Drag C's base rate down, and watch the bars.")))
    if not c.gaps["base"].exact:
        text = _("Group C has A's base rate, but its scores are spread differently, and that opens gaps too.")
        return Headline(text, meaning)
    text = _("With a base rate of {c} in group C and {a} in group A, gaps open.", **words)
    return Headline(text, _("The tool has not changed, and each score still means the same in both groups."))
