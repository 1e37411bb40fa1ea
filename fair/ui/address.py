"""Keeping the address and the scenario in step, so that a link, a reload and Back all show what was there."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fair.scenario.link import from_link, to_link
from fair.scenario.settings import OWN, Scenario
from fair.teaching.tour import step_scenario
from fair.ui.viewer import Viewer
from fair.words.language import _, speaking
from fair.words.names import quoted

_REMEMBERED = 30


def read(viewer: Viewer) -> None:
    parameters = st.query_params.to_dict()
    address = _text(parameters)
    if viewer.addresses:
        written, scenario = next(reversed(viewer.addresses.items()))
        # A page switch empties the address, and a quick second click can still carry the one before.
        if not (address or _went_back()) or address == written or scenario != viewer.scenario:
            return
    if address in viewer.addresses:
        viewer.become(viewer.addresses[address])
    elif address:
        _follow(viewer, parameters)


def write(viewer: Viewer) -> None:
    scenario = viewer.scenario
    parameters = to_link(scenario, _base(scenario.tour))
    if scenario.tour:
        parameters = {"tour": str(scenario.tour), **parameters}
    viewer.addresses.pop(address := _text(parameters), None)
    viewer.addresses[address] = scenario
    if len(viewer.addresses) > _REMEMBERED:
        del viewer.addresses[next(iter(viewer.addresses))]
    if parameters != st.query_params.to_dict():
        st.query_params.from_dict(parameters)


def _went_back() -> bool:
    """Streamlit knows a use of Back or Forward, but does not document that it does."""
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def _text(parameters: Mapping[str, str]) -> str:
    return urlencode(sorted(parameters.items()))


def _base(step: int | None) -> Scenario:
    """A tour step's link lists only what differs from that step."""
    return step_scenario(step) if step else Scenario()


def _follow(viewer: Viewer, parameters: Mapping[str, str]) -> None:
    step = from_link(parameters, Scenario())[0].tour
    scenario, bad = from_link(parameters, _base(step))
    notices = []
    with speaking(scenario.lang):
        if bad:
            message = _(
                "Part of the link was not understood, and is left at its default: {parts}.", parts=quoted(bad)
            )
            notices.append(message)
        if scenario.data == OWN and not viewer.own:
            scenario = scenario.on_data(Scenario.data)
            notices.append(
                _(
                    "This link was made on someone's own data, and the data is not included. Toy data is "
                    "shown. To see theirs, load the data or open its scenario file on the data page."
                )
            )
    viewer.become(scenario)
    viewer.notices, viewer.from_link = notices, True
