"""The choices that hold on every page."""

import streamlit as st

from fair.read.columns.numeric import MOST_PEOPLE
from fair.read.examples import EXAMPLES, HAS_GROUP_D
from fair.scenario.settings import BLANK, CONFIDENCES, MOST_SHOWN, OWN
from fair.ui import controls, editor, text
from fair.ui.viewer import Viewer
from fair.words import numbers
from fair.words.language import LANGUAGES, _
from fair.words.wordings import WORDINGS


def show(viewer: Viewer) -> None:
    if viewer.scenario.present:
        return
    with st.sidebar:
        controls.segments(_("Language"), "lang", LANGUAGES, label_visibility="collapsed")
        _data(viewer)
        _groups(viewer)
        _limits()
        controls.setting(st.toggle, _("Presenter view"), "present")
        st.button(
            _("Reset"),
            on_click=viewer.reset,
            help=_("Back to the defaults. Your own data and your note stay."),
        )


def _data(viewer: Viewer) -> None:
    scenario = viewer.scenario
    titles = {name: example.title() for name, example in EXAMPLES.items()}
    if viewer.own:
        titles[OWN] = _("Your data: {name}", name=viewer.own.name)
    titles[BLANK] = _("A blank table to type in")
    controls.bound(
        st.selectbox, _("Data set"), "data", scenario.data, viewer.switch_data, **controls.among(titles)
    )
    if scenario.edits and not scenario.is_private:
        st.button(_("Drop the what-if"), on_click=editor.commit, args=(viewer, None), icon=":material/undo:")
    elif scenario.data == HAS_GROUP_D:
        controls.setting(st.toggle, _("Add the tiny group D"), "with_d")
    if scenario.is_private:
        text.remarks(
            _(
                "A link does not include your data. To keep or share it, save a scenario on the data or "
                "note page."
            )
        )
        wordings = {name: wording.title() for name, wording in WORDINGS.items()}
        controls.setting(
            st.selectbox, _("Wording"), "wording", viewer.view.wording.name, **controls.among(wordings)
        )


def _groups(viewer: Viewer) -> None:
    view = viewer.view
    if len(columns := view.base.roles.groups) > 1 and not view.scenario.edits:
        controls.bound(
            st.multiselect,
            _("Group by"),
            "by",
            list(view.unedited.roles.groups),
            lambda by: viewer.choose(by=by, reference=None, shown=(), focus=None),
            options=columns,
            select_all=False,
            help=_("Choose two or more to see their intersections."),
        )
    labels = {view.ids[group.index]: view.short_name(group) for group in view.comparison.groups}
    named = {
        view.ids[group.index]: labels[view.ids[group.index]]
        for group in view.comparison.groups
        if group.named
    }
    reference = view.ids[view.reference.index]
    controls.setting(st.selectbox, _("Reference group"), "reference", reference, **controls.among(named))
    shown = [view.ids[group.index] for group in view.shown]
    controls.setting(
        st.multiselect,
        _("Groups shown"),
        "shown",
        shown if view.scenario.shown else [],
        placeholder=_("All") if len(shown) == len(labels) else _("The {count} largest", count=len(shown)),
        max_selections=MOST_SHOWN,
        select_all=False,
        **controls.among(labels),
    )


def _limits() -> None:
    controls.setting(
        st.number_input,
        _("Tolerance"),
        "tolerance",
        min_value=0.0,
        max_value=1.0,
        step=0.01,
        format="%g",
        help=_("The gap that you would accept. No value is a standard: choose one, and record why."),
    )
    controls.setting(
        st.number_input,
        _("Minimum people"),
        "minimum",
        min_value=0,
        max_value=MOST_PEOPLE,
        help=_("A rate that rests on fewer people than this is shown, but not compared."),
    )
    levels = {level: numbers.percent(level) for level in CONFIDENCES}
    controls.setting(st.selectbox, _("Confidence"), "confidence", filter_mode=None, **controls.among(levels))
