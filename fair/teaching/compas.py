"""The COMPAS dispute on the real counts, with both sides' arguments."""

from fair.analysis.analysis import Analysis
from fair.panels import sentences
from fair.panels.blocks import Beside, Block, Headline, Prose
from fair.panels.calibration import rate_chart
from fair.words.language import _

_ACCUSED, _COMPARED = "African-American", "Caucasian"


def as_published(analysis: Analysis) -> Analysis:
    """The two groups and the threshold of ProPublica's table."""
    groups = {"shown": (_ACCUSED,), "reference": _COMPARED, "focus": None}
    return analysis.asking(threshold=None, budget=None, per_group="off", wording=None, **groups)


def dispute(analysis: Analysis) -> list[Block]:
    published = as_published(analysis)
    claims = {
        "fpr": _(
            "ProPublica (2016): Black defendants who were not rearrested were flagged more "
            "often than white ones."
        ),
        "precision": _("Northpointe, the maker: a flag means about the same in either group."),
    }
    sides = [
        rate_chart(published, rate, published.shown)._replace(caption=claim) for rate, claim in claims.items()
    ]
    setting = _(
        "Both can hold because the base rates differ. {bases} Flagged means a decile score "
        "of {threshold}, as in "
        "ProPublica's table. fairgap takes no side.",
        bases=sentences.against(published, published.others[0], "base"),
        threshold=published.threshold_label,
    )
    headline = _(
        "One side compared error rates, and the other what a score means. Both rest on the same counts."
    )
    return [Headline(headline), Beside(sides), Prose(setting)]
