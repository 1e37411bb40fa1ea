"""From options, as the command and Python give them, to a dataset and the choices about it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from fair.analysis import filters
from fair.analysis.analysis import Analysis
from fair.analysis.dataset import Dataset
from fair.analysis.fit import analysed, refuse_idle_cuts
from fair.analysis.question import CHEAPEST_MISS, CONFIDENCES, DEAREST_MISS, Question
from fair.analysis.roles import Roles, not_both
from fair.core.tally import MOST_PEOPLE
from fair.read.columns.build import build_dataset
from fair.read.columns.guess import is_worth_keeping
from fair.read.examples import EXAMPLES
from fair.read.formats.files import read_table
from fair.read.formats.frames import read_frame
from fair.read.formats.table import FileOptions
from fair.scenario.file import Saved, bundled, read_scenario
from fair.scenario.settings import OWN, Scenario, Source
from fair.words import names, numbers
from fair.words.errors import InputError
from fair.words.language import LANGUAGES, Text
from fair.words.options import OPTIONS, Mention
from fair.words.wordings import WORDINGS

Value = TypeVar("Value")
_OF_COLUMNS = {"group", *(role.name for role in fields(Roles))} - {"where"}
_OF_FILES = {"sheet", "encoding", "header_row"}
_SHARES = ("tolerance", "confidence", "exclude_under", "miss_cost")
_COUNTS = ("budget", "minimum", "header_row")
_LAST_HEADER_ROW = 100
_CHOICES = {"wording": tuple(WORDINGS), "language": tuple(LANGUAGES), "decimal": (".", ",")}
_ALLOWED = {
    **dict.fromkeys(("tolerance", "exclude_under"), "0-1"),
    **dict.fromkeys(("minimum", "budget"), f"0-{MOST_PEOPLE}"),
    **{option: " ".join(choices) for option, choices in _CHOICES.items()},
    "confidence": ", ".join(map(str, CONFIDENCES)),
    "miss_cost": f"{CHEAPEST_MISS:f}-{DEAREST_MISS:.0f}",
    "header_row": f"0-{_LAST_HEADER_ROW}",
}


def cleaned(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, each as the type that its setting holds."""
    given = {name: _listed(name, value) for name, value in options.items() if value is not None}
    return {
        name: value for name in given if given[name] and (value := _clean(name, given[name])) is not False
    }


def _listed(name: str, value: Any) -> list[Any]:
    if name == "cut" and isinstance(value, Mapping):
        return [f"{column}={','.join(map(_text, np.atleast_1d(edges)))}" for column, edges in value.items()]
    if type(value).__name__ in ("Series", "DataFrame") and OPTIONS[name].takes.startswith("COL"):
        text = Text("{option} takes the name of a column, not its values.")
        raise InputError("not_a_name", text, option=Mention(name))
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)


def _text(value: Any) -> str:
    return numbers.score(float(str(value))) if isinstance(value, float | np.floating) else str(value)


def _clean(name: str, values: list[Any]) -> Any:
    option, texts = OPTIONS[name], tuple(map(_text, values))
    if not option.takes:
        return bool(values[0])
    if name == "order":
        return tuple(map(names.tidy, _bands(texts[0]) if len(texts) == 1 else texts))
    if name == "reference":
        return names.JOINER.join(texts)
    if option.repeats:
        return texts
    value: Any = only(name, texts)
    if name in _SHARES or name in _COUNTS:
        value = numbers.parse_number(value) if name in _SHARES else numbers.parse_count(value)
    elif name in _CHOICES:
        value = value.lower() if value.lower() in _CHOICES[name] else None
    if value is None or (name == "header_row" and value > _LAST_HEADER_ROW):
        raise bad_value(name, texts[0])
    return value


def only(option: str, values: Sequence[Value]) -> Value | None:
    """Taking the last of several would decide in silence."""
    if len(set(values)) > 1:
        text = Text("{option} is given more than once. It takes one value.")
        raise InputError("repeated_option", text, option=Mention(option))
    return values[0] if values else None


def _bands(listed: str) -> list[str]:
    """Split at commas, but not at the one inside a band such as (10, 50]."""
    return re.split(r",(?![^(\[]*[)\]])", listed)


def bad_value(option: str, value: object) -> InputError:
    words = {
        "option": Mention(option),
        "value": names.quoted([_text(value)]),
        "allowed": _ALLOWED.get(option),
    }
    if words["allowed"]:
        return InputError("bad_value", Text("{option} cannot be {value}. It takes {allowed}."), **words)
    return InputError("bad_value", Text("{option} cannot be {value}."), **words)


