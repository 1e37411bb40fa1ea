"""The point in one picture and one sentence, and the ways on."""

import streamlit as st

from fair.panels import notices, people, rates, summary
from fair.panels.live import live
from fair.ui import controls, downloads, needs, screen
from fair.ui.viewer import current_viewer
from fair.words.language import _

viewer = current_viewer()
analysis = viewer.analysis

screen.heading(_("Why can't a screening tool meet every fairness goal at once?"), analysis)
if needs.met(analysis):
    with controls.row():
        st.button(_("Take the guided tour"), type="primary", on_click=viewer.join_tour)
        if not viewer.scenario.source.is_private:
            controls.button(_("Use your own data"), "data")
        controls.focus(analysis)
    downloads.answer(
        analysis, live(analysis, people.people, summary.our_threshold, notices.small_print), rates.counts
    )
    if box := controls.unfolded(_("The tour as one file, to hand out"), "handout"):
        with box:
            screen.say(_("It needs no server and no network, and holds this data's counts."))
            downloads.report(viewer, _("The lesson"), "lesson", "fairgap-lesson.html")
    screen.say(
        _("fairgap gives the counts, the uncertainty and the trade-off, and never a verdict."), tone="small"
    )
