"""What a screen asks of a room, in a form that phones can answer and that can be counted."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fair.exercises.marking import read_rate
from fair.language import _
from fair.panels.blocks import Headline, Live, flattened, handle_of, joined
from fair.panels.pictures import Bars
from fair.story.screen import Screen, TypedRate
from fair.words import numbers


class Part(NamedTuple):
    """One thing to answer. Every answer is counted under one of its options."""

    title: str
    options: Sequence[str]
    fractions: Sequence[tuple[int, int]] = ()  # for a typed rate, the value of each option but the last

    def option_of(self, answer: object) -> int | None:
        """Find the option that an answer counts under, or None if it is no answer."""
        if not self.fractions:
            return answer if type(answer) is int and 0 <= answer < len(self.options) else None
        typed = read_rate(answer) if isinstance(answer, str) else None
        if typed is None:
            return None
        matches = [option for option, fraction in enumerate(self.fractions) if typed.means(*fraction)]
        return matches[0] if matches else len(self.fractions)


class Poll(NamedTuple):
    """A question for a room: a choice, a place on a slider, or some typed rates."""

    kind: Literal["choice", "slider", "typed"]
    headline: Headline
    parts: Sequence[Part]
    lines: Sequence[Sequence[str]] = ()  # the figures that go with each option of a choice or a slider
    start: int = 0  # where a slider starts


def poll_of(screen: Screen) -> Poll | None:
    """Give a screen's question, if it asks one."""
    headline = next(block for block in flattened(screen.blocks) if isinstance(block, Headline))
    if screen.choices:
        options = screen.choices.options
        lines = [[*(": ".join(filter(None, row)) for row in each.rows), each.caution] for each in options]
        return Poll("choice", headline, [Part("", [each.label for each in options])], lines)
    if screen.typed:
        return Poll("typed", headline, [_typed_part(rate) for rate in screen.typed])
    live = screen.blocks[0]
    return _slider(live, headline) if screen.is_a_try and isinstance(live, Live) else None


def _typed_part(rate: TypedRate) -> Part:
    slips = [slip for slip in rate.slips if slip.fraction[1]]
    right = _("The right answer: {value}", value=numbers.percent(rate.right[0] / rate.right[1]))
    wrong = [f"{numbers.percent(k / n)}: {message}" for (k, n), message in slips]
    return Part(
        rate.title, [right, *wrong, _("Some other answer")], [rate.right, *(slip.fraction for slip in slips)]
    )


def _slider(live: Live, headline: Headline) -> Poll:
    """Put each stop of the challenge into words, so that a phone can try them all."""
    start, options, lines = handle_of(live.blocks), [], []
    assert start
    for stop in range(len(live.stops)):
        blocks = list(flattened(live.blocks_at(stop)))
        options.append((handle_of(blocks) or start).text)
        pictures = [block for block in blocks if isinstance(block, Bars)]
        lines.append(
            [joined(bars.subtitle or bars.title, f"{bars.described()}.", bars.caption) for bars in pictures]
        )
    # The screen's own headline counts the goals that the presenter's handle meets.
    asked = Headline(_("How would you share out the places?"), headline.detail)
    return Poll("slider", asked, [Part(start.label, options)], lines, options.index(start.text))
