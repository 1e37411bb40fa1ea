"""What the user says each column is."""

from dataclasses import dataclass

from fair.sources.errors import InputError
from fair.words.language import _
from fair.words.names import fold_header, quoted

CONFUSION = ("tp", "fn", "fp", "tn")


@dataclass(frozen=True)
class Roles:
    groups: tuple[str, ...] = ()
    outcome: str | None = None
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    score: str | None = None
    lower_is_selected: bool = False
    order: tuple[str, ...] = ()
    decimal: str | None = None
    decision: str | None = None
    selected: tuple[str, ...] = ()
    not_selected: tuple[str, ...] = ()
    count: str | None = None
    outcome_count: str | None = None
    selected_count: str | None = None

    @property
    def is_confusion(self) -> bool:
        """With nothing named that says who was selected, the table must have tp, fn, fp and tn."""
        return not (self.score or self.decision or self.selected_count)

    @property
    def counts(self) -> tuple[str, ...]:
        named = (self.count, self.outcome_count, self.selected_count)
        return CONFUSION if self.is_confusion else tuple(filter(None, named))

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.groups, *filter(None, (self.outcome, self.score, self.decision)), *self.counts)

    def check(self) -> None:
        """Refuse roles that contradict each other, or that would be ignored."""
        if sum(map(bool, (self.score, self.decision, self.selected_count))) > 1:
            raise InputError(
                _(
                    "Give one of a score (--score), a decision (--decision) "
                    "or a number selected (--selected-count)."
                )
            )
        if self.is_confusion and (self.outcome or self.count or self.outcome_count):
            raise no_selection()
        if not (self.groups or self.is_confusion):
            raise InputError(_("Say which column holds the groups (--group)."))
        if self.outcome_count and (self.outcome or self.selected_count):
            raise InputError(
                _(
                    "A number of positives (--outcome-count) goes with a score or a decision, "
                    "and no outcome column. Otherwise nothing says how many of the positives were selected."
                )
            )
        for option, given, needed, there in (
            ("--outcome-count", self.outcome_count, "--count", self.count),
            ("--selected-count", self.selected_count, "--count", self.count),
            ("--positive", self.positive, "--outcome", self.outcome),
            ("--negative", self.negative, "--outcome", self.outcome),
            ("--order", self.order, "--score", self.score),
            ("--lower-is-selected", self.lower_is_selected, "--score", self.score),
            ("--decimal", self.decimal, "--score", self.score),
            ("--selected", self.selected, "--decision", self.decision),
            ("--not-selected", self.not_selected, "--decision", self.decision),
        ):
            if given and not there:
                raise InputError(_("{option} needs {needed}.", option=option, needed=needed))
        folded = list(map(fold_header, self.columns))
        if twice := [name for name in self.columns if folded.count(fold_header(name)) > 1]:
            raise InputError(
                _("Column {column} is chosen twice. Give it one role.", column=quoted(twice[:1]))
            )


def no_selection() -> InputError:
    return InputError(
        _(
            "Say how people were selected: by a score (--score), a decision (--decision) "
            "or a number selected (--selected-count). "
            "Only a table with columns tp, fn, fp and tn needs none."
        )
    )
