"""Selection rates and impact ratios, which need no outcome."""

from fair.core.comparison import Group
from fair.sentences import overview
from fair.sentences.figures import READINGS, Figures, Muted, lines, rate_cell, share, yes_no
from fair.view import View
from fair.words import numbers
from fair.words.language import _


def favourable(view: View) -> str:
    return view.wording.unselected() if view.wording.selection_is_harm else view.wording.selected()


def ratio_text(view: View, group: Group) -> str:
    impact = group.impact
    interval = numbers.span(impact.low, impact.high) if view.sampled else ""
    # Two decimals could print 0.80 for a ratio that is below four-fifths.
    value = numbers.decimal(impact.value, 3 if impact.value and 0.795 <= impact.value < 0.8 else 2)
    return f"{value} ({interval})" if interval else value


def standing(view: View, group: Group) -> str:
    """Why a group has no ratio to compare, or else where the ratio stands."""
    impact = group.impact
    if impact.excluded:
        return _("excluded: under {share} of the people", share=f"{float(view.rules.exclude_under) * 100:g}%")
    if impact.below_four_fifths is None:
        return READINGS["not_compared"]()
    if group is view.comparison.impact_reference:
        return _("the highest rate")
    if view.sampled and (impact.low or 0) < 0.8 < (impact.high or 0):
        return _("its interval includes four-fifths")
    return _("below four-fifths") if impact.below_four_fifths else _("not below four-fifths")


def headline(view: View) -> list[str]:
    top = view.comparison.impact_reference
    if top is None:
        return [
            _(
                "There is no impact ratio: no group that meets the minimum has anybody with the favourable "
                "decision."
            )
        ]
    compared = [
        group for group in view.shown if group is not top and group.impact.below_four_fifths is not None
    ]
    if not compared:
        return [_("No other group shown can be compared with {group}.", group=view.name(top))]
    lowest = min(compared, key=lambda group: group.impact.value or 0)
    return [
        _(
            "{decision}: {share} for {group}, against {top_share} for {top}, an impact ratio of {ratio}.",
            decision=favourable(view),
            share=share(lowest.impact.favoured, lowest.counts.people),
            group=view.name(lowest),
            top_share=share(top.impact.favoured, top.counts.people),
            top=view.name(top),
            ratio=ratio_text(view, lowest),
        )
    ]


def ratio_title(view: View) -> str:
    top = view.comparison.impact_reference
    if top is None:
        return _("Impact ratio")
    return _(
        "Impact ratio: “{decision}”, over that rate in {group}",
        decision=favourable(view),
        group=view.short_name(top),
    )


def caution() -> str:
    return _("The four-fifths line is a rule of thumb, and this is no legal audit.")


def impact_table(view: View) -> Figures:
    def row(group: Group) -> list[str]:
        compared = group.impact.below_four_fifths is not None
        return [
            view.name(group),
            rate_cell(group.rates["selection"], view.sampled, view.rules.minimum),
            lines(ratio_text(view, group), muted=not compared),
            yes_no(group.impact.below_four_fifths) if compared else Muted(standing(view, group)),
        ]

    header = [_("Group"), view.wording.rates["selection"](), _("Impact ratio"), _("Below four-fifths")]
    return Figures(
        overview.confidence_title(view, ratio_title(view)), header, [row(group) for group in view.shown]
    )
