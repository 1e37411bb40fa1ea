"""How figures are printed: Latin digits in every language, halves rounded away from zero."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from fair.words.language import _

Number = float | Fraction


def rounded(value: Number, places: int = 2) -> Decimal:
    # Twelve places first, so that a half which floats hold as 0.12499999999999997 is still a half.
    result = Decimal(f"{float(value):.12f}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return result or abs(result)  # never "-0.00"


def decimal(value: Number | None, places: int = 2) -> str:
    return _("n/a") if value is None else f"{rounded(value, places):f}".replace("-", "−")


def signed(value: Number | None) -> str:
    """With its sign, except that a negative value too small to show is given none."""
    return ("+" if value is not None and value >= 0 else "") + decimal(value)


def whole(value: int) -> str:
    return f"{value:,}"


def percent(value: Number | None) -> str:
    """Whole percents; only none is 0% and only all is 100%."""
    if value is None:
        return _("n/a")
    shown = rounded(value * 100, 0)
    if shown in (0, 100) and shown != value * 100:
        return "<1%" if shown == 0 else ">99%"
    return f"{shown}%"


def setting(value: Number) -> str:
    """A limit that the user chose, with two decimals or as many as it has."""
    places = max(2, len(f"{float(value):.6f}".rstrip("0").partition(".")[2]))
    return decimal(value, places)


def score(value: float) -> str:
    """A score in full, so that typing it back gives the same threshold."""
    return repr(float(value) + 0.0).removesuffix(".0")


def span(low: float | None, high: float | None) -> str:
    return "" if low is None else _("{low} to {high}", low=decimal(low), high=decimal(high))


def signed_span(low: float | None, high: float | None) -> str:
    return "" if low is None else _("{low} to {high}", low=signed(low), high=signed(high))


def out_of(k: int, n: int) -> str:
    return _("{k} of {n}", k=whole(k), n=whole(n))
