"""A scenario file: the counts, the settings and the note's text, as one JSON object."""

import json
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np

from fair.analysis import filters
from fair.analysis.columns import find, read_cuts
from fair.analysis.dataset import Dataset
from fair.analysis.fit import fitted
from fair.analysis.question import Question
from fair.read.examples import blank_table, example
from fair.scenario.counts import SavedData, opened_data, saved_data
from fair.scenario.migration import from_format_1
from fair.scenario.notes import NoteText
from fair.scenario.settings import OWN, Scenario, Source
from fair.words.errors import InputError
from fair.words.language import Text

FORMAT = 2
_NOT_SAVED = ("tour", "revealed", "present")  # where the viewer was, not what they chose


class Saved(NamedTuple):
    scenario: Scenario
    dataset: Dataset  # before any filter, regrouping or what-if, which are settings
    note: NoteText = NoteText()


class _File(msgspec.Struct):
    kind: Literal["fairgap scenario"]
    format: Literal[2]
    settings: dict[str, Any]
    note: NoteText
    data: SavedData


def bundled(source: Source) -> Dataset:
    return blank_table() if source.is_private else example(source.data, source.with_d)


def columns_in_use(dataset: Dataset, question: Question) -> set[str]:
    """A summary keeps them all, since a reader must be told what it was added up over."""
    titles = dataset.entries.titles
    if dataset.roles.counts:
        return set(titles)
    used = {*dataset.roles.groups, *dataset.by}
    # A setting that does not fit uses no column, and must not stop the rest from being saved.
    for name in (*question.by, *question.within):
        with suppress(InputError):
            used.add(find(name, titles))
    for text in question.where:
        with suppress(InputError):
            used.add(filters.read_condition(text, titles).column)
    with suppress(InputError):
        used.update(read_cuts(question.cut, titles))
    return used


def write_scenario(saved: Saved, every_column: bool = False) -> str:
    dataset, scenario = saved.dataset, saved.scenario
    settings = {name: value for name, value in scenario.settings().items() if name not in _NOT_SAVED}
    kept = dataset.entries.titles if every_column else columns_in_use(dataset, scenario.question)
    content = _File("fairgap scenario", 2, settings, saved.note, saved_data(dataset, kept))
    return msgspec.json.encode(content).decode() + "\n"


def read_scenario(data: bytes) -> Saved:
    try:
        content = json.loads(data)
        if content["kind"] != "fairgap scenario" or content["format"] <= FORMAT:
            return _opened(content)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        text = Text("This file is damaged or is not a fairgap scenario. Choose a file saved by fairgap.")
        raise InputError("damaged_scenario", text) from error
    text = Text("This scenario was saved by a newer fairgap. Upgrade fairgap to open it.")
    raise InputError("newer_scenario", text)


def _opened(content: dict[str, Any]) -> Saved:
    if type(content["format"]) is int and content["format"] == 1:
        content = from_format_1(content)
    # Through JSON again, which also refuses text that cannot be written back.
    file = msgspec.json.decode(msgspec.json.encode(content), type=_File)
    scenario, bad = Scenario().updated(file.settings)
    if bad or scenario.display.tour:
        raise ValueError(bad)
    dataset = opened_data(file.data)
    if scenario.source.data != OWN and _same_counts(original := bundled(scenario.source), dataset):
        return Saved(scenario, original, file.note)
    fitted(dataset, scenario.question)  # refuses counts that make no groups, whatever is dropped
    # Counts that are not the bundled ones must not carry their label and credit.
    return Saved(scenario.having(data=OWN), dataset, file.note)


def _same_counts(*datasets: Dataset) -> bool:
    def counts(dataset: Dataset) -> object:
        data = saved_data(dataset, dataset.entries.titles)
        tools = [tool for tool in (data.tool, data.other) if tool]
        codes = [each.codes for each in data.columns] + [each.codes for each in tools]
        cells = np.array([*codes, data.outcomes, data.people])
        return (
            [each.labels for each in data.columns],
            [each.levels for each in tools],
            cells[:, cells[-1] > 0].tolist(),
        )

    return counts(datasets[0]) == counts(datasets[1])
