"""Ways to arrange a cast of dots: in one block, in piles by score, in four boxes, and by decision."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from fair.core.comparison import Group
from fair.core.tally import NEGATIVE, POSITIVE, UNKNOWN
from fair.language import _
from fair.panels import sentences
from fair.panels.cast import Cast, Person
from fair.panels.pictures import Crowd, Dot, Label, Shade, Tag
from fair.words import names

_FILLS: dict[int, Literal["unknown", "positive", "negative"]] = {POSITIVE: "positive", NEGATIVE: "negative"}
_WIDTH_OVER_HEIGHT = 2.5  # of the room that a crowd usually has
_MANY_DOTS = 220
_FEW_PILES, _LONGEST_PILE_NAME, _LONGEST_NAME = 4, 5, 22


class Showing(NamedTuple):
    """How much the dots give away."""

    groups: bool = True
    outcomes: bool = True
    mistakes: bool = False
    in_full_colour: Callable[[Person], bool] = lambda _person: True


def _dot(cast: Cast, person: Person, x: float, y: float, showing: Showing, is_selected: bool) -> Dot:
    group = cast.analysis.comparison.groups[person.group]
    tag = sentences.tag(cast.analysis, group) if showing.groups else Tag("")
    fill = _FILLS.get(person.outcome, "unknown") if showing.outcomes else "unknown"
    is_mistake = showing.mistakes and person.outcome == (NEGATIVE if is_selected else POSITIVE)
    return Dot(person.number, x, y, tag, fill, is_mistake, not showing.in_full_colour(person))


def _name(cast: Cast, group: Group, x: float, y: float) -> Label:
    tag = sentences.tag(cast.analysis, group)
    return Label(
        x,
        y,
        names.capital(names.clipped(sentences.group_title(cast.analysis, group), _LONGEST_NAME)),
        "left",
        True,
        tag,
    )


def together(cast: Cast) -> Crowd:
    """Put everybody in one grey block, with the groups and the scores mixed."""
    people = sorted(cast.people, key=lambda person: person.number * 0.618034 % 1)
    across = max(5 * round(math.sqrt(_WIDTH_OVER_HEIGHT * len(people)) / 5), 5)
    unknown = Showing(groups=False, outcomes=False)
    dots = [
        _dot(cast, person, 3.5 + place % across, 1 + place // across, unknown, False)
        for place, person in enumerate(people)
    ]
    return Crowd("", across + 6, math.ceil(len(people) / across) + 1, dots)


def by_score(
    cast: Cast,
    cut: int | None,
    showing: Showing,
    on_piles: Callable[[Group, int], str] | None = None,
    on_sides: Callable[[Group | None], tuple[str, str]] | None = None,
    largest_piles: Sequence[int] = (),
    width_over_height: float = _WIDTH_OVER_HEIGHT,
) -> Crowd:
    """Pile the dots up by score, in one lane or in a lane for each group. With a cut, shade the selected.

    `on_piles` and `on_sides` give words for each pile, and for each side of the threshold. `largest_piles`
    keeps room in each lane for piles that will grow. `width_over_height` is the shape of the picture's room.
    """
    lanes: list[Group | None] = [*cast.groups] if showing.groups else [None]
    pile_count = len(cast.edges) - 1
    piles = [[_pile(cast, lane, pile) for pile in range(pile_count)] for lane in lanes]
    tallest = largest_piles or [max(map(len, own)) for own in piles]
    lines_of_words = 2 + len(lanes) * (showing.groups + bool(on_piles) + bool(on_sides))
    across, pitch = _pile_width(pile_count, tallest, lines_of_words, width_over_height)
    dot_rows = [max(math.ceil(people / across), 1) for people in tallest]
    line, columns = max(1.2, sum(dot_rows) / 9), pile_count * pitch
    edge = pitch * cast.edges.index(cut) if cut is not None else columns
    flipped = cast.analysis.tally.scale.lower_is_selected

    def at(x: float) -> float:
        return columns - x if flipped else x

    dots, labels, y = [], [], line
    for lane, own, rows in zip(lanes, piles, dot_rows, strict=True):
        if lane:
            labels.append(_name(cast, lane, 0.2, y + line / 2))
            y += line
        if on_sides:
            left, right = on_sides(lane)[:: -1 if flipped else 1]
            labels += [
                Label(0.2, y + line / 2, left, "left", True),
                Label(columns - 0.2, y + line / 2, right, "right", True),
            ]
            y += line
        y += rows + line * bool(on_piles)
        for pile, people in enumerate(own):
            middle = at((pile + 0.5) * pitch)
            for place, person in enumerate(people):
                x = middle + place % across - (across - 1) / 2
                dots.append(_dot(cast, person, x, y - 0.5 - place // across, showing, pile * pitch >= edge))
            if on_piles and lane:
                labels.append(
                    Label(
                        middle,
                        y - math.ceil(len(people) / across) - line / 2,
                        on_piles(lane, pile),
                        is_strong=True,
                    )
                )

    labels += [label._replace(x=at(label.x)) for label in _score_labels(cast, pitch, y + 0.2 + line / 2)]
    shades = [] if cut is None else [Shade(at(edge), at(columns), 0, y + 0.2)]
    if edge < columns and cast.analysis.has_scores:
        title = names.capital(cast.analysis.wording.selected)
        labels.append(Label(at(columns - 0.3), line / 2, title, "left" if flipped else "right"))
    return Crowd("", columns, y + 0.2 + line, dots, labels, shades)


def _pile(cast: Cast, lane: Group | None, pile: int) -> list[Person]:
    """List a pile's dots from the bottom up, the positive first."""
    people = [
        each for each in cast.people if each.pile == pile and (lane is None or each.group == lane.index)
    ]
    return sorted(people, key=lambda person: person.outcome)


