import pytest

from fair.words import names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  two\n words\u00a0", "two words"),
        ("e\u0301", "é"),
        ("\ufeffa\u200bb", "ab"),
        ("a\x1b[0m\ud800", "a [0m"),
        ("\u202eA\u200e", "A"),
        ("র\u200d্যাব", "র\u200d্যাব"),  # Bengali spelling needs its joiner
    ],
)
def test_tidy(text, expected):
    assert names.tidy(text) == expected


def test_folding_ignores_case_spaces_and_width_but_not_accents():
    assert names.fold(" STRASSE  Ａ") == names.fold("Straße a")
    assert names.fold("é") != names.fold("e")
    assert names.fold_header("Decile_Score") == names.fold_header("decile score")


def test_groups_sort_by_name_with_numbers_by_size_and_unknown_last():
    keys = [("a", "x"), ("B", "x"), ("G2", "x"), ("G10", "x"), (None, "x"), ("a", None)]
    assert sorted(keys[1:] + keys[:1], key=names.order) == keys


def test_an_intersection_names_each_part():
    assert names.group_id(("f", None)) == names.group_label(("f", None)) == "f × (unknown)"


def test_long_names_keep_their_ends_and_long_lists_are_cut():
    assert names.clipped("Department of Roads 17", 12) == "Departm…s 17"
    assert names.clipped("twelve chars", 12) == "twelve chars"
    assert (names.quoted(["a", "b"], 2), names.quoted(["a", "b", "c"], 2)) == ("“a”, “b”", "“a”, “b”, …")
