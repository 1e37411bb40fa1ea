"""Should we switch tools? A second score or decision, on the same people."""

from fair.analysis.analysis import Analysis
from fair.analysis.switch import Switch, other_tool
from fair.core.comparison import Group
from fair.core.paired import Change
from fair.panels import changes, sentences
from fair.panels.blocks import Block, Headline, prose
from fair.panels.live import slider
from fair.panels.notices import cautions
from fair.words import names, numbers
from fair.words.language import _


def called(analysis: Analysis) -> changes.Labels:
    roles = analysis.dataset.roles
    first, second = roles.score or roles.decision, roles.other_score or roles.other_decision
    return names.clipped(str(first), 24), names.clipped(str(second), 24)


def labels(analysis: Analysis, switch: Switch) -> changes.Labels:
    first, second = called(analysis)
    rule = f"({_('a threshold each')})" if analysis.is_per_group else analysis.threshold_label
    return (
        f"{first} {rule}" if analysis.has_scores else first,
        f"{second} {switch.ruler.label(switch.threshold)}" if switch.ruler.has_scores else second,
    )


def overall(analysis: Analysis, switch: Switch) -> str:
    first, second = labels(analysis, switch)
    change = changes.in_people(analysis, switch.before.total, switch.after.total)
    return _("Switching from {first} to {second}: {change}.", first=first, second=second, change=change)


def _harmed(analysis: Analysis, switch: Switch) -> list[Group]:
    """Of the groups large enough to compare, those that the switch harms: the most clearly harmed first."""
    rate, sign = analysis.lead_rates[0], 1 if analysis.wording.selection_is_harm else -1

    def harm(group: Group) -> tuple[float, float]:
        moved = switch.changes(group)[rate]
        return max(0, min(sign * (moved.low or 0), sign * (moved.high or 0))), sign * (moved.value or 0)

    enough = (each for each in analysis.shown if each.named and each.rates[rate].n >= analysis.rules.minimum)
    return sorted((group for group in enough if harm(group)[1] > 0), key=harm, reverse=True)


def worst_off(analysis: Analysis, switch: Switch) -> Group | None:
    return next(iter(_harmed(analysis, switch)), None)


def _is_clear(moved: Change) -> bool:
    return not (moved.low or 0) <= 0 <= (moved.high or 0)


def _opened(analysis: Analysis, switch: Switch) -> list[tuple[Group, str]]:
    """The gaps that are past the tolerance with the second tool alone."""
    return [
        (group, rate)
        for rate in analysis.lead_rates
        for group in analysis.others
        if switch.after.groups[group.index].gaps[rate].reading == "beyond" != group.gaps[rate].reading
    ]


def most_affected(analysis: Analysis, switch: Switch) -> Group | None:
    """The group whose gaps are drawn. The first tool's figures say nothing of whom the second harms."""
    rate, harmed = analysis.lead_rates[0], _harmed(analysis, switch)
    clearly = [each for each in harmed if each.gaps and _is_clear(switch.changes(each)[rate])]
    return next(iter([*clearly, *(group for group, _rate in _opened(analysis, switch))]), analysis.focus)


def hardest_hit(analysis: Analysis, switch: Switch) -> str:
    """A total can improve while a group is worse off, so that group is named beside it."""
    rate, what = analysis.lead_rates[0], analysis.wording.told(analysis.lead_rates[0])
    if not (harmed := _harmed(analysis, switch)):
        return _("No group large enough to compare is worse off for {what}.", what=what)
    group, *rest = harmed
    before, after = (
        sentences.told(each.groups[group.index], rate).k for each in (switch.before, switch.after)
    )
    said = _(
        "{group} is worse off: {what} go from {before} to {after} ({luck}).",
        group=names.capital(sentences.called(analysis, group)),
        what=what,
        before=numbers.whole(before),
        after=numbers.whole(after),
        luck=_("more than luck") if _is_clear(switch.changes(group)[rate]) else _("could be luck"),
    )
    also = [analysis.name(each) for each in rest if _is_clear(switch.changes(each)[rate])]
    return f"{said} {_('So are: {groups}.', groups=names.quoted(also))}" if also else said


def _opens_a_gap(analysis: Analysis, switch: Switch) -> str:
    """Every group can gain while the gap between them grows."""
    if not (analysis.sampled and (opened := _opened(analysis, switch))):
        return ""
    group, rate = min(opened, key=lambda pair: pair[0] is not most_affected(analysis, switch))
    before, after = (
        sentences.told_gap(each.groups[group.index].gaps[rate], rate)
        for each in (switch.before, switch.after)
    )
    return _(
        "For {group}, the gap in {what} goes from {before} to {after}, past the tolerance.",
        group=analysis.name(group),
        what=analysis.wording.told(rate),
        before=sentences.in_points(before, False),
        after=sentences.in_points(after),
    )


def _decides_nothing(switch: Switch) -> str:
    total = switch.after.total
    if 0 < total.selected < total.people:
        return ""
    return _(
        "Threshold {threshold} treats everybody alike, so its zero gaps mean nothing.",
        threshold=switch.ruler.label(switch.threshold),
    )


def headline(analysis: Analysis, switch: Switch) -> Headline:
    detail = _opens_a_gap(analysis, switch), _decides_nothing(switch) or _matched(analysis, switch)
    return Headline(
        f"{overall(analysis, switch)} {hardest_hit(analysis, switch)}", " ".join(filter(None, detail))
    )


def _matched(analysis: Analysis, switch: Switch) -> str:
    if analysis.question.other_threshold or not switch.ruler.has_scores:
        return ""
    return _("The second tool is at its most generous threshold that selects no more people than the first.")


def _charts(analysis: Analysis, switch: Switch) -> list[Block]:
    return changes.charts(analysis, switch, labels(analysis, switch), most_affected(analysis, switch))


def at_a_glance(analysis: Analysis) -> list[Block]:
    if not (switch := other_tool(analysis)):
        return []
    return [
        headline(analysis, switch),
        *cautions(analysis, urgent=True),
        *slider(analysis),
        *_charts(analysis, switch)[:1],
    ]


def who_gains(analysis: Analysis) -> list[Block]:
    switch = other_tool(analysis)
    return changes.people_table(analysis, switch, labels(analysis, switch)) if switch else []


def in_a_report(analysis: Analysis) -> list[Block]:
    if not (switch := other_tool(analysis)):
        return []
    return [
        *prose(*headline(analysis, switch)),
        *_charts(analysis, switch)[:1],
        *changes.people_table(analysis, switch, labels(analysis, switch)),
        *changes.gaps_table(analysis, switch),
    ]
