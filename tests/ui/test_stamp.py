"""Every view and every download says whose data it shows, and what was done to it."""

import html
import re

import pytest

from fair.ui.widgets import downloads
from fair.ui.widgets.views import VIEWS

ON_THE_DATA = [
    ("note", None),
    ("equalized-odds", "gaps"),
    ("calibration", "bands"),
    ("calibration", "formula"),
    *(("thresholds", view) for view in VIEWS["thresholds"] if view != "tools"),
    ("intervals", "two-groups"),
]
EDITS = '["bands",[["A","5",60,40,0],["A","2",60,15,0],["B","5",40,25,0],["B","2",80,20,0]]]'
CHANGES = {
    "a filter": ({"where": '["race!=Hispanic"]'}, "only race ≠ Hispanic"),
    "a drag": ({"threshold": "7"}, "threshold: 7 and up"),
    "a threshold each": ({"per_group": "tpr"}, "a threshold for each group"),
    "an edit": ({"edits": EDITS}, "What-if: edited from real data"),
}


def words_in(content):
    text = content.decode(errors="ignore") if isinstance(content, bytes) else content
    return " ".join(html.unescape(re.sub(r"<[^<>]*>|\\", " ", text)).split())


@pytest.fixture
def offered(monkeypatch):
    """Opens a view with its menu of downloads, and gives what makes each file, by name."""
    files = []
    monkeypatch.setattr(downloads, "download", lambda _label, name, make, key="": files.append((name, make)))

    def on(seen, page, view):
        seen.go(page).viewer.choose(view=view)
        seen.app.session_state["files"] = True
        files.clear()
        seen.unfold("details")
        assert len(dict(files)) == len(files) > 0, (page, view)
        return dict(files)

    return on


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_every_view_and_download_names_the_change(screen, offered, change):
    link, named = CHANGES[change]
    seen, checked = screen(data="compas", **link), set()
    for page, view in ON_THE_DATA:
        files = offered(seen, page, view)
        label = re.search('"fg-label">(.*?)</span> <span>', seen.markup)[1]
        stamp = html.unescape(re.sub("<[^>]+>", "", label))
        assert named in stamp, (page, view)
        assert "ProPublica" in stamp
        for name in files.keys() - checked:
            if not name.endswith((".png", ".json", ".xlsx")):
                assert named in words_in(files[name]()), (page, view, name)
        checked |= {"fairgap-page.html"}  # it is the same on every page


def test_no_two_views_give_their_files_the_same_name(screen, offered):
    seen = screen(data="two-tools")
    views = [(page, view) for page in VIEWS for view in VIEWS[page] if page != "exercises"]
    names = [name for page, view in views for name in offered(seen, page, view)]
    assert {name for name in names if names.count(name) > 1} == {"fairgap-page.html"}  # which is one file
    assert "fairgap-calibration-compas-4.svg" in names  # it shows nothing of the two tools


def test_a_view_that_opens_by_default_still_names_its_files(screen, offered):
    on_the_data = offered(screen(pair="[1,2,1,2]"), "intervals", None)
    assert not on_the_data.keys() & offered(screen(rate=0.5), "intervals", None).keys()


def test_a_tiny_gap_is_not_written_as_if_it_were_a_rate(screen, offered):
    """2,499 out of 5,000 is 0.02 points under a half. Written as −0.020, it reads as 2 points."""
    rows = b"group,tp,fn,fp,tn\nA,2500,2500,500,600\nB,2499,2501,500,500\n"
    files = offered(screen("data").upload("close.csv", rows).confirm(), "note", None)
    note = files["findings-note.md"]().decode()
    assert "0.02 points" in note
    assert "0.020 points" not in note