def _pile_width(
    pile_count: int, tallest: Sequence[int], lines_of_words: int, width_over_height: float
) -> tuple[int, float]:
    """Choose the dots across a pile that lets dots be largest, and the distance from one pile to the next."""
    space = 2 if pile_count <= _FEW_PILES else 0.8

    def room_needed(across: int) -> float:
        rows = sum(math.ceil(people / across) for people in tallest) + 1.2 * lines_of_words
        return max(pile_count * (across + space), width_over_height * rows)

    across = min((5, 10, 15, 20) if pile_count <= _FEW_PILES else range(2, 11), key=room_needed)
    return across, across + space


def _score_labels(cast: Cast, pitch: float, y: float) -> list[Label]:
    """Name each pile, or only the two ends where the names would not fit."""
    piles, scale = cast.pile_names, cast.analysis.tally.scale
    if len(piles) <= _FEW_PILES and cast.analysis.has_scores:
        piles = [_("Score: {band}", band=names.clipped(pile, 12)) for pile in piles]
    elif len(piles) > _FEW_PILES and max(map(len, piles)) > _LONGEST_PILE_NAME:
        ends = [_("Lower scores"), _("Higher scores")][:: -1 if scale.lower_is_selected else 1]
        return [Label(1.5 * pitch, y, ends[0]), Label((len(piles) - 1.5) * pitch, y, ends[1])]
    return [Label((place + 0.5) * pitch, y, name) for place, name in enumerate(piles)]


def two_by_two(cast: Cast, selected: Collection[int], words: Mapping[str, str]) -> Crowd:
    """Sort the dots into four boxes: the selected on the right, and the positive on top.

    `words` has a label for each of tp, fn, fp and tn.
    """
    sides = _Sides(cast, 15 if len(cast.people) < _MANY_DOTS else 20, Showing(groups=False, mistakes=True))
    for outcome, cells in ((POSITIVE, ("fn", "tp")), (NEGATIVE, ("tn", "fp")), (UNKNOWN, None)):
        people = [person for person in cast.people if person.outcome == outcome]
        if cells:
            sides.add_words(words[cells[0]], words[cells[1]])
        sides.add_people(people, selected)
    return sides.crowd()


def by_decision(
    cast: Cast,
    selected: Collection[int],
    showing: Showing,
    on_sides: Callable[[Group], tuple[str, str]],
    also_fits: Sequence[Collection[int]] = (),
) -> Crowd:
    """Part each group's dots in two, with the selected on the right. There is room for `also_fits` too."""
    sides = _Sides(cast, 10 if len(cast.people) < _MANY_DOTS else 15, showing)
    for group in cast.groups:
        sides.add_name(group)
        sides.add_words(*on_sides(group))
        people = [person for person in cast.people if person.group == group.index]
        sides.add_people(sorted(people, key=lambda person: person.outcome), selected, also_fits)
    return sides.crowd()


class _Sides:
    """Builds a crowd from the top down, with the unselected on the left and the selected on the right."""

    def __init__(self, cast: Cast, across: int, showing: Showing) -> None:
        self._cast, self._across, self._showing = cast, across, showing
        self._middle = across + 1.4
        self._line = self._y = 1.1 if len(cast.people) < _MANY_DOTS else 1.4
        wording = cast.analysis.wording
        self._dots: list[Dot] = []
        self._labels = [
            Label(self._middle - 0.7, self._line / 2, names.capital(wording.unselected), "right"),
            Label(self._middle + 0.7, self._line / 2, names.capital(wording.selected), "left"),
        ]

    def add_name(self, group: Group) -> None:
        self._labels.append(_name(self._cast, group, 0.7, self._y + self._line / 2))
        self._y += self._line

    def add_words(self, left: str, right: str) -> None:
        for x, text in ((0.7, left), (self._middle + 0.7, right)):
            self._labels.append(Label(x, self._y + self._line / 2, text, "left", True))
        self._y += self._line

    def add_people(
        self, people: Sequence[Person], selected: Collection[int], also_fits: Sequence[Collection[int]] = ()
    ) -> None:
        for is_selected in (False, True):
            side = [person for person in people if (person.number in selected) == is_selected]
            for place, person in enumerate(side):
                row, column = divmod(place, self._across)
                x = 1.2 + self._middle * is_selected + column
                self._dots.append(
                    _dot(self._cast, person, x, self._y + 0.5 + row, self._showing, is_selected)
                )
        taken = [sum(person.number in each for person in people) for each in (selected, *also_fits)]
        self._y += math.ceil(max(*taken, len(people) - min(taken)) / self._across) + 0.2

    def crowd(self) -> Crowd:
        shade = Shade(self._middle, 2 * self._middle, 0, self._y)
        return Crowd("", 2 * self._middle, self._y, self._dots, self._labels, [shade])
