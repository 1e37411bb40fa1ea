"""The threshold slider. Streamlit's own reports only on release; this one follows the pointer.

The figures at every stop are computed here, and the browser only looks them up.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from fair.charts.groups import dot_key, dots, people_per_dot, sides, style
from fair.core.comparison import Group
from fair.core.intervals import Array
from fair.core.rates import RATES, fractions
from fair.core.thresholds import spread_cuts
from fair.sentences.context import stamp
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words import numbers
from fair.words.language import _

_STOPS = 100
_FILES = {
    kind: (Path(__file__).parent / f"slider.{kind}").read_text(encoding="utf-8") for kind in ("js", "css")
}


def threshold(view: View, *, people: bool = False, **held: str) -> None:
    """The main threshold. With `people`, the counter and the picture too."""

    def released(to: str) -> None:
        current_viewer().choose(threshold=to, budget=None, **held)

    if view.has_scores:
        _slider(view, "threshold", _("Threshold"), view.cut, released, people=people)


def both(view: View) -> None:
    """The main threshold and the pinned one, which holds still while the other moves."""
    threshold(view, people=False, versus=view.thresholds([view.other_cut])[0])
    _slider(view, "versus", _("Compared with"), view.other_cut, lambda to: current_viewer().choose(versus=to))


def of_group(view: View, group: Group, cut: int, on_release: Callable[[str], None]) -> None:
    _slider(view, f"group-{group.index}", view.short_name(group), cut, on_release, group=group)


def _slider(
    view: View,
    name: str,
    title: str,
    cut: int,
    on_release: Callable[[str], None],
    *,
    people: bool = False,
    group: Group | None = None,
) -> None:
    cuts = np.union1d(spread_cuts(view.tally, _STOPS), [cut])[::-1]
    stops = cuts.tolist()
    left_out = view.tally.below(cuts)[:, group.index].sum(axis=1) if group else view.tally.people_below[cuts]
    selected = (left_out[0] - left_out).tolist()  # the first stop leaves everybody out
    data = {
        "title": title,
        "at": stops.index(cut),
        "values": view.thresholds(stops),
        "labels": view.threshold_labels(stops),
        "counters": [{"title": view.wording.workload(), "counts": selected}],
    }
    if people:
        data = _with_people(view, cuts, data)
    key = f"slider-{name}"
    component = st.components.v2.component(
        "threshold_slider", html="<section></section>", js=_FILES["js"], css=_FILES["css"]
    )

    def released() -> None:
        if key in st.session_state:  # it is gone if the release arrives together with a page switch
            on_release(st.session_state[key].released)

    component(key=key, data=data, on_released_change=released)


def _with_people(view: View, cuts: Array, data: dict[str, Any]) -> dict[str, Any]:
    wording, cells = view.wording, view.tally.cells_at(cuts)
    if view.comparison.has_error_rates:
        found, missed = cells.sum(axis=1).T[:2].tolist()
        more = [
            {"title": wording.cells["tp"](), "counts": found},
            {"title": wording.cells["fn"](), "counts": missed},
        ]
        columns = {"tpr": wording.positives(), "fpr": wording.negatives()}
    else:
        more, columns = [], {"selection": _("People")}
    k, n = fractions(cells[:, [group.index for group in view.shown]])
    places = [RATES.index(rate) for rate in columns]
    per_dot = people_per_dot(int(n[..., places].max()), 100 if len(view.shown) <= 3 else 75)

    def cell(row: int, place: int) -> dict[str, Any]:
        size, inside = int(n[0, row, place]), k[:, row, place].tolist()
        filled = [dots(count, size, per_dot)[0] for count in inside]
        outside = [size - count for count in inside]
        return {"dots": dots(0, size, per_dot)[1], "filled": filled, "inside": inside, "outside": outside}

    groups = [
        {
            "name": view.short_name(group),
            **style(group)._asdict(),
            "cells": [cell(row, place) for place in places],
        }
        for row, group in enumerate(view.shown)
    ]
    picture = {
        "columns": list(columns.values()),
        "groups": groups,
        "sides": [sides(view, rate) for rate in columns],
        "key": f"{dot_key(view, per_dot)} · {stamp(view)}",
    }
    everybody = _("of {people}", people=numbers.whole(view.tally.people))
    return data | {"counters": [data["counters"][0] | {"after": everybody}, *more], "picture": picture}
