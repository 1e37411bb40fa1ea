"""Two rates and their gap across sample sizes: what a handful of people shows, and what thousands would."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from fair.analysis.analysis import Analysis
from fair.analysis.enough import Growth
from fair.core.intervals import wilson
from fair.language import _
from fair.panels import fractions, sentences
from fair.panels.blocks import Beside, Block, Headline, Live, Stamp, Stop, joined, prose
from fair.panels.pictures import Axis, Bar, Bars, Handle, Marker, Plot, Point, Series, Tag
from fair.panels.source import stamp_of
from fair.words import names, numbers

_FEWEST, _AT_LEAST_UP_TO = 4, 5_000
_ROUND_SIZES = [round(step * 10**power) for power in range(10) for step in (1, 1.5, 2, 3, 4, 6, 8)]
_LONGEST_NAME = 24


class Subject(NamedTuple):
    """Whose rates they are, and what to call them."""

    tags: tuple[Tag, Tag]
    question: str  # that the rates answer
    phrases: tuple[str, str]  # the two groups, as they can follow "in"
    who: str  # the people that the rates divide by
    stamp: Callable[[str], Stamp]  # of a what-if, or of today's counts if given no rule


def of_the_headline(analysis: Analysis, rate: str) -> tuple[Growth, Subject] | None:
    """Take the two groups in the headline, if the data is a sample and has people in both."""
    if not (analysis.sampled and analysis.focus):
        return None
    group, reference = analysis.focus, analysis.reference
    if not (group.rates[rate].n and reference.rates[rate].n):
        return None
    subject = Subject(
        (sentences.tag(analysis, group), sentences.tag(analysis, reference)),
        fractions.question(analysis, rate),
        (sentences.group_phrase(analysis, group), sentences.group_phrase(analysis, reference)),
        sentences.who(analysis, rate),
        lambda rule: stamp_of(analysis, rule, keeps_threshold=True),
    )
    return Growth((group.rates[rate], reference.rates[rate]), analysis.rules), subject


def on_the_data(analysis: Analysis) -> list[Block]:
    """Draw the headline's gap across sizes, with the handle at today's."""
    found = of_the_headline(analysis, analysis.lead_rates[0])
    return [Sizes(*found).gap_plot(found[0].today)] if found else []


class Sizes:
    """The two pictures at every size. What no size changes is worked out once."""

    def __init__(self, growth: Growth, subject: Subject) -> None:
        self.growth, self.subject = growth, subject
        self.names = [names.clipped(tag.name, _LONGEST_NAME) for tag in subject.tags]
        marked = {size for size in (growth.today, growth.minimum, growth.settled) if size}
        fewest, most = min(_FEWEST, *marked), max(_AT_LEAST_UP_TO, 2 * max(marked))
        spread = [size for size in _ROUND_SIZES if fewest <= size <= most]
        apart = [size for size in spread if all(abs(math.log10(size / each)) > 0.05 for each in marked)]
        self.sizes = sorted({*marked, *apart})
        self.extent = math.log10(self.sizes[0]), math.log10(self.sizes[-1])
        self._decimals = numbers.places_to_subtract(*(rate.exact for rate in growth.rates))
        self.gap_line = tuple(self._gap_point(size) for size in self.sizes)

    def panel(self, size: int | None, remember: Callable[[Callable[[], Any]], Any]) -> list[Block]:
        """Give the pictures with a handle on the first group's size. The second grows in proportion."""
        today = self.growth.today
        stops = [Stop(self._place(each), {"size": None if each == today else each}) for each in self.sizes]
        chosen = size if size and self.sizes[0] <= size <= self.sizes[-1] else today
        return [
            Live(lambda: self._blocks(chosen), stops, lambda stop: self._blocks(self.sizes[stop]), remember)
        ]

    def _place(self, size: int) -> float:
        low, high = self.extent
        return (math.log10(size) - low) / (high - low)

    def _blocks(self, size: int) -> list[Block]:
        rule = _("the same rates, with {count} in {group}", count=numbers.whole(size), group=self.names[0])
        rates = self._rates(size)
        return [
            self.subject.stamp("" if size == self.growth.today else rule),
            self._headline(size),
            Beside([self.gap_plot(size), rates], (3, 2)),
            *prose(self._settling(), self._overlap(size, rates)),
        ]

    def _headline(self, size: int) -> Headline:
        gap, subject = self.growth.gap_with(size), self.subject
        words = {
            "count": numbers.whole(size),
            "who": subject.who,
            "group": subject.phrases[0],
            "reference": subject.phrases[1],
        }
        if not gap.compared:
            answer = _("With only {count} {who} in {group}, we cannot say.", **words)
        elif gap.excludes_zero:
            answer = _("With {count} {who} in {group}, luck is unlikely to explain the gap.", **words)
        else:
            answer = _("With {count} {who} in {group}, luck could explain the gap.", **words)
        if gap.exact:
            seen = _(
                "The gap is in the two bars: before rounding, the share is {size} in {group} than in "
                "{reference}.",
                size=sentences.higher_or_lower(gap.exact, self._decimals),
                **words,
            )
        else:
            seen = _("The bars show the same share in both groups.")
        interval = _(
            "A different sample of people would give different counts, so in truth it could be {range}. "
            "That range is the gap's confidence interval.",
            range=sentences.range_of(gap.low or 0, gap.high or 0),
        )
        return Headline(answer, joined(seen, interval))

    def _settling(self) -> str:
        growth = self.growth
        words = {"count": numbers.whole(growth.settled or 0), "tolerance": sentences.tolerance(growth.rules)}
        words |= {"who": self.subject.who, "group": self.subject.phrases[0]}
        if growth.settled is None:
            return _(
                "No likely number of people would show whether this gap is past your "
                "tolerance of {tolerance}.",
                **words,
            )
        if growth.settled <= growth.today:
            return _(
                "These counts already show whether this gap is past your tolerance of {tolerance}.", **words
            )
        return _(
            "If the rates stayed as they are, about {count} {who} in {group} would show whether the gap is "
            "past your tolerance of {tolerance}. New people will differ, so there is an even chance that "
            "you need more.",
            **words,
        )

    def _overlap(self, size: int, rates: Bars) -> str:
        first, second = rates.bars
        overlap = max(first.low or 0, second.low or 0) <= min(first.high or 1, second.high or 1)
        if overlap and self.growth.gap_with(size).excludes_zero:
            return _(
                "Here the two groups' own intervals overlap, yet the gap's interval stays clear of zero. "
                "Overlap does not show that groups are equal."
            )
        return _(
            "Two groups' own intervals can overlap even when the gap is real, so always read "
            "the gap's interval."
        )

    def _rates(self, size: int) -> Bars:
        bars = []
        for tag, name, rate in zip(self.subject.tags, self.names, self.growth.rates, strict=True):
            people, share = rate.n * size / self.growth.today, rate.k / rate.n
            interval = wilson(share * people, people, self.growth.rules.z)
            counts = numbers.out_of(round(share * people), round(people))
            label = f"{name}: {counts if size == self.growth.today else _('about {counts}', counts=counts)}"
            bars.append(
                Bar(
                    tag,
                    label,
                    share,
                    numbers.percent(share, self._decimals),
                    float(interval.low),
                    float(interval.high),
                )
            )
        caption = _("The line across the end of each bar is that group's own interval.")
        return Bars(self.subject.question, bars[::-1], caption=caption)

    def _gap_point(self, size: int) -> Point:
        gap = self.growth.gap_with(size)
        counts = f"{numbers.whole(size)} {self.subject.who}\n{sentences.in_points(gap)}"
        return Point(math.log10(size), gap.value or 0, gap.low, gap.high, counts)

    def gap_plot(self, size: int) -> Plot:
        """Draw the gap's interval across all the sizes."""
        growth, subject, tag = self.growth, self.subject, self.subject.tags[0]._replace(name="")
        tolerance = float(growth.rules.tolerance)
        low = min(-tolerance, *(point.low or 0 for point in self.gap_line))
        high = max(tolerance, *(point.high or 0 for point in self.gap_line))
        heights = math.floor(low * 5 - 0.25) / 5, math.ceil(high * 5) / 5
        powers = range(math.ceil(self.extent[0]), math.floor(self.extent[1]) + 1)
        people = names.capital(_("{who} in {group}", who=subject.who, group=subject.phrases[0]))
        caption = _(
            "The funnel shows the interval that fewer or more people would give. If it excludes 0, luck is "
            "an unlikely explanation. The grey band is the tolerance of {tolerance}.",
            tolerance=sentences.tolerance(growth.rules),
        )
        return Plot(
            _("More people make the gap's interval narrower"),
            Axis(
                _("{people} (each step is ten times more)", people=people),
                self.extent,
                ticks=tuple((power, numbers.whole(10**power)) for power in powers),
            ),
            Axis(_("The gap in points (0 is no gap)"), heights, "points"),
            (Series(tag, self.gap_line), Series(tag, (self._gap_point(size),), "marks")),
            band=(-tolerance, tolerance),
            caption=caption,
            markers=[Marker(math.log10(growth.today), _("in the data"))],
            handle=Handle(_("People"), numbers.whole(size), self._place(size)),
        )
