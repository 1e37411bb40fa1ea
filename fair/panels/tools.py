"""Should we switch tools? A second score or decision, on the same people."""

from fair.analysis.analysis import Analysis
from fair.analysis.switch import Switch, other_tool
from fair.core.comparison import Group
from fair.panels import changes, sentences
from fair.panels.blocks import Block, Headline, prose
from fair.panels.live import slider
from fair.panels.notices import cautions
from fair.words import names, numbers
from fair.words.language import _


def labels(analysis: Analysis, switch: Switch) -> changes.Labels:
    roles = analysis.dataset.roles
    first, second = (
        names.clipped(str(name), 24)
        for name in (roles.score or roles.decision, roles.other_score or roles.other_decision)
    )
    return (
        f"{first} {analysis.threshold_label}" if analysis.has_scores else first,
        f"{second} {switch.ruler.label(switch.threshold)}" if switch.ruler.has_scores else second,
    )


def overall(analysis: Analysis, switch: Switch) -> str:
    first, second = labels(analysis, switch)
    change = changes.in_people(analysis, switch.before.total, switch.after.total)
    return _("Switching from {first} to {second}: {change}.", first=first, second=second, change=change)


def worst_off(analysis: Analysis, switch: Switch) -> Group | None:
    """Of the groups large enough to compare, the one that the switch harms most, if it harms any."""
    rate, sign = analysis.lead_rates[0], 1 if analysis.wording.selection_is_harm else -1

    def harm(group: Group) -> float:
        return sign * (switch.changes(group)[rate].value or 0)

    enough = [
        group for group in analysis.shown if group.named and group.rates[rate].n >= analysis.rules.minimum
    ]
    return max((group for group in enough if harm(group) > 0), key=harm, default=None)


def hardest_hit(analysis: Analysis, switch: Switch) -> str:
    """A total can improve while a group is worse off, so that group is named beside it."""
    rate = analysis.lead_rates[0]
    if not (group := worst_off(analysis, switch)):
        return _(
            "No group large enough to compare is worse off for {what}.", what=analysis.wording.told(rate)
        )
    moved = switch.changes(group)[rate]
    before, after = (
        sentences.told(each.groups[group.index], rate).k for each in (switch.before, switch.after)
    )
    luck = _("could be luck") if (moved.low or 0) <= 0 <= (moved.high or 0) else _("more than luck")
    return _(
        "{group} is worse off: {what} go from {before} to {after} ({luck}).",
        group=names.capital(sentences.called(analysis, group)),
        what=analysis.wording.told(rate),
        before=numbers.whole(before),
        after=numbers.whole(after),
        luck=luck,
    )


def _matched(analysis: Analysis, switch: Switch) -> str:
    if analysis.question.other_threshold or not switch.ruler.has_scores:
        return ""
    return _("The second tool is at its most generous threshold that selects no more people than the first.")


def at_a_glance(analysis: Analysis) -> list[Block]:
    if not (switch := other_tool(analysis)):
        return []
    return [
        Headline(f"{overall(analysis, switch)} {hardest_hit(analysis, switch)}", _matched(analysis, switch)),
        *cautions(analysis, urgent=True),
        *slider(analysis),
        *changes.charts(analysis, switch, labels(analysis, switch))[:1],
    ]


def who_gains(analysis: Analysis) -> list[Block]:
    switch = other_tool(analysis)
    return changes.people_table(analysis, switch, labels(analysis, switch)) if switch else []


def in_a_report(analysis: Analysis) -> list[Block]:
    if not (switch := other_tool(analysis)):
        return []
    return [
        *prose(overall(analysis, switch), hardest_hit(analysis, switch), _matched(analysis, switch)),
        *changes.people_table(analysis, switch, labels(analysis, switch)),
        *changes.gaps_table(analysis, switch),
    ]
