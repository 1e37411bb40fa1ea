"""Calibration against error rates: a score can mean the same for all, and still err unequally."""

import streamlit as st

from fair.charts import groups
from fair.core.calibration import shares_by_band
from fair.core.rates import ERROR_RATES
from fair.scenario.settings import C_PEOPLE, C_STEP
from fair.sentences import calibration, context, odds, overview
from fair.teaching import compas, group_c
from fair.ui import charts, controls, formula, needs, panels, slider, text
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words.language import _
from fair.words.wordings import SHORT_RATES

viewer = current_viewer()


def opening(question: str, view: View) -> None:
    text.heading(question, view)
    controls.views(
        "calibration", _("Score bands"), _("Group C: move a base rate"), _("The formula"), _("COMPAS")
    )


def bands() -> None:
    view = viewer.view
    opening(_("Can a score mean the same for all, and still err unequally?"), view)
    if not needs.met(view, scores=True, outcomes=True):
        return
    found = shares_by_band(view.tally, view.reference.index, view.rules)
    text.headline(calibration.headline(view, found))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        slider.threshold(view)
        if len(view.others) >= groups.MOST_LINES:
            panels.focus(view)
        st.button(
            _("Try it: add a toy group C"),
            type="primary",
            on_click=lambda: viewer.choose(view="group-c", with_c=True),
        )
    pictures = [groups.shares(view, found), *(groups.rate_rows(view, rate) for rate in ERROR_RATES)]
    charts.beside(*pictures)
    text.cautions(view)
    charts.details(
        context.stamp(view),
        pictures,
        lambda: [calibration.bands_table(view, found), overview.rates_table(view)],
    )
    text.about(view, *calibration.small_bands(view, found))


def add_group_c() -> None:
    view = group_c.demonstration(viewer.scenario)
    opening(_("What happens when only the mix of people moves?"), view)
    text.headline(group_c.headline(view))
    if viewer.scenario.with_c:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            move_group_c()
    else:
        st.button(_("Add group C"), type="primary", on_click=lambda: viewer.choose(with_c=True))
    scored = view if view.has_scores else group_c.demonstration(viewer.scenario, "high")
    found = shares_by_band(scored.tally, scored.reference.index, scored.rules)
    pictures = [groups.shares(scored, found), *(groups.gaps(view, rate, 1.0) for rate in ERROR_RATES)]
    charts.side_by_side(*pictures)
    text.prose(" ".join(group_c.in_people(view)))
    controls.segments(_("Threshold"), "c_threshold", group_c.thresholds(scored))
    text.table(overview.rates_table(view, gaps=True))
    charts.details(
        context.stamp(view),
        pictures,
        lambda: [calibration.bands_table(scored, found), overview.rates_table(view, gaps=True)],
    )
    text.about(view)


def move_group_c() -> None:
    low, mid, high = viewer.scenario.c_mix
    titles = {name: preset.title() for name, preset in group_c.PRESETS.items()}
    controls.bound(
        st.pills,
        _("Presets"),
        "c_preset",
        group_c.preset_of(viewer.scenario),
        lambda name: viewer.choose(**group_c.with_preset(viewer.scenario, name) if name else {}),
        label_visibility="collapsed",
        wrap=True,
        **controls.among(titles),
    )
    controls.bound(
        st.slider,
        _(
            "C's people: **{low} low**, **{mid} mid**, **{high} high**",
            low=low,
            mid=mid,
            high=high,
        ),
        "c_mix",
        (low, low + mid),
        lambda ends: viewer.choose(c_mix=(ends[0], ends[1] - ends[0], C_PEOPLE - ends[1])),
        min_value=0,
        max_value=C_PEOPLE,
        step=C_STEP,
        help=_("The handles divide the bands."),
    )


def hold_two() -> None:
    view, solve = viewer.view, viewer.scenario.solve
    opening(_("Hold two rates equal: what must the third be?"), view)
    if not (needs.met(view, outcomes=True, groups=True) and (group := odds.featured(view))):
        return
    text.headline(calibration.conflict(view, group, solve))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.segments(
            _("Work out"), "solve", {rate: SHORT_RATES[rate]() for rate in calibration.TIED_RATES}
        )
        slider.threshold(view)
        panels.focus(view)
    if held := calibration.hold_two(view, group, solve):
        formula.show(held, solve)
        text.table(calibration.held_table(view, group, held, solve))
    text.notice(calibration.rests_on_few(view, group))
    text.prose(odds.rate_against_reference(view, group, "base"), calibration.theorem())
    text.about(view)


def dispute() -> None:
    view = compas.dispute(viewer.scenario)
    opening(_("COMPAS: can both sides be right?"), view)
    text.headline(compas.headline())
    found = shares_by_band(view.tally, view.reference.index, view.rules)
    pictures = [
        *(groups.rate_rows(view, rate) for rate in ("fpr", "precision", "base")),
        groups.shares(view, found),
    ]
    sides = {
        _("ProPublica: error rates"): compas.propublica(view),
        _("Northpointe: what a flag means"): compas.northpointe(view),
    }
    for column, (title, argument), picture in zip(
        st.columns(2, border=True), sides.items(), pictures, strict=False
    ):
        with column:
            st.header(title, anchor=False)
            text.prose(" ".join(argument))
            charts.draw(picture)
    st.header(_("Why both can hold: the base rates differ"), anchor=False)
    text.prose(" ".join(calibration.conflict(view, view.others[0], "fpr")), calibration.theorem())
    charts.side_by_side(*pictures[2:])
    text.prose(compas.setting(view), context.credit(view))
    if viewer.scenario.data != "compas":
        st.button(_("Use COMPAS on every page"), on_click=viewer.switch_data, args=("compas",))
    charts.details(
        context.stamp(view),
        pictures,
        lambda: [overview.rates_table(view, gaps=True), calibration.bands_table(view, found)],
    )


{"bands": bands, "group-c": add_group_c, "formula": hold_two, "compas": dispute}[
    controls.open_view("calibration")
]()
