"""The pages, their addresses, and moving between them."""

from functools import cache
from pathlib import Path
from types import CodeType

import streamlit as st

from fair.paths import APP
from fair.scenario.link import to_link
from fair.ui.address import went_back
from fair.ui.viewer import START, Viewer
from fair.words.language import Text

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
    opened, wanted = st.navigation(pages, position="top").url_path, viewer.going_to
    if wanted not in (None, opened):
        viewer.page = opened
        st.switch_page(script(str(wanted)), query_params=to_link(viewer.scenario))
    if wanted is None and viewer.page not in (None, opened) and not went_back():  # chosen from the menu
        viewer.leave_tour()
        viewer.choose(view=None)
    viewer.page, viewer.going_to = opened, None


def run_page(viewer: Viewer) -> None:
    """Not through `st.Page.run`, which a fragment cannot call when it reruns by itself."""
    exec(_compiled(viewer.page or START), {"__name__": "__page__"})


@cache
def _compiled(page: str) -> CodeType:
    return compile(script(page).read_bytes(), script(page), "exec")
