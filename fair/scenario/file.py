"""A scenario file: the tallied counts, the settings and the note's text, as one JSON object."""

import json
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from fair.scenario import checks
from fair.scenario.counts import dataset_from_json, dataset_to_json
from fair.scenario.notes import LONGEST_TEXT, PARTS, NoteText
from fair.scenario.settings import OWN, Scenario
from fair.sources.dataset import Dataset
from fair.sources.edits import blank_table
from fair.sources.errors import InputError
from fair.sources.examples import example
from fair.words.language import _

FORMAT = 1
_KIND = "fairgap scenario"
_NOT_SAVED = ("tour", "revealed", "present")  # where the viewer was, not what they chose


class Saved(NamedTuple):
    scenario: Scenario
    dataset: Dataset  # before any regrouping or what-if, which are settings
    note: NoteText


def base_dataset(scenario: Scenario, own: Dataset | None) -> Dataset:
    if scenario.data == OWN and own:
        return own
    return blank_table() if scenario.is_private else example(scenario.data, scenario.with_d)


def write_scenario(saved: Saved) -> str:
    settings = {name: value for name, value in vars(saved.scenario).items() if name not in _NOT_SAVED}
    content = {
        "kind": _KIND,
        "format": FORMAT,
        "settings": settings,
        "note": asdict(saved.note),
        "data": dataset_to_json(saved.dataset),
    }
    return json.dumps(content, ensure_ascii=False) + "\n"


def read_scenario(data: bytes) -> Saved:
    try:
        content = json.loads(data)
        checks.require(content["kind"] == _KIND)
        if checks.whole(1, 10**9)(content["format"]) > FORMAT:
            raise InputError(_("This scenario was saved by a newer fairgap. Upgrade fairgap to open it."))
        return _saved(content)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(
            _("This file is damaged or is not a fairgap scenario. Choose a file saved by fairgap.")
        ) from error


def _saved(content: dict[str, Any]) -> Saved:
    scenario, bad = Scenario().updated(content["settings"])
    checks.require(not bad and scenario.tour is None)
    texts = {name: _text(value) for name, value in content["note"].items() if name != "additions"}
    note = NoteText(**texts, additions=checks.list_of(_text, PARTS)(content["note"]["additions"]))
    dataset = dataset_from_json(content["data"])
    if scenario.data != OWN and _counts(bundled := base_dataset(scenario, None)) == _counts(dataset):
        return Saved(scenario, bundled, note)
    # Counts that are not the bundled ones must not carry their label and credit.
    return Saved(replace(scenario, data=OWN), dataset, note)


def _counts(dataset: Dataset) -> list[Any]:
    content = dataset_to_json(dataset)
    return [content[part] for part in ("groups", "scale", "cells")]


def _text(value: Any) -> str:
    checks.require(isinstance(value, str) and len(value.encode()) <= 4 * LONGEST_TEXT)
    return str(value)
