"""The findings note: seven parts, computed from the data around what the author wrote."""

from typing import NamedTuple

from fair.charts import groups as charts
from fair.charts.picture import Picture
from fair.core.rates import ERROR_RATES, GOALS
from fair.report import limits, tables
from fair.report.blocks import Authored
from fair.report.notices import report_notices
from fair.scenario.notes import NoteText
from fair.scenario.settings import MOST_SHOWN
from fair.sentences import calibration, context, odds, selection, thresholds
from fair.sentences.figures import Figures
from fair.view import View
from fair.words import numbers
from fair.words.language import Text, _, ngettext
from fair.words.wordings import SHORT_RATES

HEADINGS = (
    Text("Question and data"),
    Text("Measured"),
    Text("Cannot show"),
    Text("Uncertainty"),
    Text("Trade-offs seen"),
    Text("Recommendation"),
    Text("Owner and review date"),
)
FIELDS = {
    "title": Text("Title: the feature, the decision and the date"),
    "question": Text("The question"),
    "tolerance_reason": Text("Why this tolerance"),
    "recommendation": Text("Recommendation"),
    "owner": Text("Owner"),
    "review": Text("Review date or event"),
}
_LEAST_CERTAIN = Text("The least certain rate is {rate} in {group}: {count}, with an interval of {interval}.")
_LEAST_CERTAIN_AT = Text(
    "At threshold {threshold}, the least certain rate is {rate} in {group}: {count}, "
    "with an interval of {interval}."
)


class Charts(NamedTuple):
    pictures: list[Picture]
    caption: str


Block = str | Authored | Figures | Charts


class Note(NamedTuple):
    title: str
    stamp: str
    draft: bool
    parts: list[tuple[str, list[Block]]]


def findings_note(view: View, text: NoteText) -> Note:
    # A screen fits twelve groups; a note takes them all.
    view = View(view.base, view.scenario, most_shown=None)

    def authored(field: str) -> Authored:
        return Authored(FIELDS[field](), getattr(text, field).strip())

    contents: list[list[Block]] = [
        [authored("question"), *_data(view)],
        [limits.how_gaps_are_read(view), authored("tolerance_reason"), *_measured(view)],
        [_cannot_show(view)],
        _uncertainty(view),
        _trade_offs(view),
        [Authored("", text.recommendation.strip())],
        [authored("owner"), authored("review")],
    ]
    parts = []
    for number, (heading, blocks, addition) in enumerate(
        zip(HEADINGS, contents, text.additions, strict=True), 1
    ):
        kept = [block for block in blocks if block and not (isinstance(block, Figures) and not block.rows)]
        added = [Authored(_("The author adds"), addition.strip())] if addition.strip() else []
        parts.append((f"{number}. {heading()}", [*kept, *added]))
    return Note(
        " ".join(text.title.split()) or _("Findings note"), context.stamp(view), bool(text.missing), parts
    )


def _cuts(view: View) -> list[int]:
    return list(dict.fromkeys(view.two_cuts)) if view.has_scores else [view.cut]


def _data(view: View) -> list[Block]:
    sizes = "; ".join(f"{view.name(group)}: {numbers.whole(group.counts.people)}" for group in view.shown)
    people = _("People: {people} ({groups}).", people=numbers.whole(view.tally.people), groups=sizes)
    source = f"{context.kind_label(view)}: {context.credit(view)}"
    blocks: list[Block] = [
        source,
        " ".join([people, *context.hidden_groups(view), *limits.how_columns_are_read(view)]),
    ]
    if view.base.kind == "own" and (receipt := view.base.receipt):
        blocks += [" ".join(context.receipt_lines(receipt)), *context.receipt_tables(receipt)]
    return blocks


def _measured(view: View) -> list[Block]:
    """The findings at the main threshold first, and then every figure at both."""
    said = thresholds.current(view)
    errors = view.comparison.has_error_rates and view.others
    said += [*odds.headline(view), *odds.reading(view)] if errors else selection.headline(view)
    said += [*odds.widest_elsewhere(view), *odds.beyond_tolerance(view, odds.measurable(view, GOALS))]
    # Without error rates, the sentence and a chart already give the ratio of two groups.
    ratios = selection.impact_table(view) if errors or len(view.shown) > 2 else ""
    figures = [table for cut in _cuts(view) for table in tables.rates_and_gaps(view, cut)]
    return [" ".join(said), _charts(view), ratios, *figures]


