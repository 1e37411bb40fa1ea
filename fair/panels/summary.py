"""What a manager can act on: three findings in people, the picture, and the main limit."""

from fair.analysis.analysis import Analysis
from fair.analysis.costs import costs as costs_of
from fair.analysis.switch import other_tool
from fair.analysis.within import within
from fair.panels import costs, impact, people, sentences, strata, tools, tradeoff
from fair.panels.blocks import Block, Finding, Prose
from fair.panels.doubts import implied_offer
from fair.panels.enough import what_would_settle
from fair.panels.gaps import at_reference_rate, stand_out
from fair.panels.notices import URGENT, data_notices
from fair.words import numbers
from fair.words.language import _

_FINDINGS = 3


def summary(analysis: Analysis) -> list[Block]:
    return [*findings(analysis), people.lanes(analysis), main_limit(analysis)]


def findings(analysis: Analysis) -> list[Block]:
    """The headline; then whatever was asked for; then the other error, and the trade-off."""
    group, rate, (lead, detail) = analysis.focus, analysis.lead_rates[0], people.headline(analysis)
    found = [(lead, f"{_in_people(analysis)} {detail}".strip())]
    if group and (inside := within(analysis)):
        found.append(
            (
                strata.finding(inside, group, rate),
                sentences.gap_in_full(sentences.told_gap(inside.gaps(group)[rate].gap, rate), analysis.rules),
            )
        )
    if switch := other_tool(analysis):
        found.append((tools.overall(analysis, switch), tools.hardest_hit(analysis, switch)))
    if analysis.comparison.has_error_rates and (priced := costs_of(analysis)):
        found.append(costs.sentences(priced))
    asked = len(found)
    for second in analysis.lead_rates[1:] if group else ():
        assert group
        gap = sentences.gap_in_full(
            sentences.told_gap(group.gaps[second], second), analysis.rules, analysis.sampled
        )
        found.append((sentences.finding(analysis, group, second), f"{gap} {stand_out(analysis)}".strip()))
    if group and not analysis.comparison.has_error_rates:
        found.append((impact.headline(analysis), stand_out(analysis)))
    if analysis.has_scores:
        found.append(
            (tradeoff.as_it_stands(analysis), tradeoff.trade(analysis, *tradeoff.compared(analysis)))
        )
    elif group and analysis.comparison.has_error_rates:
        found.append((impact.headline(analysis), ""))
    elif group and analysis.sampled and group.rates[rate].n and analysis.reference.rates[rate].n:
        pair = group.rates[rate], analysis.reference.rates[rate]
        found.append((what_would_settle(*pair, analysis.rules, analysis.wording.who(rate))[0], ""))
    return [Finding(number, *parts) for number, parts in enumerate(found[: max(_FINDINGS, asked)], 1)]


def _in_people(analysis: Analysis) -> str:
    group, rate = analysis.focus, analysis.lead_rates[0]
    if not (group and group.gaps[rate].compared and group.gaps[rate].exact):
        return ""
    return _(
        "At the same rate it would be about {expected}, not {count}.",
        expected=numbers.whole(at_reference_rate(analysis, group, rate)),
        count=numbers.whole(sentences.told(group, rate).k),
    )


def our_threshold(analysis: Analysis) -> list[Block]:
    """A threshold that we chose decides the story, so it is marked as ours and the real one is asked for."""
    if not analysis.threshold_is_ours:
        return []
    ask = _(
        "The threshold {threshold} is our guess, which selects about half, and every figure depends on it. "
        "What is the real one?",
        threshold=analysis.threshold_label,
    )
    implied = implied_offer(analysis)
    return [
        Prose(f"{ask} {implied.message}", "caution", implied.offers) if implied else Prose(ask, "caution")
    ]


def main_limit(analysis: Analysis) -> Block:
    """The thing most likely to lead a reader wrong."""
    notices = data_notices(analysis)
    said = [notice.message for notice in notices if notice.code in URGENT]
    said += [block.text for block in our_threshold(analysis) if isinstance(block, Prose)]
    said = said or [notice.message for notice in notices][:1]
    if not said and analysis.dataset.kind == "toy":
        said = [_("The data is invented, so it shows nothing about any real tool.")]
    said = said or [_("These figures cannot show why the groups differ, or whether the labels are right.")]
    return Prose(_("Main limit: {limit}", limit=" ".join(said)), "caution")
