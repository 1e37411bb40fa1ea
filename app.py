"""The dashboard's shell: navigation, the sidebar and the address, around whichever page is open."""

import streamlit as st

from fair.paths import APP
from fair.ui import address, keeping, navigation, needs, process, screen, server, sidebar, tour
from fair.ui.viewer import PAGE, RECORD, current_viewer


def main() -> None:
    st.set_page_config(page_icon=APP / "static" / "icon.svg", layout="wide", initial_sidebar_state=270)
    viewer = current_viewer()
    if viewer.page is None:
        server.welcome(viewer)
    address.read(viewer)
    with process.in_turn(viewer.page), viewer.spoken_to():
        navigation.open_page(viewer)
        viewer.in_the_shell = viewer.scenario
        screen.styles(viewer)
        sidebar.show(viewer)
        page()
        keeping.in_the_shell(viewer)


@st.fragment(key=PAGE)
def page() -> None:
    """A control on the page reruns this alone, unless its change shows in the shell too."""
    viewer = current_viewer()
    if viewer.shell_is_stale:
        st.rerun()
    with process.in_turn(viewer.page), viewer.spoken_to():
        viewer.drag_redraws = False
        if viewer.lacks_data and viewer.page not in ("data", "exercises"):
            needs.own_data(viewer)
        elif viewer.scenario.display.tour:
            tour.show(viewer)
        else:
            navigation.run_page(viewer)
        record()


@st.fragment(key=RECORD)
def record() -> None:
    """All that most drags need of the server: the choice goes into the address, or into the tab."""
    viewer = current_viewer()
    address.write(viewer)
    keeping.on_the_page(viewer)


process.keep_uploads_in_memory()
process.shorten_collections()
app = st.App(main, lifespan=server.lifespan)
