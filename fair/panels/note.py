"""The documents: the findings note, the report for a terminal, and the interactive page."""

from collections.abc import Sequence
from typing import NamedTuple

from fair.analysis.analysis import MOST_DRAWN, Analysis
from fair.core.rates import Rate
from fair.panels import (
    calibration,
    costs,
    formula,
    gaps,
    impact,
    people,
    rates,
    sentences,
    strata,
    tools,
    tradeoff,
)
from fair.panels.blocks import Authored, Block, Fold, Heading, PageBreak, Prose, prose
from fair.panels.live import Panel, live, shown
from fair.panels.notices import NO_LEGAL_AUDIT, URGENT, many_comparisons, report_notices, small_print
from fair.panels.receipt import columns_read, receipt
from fair.panels.source import credit, stamp
from fair.panels.summary import further, numbered, our_threshold, summary
from fair.scenario.notes import NoteText
from fair.words import numbers
from fair.words.language import Text, _
from fair.words.names import quoted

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
_CANNOT_SHOW = Text(
    "These figures cannot show how the groups came to differ, whether the labels are right, what happens to "
    "groups that were not measured, the effect on people in the world, or what the law requires."
)
_RECOGNISABLE_UNDER = 10  # people in a group


class Document(NamedTuple):
    title: str
    labels: Sequence[str]  # the data's stamp first
    blocks: Sequence[Block]


def _authored(text: NoteText, *fields: str) -> list[Block]:
    return [Authored(FIELDS[field](), getattr(text, field).strip()) for field in fields]


def decision(text: NoteText) -> list[Block]:
    return _authored(text, "recommendation", "owner")


def _title(text: NoteText, default: str) -> str:
    return " ".join(text.title.split()) or default


def findings_note(analysis: Analysis, text: NoteText) -> Document:
    labels = [
        stamp(analysis),
        *([_("Draft: the author has not finished this note.")] if text.missing else []),
    ]
    opening = [Heading(_("Summary")), *summary(analysis), *decision(text), PageBreak()]
    return Document(_title(text, _("Findings note")), labels, [*opening, *seven_parts(analysis, text)])


def seven_parts(analysis: Analysis, text: NoteText) -> list[Block]:
    weighed: Panel = tradeoff.in_a_report if analysis.has_scores else formula.in_a_report
    contents: list[list[Block]] = [
        [*_authored(text, "question"), *_data(analysis)],
        [
            *prose(sentences.readings_key(analysis)),
            *_authored(text, "tolerance_reason"),
            *_measured(analysis),
        ],
        _cannot_show(analysis),
        _uncertainty(analysis),
        _once_each(shown(analysis, tools.in_a_report, costs.in_a_report, _own_thresholds, weighed)),
        [Authored("", text.recommendation.strip())],
        _authored(text, "owner", "review"),
    ]
    blocks: list[Block] = []
    for number, (heading, part, addition) in enumerate(
        zip(HEADINGS, contents, text.additions, strict=True), 1
    ):
        blocks += [Heading(f"{number}. {heading()}"), *part]
        blocks += [Authored(_("The author adds"), addition.strip())] if addition.strip() else []
    return blocks


def _once_each(blocks: list[Block]) -> list[Block]:
    """The cheapest threshold is often the second one too."""
    return [block for place, block in enumerate(blocks) if block not in blocks[:place]]


def _own_thresholds(analysis: Analysis) -> list[Block]:
    return tradeoff.own_thresholds(analysis) if analysis.is_per_group else []


def _data(analysis: Analysis) -> list[Block]:
    return [
        *prose(credit(analysis)),
        *prose(*columns_read(analysis)),
        *shown(analysis, receipt, rates.counts),
    ]


def _at_versus(analysis: Analysis) -> list[Block]:
    if not analysis.versus or analysis.versus.cut == analysis.threshold.cut:
        return []
    return rates.rates(analysis.at(analysis.versus))


def _measured(analysis: Analysis) -> list[Block]:
    return shown(
        analysis,
        *(gaps.charts, rates.rates, _at_versus, impact.table, rates.each),
        *(strata.in_a_report, strata.each_stratum, calibration.in_a_report),
    )


def _cannot_show(analysis: Analysis) -> list[Block]:
    invented = (
        _("The data is invented, so it shows nothing about any real tool.")
        if analysis.dataset.kind == "toy"
        else ""
    )
    return prose(_CANNOT_SHOW(), NO_LEGAL_AUDIT(), invented or _edited(analysis))


def _edited(analysis: Analysis) -> str:
    return _("The counts were edited, so they describe no real people.") if analysis.is_what_if else ""


def _notices(analysis: Analysis) -> list[Block]:
    return prose(
        *(
            each.message
            for each in report_notices(analysis)
            if each.code not in ("no_legal_audit", "default_threshold")
        )
    )


def _uncertainty(analysis: Analysis) -> list[Block]:
    if not analysis.sampled:
        return _notices(analysis)
    limit = _("An interval covers only the luck of the sample, and assumes independent people.")
    return [
        *prose(_least_certain(analysis), limit),
        *shown(analysis, rates.refusals, _notices, our_threshold),
    ]


