"""All that one viewer has chosen, loaded or typed. It lives in their session, and ends with it."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from fair.analysis.dataset import Dataset
from fair.scenario.file import Saved, base_dataset
from fair.scenario.notes import NoteText
from fair.scenario.settings import OF_DATA, OWN, SETTINGS, Scenario
from fair.teaching.tour import step_scenario
from fair.view import View
from fair.words.language import _

if TYPE_CHECKING:
    from fair.ui.editor import Sheet
    from fair.ui.upload import Upload

_PRESENTER_ZOOM = 1.4
# What a slider or a field changes, and that neither the sidebar nor the navigation reads.
_OF_THE_PAGE = {
    *("threshold", "versus", "budget", "group_thresholds", "c_mix"),
    *("rate", "other_rate", "n", "other_n", "pair", "margin", "seed"),
}


@dataclass
class Viewer:
    scenario: Scenario = field(default_factory=Scenario)
    own: Dataset | None = None
    note: NoteText = field(default_factory=NoteText)
    note_about: str | None = None  # the data that was in use when the note was begun, or last checked
    answers: dict[str, Any] = field(default_factory=dict)  # to the exercises and the tour
    upload: "Upload | None" = None
    sheet: "Sheet | None" = None
    undo: list[Scenario] = field(default_factory=list)
    set_aside: dict[str, dict[str, Any]] = field(default_factory=dict)  # choices made on other data sets
    before_tour: Scenario | None = None
    notices: list[str] = field(default_factory=list)
    page: str | None = None
    going_to: str | None = None
    addresses: dict[str, Scenario] = field(default_factory=dict)  # those written lately, the newest last
    from_link: bool = False  # the scenario was just read from an address
    view: View = field(init=False)

    @property
    def zoom(self) -> float:
        return _PRESENTER_ZOOM if self.scenario.present else 1.0

    @property
    def shell_is_stale(self) -> bool:
        changed = self.scenario.differences(self.view.scenario)
        return self.going_to is not None or not changed.keys() <= _OF_THE_PAGE

    def choose(self, **settings: Any) -> None:
        self.notices = []
        self.scenario = self.scenario.updated(settings)[0]

    def go(self, page: str, **settings: Any) -> None:
        self.choose(**settings)
        self.going_to = page

    def become(self, scenario: Scenario) -> None:
        """Take a whole scenario, and set aside what it would lose: a tour's start, or another data set's."""
        if self.scenario.tour is None:
            self.set_aside[self.scenario.data] = {name: getattr(self.scenario, name) for name in OF_DATA}
            self.before_tour = self.scenario if scenario.tour else None
        if scenario.data != self.scenario.data or scenario.tour != self.scenario.tour:
            self.undo = []
        self.notices = []
        self.scenario = scenario

    def switch_data(self, data: str) -> None:
        if data != self.scenario.data or self.scenario.tour:
            self.leave_tour()
            self.become(self.scenario.on_data(data))
            self.choose(**self.set_aside.get(data, {}))

    def load(self, dataset: Dataset) -> None:
        self.leave_tour()
        self.become(self.scenario_on(dataset))
        self.own, self.undo = dataset, []

    def scenario_on(self, dataset: Dataset) -> Scenario:
        """The same scores read again, as with one more group column, keep their thresholds."""
        fresh = self.scenario.on_data(OWN)
        if not (self.own and self.own.tally.scale.same_as(dataset.tally.scale)):
            return fresh
        earlier = vars(self.scenario) if self.scenario.data == OWN else self.set_aside.get(OWN, {})
        return fresh.updated({name: earlier.get(name) for name in ("threshold", "versus", "budget")})[0]

    def open(self, saved: Saved) -> None:
        self.become(saved.scenario)
        self.note, self.note_about, self.undo = saved.note, None, []
        if saved.scenario.data == OWN:
            self.own = saved.dataset

    def reset(self) -> None:
        """Back to the defaults. The viewer's own data, with their choices on it, and their note stay."""
        self.leave_tour()
        self.become(Scenario(lang=self.scenario.lang))
        self.set_aside = {data: kept for data, kept in self.set_aside.items() if Scenario(data).is_private}
        self.undo = []

    def visit_step(self, step: int) -> None:
        self.become(replace(step_scenario(step), lang=self.scenario.lang, present=self.scenario.present))

    def leave_tour(self) -> None:
        if self.scenario.tour:
            earlier = self.before_tour or Scenario()
            self.become(replace(earlier, lang=self.scenario.lang, present=self.scenario.present))

    def settle(self) -> None:
        """Fit the scenario to the data. A choice that no longer fits goes back to its default."""
        self.view = View(base_dataset(self.scenario, self.own), self.scenario)
        if problems := self.view.problems:
            if self.from_link:
                self.notices += [f"{problem} {_('The default is used.')}" for problem in problems.values()]
            self.scenario = self.scenario.updated({name: SETTINGS[name].default for name in problems})[0]
            self.view = View(self.view.base, self.scenario)
        self.from_link = False

    def saved(self) -> Saved:
        return Saved(self.scenario, self.view.base, self.note)


def current_viewer() -> Viewer:
    if "viewer" not in st.session_state:
        st.session_state.viewer = Viewer()
    viewer: Viewer = st.session_state.viewer
    return viewer
