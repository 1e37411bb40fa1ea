"""Your own data: load a table, confirm what its columns are, and see every row accounted for."""

from dataclasses import replace

import streamlit as st

from fair.scenario.file import read_scenario
from fair.scenario.settings import BLANK
from fair.sentences import context, overview
from fair.analysis.dataset import Dataset
from fair.words.errors import InputError
from fair.read.formats.files import MOST_UPLOAD_MEGABYTES
from fair.read.columns.groups import MOST_GROUPS
from fair.read.templates import SUMMARY_QUERY, TEMPLATES
from fair.ui import charts, controls, panels, text, upload
from fair.ui.columns import Form
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words.language import _, speaking
from fair.words.wordings import WORDINGS

viewer = current_viewer()


def load() -> None:
    upload.receive(viewer)
    if viewer.upload:
        confirm(viewer.upload)
    else:
        st.button(_("Or type counts into a blank table"), on_click=start_blank)
        st.header(_("The data in use"), anchor=False)
        text.prose(" ".join([context.credit(viewer.view), *context.restatement(viewer.view)]))
        panels.receipt(viewer.view)


def confirm(waiting: upload.Upload) -> None:
    if not (waiting.table or waiting.error):
        waiting.read()
    if waiting.table:
        text.table(upload.preview(waiting.name, waiting.table))
    else:
        text.notice([waiting.error, _("The data that was loaded before is unchanged.")])
    upload.file_options(viewer, waiting)
    if not waiting.table:
        return
    st.header(_("Check these guesses"), anchor=False)
    Form(waiting, waiting.table).show()
    dataset = waiting.dataset(waiting.table)
    if isinstance(dataset, str):
        text.notice([dataset])
        return
    view = View(dataset, replace(viewer.scenario_on(dataset), wording=waiting.wording))
    text.headline(context.restatement(view))
    if view.has_scores and view.scenario.threshold is None and view.scenario.budget is None:
        text.prose(_("That threshold is only a start, near the middle. Set your own on the next page."))
    text.cautions(view)
    st.button(_("Use this data"), type="primary", size="large", on_click=use, args=(dataset, waiting.wording))
    st.header(_("The receipt"), anchor=False)
    panels.receipt(view)
    text.table(overview.counts_table(view))
    text.remarks(*context.hidden_groups(view))


def use(dataset: Dataset, wording: str) -> None:
    viewer.load(replace(dataset, wording=WORDINGS[wording]))
    if viewer.own and View(viewer.own, viewer.scenario).comparison.has_error_rates:
        viewer.go("equalized-odds", view=None)
    else:
        viewer.go("thresholds", view="selection")


def start_blank() -> None:
    viewer.switch_data(BLANK)
    viewer.go("equalized-odds", editing=True, view=None)


def templates() -> None:
    text.prose(_("Any of these shapes will do. Download one and type over its invented figures."))
    with st.container(horizontal=True):
        for name, template in TEMPLATES.items():
            charts.download(template.title(), f"fairgap-{name}.csv", template.csv.encode)
    text.prose(_("A warehouse table of any size becomes a small summary with one query:"))
    st.code(SUMMARY_QUERY, language="sql")
    text.prose(
        _(
            "An upload may be up to {megabytes} MB, with up to {groups} groups. The fairgap command takes "
            "larger files.",
            megabytes=MOST_UPLOAD_MEGABYTES,
            groups=MOST_GROUPS,
        )
    )


def scenario() -> None:
    st.header(_("Save"), anchor=False)
    panels.save_scenario(viewer)
    st.header(_("Open"), anchor=False)
    text.remarks(_("Opening a scenario replaces the data, the settings and the note that you have now."))
    st.file_uploader(_("A scenario file saved by fairgap"), key="scenario-file", on_change=open_scenario)


def open_scenario() -> None:
    if not (file := st.session_state["scenario-file"]):
        return
    try:
        with speaking(viewer.scenario.lang):
            viewer.open(read_scenario(file.getvalue()))
    except InputError as error:
        viewer.notices = [str(error)]
        return
    viewer.go("note", view=None)
    with speaking(viewer.scenario.lang):
        viewer.notices = [_("The scenario is open, with its data, its settings and its note.")]


chosen = controls.open_view("data")
previewing = chosen == "load" and viewer.upload
text.heading(_("What does your own data show?"), viewer.view, label=_("Your data") if previewing else "")
controls.views("data", _("Load a table"), _("Templates and limits"), _("Save or open a scenario"))
{"load": load, "templates": templates, "scenario": scenario}[chosen]()
