"""The point in one picture and one sentence, and the way to each page."""

import streamlit as st

from fair.charts import groups
from fair.scenario.settings import Scenario
from fair.sentences import context, odds, overview
from fair.read.examples import example
from fair.ui import charts, navigation, text, tour
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words.language import _

toy = View(example(Scenario.data), Scenario())
picture = groups.people(toy, "tpr")
questions = {
    "equalized-odds": _("Do both kinds of error fall equally?"),
    "calibration": _("Can a score mean the same for all, and still err unequally?"),
    "thresholds": _("What does each threshold cost, and whom?"),
    "intervals": _("When is a group too small to say anything?"),
    "data": _("Load a spreadsheet, and see every row accounted for."),
    "note": _("Write up the counts, the uncertainty and your decision."),
    "exercises": _("Practise, with checked answers."),
}

text.heading(_("Why can't a screening tool meet every fairness goal at once?"), toy)
point, drawing = st.columns([2, 3], gap="large", vertical_alignment="center")
with point:
    text.headline([odds.the_point(toy)])
    st.button(
        _("Take the guided tour"),
        type="primary",
        size="large",
        on_click=tour.visit,
        args=(current_viewer(), 1),
    )
    text.remarks(_("fairgap gives the counts, the uncertainty and the trade-off, and never a verdict."))
with drawing:
    charts.draw(picture)

for row in (list(questions)[:4], list(questions)[4:]):
    for column, page in zip(st.columns(len(row), border=True), row, strict=True):
        with column:
            title = f"**{navigation.TITLES[page]()}**"
            st.page_link(
                navigation.script(page), label=title, icon=":material/arrow_forward:", icon_position="right"
            )
            text.prose(questions[page])

charts.details(context.stamp(toy), [picture], lambda: [overview.counts_table(toy)])
text.about(toy)
