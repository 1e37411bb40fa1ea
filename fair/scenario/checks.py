"""What a setting may hold. A check takes a JSON value, and returns it clean or raises ValueError."""

from collections.abc import Callable, Collection
from typing import Any

from fair.sources import edits
from fair.sources.errors import InputError
from fair.sources.groups import MOST_GROUPS
from fair.words.names import tidy

Check = Callable[[Any], Any]
_LONGEST_NAME = 5_000


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def flag(value: Any) -> bool:
    require(value in (True, False))
    return bool(value)


def name(value: Any) -> str:
    require(isinstance(value, str) and 0 < len(tidy(value)) <= _LONGEST_NAME)
    return tidy(value)


def one_of(options: Collection[Any]) -> Check:
    def check(value: Any) -> Any:
        require(not isinstance(value, bool) and value in list(options))
        return value

    return check


def whole(low: int, high: int) -> Check:
    def check(value: Any) -> int:
        require(type(value) is int and low <= value <= high)
        return int(value)

    return check


def number(low: float, high: float) -> Check:
    def check(value: Any) -> float:
        require(type(value) in (int, float) and low <= value <= high)
        return float(value)

    return check


def list_of(
    item: Check, length: int | None = None, such_that: Callable[..., bool] = lambda *items: True
) -> Check:
    def check(value: Any) -> tuple[Any, ...]:
        require(
            isinstance(value, list | tuple)
            and (len(value) == length if length else len(value) <= MOST_GROUPS)
        )
        items = tuple(map(item, value))
        require(such_that(*items))
        return items

    return check


def what_if(value: Any) -> edits.Edits:
    require(isinstance(value, list | tuple) and len(value) == 2 and value[0] in list(edits.NAMES))
    shape, rows = value
    require(isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows))
    try:
        return edits.checked(shape, edits.Edits(shape, rows).records())
    except InputError as error:
        raise ValueError from error
