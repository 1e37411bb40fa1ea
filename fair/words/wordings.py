"""The words that depend on what is being decided: hiring, risk, or neither."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fair.words.language import Plural, Text


@dataclass(frozen=True)
class Wording:
    name: str
    title: Text
    selection_is_harm: bool
    workload: Text
    budget: Text
    selected: Text
    unselected: Text
    positives: Text
    negatives: Text
    share_positive: Text
    cells: Mapping[str, Text]
    rates: Mapping[str, Text]
    needs: Mapping[str, Plural]  # a refusal names the denominator of its rate
    more_selected: Plural
    fewer_missed: Plural
    for_each: Text
    selected_less: Text
    selected_more: Text


_NEEDS_PEOPLE = Plural("{group} needs {count} more person.", "{group} needs {count} more people.")
_NEEDS_KNOWN = Plural(
    "{group} needs {count} more person with a known outcome.",
    "{group} needs {count} more people with a known outcome.",
)

HIRING = Wording(
    name="hiring",
    title=Text("Hiring: being shortlisted is good"),
    selection_is_harm=False,
    workload=Text("CVs to read"),
    budget=Text("I can read this many CVs"),
    selected=Text("Shortlisted"),
    unselected=Text("Not shortlisted"),
    positives=Text("Suitable people"),
    negatives=Text("Unsuitable people"),
    share_positive=Text("Share suitable"),
    cells={
        "tp": Text("Suitable people found"),
        "fn": Text("Suitable people missed"),
        "fp": Text("Unsuitable people shortlisted"),
        "tn": Text("Unsuitable people not shortlisted"),
    },
    rates={
        "base": Text("Share suitable (base rate)"),
        "selection": Text("Shortlisted (selection rate)"),
        "tpr": Text("Suitable people shortlisted (tpr)"),
        "fpr": Text("Unsuitable people shortlisted (fpr)"),
        "precision": Text("Shortlisted people who are suitable (precision)"),
    },
    needs={
        "base": _NEEDS_KNOWN,
        "selection": _NEEDS_PEOPLE,
        "tpr": Plural(
            "{group} needs {count} more suitable person.", "{group} needs {count} more suitable people."
        ),
        "fpr": Plural(
            "{group} needs {count} more unsuitable person.", "{group} needs {count} more unsuitable people."
        ),
        "precision": Plural(
            "{group} needs {count} more shortlisted person.", "{group} needs {count} more shortlisted people."
        ),
    },
    more_selected=Plural("{count} more CV to read", "{count} more CVs to read"),
    fewer_missed=Plural("{count} fewer suitable person missed", "{count} fewer suitable people missed"),
    for_each=Text("{ratio} CVs for each"),
    selected_less=Text("Suitable or not, people in {group} are shortlisted less often than in {reference}."),
    selected_more=Text("Suitable or not, people in {group} are shortlisted more often than in {reference}."),
)

NEUTRAL = Wording(
    name="neutral",
    title=Text("Neutral: selected and positive"),
    selection_is_harm=False,
    workload=Text("People selected"),
    budget=Text("I can select this many people"),
    selected=Text("Selected"),
    unselected=Text("Not selected"),
    positives=Text("Positive cases"),
    negatives=Text("Negative cases"),
    share_positive=Text("Share positive"),
    cells={
        "tp": Text("Positive cases found"),
        "fn": Text("Positive cases missed"),
        "fp": Text("Negative cases selected"),
        "tn": Text("Negative cases not selected"),
    },
    rates={
        "base": Text("Share positive (base rate)"),
        "selection": Text("Selected (selection rate)"),
        "tpr": Text("Positive cases selected (tpr)"),
        "fpr": Text("Negative cases selected (fpr)"),
        "precision": Text("Selected people who are positive (precision)"),
    },
    needs={
        **HIRING.needs,
        "tpr": Plural(
            "{group} needs {count} more positive case.", "{group} needs {count} more positive cases."
        ),
        "fpr": Plural(
            "{group} needs {count} more negative case.", "{group} needs {count} more negative cases."
        ),
        "precision": Plural(
            "{group} needs {count} more selected person.", "{group} needs {count} more selected people."
        ),
    },
    more_selected=Plural("{count} more person selected", "{count} more people selected"),
    fewer_missed=Plural("{count} fewer positive case missed", "{count} fewer positive cases missed"),
    for_each=Text("{ratio} selected for each"),
    selected_less=Text(
        "Whatever their outcome, people in {group} are selected less often than in {reference}."
    ),
    selected_more=Text(
        "Whatever their outcome, people in {group} are selected more often than in {reference}."
    ),
)

RISK = replace(
    NEUTRAL,
    name="risk",
    title=Text("Risk: being flagged is a harm"),
    selection_is_harm=True,
    workload=Text("People flagged"),
    budget=Text("I can flag this many people"),
    selected=Text("Flagged"),
    unselected=Text("Not flagged"),
    cells={
        **NEUTRAL.cells,
        "tp": Text("Positive cases flagged"),
        "fp": Text("Negative cases flagged"),
        "tn": Text("Negative cases not flagged"),
    },
    rates={
        **NEUTRAL.rates,
        "selection": Text("Flagged (selection rate)"),
        "tpr": Text("Positive cases flagged (tpr)"),
        "fpr": Text("Negative cases flagged (fpr)"),
        "precision": Text("Flagged people who are positive (precision)"),
    },
    needs={
        **NEUTRAL.needs,
        "precision": Plural(
            "{group} needs {count} more flagged person.", "{group} needs {count} more flagged people."
        ),
    },
    more_selected=Plural("{count} more person flagged", "{count} more people flagged"),
    for_each=Text("{ratio} flagged for each"),
    selected_less=Text(
        "Whatever their outcome, people in {group} are flagged less often than in {reference}."
    ),
    selected_more=Text(
        "Whatever their outcome, people in {group} are flagged more often than in {reference}."
    ),
)

# The risk wording with its outcome named, for COMPAS.
REARREST = replace(
    RISK,
    positives=Text("Rearrested"),
    negatives=Text("Not rearrested"),
    share_positive=Text("Share rearrested"),
    cells={
        "tp": Text("Flagged and rearrested"),
        "fn": Text("Rearrested but not flagged"),
        "fp": Text("Flagged but not rearrested"),
        "tn": Text("Neither flagged nor rearrested"),
    },
    rates={
        **RISK.rates,
        "base": Text("Share rearrested (base rate)"),
        "tpr": Text("Flagged, of those rearrested (tpr)"),
        "fpr": Text("Flagged, of those not rearrested (fpr)"),
        "precision": Text("Rearrested, of those flagged (precision)"),
    },
    needs={
        **RISK.needs,
        "tpr": Plural(
            "{group} needs {count} more person who was rearrested.",
            "{group} needs {count} more people who were rearrested.",
        ),
        "fpr": Plural(
            "{group} needs {count} more person who was not rearrested.",
            "{group} needs {count} more people who were not rearrested.",
        ),
    },
    fewer_missed=Plural("{count} fewer rearrested person missed", "{count} fewer rearrested people missed"),
)

# The hiring wording with its decision named, for the résumé study.
CALLBACK = replace(
    HIRING,
    workload=Text("Callbacks"),
    selected=Text("Called back"),
    unselected=Text("Not called back"),
    rates={**HIRING.rates, "selection": Text("Called back (selection rate)")},
)

WORDINGS = {wording.name: wording for wording in (HIRING, RISK, NEUTRAL)}

SHORT_RATES = {
    "base": Text("base rate"),
    "selection": Text("selection rate"),
    "tpr": Text("tpr"),
    "fpr": Text("fpr"),
    "precision": Text("precision"),
}
