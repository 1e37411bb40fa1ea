"""A dataset seen through a scenario: the one object that pages, the note and the command read."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from fair.core.comparison import Comparison, Group, compare, largest_group
from fair.core.gaps import Rules
from fair.core.tally import Tally
from fair.core.thresholds import cut_within_budget, matching_cuts, neighbouring_cut
from fair.scenario.settings import BLANK, MOST_SHOWN, Scenario
from fair.sources.dataset import Dataset
from fair.sources.edits import band_name, cut_between_ranges, edited
from fair.sources.examples import TOY_BANDS
from fair.sources.figures import parse_number
from fair.words import names, numbers
from fair.words.language import _
from fair.words.wordings import WORDINGS

NOBODY = "nobody"  # the threshold past the last level


class View:
    """A setting that does not fit the data falls back to its default, and is listed in `problems`."""

    def __init__(self, base: Dataset, scenario: Scenario, most_shown: int | None = MOST_SHOWN) -> None:
        self.base = base
        self.scenario = scenario
        self.problems: dict[str, str] = {}
        self.unedited = base.grouped_by(self._group_columns())
        self.dataset = edited(self.unedited, scenario.edits) if scenario.edits else self.unedited
        self.tally: Tally = self.dataset.tally
        self.wording = (
            base.wording if scenario.wording in (None, base.wording.name) else WORDINGS[scenario.wording]
        )
        self.rules = Rules(
            Fraction(str(scenario.tolerance)),
            scenario.minimum,
            scenario.confidence,
            Fraction(str(scenario.exclude_under)),
        )
        self.sampled = not self.dataset.constructed
        self.is_what_if = self.dataset.what_if and scenario.data != BLANK  # typed counts may well be real
        self.has_scores = self.tally.scale.kind != "decision"
        self.ids = [names.group_id(key) for key in self.tally.groups]
        self._reference = self._reference_index()
        self._typed: dict[int, float] = {}
        self.versus = self._chosen_cut("versus", scenario.versus)
        self.cut = self._main_cut()
        self.comparison = self.compare_at(self.cut)
        self.reference = self.comparison.reference
        self.shown = [self.comparison.groups[index] for index in self._shown_indexes(most_shown)]
        self.others = [group for group in self.shown if group.named and group is not self.reference]

    def compare_at(self, cut: int | Sequence[int]) -> Comparison:
        return compare(self.tally, cut, self._reference, self.rules, self.wording.selection_is_harm)

    def changed(self, **settings: object) -> "View":
        return View(self.base, replace(self.scenario, **settings))  # type: ignore[arg-type]

    def name(self, group: Group) -> str:
        return names.group_label(group.key)

    def short_name(self, group: Group) -> str:
        return self._short_names[group.index]

    @cached_property
    def _short_names(self) -> list[str]:
        return names.short_labels(self.tally.groups)

    @cached_property
    def at_default_cut(self) -> Comparison:
        """For choices that must hold still while the threshold moves."""
        cut = self._default_cut() if self.has_scores else self.cut
        return self.comparison if cut == self.cut else self.compare_at(cut)

    @property
    def other_cut(self) -> int:
        """The pinned threshold, or else the next step down."""
        return neighbouring_cut(self.tally, self.cut) if self.versus is None else self.versus

    @property
    def two_cuts(self) -> tuple[int, int]:
        """The two thresholds compared: the stricter, then the more generous."""
        return max(self.cut, self.other_cut), min(self.cut, self.other_cut)

    def group_cuts(self) -> list[int]:
        """A cut for each group, as the scenario sets or matches them."""
        if self.scenario.per_group not in ("off", "own"):
            rate, minimum = self.scenario.per_group, self.rules.minimum
            return matching_cuts(self.tally, self.cut, self._reference, rate, minimum)
        chosen = {name: self.cut_of(threshold) for name, threshold in self.scenario.group_thresholds}
        return [self.cut if (cut := chosen.get(name)) is None else cut for name in self.ids]

    # Thresholds, as text that a link can hold and as words for a reader.

    def cut_of(self, threshold: str) -> int | None:
        scale = self.tally.scale
        if names.fold(threshold) in (bands := [names.fold(band) for band in scale.names]):
            return bands.index(names.fold(threshold))
        if threshold == NOBODY:
            return len(scale)
        for band, nickname in self.dataset.threshold_names.items():
            if threshold.upper() == nickname:
                return self.cut_of(band)
        value = self._number(threshold)
        if value is None:
            return None
        return scale.cut(value) if scale.kind == "numbers" else cut_between_ranges(scale, value)

    def _number(self, threshold: str) -> float | None:
        scales = [data.tally.scale for data in (self.dataset, self.unedited)]
        if not (scale := next((scale for scale in scales if scale.kind == "numbers"), None)):
            return None
        value = parse_number(threshold)
        if value and self.dataset.percent and value > max(1, *scale.values[[0, -1]]):
            return parse_number(f"{threshold.rstrip('%')}%") if "%" not in threshold else value
        return value

    def thresholds(self, cuts: Sequence[int]) -> list[str]:
        scale = self.tally.scale
        within = [min(cut, len(scale) - 1) for cut in cuts]
        if scale.kind == "bands":
            texts = [scale.names[cut] for cut in within]
        else:
            values = scale.thresholds(within).tolist()
            texts = [
                numbers.score(self._typed.get(cut, value)) for cut, value in zip(cuts, values, strict=True)
            ]
        return [
            NOBODY if cut == len(scale) and cut not in self._typed else text
            for cut, text in zip(cuts, texts, strict=True)
        ]

    def threshold_labels(self, cuts: Sequence[int]) -> list[str]:
        return [self._label(cut, text) for cut, text in zip(cuts, self.thresholds(cuts), strict=True)]

    def threshold_label(self, cut: int) -> str:
        return self.threshold_labels([cut])[0]

    def _label(self, cut: int, threshold: str) -> str:
        scale = self.tally.scale
        if cut == len(scale) and threshold == NOBODY:
            return _("nobody")
        if scale.kind == "numbers":
            return f"{'≤' if scale.lower_is_selected else '≥'} {threshold}"
        label = self.band_label(cut, cut + 1)
        if cut < len(scale) - 1:
            label = (
                _("{band} and below", band=label)
                if scale.lower_is_selected
                else _("{band} and up", band=label)
            )
        nickname = self.dataset.threshold_names.get(threshold)
        return f"{nickname} ({label})" if nickname else label

    def band_label(self, start: int, stop: int) -> str:
        band = band_name(self.tally.scale, start, stop)
        return TOY_BANDS[band]() if self.dataset.kind == "toy" and band in TOY_BANDS else band

    def value_at(self, cut: int) -> float | str | None:
        """The threshold as typed, or else the last score selected; None for decisions and for nobody."""
        scale = self.tally.scale
        if cut not in self._typed and (cut == len(scale) or not self.has_scores):
            return None
        if scale.kind == "bands":
            return scale.names[cut]
        value = self._typed[cut] if cut in self._typed else float(scale.values[cut])
        return int(value) if value.is_integer() else value

    # Fitting the scenario to the data.

    def _group_columns(self) -> tuple[str, ...]:
        columns = {names.fold_header(column): column for column in self.base.roles.groups}
        wanted = list(map(names.fold_header, self.scenario.by))
        if not set(wanted) <= columns.keys():
            self.problems["by"] = _(
                "The group columns are {columns}.", columns=names.quoted(self.base.roles.groups)
            )
            return self.base.by
        return tuple(column for folded, column in columns.items() if folded in wanted) or self.base.by

    def index_of(self, name: str | None) -> int | None:
        """A group by its name. The parts of an intersection may also be joined by a comma or a slash."""
        if name is None or name in self.ids:
            return None if name is None else self.ids.index(name)
        for index, group_id in enumerate(self.ids):
            if names.fold(name) in (
                names.fold(group_id.replace(names.JOINER, joiner)) for joiner in _JOINERS
            ):
                return index
        return None

    def _reference_index(self) -> int:
        named = [name for name, key in zip(self.ids, self.tally.groups, strict=True) if None not in key]
        for name in (self.scenario.reference, self.dataset.reference):
            if (index := self.index_of(name)) is not None and self.ids[index] in named:
                return index
            if name is not None and name is self.scenario.reference:
                self.problems["reference"] = _(
                    "There is no group {name}. Choose from: {groups}.",
                    name=names.quoted([name]),
                    groups=names.quoted(named, 20),
                )
        return largest_group(self.unedited.tally) if self._same_groups() else largest_group(self.tally)

    def _same_groups(self) -> bool:
        """A what-if keeps the reference, or one typed count could flip every sign."""
        original = self.unedited.tally
        return original.people > 0 and self.tally.groups[: len(original.groups)] == original.groups

    def _shown_indexes(self, most: int | None) -> list[int]:
        chosen = [self.index_of(name) for name in self.scenario.shown]
        if None in chosen:
            self.problems["shown"] = _("A group to show is not in this data.")
        sizes = self.tally.totals.sum(axis=1)
        wanted = [index for index in chosen if index is not None] or (-sizes).argsort(kind="stable").tolist()
        return sorted(list(dict.fromkeys([self._reference, *wanted]))[:most])

    def _main_cut(self) -> int:
        chosen = self._chosen_cut("threshold", self.scenario.threshold)
        if not self.has_scores:
            if self.scenario.budget is not None:
                self._has_no_threshold("budget")
            return 1
        if self.scenario.budget is not None:
            return cut_within_budget(self.tally, self.scenario.budget)
        return self._default_cut() if chosen is None else chosen

    def _default_cut(self) -> int:
        chosen = self.cut_of(self.dataset.threshold) if self.dataset.threshold else None
        if chosen is None and self.dataset is not self.unedited:  # one typed count must not move it
            scale, middle = self.unedited.tally.scale, self.unedited.middle_cut
            chosen = self.cut_of(band_name(scale, middle, middle + 1))
        return self.dataset.middle_cut if chosen is None else chosen

    def _chosen_cut(self, setting: str, threshold: str | None) -> int | None:
        if threshold is None:
            return None
        cut = self.cut_of(threshold) if self.has_scores else None
        if not self.has_scores:
            self._has_no_threshold(setting)
        elif cut is None and self.tally.scale.names:
            bands = names.quoted(self.tally.scale.names, 20)
            self.problems[setting] = _(
                "There is no band {name}. Choose from: {bands}.", name=names.quoted([threshold]), bands=bands
            )
        elif cut is None:
            self.problems[setting] = _(
                "The threshold {value} is not a number.", value=names.quoted([threshold])
            )
        elif self.tally.scale.kind == "numbers" and (value := self._number(threshold)) is not None:
            self._typed[cut] = value
        return cut

    def _has_no_threshold(self, setting: str) -> None:
        """Where a what-if has only hidden the scores, the setting waits for their return."""
        if self.unedited.tally.scale.kind == "decision":
            self.problems[setting] = _(
                "This data holds decisions, not scores, so there is no threshold to move."
            )


_JOINERS = (names.JOINER, ",", ", ", "/", " / ", " x ", " ")
