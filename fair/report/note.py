"""The findings note: seven parts, computed from the data around what the author wrote."""

from typing import NamedTuple

from fair.charts import groups as charts
from fair.charts.picture import Picture
from fair.core.rates import ERROR_RATES, GOALS
from fair.report.blocks import Authored
from fair.report.notices import report_notices
from fair.scenario.notes import NoteText
from fair.sentences import calibration, context, odds, selection, thresholds
from fair.sentences.figures import Figures
from fair.view import View
from fair.words import numbers
from fair.words.language import Text, _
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


Block = str | Authored | Figures | list[Picture]


class Note(NamedTuple):
    title: str
    stamp: str
    draft: bool
    parts: list[tuple[str, list[Block]]]


def findings_note(view: View, text: NoteText) -> Note:
    view = View(
        view.base, view.scenario, most_shown=None
    )  # a screen fits twelve groups; a note takes them all

    def authored(field: str) -> Authored:
        return Authored(FIELDS[field](), getattr(text, field).strip())

    contents: list[list[Block]] = [
        [authored("question"), *_data(view)],
        [_limits(view), authored("tolerance_reason"), *_measured(view)],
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
        " ".join([people, *context.hidden_groups(view), *context.restatement(view)]),
    ]
    if receipt := view.base.receipt:
        blocks += [" ".join(context.receipt_lines(receipt)), context.skipped_rows(receipt)]
    return blocks


def _limits(view: View) -> str:
    limits = _(
        "The tolerance is ±{tolerance}, and a rate needs {minimum} people in its denominator to be compared.",
        tolerance=numbers.setting(view.rules.tolerance),
        minimum=numbers.whole(max(view.rules.minimum, 1)),
    )
    return f"{limits} {odds.readings_key(view)}" if view.sampled else limits


def _measured(view: View) -> list[Block]:
    blocks: list[Block] = []
    for cut in _cuts(view):
        title = _("At {threshold}", threshold=view.threshold_label(cut)) if view.has_scores else ""
        blocks.append(odds.rates_table(view, view.compare_at(cut), title, gaps=True))
    if view.has_scores:
        blocks.append(
            _("The charts and impact ratios are at {threshold}.", threshold=view.threshold_label(view.cut))
        )
    if not (view.comparison.has_error_rates and view.others):
        return [
            *blocks,
            [charts.rate_rows(view, "selection"), charts.impact_ratios(view)],
            selection.impact_table(view),
        ]
    extent = charts.gap_extent(view)
    ratios = selection.impact_table(view) if len(view.shown) > 2 else " ".join(selection.headline(view))
    return [*blocks, [charts.gaps(view, rate, extent) for rate in ERROR_RATES], ratios]


def _cannot_show(view: View) -> str:
    said = [
        _(
            "These figures cannot show why the groups differ, whether the labels are right, what happens to groups "
            "that were not measured, the effect on people in the world, or what the law requires."
        ),
        selection.caution(),
    ]
    if view.dataset.kind == "toy":
        said.append(_("The data is invented, so it shows nothing about any real tool."))
    elif view.dataset.what_if:
        said.append(_("The counts were edited, so they describe no real people."))
    return " ".join(said)


def _uncertainty(view: View) -> list[Block]:
    notices = [notice.message for notice in report_notices(view) if notice.code != "no_legal_audit"]
    if not view.sampled:
        return [" ".join(notices)]
    rates, refused = odds.measurable(view, GOALS), {}
    for cut in _cuts(view):
        for sentence in odds.refusals(view, rates, view.compare_at(cut)):
            refused.setdefault(sentence, []).append(cut)
    refusals = [
        sentence if len(cuts) == len(_cuts(view)) else f"{view.threshold_label(cuts[0])} · {sentence}"
        for sentence, cuts in refused.items()
    ]
    limit = _("An interval covers only the luck of the sample, and assumes independent people.")
    return [" ".join([*_thinnest(view, rates), limit]), *refusals, " ".join(notices)]


def _thinnest(view: View, rates: tuple[str, ...]) -> list[str]:
    """The rate with the widest interval, and the people that it rests on."""
    defined = [(group, rate) for group in view.shown if group.named for rate in rates if group.rates[rate].n]
    if not defined:
        return []
    group, name = max(
        defined, key=lambda pair: (pair[0].rates[pair[1]].high or 0) - (pair[0].rates[pair[1]].low or 0)
    )
    rate = group.rates[name]
    said = [
        _(
            "The least certain rate is {rate} in {group}: {count}, with an interval of {interval}.",
            rate=SHORT_RATES[name](),
            group=view.name(group),
            count=numbers.out_of(rate.k, rate.n),
            interval=numbers.span(rate.low, rate.high),
        )
    ]
    if "tpr" in rates:
        fewest = min((group for group in view.shown if group.named), key=lambda group: group.rates["tpr"].n)
        said.append(
            _(
                "{people}: {group} has the fewest, {count}.",
                people=view.wording.positives(),
                group=view.name(fewest),
                count=numbers.whole(fewest.rates["tpr"].n),
            )
        )
    return said


def _trade_offs(view: View) -> list[Block]:
    if len(cuts := _cuts(view)) == 2:
        before, after = map(view.compare_at, cuts)
        changes = thresholds.gap_changes(view, before, after)
        said = [thresholds.trade(view), *changes, *[thresholds.change_caution()] * bool(changes)]
        return [" ".join(said), thresholds.people_compared(view, before, after, view.threshold_labels(cuts))]
    if not (view.comparison.has_error_rates and view.others):
        return [_("Weighing the goals against each other needs two groups and everyone's outcome.")]
    group = odds.widest(view) or view.others[0]
    return [
        " ".join(
            [
                calibration.base_rates(view, group),
                *calibration.conflict(view, group, "fpr"),
                *calibration.rests_on_few(view, group),
            ]
        )
    ]
