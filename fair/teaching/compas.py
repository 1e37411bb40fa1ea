"""The COMPAS dispute on the real counts, with both sides' arguments."""

from dataclasses import replace

from fair.read.examples import example
from fair.scenario.settings import Scenario
from fair.sentences import odds
from fair.view import View
from fair.words.language import _


def dispute(scenario: Scenario) -> View:
    """The two groups and the threshold of ProPublica's table, under the viewer's own limits."""
    return View(example("compas"), replace(scenario.on_data("compas"), shown=("African-American",)))


def headline() -> list[str]:
    return [
        _(
            "One side compared error rates, and the other what a score means. "
            "Both arguments are coherent, and both rest on the same counts."
        )
    ]


def propublica(view: View) -> list[str]:
    claim = _(
        "In 2016 ProPublica reported that, of defendants who were not rearrested, Black defendants were "
        "labelled higher risk more often than white ones."
    )
    return [claim, odds.error_against_reference(view, view.others[0], "fp")]


def northpointe(view: View) -> list[str]:
    claim = _(
        "Northpointe, the maker, disputed the method and defended the tool's accuracy: "
        "a label should mean about the same in either group."
    )
    return [claim, odds.rate_against_reference(view, view.others[0], "precision")]


def setting(view: View) -> str:
    return _(
        "Flagged means a decile score of {threshold}, as in ProPublica's table. Here being flagged is a "
        "harm. fairgap takes no side.",
        threshold=view.threshold_label(view.cut),
    )
