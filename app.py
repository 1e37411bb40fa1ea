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
    with speaking(viewer.scenario.lang):
        page = navigation.open_page(viewer)
        viewer.settle()
        address.write(viewer)
        text.styles(viewer)
        sidebar.show(viewer)
        text.notice(viewer.notices)
        if tour.show(viewer):
            page.run()


process.keep_uploads_in_memory()
process.shorten_collections()
app = st.App(main)
