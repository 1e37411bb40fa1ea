"""The sixth chapter: the same conflict in a real dispute, over the COMPAS risk score."""

from collections.abc import Iterator

from fair.language import _
from fair.lessons.calibration import compas
from fair.panels import crowds, fractions
from fair.panels.blocks import Beside, Choice, Choices, Headline, Prose, joined
from fair.panels.cast import Cast
from fair.panels.crowds import Showing
from fair.panels.source import data_label
from fair.story.screen import NOT_THE_BOARD, Screen


def screens() -> Iterator[Screen]:
    """Give the chapter's screens, which are the same whatever data the rest of the story is on."""
    for screen in _screens():
        yield screen._replace(orders=NOT_THE_BOARD, stamp=data_label(compas.as_published()))


def _screens() -> Iterator[Screen]:
    published = compas.as_published()
    cast = Cast(published, fractions.pair(published))
    crowd = crowds.by_score(cast, published.threshold.cut, Showing())

    scene = Headline(
        _(
            "A real case: US courts used a tool called COMPAS to score the risk that a defendant would "
            "offend again."
        ),
        joined(
            _(
                "A score of {threshold} is a flag, which can lead a judge to keep somebody in jail. So here "
                "being picked is bad for you. The filled dots were rearrested within two years.",
                threshold=published.threshold_label,
            ),
            cast.key(),
        ),
    )
    notes = _(
        "These are real people, from Broward County in Florida. The data was collected and labelled by "
        "ProPublica."
    )
    yield Screen("compas", [scene, crowd, Prose(compas.ARREST_IS_NOT_OFFENDING())], notes)

    ask = Headline(
        _(
            "Reporters at ProPublica said that COMPAS was harder on African-American defendants. Its maker "
            "disagreed."
        ),
        _("The two sides had the same records. How do you think they could disagree?"),
    )
    options = [
        _("One side counted wrongly"),
        _("They took percentages of different people"),
        _("The gap was only luck"),
    ]
    notes = _("Anybody who has followed the story can work this out. Let them vote.")
    yield Screen("who-was-right", [ask, crowd, Choices(list(map(Choice, options)))], notes)

    answer = Headline(
        _("They took percentages of different people, and both counted correctly."),
        _(
            "A defendant asks: could I be wrongly flagged? On that, ProPublica found a wide gap. A judge "
            "asks: can I trust a flag? On that, the maker found a much smaller gap."
        ),
    )
    sides = [fractions.without_intervals(bars) for bars in compas.sides(published)]
    notes = _(
        "Take no side. Which of the two shares matters more is a question of values, and arithmetic cannot "
        "settle it."
    )
    yield Screen(
        "both-sides",
        [answer, Beside(sides), Prose(compas.why_both(published))],
        notes,
        answers="who-was-right",
    )
