"""What a manager can act on: three findings in people, the picture, and the main limit."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fair.analysis.analysis import Analysis
from fair.analysis.costs import costs as costs_of
from fair.analysis.switch import other_tool
from fair.analysis.within import within
from fair.panels import calibration, costs, impact, people, sentences, strata, tools, tradeoff
from fair.panels.blocks import Block, Finding, Headline, Offer, Prose
from fair.panels.doubts import implied_offer
from fair.panels.gaps import at_reference_rate, stand_out
from fair.panels.notices import URGENT, data_notices, small_gap_low_ratio
from fair.words import numbers
from fair.words.language import _

_FINDINGS = 3


def summary(analysis: Analysis) -> list[Block]:
    return [*findings(analysis), people.lanes(analysis), main_limit(analysis)]


def findings(analysis: Analysis) -> list[Block]:
    text, detail = people.headline(analysis)
    own = _("Each group has its own threshold.") if analysis.is_per_group else ""
    return numbered([Headline(text, _joined(own, detail, _in_people(analysis))), *further(analysis)])


def numbered(found: Sequence[Headline]) -> list[Block]:
    return [Finding(number, *parts) for number, parts in enumerate(found, 1)]


def further(analysis: Analysis) -> list[Headline]:
    """After the headline: all that was asked for, then the usual findings while there is room."""
    asked = list(_asked_for(analysis))
    return [*asked, *islice(_usual(analysis), max(0, _FINDINGS - 1 - len(asked)))]


def _asked_for(analysis: Analysis) -> Iterator[Headline]:
    group, rate = analysis.focus, analysis.lead_rates[0]
    if group and (inside := within(analysis)):
        yield Headline(strata.finding(inside, group, rate), strata.interval(inside, group, rate))
    if switch := other_tool(analysis):
        yield tools.headline(analysis, switch)
    if analysis.comparison.has_error_rates and (priced := costs_of(analysis)):
        yield Headline(*costs.sentences(priced))


def _usual(analysis: Analysis) -> Iterator[Headline]:
    """The other error, or else the impact ratio; a score that means something else; then the whole."""
    group, rate = analysis.focus, analysis.lead_rates[-1]
    if group and analysis.comparison.has_error_rates:
        gap = sentences.told_gap(group.gaps[rate], rate)
        reading = sentences.gap_in_full(gap, analysis.rules, analysis.sampled)
        yield Headline(sentences.finding(analysis, group, rate), _joined(reading, stand_out(analysis)))
    elif group:
        yield Headline(impact.headline(analysis), _joined(small_gap_low_ratio(analysis), stand_out(analysis)))
    if calibration.differs(analysis):
        yield calibration.meaning(analysis)
    if analysis.has_scores:
        step = tradeoff.trade(analysis, *tradeoff.compared(analysis))
    else:
        step = impact.headline(analysis) if group and analysis.comparison.has_error_rates else ""
    yield Headline(tradeoff.as_it_stands(analysis), step)


def _joined(*said: str) -> str:
    return " ".join(filter(None, said))


def _in_people(analysis: Analysis) -> str:
    group, rate = analysis.focus, analysis.lead_rates[0]
    if not (group and group.gaps[rate].excludes_zero):
        return ""
    return _(
        "At the rate in {reference}, the count would be about {expected} instead of {count}.",
        reference=sentences.called(analysis, analysis.reference),
        expected=numbers.whole(at_reference_rate(analysis, group, rate)),
        count=numbers.whole(sentences.told(group, rate).k),
    )


def our_threshold(analysis: Analysis) -> list[Prose]:
    """A threshold that we chose decides the story, so it is marked as ours and the real one is asked for."""
    if not analysis.threshold_is_ours:
        return _not_the_real_one(analysis)
    ask = _(
        "The threshold {threshold} is our guess, the nearest to selecting half. Every figure depends on it. "
        "What is the real one?",
        threshold=analysis.threshold_label,
    )
    implied = implied_offer(analysis)
    offers = [*implied.offers] if implied else []
    if analysis.tally.scale.kind == "numbers":
        offers.append(Offer(_("Type it"), {"view": "counter"}, "thresholds"))
    return [Prose(_joined(ask, implied.message if implied else ""), "caution", offers)]


def _not_the_real_one(analysis: Analysis) -> list[Prose]:
    """A drag is a what-if, once the viewer has said which threshold is in use."""
    given = analysis.dataset.threshold if analysis.dataset.kind == "own" and analysis.has_scores else None
    if not (given and (real := analysis.ruler.find(given))) or real.cut == analysis.threshold.cut:
        return []
    words = {"threshold": analysis.ruler.label(real)}
    back = Offer(_("Use {threshold}", **words), {"threshold": given, "budget": None})
    return [
        Prose(_("This threshold is a what-if. The one in use is {threshold}.", **words), "caution", [back])
    ]


def main_limit(analysis: Analysis) -> Block:
    """The thing most likely to lead a reader wrong."""
    notices = data_notices(analysis)
    said = [notice.message for notice in notices if notice.code in URGENT - {"differs_within"}]
    if analysis.focus and (inside := within(analysis)):  # both gaps are among the findings
        said.append(strata.neither_is_true(inside))
    said += [block.text for block in our_threshold(analysis)]
    if analysis.dataset.kind == "toy":
        always = _("The data is invented, so it shows nothing about any real tool.")
    else:
        always = _(
            "These figures cannot show how the groups came to differ, or whether the labels are right."
        )
    said = said or [always, *(notice.message for notice in notices[:1])]
    return Prose(_("Main limit: {limit}", limit=" ".join(said)), "caution")
