"""Holding a question against its data: strictly for a report, forgivingly for a screen."""

from msgspec.structs import replace

from fair.analysis.analysis import Analysis
from fair.analysis.columns import find
from fair.analysis.costs import costs
from fair.analysis.dataset import Dataset
from fair.analysis.question import Question
from fair.analysis.switch import other_tool
from fair.analysis.within import within
from fair.words import names
from fair.words.errors import InputError
from fair.words.language import Text
from fair.words.options import Mention

_PREPARING = ("where", "cut", "unknown", "by", "edits", "within")


def analysed(dataset: Dataset, question: Question) -> Analysis:
    """An analysis all of whose settings fit, or the InputError of the first that does not."""
    analysis = Analysis(dataset, question)
    _all_read = analysis.shown, analysis.versus, within(analysis), costs(analysis), each_column(analysis)
    if question.other_threshold:
        other_tool(analysis)
    return analysis


def refuse_idle_cuts(analysis: Analysis) -> None:
    population = analysis.population
    used = {*population.by, *(find(name, population.entries.titles) for name in analysis.question.within)}
    if idle := [column for column in population.cuts if column not in used]:
        text = Text("Column {column} is cut into ranges but not used. Name it in {group} or {within}.")
        words = {"group": Mention("group"), "within": Mention("within")}
        raise InputError("idle_cut", text, column=names.quoted(idle), **words)


def fitted(dataset: Dataset, question: Question) -> tuple[Analysis, dict[str, InputError]]:
    """With each setting that does not fit put back to its default, and the reasons."""
    problems: dict[str, InputError] = {}
    while True:
        try:
            return analysed(dataset, question), problems
        except InputError as error:
            given = [name for name in _PREPARING if getattr(question, name)]
            setting = str(error.values.get("setting") or _culprit(dataset, question, given))
            if setting in problems or not setting:
                raise
            problems[setting] = error
            question = replace(question, **{setting: getattr(Question(), setting)})


def _culprit(dataset: Dataset, question: Question, settings: list[str]) -> str:
    """The last of the settings without which the people can be grouped, or else the first."""
    for setting in reversed(settings):
        try:
            within(Analysis(dataset, replace(question, **{setting: getattr(Question(), setting)})))
        except InputError:
            continue
        return setting
    return settings[0] if settings else ""


def each_column(analysis: Analysis) -> list[Analysis]:
    """Each group column by itself, at the same threshold. The reference keeps its part in each."""
    question, by = analysis.question, analysis.population.by
    if not question.each or analysis.is_edited or len(by) < 2:
        return []
    threshold = analysis.ruler.text(analysis.threshold) if analysis.has_scores else None
    alone = {"each": False, "shown": (), "focus": None, "per_group": "off", "budget": None}
    return [
        analysis.asking(by=(column,), threshold=threshold, reference=question.reference and part, **alone)
        for column, part in zip(by, analysis.reference.key, strict=True)
    ]
