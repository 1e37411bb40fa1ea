"""Group C: people move between bands, every band stays exactly calibrated, and the gaps open."""

from typing import NamedTuple

from fair.core.rates import ERROR_RATES
from fair.scenario.settings import Scenario
from fair.sentences import odds
from fair.teaching.toys import calibrated, lesson_bands, toy_view
from fair.view import View
from fair.words import numbers
from fair.words.language import Text, _


class Preset(NamedTuple):
    title: Text
    mix: tuple[int, int, int]
    perfect: bool = False


PRESETS = {
    "like-a": Preset(Text("A's mix"), Scenario.c_mix),
    "lower": Preset(Text("A lower base rate"), (120, 60, 20)),
    "same-base": Preset(Text("Same base rate, another mix"), (0, 140, 60)),
    "perfect": Preset(Text("A perfect classifier"), (120, 60, 20), perfect=True),
}


def preset_of(scenario: Scenario) -> str | None:
    if scenario.c_threshold == "perfect":
        return "perfect"
    return next((name for name, preset in PRESETS.items() if preset.mix == scenario.c_mix), None)


def demonstration(scenario: Scenario, threshold: str | None = None) -> View:
    table = lesson_bands() | ({"C": calibrated(scenario.c_mix)} if scenario.with_c else {})
    return toy_view(table, threshold or scenario.c_threshold)


def headline(view: View) -> list[str]:
    if len(view.others) == 1:
        return [
            _("A and B are calibrated, yet their error rates differ. Add a group C of 200 people to see why.")
        ]
    a, c = view.reference, view.others[-1]
    figures = {
        "a": numbers.decimal(a.rates["base"].value),
        "c": numbers.decimal(c.rates["base"].value),
        **{rate: numbers.signed(c.gaps[rate].value) for rate in (*ERROR_RATES, "selection")},
    }
    if not view.has_scores:
        message = _(
            "A perfect classifier makes no errors, so both error gaps are zero. Selection follows the base "
            "rate, {c} in C and {a} in A: a gap of {selection}.",
            **figures,
        )
    elif not any(gap.exact for gap in c.gaps.values()):
        message = _(
            "C has A's base rate, {a}, and every C − A gap is zero. Now move some of C's people.", **figures
        )
    elif not c.gaps["base"].exact:
        message = _(
            "C has A's base rate, {a}, but another mix of bands: its gaps are {tpr} in tpr and {fpr} in fpr. "
            "Equal base rates do not force zero gaps.",
            **figures,
        )
    else:
        message = _(
            "Every band is still calibrated, but C's base rate is {c} against A's {a}: "
            "its gaps are {tpr} in tpr and {fpr} in fpr.",
            **figures,
        )
    return [message]


def in_people(view: View) -> list[str]:
    return [odds.error_against_reference(view, view.others[-1], error) for error in ("fn", "fp")]


def with_preset(scenario: Scenario, name: str) -> dict[str, object]:
    scored = Scenario.c_threshold if scenario.c_threshold == "perfect" else scenario.c_threshold
    return {"c_mix": PRESETS[name].mix, "c_threshold": "perfect" if PRESETS[name].perfect else scored}


def thresholds(scored: View) -> dict[str, str]:
    labels = {band: scored.threshold_label(scored.cut_of(band) or 0) for band in ("high", "mid")}
    return labels | {"perfect": PRESETS["perfect"].title()}
