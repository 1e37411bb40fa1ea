"""A scenario as the parameters of an address."""

import json
from collections.abc import Mapping
from typing import Any

from fair.scenario.settings import OWN, SETTINGS, Scenario

LONGEST_VALUE = 30_000


def to_link(scenario: Scenario, base: Scenario) -> dict[str, str]:
    """What differs from `base`, and never anything taken from the user's own data."""
    public = scenario.on_data(OWN) if scenario.is_private else scenario
    return {setting: _written(setting, value) for setting, value in public.differences(base).items()}


def from_link(parameters: Mapping[str, str], base: Scenario) -> tuple[Scenario, list[str]]:
    """The scenario, and the parameters that were no good and left at their default."""
    values, unreadable = {}, []
    for setting, text in parameters.items():
        try:
            values[setting] = _read(setting, text)
        except (KeyError, ValueError, RecursionError):
            unreadable.append(setting)
    scenario, bad = base.updated(values)
    return scenario, unreadable + bad


def _written(setting: str, value: Any) -> str:
    if SETTINGS[setting].metadata["text"]:
        return value or ""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _read(setting: str, text: str) -> Any:
    if len(text) > LONGEST_VALUE:
        raise ValueError
    return (text or None) if SETTINGS[setting].metadata["text"] else json.loads(text)
