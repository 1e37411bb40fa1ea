"""The same people under another rule: a second threshold, or a second tool."""

from dataclasses import dataclass, field

import numpy as np

from fair.analysis.analysis import Analysis, once
from fair.analysis.dataset import Tool
from fair.analysis.population import Population
from fair.analysis.ruler import Ruler, Threshold
from fair.core.comparison import Comparison, Group, compare_swept
from fair.core.gaps import Gap
from fair.core.intervals import Array
from fair.core.paired import Change, GapChange, changes, gap_change
from fair.core.sweep import sweep, sweep_cells
from fair.core.tally import Tally
from fair.core.thresholds import cut_within_budget
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.options import Mention


@dataclass(frozen=True, eq=False)
class Switch:
    before: Comparison
    after: Comparison
    tally: Tally  # this and the next two are of the rule after
    ruler: Ruler
    threshold: Threshold
    both: Array  # people whom both rules select, as [group, outcome]
    z: float
    _changes: dict[int, dict[str, Change]] = field(default_factory=dict, init=False)

    def changes(self, group: Group) -> dict[str, Change]:
        if group.index not in self._changes:
            self._changes[group.index] = self._counted(group)
        return self._changes[group.index]

    def _counted(self, group: Group) -> dict[str, Change]:
        before, after = (np.array(each.groups[group.index].counts) for each in (self.before, self.after))
        selected, everyone = slice(0, None, 2), before.reshape(3, 2).sum(axis=1)
        found = changes(before[selected], after[selected], self.both[group.index], everyone, self.z)
        measurable = set(self.before.measurable()) & set(self.after.measurable())
        return {rate: change if rate in measurable else Change(0, 0) for rate, change in found.items()}

    def gap_change(self, group: Group, rate: str) -> GapChange | None:
        if not self.before.groups[group.index].gaps.get(rate, Gap()).compared:
            return None
        return gap_change(self.changes(group)[rate], self.changes(self.before.reference)[rate])


def between(analysis: Analysis, first: Threshold, second: Threshold) -> Switch:
    return _between_cuts(analysis, [analysis.cuts_at(each.cut) for each in (first, second)], second)


def to_own_thresholds(analysis: Analysis) -> Switch:
    """From one threshold for everybody to the question's threshold for each group."""
    shared = [analysis.threshold.cut] * len(analysis.cuts)
    return _between_cuts(analysis, [shared, analysis.cuts], analysis.threshold)


def _between_cuts(analysis: Analysis, cuts: list[list[int]], threshold: Threshold) -> Switch:
    before, after = (
        analysis.comparison if each == analysis.cuts else analysis.compare_at(each) for each in cuts
    )
    both = analysis.tally.totals - analysis.tally.below([np.max(cuts, axis=0)])[0]
    return Switch(before, after, analysis.tally, analysis.ruler, threshold, both, analysis.rules.z)


class _Joint:
    """Each group and outcome's levels on both tools, set apart once so that a threshold needs one scan."""

    def __init__(self, population: Population, other: Tool) -> None:
        entries, groups = population.entries, population.groups
        cell = (groups.index * 3 + entries.outcome).astype(np.int16)  # 16 bits sort in linear time
        ends = np.bincount(cell, minlength=3 * len(groups.keys)).cumsum()
        self._cells = [
            (
                entries.tool.levels[own],
                other.levels[own],
                None if entries.people is None else entries.people[own],
            )
            for own in np.split(cell.argsort(kind="stable"), ends[:-1])
        ]

    def selected_by_both(self, cuts: list[int], other_cut: int) -> Array:
        found = []
        for cell, (levels, other_levels, people) in enumerate(self._cells):
            twice = (levels >= cuts[cell // 3]) & (other_levels >= other_cut)
            found.append(np.count_nonzero(twice) if people is None else people @ twice)
        return np.reshape(found, (-1, 3))


@once
def other_tool(analysis: Analysis) -> Switch | None:
    """By default, at its most generous threshold that selects no more people than the first tool."""
    population, typed = analysis.population, analysis.question.other_threshold
    tool = population.entries.other
    if typed and (tool is None or tool.scale.kind == "decision"):
        needs = {"option": Mention("other_threshold"), "needed": Mention("other_score")}
        raise InputError("needs_option", Text("{option} needs {needed}."), setting="other_threshold", **needs)
    if tool is None or analysis.is_edited:
        return None
    tally = population.remember("other", lambda: population.tally_of(tool, population.groups))
    ruler = population.ruler_of(tool, tally)
    threshold = Threshold(
        cut_within_budget(tally, analysis.comparison.total.selected) if ruler.has_scores else 1
    )
    if typed:
        threshold = ruler.read(typed, "other_threshold")
    before, reference, rules = analysis.comparison, analysis.reference_index, analysis.rules
    swept = sweep(tally, [threshold.cut], reference, rules.z)
    if before.only_selected_known:  # whom the first tool turned away, nobody can judge under the second
        swept = sweep_cells(swept.cells, np.array([True]), reference, rules.z)
    after = compare_swept(tally.groups, swept, reference, rules, analysis.wording.selection_is_harm)
    joint = population.remember("joint", lambda: _Joint(population, tool))
    return Switch(
        before, after, tally, ruler, threshold, joint.selected_by_both(analysis.cuts, threshold.cut), rules.z
    )
