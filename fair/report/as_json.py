"""The JSON report: unrounded, with null for whatever is undefined. Fields are only ever added."""

import json
from typing import Any

from fair.core.comparison import Comparison, Group
from fair.report.notices import report_notices
from fair.scenario.counts import receipt_to_json
from fair.view import View

FORMAT = 1


def json_report(view: View) -> str:
    dataset, receipt, top = view.dataset, view.base.receipt, view.comparison.impact_reference
    report = {
        "format": FORMAT,
        "source": {
            "name": dataset.name,
            "kind": dataset.kind,
            "what_if": dataset.what_if,
            "constructed": dataset.constructed,
            "credit": dataset.credit and dataset.credit(),
        },
        "rows": {
            "read": receipt.read if receipt else 0,
            "used": receipt.used if receipt else 0,
            "skipped": {skip.reason: skip.rows for skip in receipt.skipped} if receipt else {},
        },
        "receipt": receipt and receipt_to_json(receipt),
        "settings": {
            "threshold": view.value_at(view.cut),
            "lower_is_selected": view.tally.scale.lower_is_selected,
            "budget": view.scenario.budget,
            "reference": view.reference.key,
            "impact_reference": top and top.key,
            "wording": view.wording.name,
            "tolerance": view.scenario.tolerance,
            "minimum": view.scenario.minimum,
            "confidence": view.scenario.confidence,
            "exclude_under": view.scenario.exclude_under,
        },
        **_comparison(view.comparison),
        "versus": None if view.versus is None else _versus(view, view.versus),
        "notices": [notice._asdict() for notice in report_notices(view)],
    }
    return json.dumps(report, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _versus(view: View, cut: int) -> dict[str, Any]:
    other = view.compare_at(cut)
    top = other.impact_reference
    return {"threshold": view.value_at(cut), "impact_reference": top and top.key, **_comparison(other)}


def _comparison(comparison: Comparison) -> dict[str, Any]:
    total = comparison.total
    return {
        "people": total.people,
        "selected": total.selected,
        "groups": [_group(group) for group in comparison.groups],
    }


def _fields(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _group(group: Group) -> dict[str, Any]:
    gap_fields = ("value", "low", "high", "reading", "exceeds_tolerance", "excludes_zero")
    return {
        "key": group.key,
        **_fields(group.counts, "people", "selected", "tp", "fn", "fp", "tn", "unknown"),
        "rates": {
            name: _fields(rate, "k", "n", "value", "low", "high") for name, rate in group.rates.items()
        },
        "gaps": {name: _fields(gap, *gap_fields) for name, gap in group.gaps.items()} or None,
        "impact_ratio": _fields(group.impact, "value", "low", "high", "below_four_fifths", "excluded"),
    }
