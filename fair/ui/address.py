"""Keeping the address and the scenario in step, so that a link, a reload and Back all show what was there."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fair.scenario.link import from_link, to_link
from fair.scenario.settings import OWN
from fair.ui.viewer import Viewer
from fair.words.language import _
from fair.words.names import quoted


def went_back() -> bool:
    """Or forward. Streamlit knows, but does not document that it does; a browser test watches it."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def read(viewer: Viewer) -> None:
    """At any other time the viewer knows best: a quick second click still carries the address before."""
    parameters = st.query_params.to_dict()
    if not (went_back() or (viewer.page is None and parameters)):
        return
    scenario, bad = from_link(parameters)
    viewer.came_by_link = True
    viewer.adopt(viewer.on_data(scenario, viewer.private) if scenario.source.data == OWN else scenario)
    if bad:
        with viewer.spoken_to():
            message = _(
                "Part of the link was not understood, and is left at its default: {parts}.", parts=quoted(bad)
            )
        viewer.notices.append(message)


def write(viewer: Viewer) -> None:
    if (parameters := to_link(viewer.scenario)) != st.query_params.to_dict():
        st.query_params.from_dict(parameters)
