"""The pages, their addresses, and moving between them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from types import CodeType

import streamlit as st

from fair.paths import APP
from fair.scenario.settings import VIEWS
from fair.teaching.tour import STEPS
from fair.ui.viewer import Viewer
from fair.words.language import Text

START = ""
TITLES = {
    START: Text("Start"),
    "equalized-odds": Text("Equalized odds"),
    "calibration": Text("Calibration"),
    "thresholds": Text("Thresholds"),
    "intervals": Text("Intervals"),
    "data": Text("Your data"),
    "note": Text("Findings note"),
    "exercises": Text("Exercises"),
}


def script(page: str) -> Path:
    return APP / "pages" / f"{page.replace('-', '_') or 'start'}.py"


def open_page(viewer: Viewer) -> None:
    pages = [
        st.Page(script(page), title=title(), url_path=page or None, default=page == START)
        for page, title in TITLES.items()
    ]
    opened = st.navigation(pages, position="top")
    _keep_tour_on_its_page(viewer, opened.url_path)
    wanted, viewer.going_to = viewer.going_to, None
    if wanted is not None and wanted != opened.url_path:
        viewer.going_to = wanted
        st.switch_page(script(wanted))
    if wanted is None and opened.url_path != viewer.page and not viewer.from_link:
        viewer.notices = []
    viewer.page = opened.url_path
    if viewer.scenario.view not in (None, *VIEWS.get(viewer.page, ())[1:]):
        viewer.scenario = replace(viewer.scenario, view=None)


def run_page(viewer: Viewer) -> None:
    """Not through `st.Page.run`, which a fragment cannot call when it reruns by itself."""
    exec(_compiled(viewer.page or START), {"__name__": "__page__"})


@cache
def _compiled(page: str) -> CodeType:
    return compile(script(page).read_bytes(), script(page), "exec")


def _keep_tour_on_its_page(viewer: Viewer, opened: str) -> None:
    """A step or its link leads to the step's page; going to any other page by hand ends the tour."""
    step = viewer.scenario.tour
    if step is None or opened == STEPS[step - 1].page:
        return
    if viewer.from_link or (opened == viewer.page and viewer.going_to is None):
        viewer.going_to = STEPS[step - 1].page
    elif viewer.going_to != STEPS[step - 1].page:
        viewer.leave_tour()