def _charts(view: View) -> Charts:
    if view.comparison.has_error_rates and view.others:
        pictures = [charts.gaps(view, rate, charts.gap_extent(view)) for rate in ERROR_RATES]
        said = [_("A line is the gap's interval, and the shaded band is the tolerance.")] * view.sampled
        groups = view.others
    else:
        pictures = [charts.rate_rows(view, "selection"), charts.impact_ratios(view)]
        said, groups = [], view.shown
    if len(groups) > MOST_SHOWN:
        said.append(_("The charts have room for only some of the groups. The tables hold them all."))
    return Charts(pictures, " ".join([*thresholds.current(view), *said]))


def _cannot_show(view: View) -> str:
    said = [
        _(
            "These figures cannot show why the groups differ, whether the labels are right, what happens to "
            "groups that were not measured, the effect on people in the world, or what the law requires."
        ),
        selection.caution(),
    ]
    if view.dataset.kind == "toy":
        said.append(_("The data is invented, so it shows nothing about any real tool."))
    elif view.is_what_if:
        said.append(_("The counts were edited, so they describe no real people."))
    return " ".join(said)


def _uncertainty(view: View) -> list[Block]:
    cuts = _cuts(view)
    notices = " ".join(each.message for each in report_notices(view, cuts) if each.code != "no_legal_audit")
    if not view.sampled:
        return [notices]
    limit = _("An interval covers only the luck of the sample, and assumes independent people.")
    return [" ".join([*_least_certain(view), *_fewest(view), limit]), *limits.refusals(view, cuts), notices]


def _least_certain(view: View) -> list[str]:
    """The rate with the widest interval, and the people that it rests on."""
    widths = [
        (rate.high - rate.low, group, name)
        for group in view.shown
        for name, rate in group.rates.items()
        if rate.low is not None and rate.high is not None
    ]
    if not widths:
        return []
    group, name = max(widths, key=lambda entry: (entry[0], entry[2] in GOALS))[1:]
    rate = group.rates[name]
    words = {
        "rate": SHORT_RATES[name](),
        "group": view.name(group),
        "count": numbers.out_of(rate.k, rate.n),
        "interval": numbers.span(rate.low, rate.high),
        "threshold": view.threshold_label(view.cut),
    }
    return [(_LEAST_CERTAIN_AT if view.has_scores else _LEAST_CERTAIN)(**words)]


def _fewest(view: View) -> list[str]:
    if not (view.comparison.has_error_rates and view.others):
        return []
    group = min([view.reference, *view.others], key=lambda group: group.rates["tpr"].n)
    return [
        ngettext(
            "In {group}, tpr rests on {count} person; no group shown has fewer.",
            "In {group}, tpr rests on {count} people; no group shown has fewer.",
            group.rates["tpr"].n,
            group=view.name(group),
        )
    ]


def _trade_offs(view: View) -> list[Block]:
    return _between_thresholds(view) if len(_cuts(view)) == 2 else _between_goals(view)


def _between_thresholds(view: View) -> list[Block]:
    before, after = map(view.compare_at, view.two_cuts)
    people = thresholds.people_compared(view, before, after, view.threshold_labels(view.two_cuts))
    if len(view.others) > 1:
        changes = tables.gap_changes(view, before, after)
        return [thresholds.trade(view), people, changes, thresholds.change_caution()]
    said = thresholds.gap_changes(view, before, after)
    return [thresholds.trade(view), people, " ".join([*said, thresholds.change_caution()] if said else [])]


def _between_goals(view: View) -> list[Block]:
    if not (view.comparison.has_error_rates and view.others):
        return [_("Weighing the goals against each other needs two groups and everyone's outcome.")]
    group = odds.widest(view) or view.others[0]
    said = [
        odds.rate_against_reference(view, group, "base"),
        *calibration.conflict(view, group, "fpr"),
        *calibration.rests_on_few(view, group),
    ]
    return [" ".join(said), calibration.theorem() if group.gaps["base"].exact else ""]
