"""A group's colour and shape, the same in every picture, and the round numbers along an axis."""

import math

from fair.panels.pictures import Tag, Unit
from fair.words import numbers

# Told apart with the common kinds of colour blindness, on a light or a dark ground.
COLOURS = (
    *("#2a85c9", "#d98600", "#c7639c", "#00a184", "#8d77d6", "#c9562b"),
    *("#56b4e9", "#999933", "#a4704d", "#7f8fa6", "#e08aa0", "#5fb3a8"),
)
SHAPES = ("circle", "square", "diamond", "triangle-up")
_NO_GROUP = "#7d8590"


def colour(tag: Tag) -> str:
    return _NO_GROUP if tag.group is None else COLOURS[tag.group % len(COLOURS)]


def shape(tag: Tag) -> str:
    """A thirteenth group has the first one's colour, but not its shape."""
    index = tag.group or 0
    return SHAPES[(index + index // len(COLOURS)) % len(SHAPES)]


def round_ticks(extent: tuple[float, float], unit: Unit) -> tuple[tuple[float, str], ...]:
    low, high = extent
    if unit == "points":  # either side of zero, and few enough for a narrow chart
        return tuple((high * half / 2, numbers.points(high * half / 2)) for half in range(-2, 3))
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(size * power for size in (1, 2, 5, 10) if (high - low) / (size * power) <= 6.01)
    values = [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    scale, sign = (100, "%") if unit == "percent" else (1, "")
    return tuple((value, numbers.brief(scale * value) + sign) for value in values)
