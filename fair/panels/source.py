"""What the data is: its label, its credit and its filter."""

from fair.analysis import filters
from fair.analysis.analysis import Analysis
from fair.words.language import Text, _
from fair.words.names import quoted

_KINDS = {"toy": Text("Toy data"), "real": Text("Real data"), "own": Text("Your data")}
_WHAT_IFS = {
    "toy": Text("Toy data, edited"),
    "real": Text("What-if: edited from real data"),
    "own": Text("Your data: a what-if"),
}


def stamp(analysis: Analysis) -> str:
    """The label that stands once on every screen, and travels with every export."""
    dataset = analysis.dataset
    kind = (_WHAT_IFS if analysis.is_what_if else _KINDS)[dataset.kind]()
    kept = _("only {filter}", filter=filters.described(analysis.filter)) if analysis.filter else ""
    return " · ".join(filter(None, [kind, dataset.source and dataset.source(), kept]))


def credit(analysis: Analysis) -> str:
    dataset = analysis.dataset
    if not analysis.sampled:
        return _("Constructed to show the arithmetic. It is no sample, so it has no intervals or readings.")
    if dataset.credit:
        return dataset.credit()
    return (
        _("Counted from {name}.", name=quoted([dataset.name]))
        if dataset.receipt
        else _("Counts typed into a blank table.")
    )
