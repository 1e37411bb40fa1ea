"""The notices of a report, which must also say what a page shows through its controls."""

from fair.sentences import context, selection, thresholds
from fair.sentences.context import Notice
from fair.view import View
from fair.words.language import _


def report_notices(view: View) -> list[Notice]:
    found = context.notices(view)
    if budget := thresholds.budget(view):
        found.append(Notice("budget", " ".join(budget)))
    elif view.has_scores and not (view.scenario.threshold or view.dataset.threshold):
        message = _(
            "No threshold was chosen, so this uses {threshold}, which selects nearest to half.",
            threshold=view.threshold_label(view.cut),
        )
        found.append(Notice("default_threshold", message))
    if not view.sampled:
        found.append(Notice("constructed", context.credit(view)))
    found += [Notice("many_comparisons", message) for message in context.many_comparisons(view)]
    return [*found, Notice("no_legal_audit", selection.caution())]
