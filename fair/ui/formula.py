"""The precision formula, with live numbers inside it."""

from markupsafe import Markup

from fair.sentences.calibration import Held
from fair.ui import text
from fair.words import numbers
from fair.words.wordings import SHORT_RATES


def show(held: Held, solve: str) -> None:
    """The rate that the other two force is outlined."""
    values = {**held.rates, solve: held.solved, "base": held.base}

    def term(rate: str) -> Markup:
        kind = "term solved" if rate == solve else "term"
        figure = numbers.decimal(values[rate])
        return Markup('<span class="{}">{}<small>{}</small></span>').format(kind, figure, SHORT_RATES[rate]())

    found = Markup("{} × {}").format(term("tpr"), term("base"))
    text.html(
        '<div class="fg-formula">{} = <span><span class="over">{}</span>'
        '<span class="under">{} + {} × (1 − {})</span></span></div>',
        *(term("precision"), found, found, term("fpr"), term("base")),
    )
