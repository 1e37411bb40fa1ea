"""Every choice that changes what is on screen. A field's name is its name in links and files."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from fair.core.rates import GOALS
from fair.scenario.checks import Check, flag, list_of, name, number, one_of, what_if, whole
from fair.sources.edits import Edits
from fair.sources.examples import EXAMPLES
from fair.sources.figures import MOST_PEOPLE
from fair.words.language import LANGUAGES
from fair.words.wordings import WORDINGS

OWN, BLANK = "own", "blank"  # an upload, and counts typed into a blank table
CONFIDENCES = (0.8, 0.9, 0.95, 0.99)
MOST_SHOWN = 12
MOST_SAMPLED = 100_000
MOST_SEED = 999_999
TOUR_STEPS = 8
C_PEOPLE, C_STEP = 200, 10
VIEWS = {
    "equalized-odds": ("gaps", "people", "rates"),
    "calibration": ("bands", "group-c", "formula", "compas"),
    "thresholds": ("counter", "compare", "curves", "roc", "selection", "per-group"),
    "intervals": ("one-rate", "two-groups", "luck", "people-needed", "samples", "limits"),
    "data": ("load", "templates", "scenario"),
    "exercises": ("easy", "medium", "hard", "mistakes", "glossary"),
}


def _setting(default: Any, check: Check, *, text: bool = False, of_data: bool = False) -> Any:
    """`text` goes into a link as it is, the rest as JSON. `of_data` means nothing on another data set."""
    return field(default=default, metadata={"check": check, "text": text, "of_data": of_data})


def _is_mix(*bands: int) -> bool:
    return sum(bands) == C_PEOPLE and not any(people % C_STEP for people in bands)


def _are_two_rates(k1: int, n1: int, k2: int, n2: int) -> bool:
    return k1 <= n1 and k2 <= n2 and min(n1, n2) > 0


@dataclass(frozen=True)
class Scenario:
    # The data, and where it is cut. None and () stand for the data set's own default.
    data: str = _setting("applicants-160", one_of([*EXAMPLES, OWN, BLANK]), text=True)
    with_d: bool = _setting(False, flag, of_data=True)
    by: tuple[str, ...] = _setting((), list_of(name), of_data=True)
    edits: Edits | None = _setting(None, what_if, of_data=True)
    wording: str | None = _setting(None, one_of(WORDINGS), text=True, of_data=True)
    reference: str | None = _setting(None, name, text=True, of_data=True)
    shown: tuple[str, ...] = _setting((), list_of(name), of_data=True)
    focus: str | None = _setting(None, name, text=True, of_data=True)
    threshold: str | None = _setting(None, name, text=True, of_data=True)
    versus: str | None = _setting(None, name, text=True, of_data=True)
    budget: int | None = _setting(None, whole(0, MOST_PEOPLE), of_data=True)
    per_group: str = _setting(
        "off", one_of(["off", "own", "tpr", "fpr", "selection"]), text=True, of_data=True
    )
    group_thresholds: tuple[tuple[str, str], ...] = _setting((), list_of(list_of(name, 2)), of_data=True)

    # What counts as a difference.
    tolerance: float = _setting(0.1, number(0, 1))
    minimum: int = _setting(10, whole(0, MOST_PEOPLE))
    confidence: float = _setting(0.95, one_of(CONFIDENCES))
    exclude_under: float = _setting(0.0, number(0, 1))

    # How it is shown.
    lang: str = _setting("en", one_of(LANGUAGES), text=True)
    present: bool = _setting(False, flag)
    view: str | None = _setting(None, one_of([view for views in VIEWS.values() for view in views]), text=True)
    editing: bool = _setting(False, flag)
    curve: str = _setting("tpr", one_of(GOALS), text=True)
    tour: int | None = _setting(None, whole(1, TOUR_STEPS))
    revealed: bool = _setting(False, flag)

    # The calibration page's demonstrations.
    with_c: bool = _setting(False, flag)
    c_mix: tuple[int, int, int] = _setting((40, 60, 100), list_of(whole(0, C_PEOPLE), 3, _is_mix))
    c_threshold: str = _setting("high", one_of(["high", "mid", "perfect"]), text=True)
    solve: str = _setting("fpr", one_of(["fpr", "tpr", "precision"]), text=True)

    # The interval explorer and the exercises.
    rate: float = _setting(0.5, number(0, 1))
    other_rate: float = _setting(0.75, number(0, 1))
    n: int = _setting(24, whole(1, MOST_SAMPLED))
    other_n: int = _setting(24, whole(1, MOST_SAMPLED))
    pair: tuple[int, int, int, int] | None = _setting(
        None, list_of(whole(0, MOST_PEOPLE), 4, _are_two_rates), of_data=True
    )
    margin: float = _setting(0.1, number(0.001, 0.5))
    seed: int = _setting(1, whole(0, MOST_SEED))
    numbers: int = _setting(0, whole(0, MOST_SEED))

    @property
    def is_private(self) -> bool:
        return self.data in (OWN, BLANK)

    def on_data(self, data: str) -> "Scenario":
        """The same choices on another data set."""
        return replace(self, data=data, **_DEFAULTS_OF_DATA)

    def differences(self, other: "Scenario") -> dict[str, Any]:
        return {setting: value for setting, value in vars(self).items() if value != getattr(other, setting)}

    def updated(self, values: Mapping[str, Any]) -> tuple["Scenario", list[str]]:
        """With each good value taken, and the names of those that were not."""
        good: dict[str, Any] = {}
        bad = []
        for setting, value in values.items():
            try:
                spec = SETTINGS[setting]
                good[setting] = (
                    None if value is None and spec.default is None else spec.metadata["check"](value)
                )
            except (KeyError, ValueError):
                bad.append(setting)
        return replace(self, **good), bad


SETTINGS = {spec.name: spec for spec in fields(Scenario)}
OF_DATA = [setting for setting, spec in SETTINGS.items() if spec.metadata["of_data"]]
_DEFAULTS_OF_DATA: dict[str, Any] = {setting: SETTINGS[setting].default for setting in OF_DATA}
