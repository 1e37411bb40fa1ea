"""The dashboard's shell: navigation, the sidebar and the address, around whichever page is open."""

import streamlit as st

from fair.paths import APP
from fair.ui import address, navigation, process, sidebar, text, tour
from fair.ui.viewer import current_viewer
from fair.words.language import speaking


def main() -> None:
    st.set_page_config(page_icon=APP / "static" / "icon.svg", layout="wide", initial_sidebar_state=270)
    viewer = current_viewer()
    address.read(viewer)
    with process.in_turn(viewer.page), speaking(viewer.scenario.lang):
        navigation.open_page(viewer)
        viewer.settle()
        address.write(viewer)
        text.styles(viewer)
        sidebar.show(viewer)
        page()


@st.fragment
def page() -> None:
    """A control on the page reruns this alone, unless its change shows in the shell too."""
    viewer = current_viewer()
    if viewer.shell_is_stale:
        st.rerun()
    with process.in_turn(viewer.page), speaking(viewer.scenario.lang):
        if viewer.scenario is not viewer.view.scenario:
            viewer.settle()
            address.write(viewer)
        text.notice(viewer.notices)
        if tour.show(viewer):
            navigation.run_page(viewer)
        if viewer.scenario.present and not viewer.scenario.tour:  # the tour's own bar has this button
            tour.leave_presenter_view(viewer)


process.keep_uploads_in_memory()
process.shorten_collections()
app = st.App(main, lifespan=process.releasing_viewers)
