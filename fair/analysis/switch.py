"""The same people under another rule: a second threshold, or a second tool."""

from dataclasses import dataclass

import numpy as np

from fair.analysis.analysis import Analysis
from fair.analysis.ruler import Ruler, Threshold
from fair.core.comparison import Comparison, Group, compare
from fair.core.intervals import Array
from fair.core.paired import Change, GapChange, changes, gap_change
from fair.core.tally import Tally
from fair.core.thresholds import cut_within_budget
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.options import Mention


@dataclass(frozen=True, eq=False)
class Switch:
    before: Comparison
    after: Comparison
    ruler: Ruler  # of the rule after
    threshold: Threshold
    both: Array  # people whom both rules select, as [group, outcome]
    z: float

    def changes(self, group: Group) -> dict[str, Change]:
        before, after = (np.array(each.groups[group.index].counts) for each in (self.before, self.after))
        selected, everyone = slice(0, None, 2), before.reshape(3, 2).sum(axis=1)
        found = changes(before[selected], after[selected], self.both[group.index], everyone, self.z)
        measurable = set(self.before.measurable()) & set(self.after.measurable())
        return {rate: change if rate in measurable else Change(0, 0) for rate, change in found.items()}

    def gap_change(self, group: Group, rate: str) -> GapChange | None:
        if not self.before.groups[group.index].gaps[rate].compared:
            return None
        return gap_change(self.changes(group)[rate], self.changes(self.before.reference)[rate])


def between(analysis: Analysis, first: Threshold, second: Threshold) -> Switch:
    tally, cuts = analysis.tally, [analysis.cuts_at(each.cut) for each in (first, second)]
    before, after = (
        analysis.comparison if each == analysis.cuts else analysis.compare_at(each) for each in cuts
    )
    both = tally.totals - tally.below([np.maximum(*cuts)])[0]
    return Switch(before, after, analysis.ruler, second, both, analysis.rules.z)


def other_tool(analysis: Analysis) -> Switch | None:
    """By default, at its most generous threshold that selects no more people than the first tool."""
    population, typed = analysis.population, analysis.question.other_threshold
    entries, tool = population.entries, population.entries.other
    if typed and (tool is None or tool.scale.kind == "decision"):
        needs = {"option": Mention("other_threshold"), "needed": Mention("other_score")}
        raise InputError("needs_option", Text("{option} needs {needed}."), setting="other_threshold", **needs)
    if tool is None or analysis.is_edited:
        return None
    tally: Tally = population.remember("other", lambda: population.tally_of(tool, population.groups))
    ruler = population.ruler_of(tool, tally)
    threshold = Threshold(
        cut_within_budget(tally, analysis.comparison.total.selected) if ruler.has_scores else 1
    )
    if typed:
        threshold = ruler.read(typed, "other_threshold")
    group = population.groups.index
    cuts = np.array(analysis.cuts)[group] if analysis.is_per_group else analysis.threshold.cut
    twice = np.flatnonzero((entries.tool.levels >= cuts) & (tool.levels >= threshold.cut))
    people = None if entries.people is None else entries.people[twice]
    both = np.bincount(group[twice] * 3 + entries.outcome[twice], people, 3 * len(tally.groups))
    harm = analysis.wording.selection_is_harm
    after = compare(tally, threshold.cut, analysis.reference_index, analysis.rules, harm)
    return Switch(
        analysis.comparison, after, ruler, threshold, both.astype(int).reshape(-1, 3), analysis.rules.z
    )
