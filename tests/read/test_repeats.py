"""Random tallies, written in the shapes that repeat people, give the true count or name the cause."""

import itertools
import json
import random
import re

import pytest

COUNTED = "--count people --selected-count hired"
ANY = ["", "NULL", "(all)", "All", "Total", "Gesamt", "Kaikki", "مجموع کل"]


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


class Tally:
    """People and hired for each combination of two columns."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.outer = [f"o{n}" for n in range(chance.randint(2, 4))]
        self.inner = [f"i{n}" for n in range(chance.randint(2, 5))]
        sizes = {key: chance.randint(20, 400) for key in itertools.product(self.outer, self.inner)}
        self.cells = {key: (size, chance.randint(2, size)) for key, size in sizes.items()}
        self.any = chance.choice(ANY)
        self.detail = [(*key, *counts) for key, counts in self.cells.items()]

    def sum(self, label=None):
        return [*map(sum, zip(*(n for key, n in self.cells.items() if label in (None, *key)), strict=True))]

    def runs(self, head, part):
        step = self.chance.choice([1, -1])
        runs = ([head(a), *(part(a, b) for b in self.inner)][::step] for a in self.outer)
        return [row for run in runs for row in run]


def plain(t):
    return "a,b", t.detail


def nested(t):
    return "a,b", [(a, a + b, *counts) for a, b, *counts in t.detail]


def grand_total(t):
    return "a,b", [*t.detail, (t.any, t.chance.choice([t.any, ""]), *t.sum())][:: t.chance.choice([1, -1])]


def rollup(t):
    rows = t.runs(lambda a: (a, t.any, *t.sum(a)), lambda a, b: (a, b, *t.cells[a, b]))
    return "a,b", [*rows, (t.any, t.any, *t.sum())]


def cube(t):
    rows = [*rollup(t)[1], *((t.any, b, *t.sum(b)) for b in t.inner)]
    return "a,b", t.chance.sample(rows, len(rows))


def margins(t):
    return "a,b", [
        *((a, t.any, *t.sum(a)) for a in t.outer),
        *((t.any, b, *t.sum(b)) for b in t.inner),
        *t.detail,
    ]


def named_subtotals(t):
    return "a,b", t.runs(lambda a: (f"Välisumma {a}", "", *t.sum(a)), lambda a, b: (a, b, *t.cells[a, b]))


def compact_pivot(t):
    rows = t.runs(lambda a: (a, *t.sum(a)), lambda a, b: (b, *t.cells[a, b]))
    return "b", [*rows, *t.chance.choice([[], [(t.any, *t.sum())]])]


def stacked(t):
    return "a,b", [*(("x", a, *t.sum(a)) for a in t.outer), *(("y", b, *t.sum(b)) for b in t.inner)]


def stacked_with_a_few_missing(t):
    (*labels, people, hired), *rows = stacked(t)[1][::-1]
    return "a,b", [*rows[::-1], (*labels, people - 2, hired - 2)]


def stacked_crosswise(t):
    return "a,b", [*(("", b, *t.sum(b)) for b in t.inner), *((a, "", *t.sum(a)) for a in t.outer)]


def stacked_unmarked(t):
    return "b", [row[1:] for row in stacked(t)[1]]


def stacked_under_headings(t):
    return "b", [
        ("First", "", ""),
        *((a, *t.sum(a)) for a in t.outer),
        ("Second", "", ""),
        *((b, *t.sum(b)) for b in t.inner),
    ]


def stacked_with_a_gap(t):
    rows = stacked_with_a_few_missing(t)[1]
    return "b", [row[1:] for row in (*rows[: len(t.outer)], (), *rows[len(t.outer) :])]


def two_models(t):
    rows = [
        (model, b, t.sum(b)[0], t.sum(b)[1] // step) for model, step in (("x", 1), ("y", 2)) for b in t.inner
    ]
    return "model,b", rows


def written(shape, seed):
    header, rows = shape(tally := Tally(seed))
    both = header == "a,b" and shape is not stacked_crosswise and seed % 2
    return tally, csv(f"{header},people,hired", rows), f"{COUNTED} {'--group a' if both else ''} --group b"


@pytest.mark.parametrize("shape", [plain, nested, grand_total, rollup, cube, margins, named_subtotals])
def test_counted_once(report, shape):
    for seed in range(30):
        tally, content, options = written(shape, seed)
        found = report(content, options)
        assert [found["people"], found["selected"]] == tally.sum(), content


@pytest.mark.parametrize(
    "shape",
    [
        compact_pivot,
        stacked,
        stacked_with_a_few_missing,
        stacked_crosswise,
        stacked_unmarked,
        stacked_under_headings,
        stacked_with_a_gap,
        two_models,
    ],
)
def test_the_cause_is_named_and_the_filter_on_offer_settles_it(run, report, shape):
    for seed in range(30):
        tally, content, options = written(shape, seed)
        result = run(content, options)
        notices = {} if result.exit_code else json.loads(result.stdout)["notices"]
        message = result.stderr or next((n["message"] for n in notices if n["code"] == "counted_twice"), "")
        if shape is stacked_with_a_few_missing and tally.sum()[0] < 100:
            continue
        assert "twice" in message, content
        found = report(content, f"{options} {re.search('--where .*(?=[.])', message)[0]}")
        assert [found["people"], found["selected"]] == tally.sum(), content


def test_small_plain_tables_are_never_refused_though_many_add_up_by_chance(report):
    chance = random.Random(0)
    for _table in range(150):
        sizes = [10 * chance.randint(1, 6) for _group in range(chance.randint(2, 7))]
        rows = [(f"g{n}", size, size // chance.choice([2, 5])) for n, size in enumerate(sizes)]
        assert report(csv("b,people,hired", rows), f"--group b {COUNTED}")["people"] == sum(sizes), rows


def test_sections_of_much_the_same_size_are_never_refused(report):
    chance = random.Random(0)
    for _table in range(20):
        rows = [(f"g{n}", chance.randint(2_000, 2_200), chance.randint(600, 650)) for n in range(6)]
        content = csv("b,people,hired", [*rows[:2], (), *rows[2:4], (), *rows[4:]])
        assert report(content, f"--group b {COUNTED}")["people"] == sum(row[1] for row in rows)


def test_a_matched_design_over_thousands_of_sites_is_one_table(report):
    rows = [(group, f"s{site}", 2, 1) for site in range(2_500) for group in "AB"]
    assert report(csv("b,site,people,hired", rows), f"--group b {COUNTED}")["people"] == 10_000


def lines(text):
    return "\n".join(text.split()).replace("_", " ") + "\n"


def test_a_sum_that_may_be_chance_stays_with_a_notice(report):
    found = report(lines("g,people,hired A,100,40 B,60,25 C,40,15"), f"--group g {COUNTED}")
    assert found["people"] == 200
    assert "--where 'g!=A'" in found["said"]["counted_twice"]


def test_a_last_row_that_adds_up_three_others_is_a_total_in_any_language(report):
    content = lines("g,people,hired A,61,25 B,43,15 C,29,7 Barchasi,133,47")
    assert report(content, f"--group g {COUNTED}")["rows"]["skipped"] == {"totals_row": 1}


def test_people_of_unknown_race_stay_beside_a_subtotal_that_looks_the_same(report):
    content = lines(
        "sex,race,people,hired F,X,30,9 F,Y,20,5 F,,7,2 F,,57,16 M,X,41,11 M,Y,12,6 M,,53,17 ,,110,33"
    )
    found = report(content, f"--group sex --group race {COUNTED}")
    assert (found["people"], found["selection"]["F/?"]) == (110, (2, 7))


@pytest.mark.parametrize(
    ("where", "people"), [("race!=X", 32), ("race=All", 103), ("sex=F", 50), ("sex=F --where race=All", 50)]
)
def test_a_filter_does_not_bring_margins_back(report, where, people):
    content = lines("sex,race,people,hired F,X,30,9 F,Y,20,5 F,All,50,14 M,X,41,11 M,Y,12,6 M,All,53,17")
    assert report(content, f"--group sex {COUNTED} --where {where}")["people"] == people


def test_margins_a_little_over_their_parts_stop(refusal):
    content = lines(
        "sex,race,people,hired F,,52,15 M,,56,17 F,X,30,9 F,Y,20,5 M,X,41,11 M,Y,12,6 ,X,72,20 ,Y,33,11"
    )
    assert "--where race=X --where race=Y" in refusal(content, f"--group sex {COUNTED}")


# The illustrative tables of New York City's rule, 6 RCNY 5-301, with the smaller races pooled.
CITY = "sex,Male,1390,667 sex,Female,1181,555 race,Hispanic,408,204 race,White,797,412 race,Other,1379,638"


@pytest.mark.parametrize(
    ("content", "fix"),
    [
        (f"table,g,people,hired {CITY}", "--where table=sex"),
        (f"table,g,people,hired {CITY}".replace(" sex,F", " ,F").replace(" race,W", " ,W"), "--where g=Male"),
        ("g,people,hired " + re.sub("sex,|race,", "", CITY), "--where g=Male --where g=Female"),
        (
            "g,people,hired " + re.sub("sex,|race,", "", CITY.replace("race,H", "Total,2571,1222 H")),
            "--where g=Male",
        ),
    ],
)
def test_a_published_audits_tables_stop(refusal, content, fix):
    assert fix in refusal(lines(content), f"--group g {COUNTED}")


@pytest.mark.parametrize("people", [40, 15_000])
def test_people_listed_once_for_each_attribute_stop(report, refusal, people):
    rows = [(n, "sex", "FM"[n % 2], n % 3 // 2) for n in range(people)]
    rows += [(n, "race", "XYZ"[n % 5 % 3], n % 3 // 2) for n in range(people)]
    content, options = csv("id,kind,value,hired", rows), "--group value --decision hired"
    assert "--where kind=sex" in refusal(content, options)
    assert report(content, f"{options} --where kind=sex")["people"] == people


@pytest.mark.parametrize(
    ("total", "code", "words"),
    [
        ("90,30", "counted_twice", "says 90, but the rows add up to 100"),
        ("120,36", "total_differs", "says 120, but the rows add up to 100"),
        ("100,35", "total_differs", "says 35, but the rows add up to 30"),
    ],
)
def test_a_stated_total_is_held_against_the_rows(report, total, code, words):
    found = report(lines(f"g,people,hired A,60,20 B,40,10 Total,{total}"), f"--group g {COUNTED}")
    assert words in found["said"][code]


def test_rows_far_over_the_stated_total_stop(refusal):
    content = lines("g,people,hired A,60,20 B,45,10 C,83,31 Total,100,30")
    assert "total in row 5 says 100" in refusal(content, f"--group g {COUNTED}")


@pytest.mark.parametrize(
    "content",
    [
        "site,g,people,hired N,A,60,20 N,B,40,10 N,Total,100,30 S,A,30,7 S,B,25,9 S,Total,55,16",
        "site,g,people,hired N,A,60,20 N,B,40,10 Total,,100,30 S,A,30,7 S,B,25,9 Total,,55,16",
        "age_band,g,people,hired age_18-30,A,60,20 age_18-30,B,20,10 age_31+,A,30,17 age_31+,B,45,12",
        "g,people,hired North,, A,50,20 B,28,10 South,, A,32,17 B,45,12",
        "variable,g,people,hired N,A,50,20 N,B,30,10 S,A,30,7 S,B,45,9",
    ],
)
def test_sections_of_different_people_are_added_up(report, content):
    found = report(lines(content), f"--group g {COUNTED}")
    assert found["people"] == 155
    assert not found["said"].keys() & {"counted_twice", "total_differs"}


@pytest.mark.parametrize(
    "content",
    [
        "g,race,people,hired F,X,60,20 M,X,75,30 ,X,10,3 F,,10,3",
        "g,people,hired Female,40,12 Male,40,13 Unknown,75,26",
    ],
)
def test_people_who_gave_no_answer_are_no_second_table(report, content):
    assert report(lines(content), f"--group g {COUNTED}")["people"] == 155


@pytest.mark.parametrize(
    "content",
    [
        "g,people,hired Sex,, F,50,20 M,60,25 Race,, X,65,11 Y,44,34",
        "g,people,hired F,50,20 M,60,25 g,people,hired X,65,11 Y,44,34",
        "k,g,people,hired disabled,Yes,10,2 disabled,No,100,43 veteran,Yes,20,9 veteran,No,90,36",
        "threshold,g,people,hired 0.5,F,50,20 0.5,M,60,25 0.7,F,50,10 0.7,M,60,15",
        "g,people,hired Disabled,, Yes,65,11 No,45,34 Veteran,, Yes,10,5 No,100,40",
        "g,people,hired Sex,, F,50,20 M,58,25 Unknown,2,0 Race,, X,65,11 Y,40,33 Unknown,5,1",
    ],
)
def test_other_ways_to_list_the_same_people_are_never_silent(run, content):
    result = run(lines(content), f"--group g {COUNTED}")
    assert "counted twice" in result.stderr + result.stdout


def test_people_listed_again_under_all(report):
    content = lines("g,hired " + "A,1 A,0 B,0 All,1 All,0 All,0 " * 5)
    assert "--where 'g!=All'" in report(content, "--group g --decision hired")["said"]["counted_twice"]
    settled = report(content, "--group g --decision hired --where g!=All")
    assert (settled["people"], "counted_twice" in settled["said"]) == (15, False)
