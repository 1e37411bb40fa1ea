"""Fairness gaps with their counts and intervals. The names here are the public Python surface."""

from fair.lesson import fmt, gap, rates, ratio, show, wilson

__version__ = "1.0.0"
__all__ = ["fmt", "gap", "rates", "ratio", "show", "wilson"]
