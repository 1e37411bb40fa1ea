"""The same comparison inside each stratum, and combined over them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fair.analysis.analysis import Analysis, once
from fair.analysis.columns import MOST_STRATA, Split, alike, find, renumbered, split
from fair.analysis.population import Population, blaming
from fair.core.comparison import Comparison, Group, compare_swept
from fair.core.intervals import Array
from fair.core.rates import Counts, Rate
from fair.core.strata import Combined, Ratio, Standardised, combine, tells_another_story
from fair.core.sweep import measurable_fractions, sweep_cells
from fair.core.tally import Key, Tally
from fair.words import names
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.options import Mention


class Strata(NamedTuple):
    """A tally whose groups are pairs: one group in one stratum. Only pairs that occur are kept."""

    columns: tuple[str, ...]
    keys: list[Key]
    stratum: Array
    group: Array
    pairs: Tally

    def sizes(self, group: int) -> Array:
        """The group's people in each stratum."""
        own = self.group == group
        return np.bincount(self.stratum[own], self.pairs.totals[own].sum(axis=1), len(self.keys)).astype(int)


def _strata(population: Population, names_given: tuple[str, ...]) -> Strata:
    entries, groups = population.entries, population.groups
    columns = tuple(dict.fromkeys(find(name, entries.titles) for name in names_given))
    if both := [column for column in columns if column in population.by]:
        text = Text("Column {column} holds the groups, so they never meet within it. Choose another column.")
        raise InputError("never_meet", text, column=names.quoted(both), setting="within")
    strata = split([population.in_ranges(entries.column(name)) for name in columns], MOST_STRATA)
    pair = strata.index * len(groups.keys) + groups.index
    found = np.flatnonzero(np.bincount(pair))
    stratum, group = np.divmod(found, len(groups.keys))
    pairs = Split([()] * len(group), renumbered(pair, found.tolist()))
    return Strata(columns, strata.keys, stratum, group, population.tally_of(entries.tool, pairs))


@dataclass(frozen=True, eq=False)
class Within:
    analysis: Analysis
    strata: Strata
    _gaps: dict[int, dict[str, Standardised]] = field(default_factory=dict, init=False)

    @cached_property
    def cells(self) -> Array:
        return self.strata.pairs.cells_at([np.array(self.analysis.cuts)[self.strata.group]])[0]

    @cached_property
    def _combined(self) -> Combined:
        analysis, strata = self.analysis, self.strata
        k, n = measurable_fractions(self.cells, analysis.comparison.only_selected_known)
        groups = len(analysis.tally.groups)
        return combine(strata.stratum, strata.group, k, n, groups, analysis.reference_index, analysis.rules.z)

    def gaps(self, group: Group) -> dict[str, Standardised]:
        """Empty for the reference. People of no known group are never compared."""
        if group.index not in self._gaps:
            found = self._combined.gaps(group.index, self.analysis.rules)
            self._gaps[group.index] = {
                rate: found[rate] if group.named else Standardised(gap) for rate, gap in group.gaps.items()
            }
        return self._gaps[group.index]

    def ratio(self, group: Group) -> Ratio | None:
        if not (group.named and group.gaps):
            return None
        return self._combined.ratio(group.index, self.analysis.wording.selection_is_harm)

    def differing(self) -> list[tuple[Group, str]]:
        """The groups and rates whose pooled gap tells another story."""
        return [
            (group, rate)
            for group in self.analysis.others
            for rate, within in self.gaps(group).items()
            if rate != "base" and tells_another_story(group.gaps[rate], within.gap)
        ]

    def rate(self, stratum: int, group: Group, rate: str) -> Rate:
        """Without an interval, which `inside` gives at many times the cost."""
        own = (self.strata.stratum == stratum) & (self.strata.group == group.index)
        return Rate(*Counts(*self.cells[own].sum(axis=0).tolist()).fraction(rate))

    def inside(self, stratum: int) -> Comparison:
        analysis, own = self.analysis, self.strata.stratum == stratum
        cells = np.zeros((1, len(analysis.tally.groups), len(Counts._fields)), dtype=np.int64)
        cells[0, self.strata.group[own]] = self.cells[own]
        reference, rules = analysis.reference_index, analysis.rules
        swept = sweep_cells(cells, np.array([analysis.comparison.only_selected_known]), reference, rules.z)
        return compare_swept(
            analysis.tally.groups, swept, reference, rules, analysis.wording.selection_is_harm
        )


@once
def within(analysis: Analysis) -> Within | None:
    """None unless the question asks for strata. A what-if has none, and the setting waits."""
    population, asked = analysis.population, analysis.question.within
    if not asked or analysis.is_edited:
        return None
    with blaming("within"):
        strata = population.remember(("strata", asked), lambda: _strata(population, asked))
    named = np.array([None not in key for key in analysis.tally.groups])[strata.group]
    others = named & (strata.group != analysis.reference_index) & strata.pairs.totals.any(axis=1)
    if others.any() and not strata.sizes(analysis.reference_index)[strata.stratum[others]].any():
        text = Text(
            "No value of {columns} holds both {reference} and another group, so there is nothing to compare "
            "within it. Choose another column, or wider ranges with {cut}."
        )
        words = {"columns": names.quoted(strata.columns), "reference": analysis.name(analysis.reference)}
        raise InputError("never_meet", text, cut=Mention("cut"), setting="within", **words)
    return Within(analysis, strata)


def pooled_over(analysis: Analysis) -> list[str]:
    """Columns of words that nobody chose, over which a summary's rows were added up."""
    population, roles = analysis.population, analysis.dataset.roles
    entries = population.entries
    if not roles.counts or analysis.is_edited:
        return []
    inside = [find(name, entries.titles) for name in analysis.question.within]
    chosen = {*roles.groups, *population.by, *inside}
    unused = [each for each in entries.columns if each.name not in chosen and each.numbers is None]
    if not unused:
        return []
    # Rows in different strata are kept apart, so a column that the strata settle hides nothing.
    apart = [population.in_ranges(entries.column(name)).codes for name in inside]
    cells = alike([population.groups.index, entries.tool.levels, entries.outcome, *apart])
    return [each.name for each in unused if alike([cells, each.codes]).max() > cells.max()]
