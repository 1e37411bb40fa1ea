"""A dataset as JSON, and back with every part checked. A damaged part raises ValueError or TypeError."""

from dataclasses import asdict
from typing import Any

import numpy as np

from fair.core.tally import DECISION, Scale, Tally
from fair.scenario.checks import Check, flag, list_of, one_of, require, whole
from fair.sources.dataset import Dataset
from fair.sources.figures import MOST_PEOPLE
from fair.sources.receipt import REASONS, Receipt, Skipped
from fair.sources.roles import Roles
from fair.sources.table import Origin
from fair.words.names import tidy
from fair.words.wordings import WORDINGS

_count = whole(0, 10 * MOST_PEOPLE)


def _optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def _name(value: Any) -> str:
    """Of any length, since whatever a file could hold must open again."""
    require(isinstance(value, str))
    return tidy(value)


def _distinct(*items: object) -> bool:
    return len(set(items)) == len(items)


def dataset_to_json(dataset: Dataset) -> dict[str, Any]:
    scale = dataset.tally.scale
    return {
        "name": dataset.name,
        "wording": dataset.wording.name,
        "percent": dataset.percent,
        "threshold": dataset.threshold,
        "reference": dataset.reference,
        "by": dataset.by,
        "columns": asdict(dataset.roles),
        "receipt": dataset.receipt and receipt_to_json(dataset.receipt),
        "groups": dataset.tally.groups,
        "scale": {
            "kind": scale.kind,
            "levels": list(scale.names) or scale.values.tolist(),
            "lower_is_selected": scale.lower_is_selected,
        },
        "cells": np.column_stack(dataset.tally.occupied()).tolist(),
    }


def receipt_to_json(receipt: Receipt) -> dict[str, Any]:
    skipped = [skip._asdict() | {"by_group": dict(skip.by_group)} for skip in receipt.skipped]
    return {"used": receipt.used, "skipped": skipped, "merged": receipt.merged} | receipt.origin._asdict()


def dataset_from_json(data: dict[str, Any]) -> Dataset:
    roles = _roles(data["columns"])
    keys = list_of(list_of(_optional(_name), len(roles.groups)))(data["groups"])
    require(roles.groups and _distinct(*roles.groups))
    require(_distinct(*keys) and any(None not in key for key in keys))
    scale = _scale(data["scale"])
    cells = np.array(data["cells"] or np.zeros((0, 5), dtype=int))
    require(
        cells.dtype.kind == "i" and cells.shape[1:] == (5,) and ((cells >= 0) & (cells <= MOST_PEOPLE)).all()
    )
    group, level, counts = cells[:, 0], cells[:, 1], cells[:, 2:]
    require((group < len(keys)).all() and (level < len(scale)).all() and counts.sum() <= MOST_PEOPLE)
    return Dataset(
        _name(data["name"]),
        Tally.of_cells(keys, scale, group, level, counts),
        roles,
        _optional(_receipt)(data["receipt"]),
        wording=WORDINGS[data["wording"]],
        percent=flag(data["percent"]),
        threshold=_optional(_name)(data["threshold"]),
        reference=_optional(_name)(data["reference"]),
        by=list_of(one_of(roles.groups), such_that=_distinct)(data["by"]),
    )


def _roles(data: dict[str, Any]) -> Roles:
    by_default: dict[object, Check] = {(): list_of(_name), None: _optional(_name), False: flag}
    defaults = vars(Roles())
    return Roles(**{role: by_default[defaults[role]](value) for role, value in data.items()})


def _scale(data: dict[str, Any]) -> Scale:
    kind, lower = one_of(["numbers", "bands", "decision"])(data["kind"]), flag(data["lower_is_selected"])
    if kind == "decision":
        return DECISION
    require(data["levels"])
    if kind == "bands":
        return Scale.of_bands(list_of(_name, such_that=_distinct)(data["levels"]), lower)
    values = np.array(data["levels"], dtype=float)
    require(
        values.ndim == 1 and np.isfinite(values).all() and (np.diff(-values if lower else values) > 0).all()
    )
    return Scale("numbers", values, lower_is_selected=lower)


def _receipt(data: dict[str, Any]) -> Receipt:
    skipped = tuple(
        Skipped(
            one_of(REASONS)(skip["reason"]),
            _count(skip["rows"]),
            list_of(_count)(skip["first_rows"]),
            tuple((_name(group), _count(rows)) for group, rows in skip["by_group"].items()),
        )
        for skip in data["skipped"]
    )
    origin = Origin(
        _optional(_count)(data["header_row"]),
        _optional(_name)(data["encoding"]),
        _optional(_name)(data["sheet"]),
        _count(data["blank_rows"]),
    )
    merged = tuple(tuple(text.encode().decode() for text in spellings) for spellings in data["merged"])
    require(all(merged))
    return Receipt(_count(data["used"]), skipped, origin, merged)