def opened(
    data: Any,
    example: str | None,
    scenario: Path | None,
    given: Mapping[str, Any],
    every_column: bool = False,
) -> Saved:
    """`data` is a path or a frame, and `given` has been cleaned."""
    if sum(source is not None for source in (data, example, scenario)) != 1:
        text = Text("Give one of a file, {example} or {scenario}.")
        raise InputError("which_data", text, example=Mention("example"), scenario=Mention("scenario"))
    if data is not None:
        chosen = asked(given)
        return Saved(chosen.having(where=()), _read(data, given, chosen.question, every_column))
    saved = read_scenario(_bytes_of(scenario)) if scenario else _example(str(example))
    choices = _choices(given) | ({"by": given["group"]} if "group" in given else {})
    for name in given.keys() & (_OF_COLUMNS | _OF_FILES) - {"group"}:
        if names.fold(str(given[name])) != names.fold(str(getattr(saved.dataset.roles, name, None))):
            text = Text(
                "Column and file options go with a FILE. An example or a scenario is already counted."
            )
            raise InputError("already_counted", text)
    return saved._replace(scenario=_chosen(saved.scenario, choices))


def analysis_of(saved: Saved, given: Mapping[str, Any]) -> Analysis:
    """A saved cut may lie idle, but one that was just given must be meant for something."""
    analysis = analysed(saved.dataset, saved.scenario.question)
    if "cut" in given:
        refuse_idle_cuts(analysis)
    return analysis


def _example(name: str) -> Saved:
    if name.lower() not in EXAMPLES:
        text = Text("There is no example {name}. Choose from: {examples}.")
        raise InputError("no_example", text, name=names.quoted([name]), examples=", ".join(EXAMPLES))
    return Saved(Scenario(source := Source(name.lower())), bundled(source))


def _bytes_of(path: Path) -> bytes:
    with _readable(path) as stream:
        return stream.read()


def _readable(path: Path) -> BinaryIO:
    try:
        return path.expanduser().open("rb")
    except OSError as error:
        text = Text("{path}: {reason}")
        raise InputError("no_file", text, path=names.tidy(str(path)), reason=error.strerror) from error


def names_columns(given: Mapping[str, Any]) -> bool:
    return bool(given.keys() & _OF_COLUMNS)


def asked(given: Mapping[str, Any]) -> Scenario:
    return _chosen(Scenario(Source(OWN)), _choices(given))


def _choices(given: Mapping[str, Any]) -> dict[str, Any]:
    """What is asked of the data, apart from how it is read."""
    return {name: value for name, value in given.items() if name not in _OF_COLUMNS | _OF_FILES}


def roles_of(given: Mapping[str, Any]) -> Roles:
    return Roles(
        given.get("group", ()), **{name: given[name] for name in given.keys() & _OF_COLUMNS - {"group"}}
    )


def file_options(given: Mapping[str, Any], **more: Any) -> FileOptions:
    return FileOptions(**{name: given[name] for name in given.keys() & _OF_FILES}, **more)


def _read(data: Any, given: Mapping[str, Any], question: Question, every_column: bool) -> Dataset:
    roles = roles_of(given)
    roles.check()
    wanted = roles.columns if roles.groups else ()
    settings = (*question.where, *question.cut)
    also = (*question.within, *(name for text in settings for name in filters.possible_columns(text)))
    kept = {"also": None if every_column or roles.counts else also, "also_named": is_worth_keeping}
    options = file_options(given, wanted=wanted, most_cells=None, **kept)
    if not isinstance(data, str | PathLike):
        return build_dataset(read_frame(data, options), roles, "data frame", question, every_column)
    with _readable(Path(data)) as stream:
        return build_dataset(read_table(stream, options), roles, Path(data).name, question, every_column)


def _chosen(scenario: Scenario, choices: dict[str, Any]) -> Scenario:
    if "threshold" in choices and "budget" in choices:
        raise not_both("threshold", "budget")
    if "threshold" in choices:
        scenario = scenario.having(budget=None)
    if choices.keys() & {"by", "cut", "where", "unknown"}:
        scenario = scenario.having(reference=None, shown=(), focus=None, edits=None)
    if "language" in choices:
        choices["lang"] = choices.pop("language")
    scenario, bad = scenario.updated(choices)
    if bad:
        raise bad_value("group" if bad[0] == "by" else bad[0], choices[bad[0]])
    return scenario
