"""Whether a score means the same in each group, and what the precision identity then forces."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from fair.core.calibration import Band, forced, is_calibrated
from fair.core.comparison import Group
from fair.core.rates import ERROR_RATES
from fair.sentences import odds, overview
from fair.sentences.figures import Figures, gap_with_interval, lines, rate_cell, share
from fair.view import View
from fair.words import numbers
from fair.words.language import _, ngettext
from fair.words.wordings import SHORT_RATES

TIED_RATES = ("precision", "tpr", "fpr")


def headline(view: View, bands: Sequence[Band]) -> list[str]:
    if not view.others:
        return [_("With one group there is nothing to compare. The chart shows what each band means in it.")]
    compared = [(band, group) for band in bands for group in view.others if band.gaps[group.index].compared]
    if not compared:
        return [
            _(
                "No band is compared: none has {minimum} people with a known outcome in both groups.",
                minimum=numbers.whole(max(view.rules.minimum, 1)),
            )
        ]
    if is_calibrated(bands, [group.index for group in view.shown if group.named]):
        return [
            _("The score is calibrated in these counts: a band means the same in every group shown."),
            *_errors(view),
        ]
    band, group = max(compared, key=lambda pair: pair[0].gaps[pair[1].index].size)
    own, reference = band.shares[group.index], band.shares[view.reference.index]
    if not band.gaps[group.index].exact:
        return [
            _("The shares are equal in the bands large enough to compare, and differ in others."),
            *_errors(view),
        ]
    widest = _(
        "The widest is in band {band}: {share} for {group}, against {reference_share} for {reference}.",
        band=view.band_label(band.start, band.stop),
        share=share(own.k, own.n),
        group=view.name(group),
        reference_share=share(reference.k, reference.n),
        reference=view.name(view.reference),
    )
    # The widest of many gaps is mostly luck, so how many stand out comes first.
    apart = sum(bool(band.gaps[group.index].excludes_zero) for band, group in compared)
    standing_out = _(
        "Gaps by band with an interval that excludes zero: {count}. Luck alone gives about 1 in {odds}.",
        count=numbers.out_of(apart, len(compared)),
        odds=round(1 / (1 - view.rules.confidence)),
    )
    return [standing_out, widest]


def _errors(view: View) -> list[str]:
    group = odds.widest(view) if view.comparison.has_error_rates else None
    if group is None:
        return []
    rate = max(ERROR_RATES, key=lambda rate: group.gaps[rate].size)
    if not group.gaps[rate].exact:
        return [_("At this threshold the compared error rates are equal too.")]
    error = odds.error_against_reference(view, group, "fn" if rate == "tpr" else "fp")
    return [_("The error rates differ all the same."), error]


def small_bands(view: View, bands: Sequence[Band]) -> list[str]:
    refused = sum(not band.gaps[group.index].compared for band in bands for group in view.others)
    message = ngettext(
        "{count} gap by band rests on too few people to compare.",
        "{count} gaps by band rest on too few people to compare.",
        refused,
    )
    return [message] if refused else []


def bands_table(view: View, bands: Sequence[Band]) -> Figures:
    groups = [group for group in view.shown if group.named]
    header = [
        _("Band"),
        *map(view.name, groups),
        *(overview.difference(view, group) for group in view.others),
    ]
    rows = [
        [
            view.band_label(band.start, band.stop),
            *(rate_cell(band.shares[group.index], view.sampled, view.rules.minimum) for group in groups),
            *(
                lines(gap_with_interval(gap, view.sampled), muted=view.sampled and not gap.compared)
                for gap in (band.gaps[group.index] for group in view.others)
            ),
        ]
        for band in bands
    ]
    return Figures(overview.confidence_title(view, view.wording.share_positive()), header, rows)


class Held(NamedTuple):
    """A group's base rate, with two of the reference's rates held and the third as they force it."""

    base: Fraction
    rates: dict[str, Fraction]
    solved: Fraction | None


def hold_two(view: View, group: Group, solve: str) -> Held | None:
    """None where one of the rates has nothing to divide by."""
    base = group.rates["base"].exact
    rates = {rate: exact for rate in TIED_RATES if (exact := view.reference.rates[rate].exact) is not None}
    if base is None or len(rates) < len(TIED_RATES):
        return None
    return Held(base, rates, forced(solve, base, **rates))


def conflict(view: View, group: Group, solve: str) -> list[str]:
    first, second = (SHORT_RATES[rate]() for rate in TIED_RATES if rate != solve)
    words = {
        "group": view.name(group),
        "reference": view.name(view.reference),
        "first": first,
        "second": second,
        "rate": SHORT_RATES[solve](),
    }
    held = hold_two(view, group, solve)
    if held is None:
        return [
            _("A rate in the formula has nothing to divide by, so it cannot be worked for {group}.", **words)
        ]
    if held.solved is None:
        return [_("For {group}, the {first} and {second} of {reference} fix no single {rate}.", **words)]
    words |= {"needed": numbers.decimal(held.solved), "actual": numbers.decimal(held.rates[solve])}
    if held.solved > 1:
        return [
            _(
                "To match {reference} on {first} and {second}, {group} would need {rate} {needed}. No rate "
                "exceeds 1, so no classifier can match both.",
                **words,
            )
        ]
    if held.solved == held.rates[solve]:
        return [
            _(
                "To match {reference} on {first} and {second}, {group} would need {rate} {needed}, the same "
                "as {reference}. Here all three can be equal.",
                **words,
            )
        ]
    return [
        _(
            "To match {reference} on {first} and {second}, {group} would need {rate} {needed}; {reference} "
            "has {actual}.",
            **words,
        ),
        _("So {group} cannot match all three.", **words),
    ]


def held_table(view: View, group: Group, held: Held, solve: str) -> Figures:
    rates = ("base", *TIED_RATES)
    matched = {**held.rates, solve: held.solved, "base": held.base}
    rows = [
        [view.name(each), *(rate_cell(each.rates[rate], sampled=False) for rate in rates)]
        for each in (view.reference, group)
    ]
    name = _("{group}, if it matched on two", group=view.name(group))
    rows.append([name, *(numbers.decimal(matched[rate]) for rate in rates)])
    return Figures(
        _("Hold two, see the third"), [_("Group"), *(view.wording.rates[rate]() for rate in rates)], rows
    )


def rests_on_few(view: View, group: Group) -> list[str]:
    """The identity is exact for any counts, but small ones say little about the people behind them."""
    short = odds.needs(view, group, "base") + [
        need for rate in TIED_RATES for need in odds.needs(view, view.reference, rate)
    ]
    return (
        [" ".join([_("This is arithmetic on counts under the minimum, not a comparison."), *short])]
        if short
        else []
    )


def theorem() -> str:
    return _(
        "When base rates differ, equal precision and equal tpr force fpr to differ, unless precision is 1 "
        "or tpr is 0. The figures illustrate, and do not prove, Kleinberg, Mullainathan and Raghavan (arXiv "
        "1609.05807) and Chouldechova (arXiv 1610.07524). They cannot say why base rates differ: history, "
        "the labelling, or who came to be screened."
    )
