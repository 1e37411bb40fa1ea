"""What another rule does to the same people: who gains, who loses, and how each gap moves."""

from collections.abc import Sequence

from fair.analysis.analysis import Analysis
from fair.analysis.switch import Switch
from fair.core.comparison import Group
from fair.core.gaps import change
from fair.core.paired import CHANGING_RATES, Change, GapChange
from fair.core.rates import GOALS, Counts
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Table, lines, prose
from fair.panels.gaps import gap_row, gap_rows, gap_title
from fair.panels.pictures import Rows
from fair.words import names, numbers
from fair.words.language import Text, _

Labels = tuple[str, str]
_WAYS = {
    "narrower": Text("narrower"),
    "wider": Text("wider"),
    "same": Text("the same size"),
    "not_compared": Text("not compared"),
}


def more_or_fewer(difference: int, things: str) -> str:
    words = {"count": numbers.whole(abs(difference)), "things": things}
    if not difference:
        return _("as many {things}", **words)
    return _("{count} more {things}", **words) if difference > 0 else _("{count} fewer {things}", **words)


def in_people(analysis: Analysis, before: Counts, after: Counts) -> str:
    """Such as "50 more CVs to read, 25 fewer suitable people missed"."""
    wording, work, missed = analysis.wording, after.selected - before.selected, after.fn - before.fn
    said = [more_or_fewer(work, wording.work(abs(work)))]
    if analysis.comparison.has_error_rates:
        said.append(more_or_fewer(missed, wording.cell("fn", abs(missed))))
    return ", ".join(said)


def _told(value: Change | GapChange, rate: str) -> GapChange | None:
    if value.value is None or value.low is None or value.high is None:
        return None
    if rate == "tpr":
        return GapChange(-value.value, -value.high, -value.low)
    return GapChange(value.value, value.low, value.high)


def _moved(analysis: Analysis, moved: GapChange) -> str:
    if not analysis.sampled:
        return numbers.in_points(moved.value)
    luck = _("more than luck") if moved.excludes_zero else _("could be luck")
    return f"{numbers.in_points(moved.value)} ({numbers.points_span(moved.low, moved.high)}); {luck}"


def gap_change(analysis: Analysis, switch: Switch, group: Group, rate: str) -> str:
    """Narrower or wider, with the interval of the change where the same people give one."""
    gaps = [each.groups[group.index].gaps[rate] for each in (switch.before, switch.after)]
    way = _WAYS[kind := change(*gaps)]()
    if kind in ("narrower", "wider"):
        before, after = (sentences.told_gap(gap, rate).value or 0 for gap in gaps)
        way = _(
            "{way}, from {before} to {after}",
            way=way,
            before=numbers.points(before),
            after=numbers.in_points(after),
        )
    found = switch.gap_change(group, rate) if rate in CHANGING_RATES else None
    if moved := found and _told(found, rate):
        return _("{way}: it moves by {change}", way=way, change=_moved(analysis, moved))
    return way if rate in CHANGING_RATES else _("{way}, in these counts", way=way)


def gap_sentences(analysis: Analysis, switch: Switch, rates: Sequence[str] = ()) -> str:
    if not (group := analysis.focus):
        return ""
    return " ".join(
        _(
            "For {group}, the gap in {what} is {change}.",
            group=analysis.name(group),
            what=analysis.wording.told(rate),
            change=gap_change(analysis, switch, group, rate),
        )
        for rate in rates or analysis.lead_rates
    )


def charts(analysis: Analysis, switch: Switch, labels: Labels, group: Group | None) -> list[Block]:
    """One group's gaps under both rules."""
    if not group:
        return []
    rates, tag = analysis.comparison.measurable(GOALS), sentences.tag(analysis, group)
    rates = (*analysis.lead_rates, *(rate for rate in rates if rate not in analysis.lead_rates))

    def chart(rate: str) -> Rows:
        gaps = (
            sentences.told_gap(each.groups[group.index].gaps[rate], rate)
            for each in (switch.before, switch.after)
        )
        rows = [gap_row(analysis, label, tag, gap) for label, gap in zip(labels, gaps, strict=True)]
        caption = _(
            "For {group}, the gap is {change}.",
            group=tag.name,
            change=gap_change(analysis, switch, group, rate),
        )
        return gap_rows(analysis, gap_title(analysis, rate), rows, rates)._replace(caption=caption)

    drawn = list(map(chart, rates))
    widest = min(each.extent for each in drawn)  # one scale, so that lengths compare
    drawn = [each._replace(extent=widest) for each in drawn]
    return [Beside(drawn[start : start + 2]) for start in range(0, len(drawn), 2)]


def people_table(analysis: Analysis, switch: Switch, labels: Labels) -> list[Block]:
    counted = {"selection": "selected"} | (
        {"tpr": "fn", "fpr": "fp"} if analysis.comparison.has_error_rates else {}
    )

    def cell(before: Counts, after: Counts, rate: str, moved: Change | None = None) -> str:
        first, second = (getattr(each, counted[rate]) for each in (before, after))
        said = [f"{numbers.whole(first)} → {numbers.whole(second)} ({numbers.signed_whole(second - first)})"]
        if moved and moved.gained and moved.lost:
            words = {"gained": numbers.whole(moved.gained), "lost": numbers.whole(moved.lost)}
            said.append(
                _("{gained} newly {selected}, {lost} no longer", selected=analysis.wording.selected, **words)
            )
        return lines(*said)

    def row(group: Group) -> list[str]:
        (before, after), moved = (
            (each.groups[group.index] for each in (switch.before, switch.after)),
            switch.changes(group),
        )
        cells = []
        for rate in counted:
            told, few = _told(moved[rate], rate), before.rates[rate].n < analysis.rules.minimum
            interval = ""
            if told and (moved[rate].gained or moved[rate].lost):
                interval = _("not compared") if few else _moved(analysis, told)
            cells.append(lines(cell(before.counts, after.counts, rate, moved[rate]), interval, muted=few))
        return [analysis.name(group), *cells]

    everybody = [_("Everybody"), *(cell(switch.before.total, switch.after.total, rate) for rate in counted)]
    header = [_("Group"), *(names.capital(analysis.wording.told(rate)) for rate in counted)]
    title = _("In people: {first} → {second}", first=labels[0], second=labels[1])
    return [Table(title, header, [*map(row, analysis.shown), everybody])]


def gaps_table(analysis: Analysis, switch: Switch) -> list[Block]:
    rates = analysis.comparison.measurable(GOALS)
    rows = [
        [
            analysis.name(group),
            *(gap_change(analysis, switch, group, rate).replace(": ", "\n", 1) for rate in rates),
        ]
        for group in analysis.others
    ]
    title = _("How each gap from {reference} changes", reference=analysis.name(analysis.reference))
    header = [_("Group"), *(names.capital(analysis.wording.told(rate)) for rate in rates)]
    return [
        Table(title, header, rows),
        *prose(_("These are the same people twice, so the intervals are paired."), tone="small"),
    ]
