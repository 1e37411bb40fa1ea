"""What the data is, how it was read, and what to know before trusting it."""

from typing import NamedTuple

from fair.core.rates import GOALS
from fair.sentences.figures import Figures
from fair.sources.receipt import REASONS, Receipt
from fair.view import View
from fair.words import numbers
from fair.words.language import Plural, Text, _, ngettext
from fair.words.names import group_label, key_of, quoted

_KINDS = {"toy": Text("Toy data"), "real": Text("Real data"), "own": Text("Your data")}
_WHAT_IFS = {
    "toy": Text("Toy data, edited"),
    "real": Text("What-if: edited from real data"),
    "own": Text("Your data: a what-if"),
}
_NOTICES = {
    "nobody_selected": Text(
        "Nobody is selected, so no group can differ from another. Zero gaps mean nothing here, "
        "and precision has nothing to divide by."
    ),
    "everybody_selected": Text(
        "Everybody is selected, so the tool decides nothing. Zero gaps in selection and error rates mean "
        "nothing here."
    ),
    "no_outcomes": Text("No outcomes are known, so only selection can be compared."),
    "outcomes_only_for_selected": Text(
        "Outcomes are known only for people who were selected. Those who were missed cannot be seen, "
        "so tpr, fpr and the base rate cannot be measured."
    ),
    "no_unselected_positive": Text(
        "No unselected person has a positive outcome. If outcomes were recorded only after selection, "
        "tpr, fpr and the base rate are misleading: leave the others' outcomes blank."
    ),
}
_COUNTED_NOTICES = {
    "unknown_outcomes": Plural(
        "{count} person has no known outcome, and counts for selection only.",
        "{count} people have no known outcome, and count for selection only.",
    ),
    "unknown_group": Plural(
        "{count} person has no known group: in the totals, but never compared.",
        "{count} people have no known group: in the totals, but never compared.",
    ),
}
_MANY_GROUPS = 3


class Notice(NamedTuple):
    code: str
    message: str


def kind_label(view: View) -> str:
    return (_WHAT_IFS if view.is_what_if else _KINDS)[view.dataset.kind]()


def stamp(view: View) -> str:
    """The label that travels with every chart and table."""
    source = view.dataset.source
    return f"{kind_label(view)} · {source()}" if source else kind_label(view)


def credit(view: View) -> str:
    if not view.sampled:
        return _("Constructed to show the arithmetic. It is no sample, so it has no intervals or readings.")
    if view.dataset.credit:
        return view.dataset.credit()
    return view.dataset.name if view.base.receipt else _("Counts typed into a blank table.")


def restatement(view: View) -> list[str]:
    """How the columns were read, in words."""
    roles, said = view.dataset.roles, []
    if view.has_scores:
        column, threshold = roles.score or _("score"), view.threshold_label(view.cut)
        if view.cut == len(view.tally.scale):
            said.append(_("At this threshold nobody is selected."))
        elif view.tally.scale.kind == "bands":
            said.append(_("Selected means {column}: {threshold}.", column=column, threshold=threshold))
        else:
            said.append(_("Selected means {column} {threshold}.", column=column, threshold=threshold))
    elif roles.decision:
        said.append(
            _("Selected means {column} = {values}.", column=roles.decision, values=", ".join(roles.selected))
        )
    elif roles.selected_count:
        said.append(
            _(
                "Of {people}, {selected} were selected.",
                people=quoted([str(roles.count)]),
                selected=quoted([roles.selected_count]),
            )
        )
    if roles.outcome:
        said.append(
            _("Positive means {column} = {values}.", column=roles.outcome, values=", ".join(roles.positive))
        )
    elif roles.outcome_count:
        said.append(_("Column {column} counts the positive outcomes.", column=quoted([roles.outcome_count])))
    return said


def notices(view: View) -> list[Notice]:
    found = [
        Notice(code, _NOTICES[code]() if code in _NOTICES else _COUNTED_NOTICES[code](people))
        for code, people in view.comparison.notices.items()
        # Missing nobody is the point of a construction, and no sign of a fault in a bundled one.
        if code != "no_unselected_positive" or view.base.kind == "own"
    ]
    if view.dataset.runs_against_outcome:
        message = _(
            "The score or decision runs against the outcome: positive cases rank lower on the whole. "
            "Check the direction and the positive value."
        )
        found.append(Notice("runs_against_outcome", message))
    if (receipt := view.dataset.receipt) and receipt.skipped:
        message = ngettext(
            "{count} of {read} rows was skipped; the receipt says why.",
            "{count} of {read} rows were skipped; the receipt says why.",
            receipt.read - receipt.used,
            read=numbers.whole(receipt.read),
        )
        found.append(Notice("rows_skipped", message))
    return found


def hidden_groups(view: View) -> list[str]:
    if hidden := len(view.ids) - len(view.shown):
        return [
            ngettext(
                "{count} more group is not shown. It still counts in totals, budgets and impact ratios.",
                "{count} more groups are not shown. They still count in totals, budgets and impact ratios.",
                hidden,
            )
        ]
    return []


def many_comparisons(view: View, rates: tuple[str, ...] = GOALS) -> list[str]:
    shown = sum(group.gaps[rate].compared for group in view.others for rate in rates)
    if len(view.others) < _MANY_GROUPS or shown < _MANY_GROUPS or not view.sampled:
        return []
    return [
        _(
            "{shown} comparisons are shown. Each interval misses the true value about 1 time in {odds}, "
            "so among many, some will miss by luck.",
            shown=numbers.whole(shown),
            odds=round(1 / (1 - view.rules.confidence)),
        )
    ]


def receipt_lines(receipt: Receipt) -> list[str]:
    read, used, origin = receipt.read, receipt.used, receipt.origin
    said = [
        _(
            "Rows read: {read} = {used} used + {skipped} skipped.",
            read=numbers.whole(read),
            used=numbers.whole(used),
            skipped=numbers.whole(read - used),
        )
    ]
    if origin.sheet:
        said.append(_("Sheet: {sheet}.", sheet=origin.sheet))
    if origin.encoding:
        said.append(_("Encoding: {encoding}.", encoding=origin.encoding))
    if origin.header_row:
        said.append(_("Header: row {row}.", row=origin.header_row))
    if origin.blank_rows:
        said.append(
            ngettext("{count} empty row was ignored.", "{count} empty rows were ignored.", origin.blank_rows)
        )
    return said


def receipt_tables(receipt: Receipt) -> list[Figures]:
    return [_skipped_rows(receipt), _merged_spellings(receipt)]


def _merged_spellings(receipt: Receipt) -> Figures:
    rows = [
        [name, ", ".join(f"“{other.replace(chr(10), ' ')}”" for other in others[:6])]
        for name, *others in receipt.merged
    ]
    return Figures(_("Spellings counted as one"), [_("Group"), _("Also written")], rows)


def _skipped_rows(receipt: Receipt) -> Figures:
    rows = [
        [
            REASONS[skip.reason](),
            numbers.whole(skip.rows),
            "; ".join(f"{group_label(key_of(name))}: {numbers.whole(count)}" for name, count in skip.by_group)
            or "–",
            ", ".join([*map(str, skip.first_rows), *["…"] * (skip.rows > len(skip.first_rows))]),
        ]
        for skip in receipt.skipped
    ]
    return Figures(_("Skipped rows"), [_("Reason"), _("Rows"), _("By group"), _("First row numbers")], rows)