def _width(rate: Rate) -> float:
    return (rate.high or 0) - (rate.low or 0)


def _least_certain(analysis: Analysis) -> str:
    """The rate with the widest interval, and the people that it rests on."""
    named = [group for group in analysis.shown if group.named]
    found = [(group, name) for group in named for name in analysis.lead_rates if group.rates[name].n]
    if not found:
        return ""
    group, name = max(found, key=lambda pair: _width(pair[0].rates[pair[1]]))
    rate = sentences.told(group, name)
    return _(
        "The least certain rate is that of {what} in {group}: {count}, which fits anything from {low} to "
        "{high}.",
        what=analysis.wording.told(name),
        group=sentences.called(analysis, group),
        count=numbers.out_of(rate.k, rate.n),
        low=numbers.percent(rate.low),
        high=numbers.percent(rate.high),
    )


def text_report(analysis: Analysis) -> list[Block]:
    opening = [Prose(stamp(analysis)), *prose(credit(analysis), *columns_read(analysis))]
    second = [tradeoff.in_a_report] if analysis.versus else []
    return opening + shown(
        analysis,
        *(receipt, people.people, our_threshold, gaps.beside_the_headline, rates.counts, rates.rates),
        *(lambda of: prose(sentences.readings_key(of)), rates.refusals, impact.table, rates.each),
        *(
            strata.in_a_report,
            strata.each_stratum,
            *second,
            _own_thresholds,
            tools.in_a_report,
            costs.in_a_report,
        ),
        *(_quiet_notices, lambda _of: prose(NO_LEGAL_AUDIT())),
    )


def _quiet_notices(analysis: Analysis) -> list[Block]:
    said = {*URGENT, "no_legal_audit", "default_threshold", "constructed"}
    return prose(*(each.message for each in report_notices(analysis) if each.code not in said))


def _titled(title: Text, panel: Panel) -> Panel:
    return lambda analysis: [Heading(title()), *blocks] if (blocks := panel(analysis)) else []


_BELOW_THE_PICTURE = (
    _titled(Text("The gaps"), gaps.charts),
    small_print,
    _titled(Text("Like with like"), strata.in_a_report),
    _titled(Text("The second tool"), tools.in_a_report),
    _titled(Text("Costs"), costs.in_a_report),
    _titled(Text("What a score means"), calibration.in_a_report),
)
_TABLES = (rates.counts, rates.rates, impact.table, rates.each)
_LIVE_TABLES = _titled(Text("The figures"), lambda of: shown(of, *_TABLES))


def _overview(analysis: Analysis) -> list[Block]:
    """The picture comes before the other findings, so that a laptop opens on it."""
    others = [Heading(_("Other findings")), *numbered(further(analysis))]
    return [*people.people(analysis), *our_threshold(analysis), *others]


def interactive_page(analysis: Analysis, text: NoteText) -> Document:
    labelled = [(label, getattr(text, field)) for field, label in FIELDS.items() if field != "title"]
    labelled += zip(HEADINGS, text.additions, strict=True)
    written: list[Block] = [Authored(label(), words.strip()) for label, words in labelled if words.strip()]
    written = [Heading(_("From the author")), *written] if written else []
    if analysis.has_scores and len(analysis.shown) > MOST_DRAWN:  # too many to send for every stop
        title = _("The figures for every group, at {threshold} only", threshold=analysis.threshold_label)
        figures = [*live(analysis, _overview, *_BELOW_THE_PICTURE), Fold(title, shown(analysis, *_TABLES))]
    else:
        figures = live(analysis, _overview, *_BELOW_THE_PICTURE, _LIVE_TABLES)
    blocks = [
        *figures,
        *written,
        Heading(_("Limits")),
        *prose(credit(analysis), _edited(analysis)),
        *prose(_CANNOT_SHOW(), NO_LEGAL_AUDIT()),
        *prose(sentences.readings_key(analysis), many_comparisons(analysis)),
        *prose(reveals(analysis), tone="small"),
    ]
    errors = analysis.comparison.has_error_rates
    question = _("Who bears which error?") if errors else _("Are the groups selected equally often?")
    return Document(_title(text, question), [stamp(analysis)], blocks)


def reveals(analysis: Analysis) -> str:
    """What somebody who is sent the interactive page can learn from it."""
    said = _(
        "The interactive file holds no rows. It does hold the group and column names, the author's text, and "
        "each group's counts at every stop of the threshold."
    )
    tiny = [analysis.name(group) for group in analysis.shown if 0 < group.counts.people < _RECOGNISABLE_UNDER]
    if not tiny:
        return said
    warning = _(
        "These groups are so small that a person's score and outcome could be recognised: {groups}.",
        groups=quoted(tiny, 20),
    )
    return f"{said} {warning}"


def at_a_glance(analysis: Analysis) -> list[Block]:
    """For a notebook: any switch of tools, the headline, picture and table, then what else was asked for."""
    asked = (
        strata.in_a_report,
        costs.in_a_report,
        *([tradeoff.in_a_report] if analysis.versus else []),
    )
    pooled = people.people, our_threshold, rates.rates, rates.each
    return shown(analysis, tools.at_a_glance, tools.who_gains, *pooled, *asked, _quiet_notices)
