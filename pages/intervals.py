"""The interval explorer: what the luck of a sample can do."""

from functools import partial

import streamlit as st

from fair.charts import groups
from fair.charts import sampling as pictures
from fair.charts.picture import style_of
from fair.core import sampling as exact
from fair.core.gaps import gap_between, rate_of
from fair.scenario.settings import MOST_SAMPLED, MOST_SEED, Scenario
from fair.sentences import context, sampling
from fair.read.examples import example
from fair.read.columns.numeric import MOST_PEOPLE
from fair.teaching.pairs import FourCounts, most_telling, pairs
from fair.ui import charts, controls, text
from fair.ui.viewer import current_viewer
from fair.view import View
from fair.words.language import _

SAMPLES = 50
viewer = current_viewer()
chosen, rules = viewer.scenario, viewer.view.rules
people_input = partial(controls.setting, st.number_input, min_value=1, max_value=MOST_SAMPLED, width=190)
rate_input = partial(controls.setting, st.slider, min_value=0.0, max_value=1.0, step=0.01)
control_row = partial(st.container, horizontal=True, vertical_alignment="center", gap="medium")
details = partial(charts.details, pictures.arithmetic())


def opening(question: str, view: View | None = None) -> None:
    text.heading(question, view)
    titles = (
        _("One rate"),
        _("Two groups"),
        _("Gaps by luck"),
        _("People needed"),
        _("Repeated samples"),
        _("What it leaves out"),
    )
    controls.views("intervals", *titles)


def one_rate() -> None:
    opening(_("When is a group too small to say anything?"))
    rates = {
        n: sampling.nearest_rate(chosen.rate, n, rules) for n in sorted({*sampling.SAMPLE_SIZES, chosen.n})
    }
    text.headline([sampling.one_rate(rates[chosen.n], rules)])
    with control_row():
        people_input(_("People"), "n")
        rate_input(_("Rate"), "rate")
    picture = pictures.sizes(list(rates.values()), chosen.n)
    charts.draw(picture)
    details([picture], lambda: [sampling.sizes_table(rates.values())])


def two_groups() -> None:
    view = viewer.view
    if not (view.sampled and (presets := pairs(view))):
        view = View(example(Scenario.data), chosen.on_data(Scenario.data))
        presets = pairs(view)
    counts = chosen.pair or most_telling(presets)
    preset = presets.get(counts)
    first, second = rate_of(*counts[:2], rules), rate_of(*counts[2:], rules)
    gap = gap_between(first, second, rules)
    names = (
        (view.name(preset.group), view.name(view.reference))
        if preset
        else (_("First group"), _("Second group"))
    )
    styles = (
        (groups.style(preset.group), groups.style(view.reference)) if preset else (style_of(1), style_of(0))
    )
    stamp = context.stamp(view) if preset else pictures.arithmetic()

    opening(_("If two intervals overlap, are the groups equal?"), view if preset else None)
    text.headline([sampling.two_groups(first, second, gap, rules)])
    with control_row(gap="small"):
        titles = controls.among({four: pair.title for four, pair in presets.items()})
        shown = counts if preset else None
        controls.setting(
            st.selectbox,
            _("From the data"),
            "pair",
            shown,
            index=None,
            placeholder=_("Typed counts"),
            **titles,
        )
        labels = _("First group: count"), _("First: out of"), _("Second group: count"), _("Second: out of")
        sides = [st.container(horizontal=True, width="content", wrap=False) for _group in names]
        for place, label in enumerate(labels):
            limits = {"min_value": place % 2, "max_value": MOST_PEOPLE, "width": 140}
            controls.bound(
                sides[place // 2].number_input,
                label,
                f"pair-{place}",
                counts[place],
                partial(type_count, counts, place),
                **limits,
            )
    drawn = (
        pictures.pair(names, (first, second), styles, stamp),
        pictures.pair_gap(names, gap, styles[0], rules, stamp),
    )
    charts.side_by_side(*drawn)
    text.prose(sampling.why_the_gap_has_an_interval())
    charts.details(stamp, drawn, lambda: [sampling.pair_table(names, first, second, gap)])


def type_count(counts: FourCounts, place: int, value: int) -> None:
    typed = [value if at == place else count for at, count in enumerate(counts)]
    viewer.choose(pair=typed)
    if list(viewer.scenario.pair or ()) != typed:
        viewer.notices = [_("A count cannot be more than the people it is out of, so it is left as it was.")]


def luck() -> None:
    opening(_("How often do identical groups look different?"))
    sizes = chosen.n, chosen.other_n
    text.headline(
        [
            sampling.luck(
                exact.chance_of_gap_over(rules.tolerance, *sizes, chosen.rate), *sizes, chosen.rate, rules
            )
        ]
    )
    with control_row():
        people_input(_("People in the first group"), "n")
        people_input(_("People in the second group"), "other_n")
        rate_input(_("True rate of both"), "rate")
    picture = pictures.luck(*sizes, chosen.rate, rules)
    table = sampling.luck_table(dict.fromkeys([sizes, *sampling.LUCK_SIZES]), chosen.rate, rules)
    drawing, figures = st.columns(2, gap="medium")
    with drawing:
        charts.draw(picture)
    with figures:
        text.table(table)
    text.remarks(_("The line zigzags because people come in whole numbers, so only some gaps are possible."))
    details([picture], lambda: [table])


def people_needed() -> None:
    opening(_("How many people would be enough?"))
    text.headline(sampling.people_needed(chosen.margin, chosen.rate, chosen.other_rate, rules))
    with control_row():
        limits = {"min_value": 0.001, "max_value": 0.5, "step": 0.01, "format": "%g", "width": 190}
        controls.setting(st.number_input, _("Margin, ±"), "margin", **limits)
        rate_input(_("True rate"), "rate")
        rate_input(_("The other group's true rate"), "other_rate")
    chances = pictures.detection_chances(chosen.rate, chosen.other_rate, rules.z)
    drawn = pictures.margins(chosen.margin, chosen.rate, rules), pictures.detection(chances)
    charts.side_by_side(*drawn)
    details(drawn, lambda: [sampling.needed_table(chances, chosen.rate, rules)])
    text.remarks(_("These count the people in a rate's denominator: for tpr, the suitable people alone."))


def samples() -> None:
    opening(_("How often does an interval miss the truth?"))
    drawn = exact.repeated_samples(chosen.n, chosen.rate, rules.z, SAMPLES, chosen.seed)
    text.headline([sampling.samples(drawn, chosen.n, chosen.rate, rules)])
    with control_row():
        people_input(_("People in each sample"), "n")
        rate_input(_("True rate"), "rate")
        st.button(
            _("Draw again"), type="primary", on_click=lambda: viewer.choose(seed=chosen.seed % MOST_SEED + 1)
        )
    picture = pictures.samples(drawn, chosen.rate)
    charts.draw(picture)
    details([picture], lambda: [sampling.samples_table(drawn, chosen.rate)])


def limits() -> None:
    opening(_("What does an interval leave out?"))
    text.headline([_("An interval covers only the luck of the sample, and assumes independent people.")])
    text.terms(sampling.not_covered())


{
    "one-rate": one_rate,
    "two-groups": two_groups,
    "luck": luck,
    "people-needed": people_needed,
    "samples": samples,
    "limits": limits,
}[controls.open_view("intervals")]()
