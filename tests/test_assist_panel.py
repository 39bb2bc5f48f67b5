"""The Assist panel, through the real window and its host processes."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QFileDialog

from gedi import plugins
from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.proposals import PAGE, Proposal
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Box, Pixels, Polygon
from gedi.ui import host
from tests import assisting
from tests.assisting import LAYOUT, LINES, line, tell
from tests.batches import tree
from tests.driving import press_button
from tests.making import box, chains, labels, stored, tiff


@pytest.fixture(autouse=True)
def detectors(monkeypatch):
    assisting.install(monkeypatch)
    begun = "import tests.assisting\ntests.assisting.install()\nmain("
    monkeypatch.setattr(host, "_START", host._START.replace("main(", begun))


@pytest.fixture
def offered(start, folder, monkeypatch):
    """A window whose page has proposals waiting, which spares the start of a host."""

    def open_with(proposals, *zones, **options):
        if zones:
            labels(folder / "a.xml", *zones)
        image = PageImage(folder / "a.png")
        found = Found("page", proposals, True)
        memory.keep(image, memory.packed(image, Search(Request("page")), found))
        editor = start(folder, **options)
        editor.press("Ctrl+Shift+A")
        return editor

    monkeypatch.setattr("gedi.ui.assist.desk.Desk._warm_up", lambda self: None)
    return open_with


def panel(editor):
    return editor.window.assistant.panel


def settle(editor):
    editor.wait(lambda: not (editor.window.assistant.busy or editor.window.scripter.busy))
    return panel(editor).status.text()


def run(editor, key="Ctrl+U"):
    editor.press(key)
    return settle(editor)


def waiting(editor):
    review = panel(editor).desk.review
    proposals = review.offer.proposals if review.offer else []
    return " ".join(
        p.attributes["name"] for p, is_open in zip(proposals, review.open, strict=True) if is_open
    )


def current(editor):
    desk = panel(editor).desk
    at = desk.stepper.current
    return None if at is None else desk.review.offer.proposals[at].attributes["name"]


def nesting(editor):
    page = editor.session.page
    names = {key: page[key].attributes.get("name", "mine") for key in page}
    return {names[key]: names.get(page[key].parent) for key in page}


def tick(editor, title):
    next(b for b in panel(editor).findChildren(QCheckBox) if b.text() == title).click()


def choose(combo, value):
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())


def test_one_key_proposes_and_one_accepts_all_as_one_step(editor, folder):
    tell(folder / "a.png", LAYOUT)
    assert run(editor).startswith("2 to review, with 3 parts.\n3 below the slider")
    assert not editor.session.page and current(editor) == "A"
    editor.press("Shift+Y")
    assert nesting(editor) == {"A": None, "a1": "A", "a2": "A", "B": None, "b1": "B"}
    zones = editor.saved()
    assert chains(zones, "name") == ["AB", "a1a2"]
    assert {(z["gedi_type"], z["detector"]) for z in zones} == {("MACHINEPRINT", "page")}
    assert run(editor).startswith("None to review")
    editor.press("Ctrl+Z")
    assert not editor.session.page and waiting(editor) == "A a1 a2 B b1"


def test_proposals_are_dashed_in_their_types_colour_and_go_with_the_panel(offered):
    ring = Polygon([(x, 300) for x in range(100, 400, 2)] + [(400, 400), (100, 400)])
    ink = Pixels.from_mask([[1] * 60] * 20, 100, 600)
    editor = offered([LINES[0], LINES[1]._replace(shape=ring), LINES[2]._replace(shape=ink)])

    def coloured(y):
        screen, blue = editor.screen(), QColor(editor.session.types["MACHINEPRINT"].colour)
        spots = (editor.at(x, y).toPoint() for x in range(130, 380))
        return sum(screen.pixelColor(spot) == blue for spot in spots) / 250

    assert 0.35 < coloured(100) < 0.9 and 0.35 < coloured(300) < 0.9
    assert editor.colour_at(130, 610).blue() > 100
    panel(editor).slider.setValue(70)
    assert coloured(100) and not coloured(300)
    editor.press("Ctrl+Shift+A")
    assert not coloured(100)


def test_stepping_accepts_retypes_rejects_and_skips(offered):
    editor = offered(LINES)
    editor.press("Shift+Q", "Tab", "Tab", "Return")
    assert current(editor) == "d"
    editor.press("Shift+Tab", "Del", "F2")
    assert (waiting(editor), current(editor)) == ("a", "a")
    editor.press("Return")
    zones = editor.saved()
    assert chains(zones, "name") == ["acd"] and current(editor) is None
    assert [z["name"] for z in zones if z["gedi_type"] == "HANDPRINT"] == ["d"]
    editor.press("Ctrl+Z", "Ctrl+Z")
    assert (waiting(editor), current(editor)) == ("a d", "d")
    editor.press("Ctrl+Z")
    assert (waiting(editor), current(editor)) == ("a b d", "b")
    editor.press("Esc", "Tab", "Del")
    assert not editor.session.page and current(editor) is None


def test_doubtful_first_and_the_view_follows(offered):
    editor = offered(LINES)
    tick(editor, "Doubtful first")
    editor.canvas.zoom_to(2.5)
    editor.press("Shift+Q")
    seen = []
    for _ in LINES:
        seen.append(current(editor))
        assert editor.canvas.view.visible.holds(LINES["abcd".index(seen[-1])].shape)
        editor.press("Return")
    assert seen == list("bdca") and chains(editor.saved(), "name") == ["abcd"]


def test_a_click_picks_a_part_and_shift_decides_without_the_parts(offered):
    editor = offered(LAYOUT)
    editor.click(200, 150)
    assert current(editor) == "a2"
    editor.click(200, 150)
    assert current(editor) == "A"
    editor.click(200, 150)
    editor.press("Return")
    assert nesting(editor) == {"A": None, "a2": "A"} and waiting(editor) == "a1 B b1"
    editor.click(200, 120)
    assert (current(editor), editor.session.selection) == ("a1", frozenset())
    editor.click(200, 120)
    assert (current(editor), editor.selected("name")) == (None, "A")
    editor.click(105, 305)
    editor.press("Shift+Del")
    assert waiting(editor) == "a1 b1"
    editor.press("Shift+Y")
    assert nesting(editor) == {"A": None, "a1": "A", "a2": "A", "b1": None}


def test_a_persons_zones_are_not_duplicated_as_they_come_and_go(offered):
    editor = offered(LAYOUT, box(90, 90, 330, 90, "TITLE"))
    assert waiting(editor) == "a1 a2 B b1"
    editor.draw(108, 138, 284, 24)
    assert waiting(editor) == "a1 B b1"
    editor.press("Ctrl+Z", "Shift+Y")
    assert nesting(editor) == {"mine": None, "a1": "mine", "a2": "mine", "B": None, "b1": "B"}


def test_deleting_an_accepted_zone_rejects_it(offered):
    editor = offered(LINES)
    editor.press("Shift+Y")
    editor.click(200, 210)
    editor.press("Del")
    assert waiting(editor) == "" and len(editor.session.page) == 3
    editor.press("Ctrl+Z", "Ctrl+Z")
    assert waiting(editor) == "a b c d"
    editor.press("Ctrl+Shift+Z", "Ctrl+A", "Del")
    assert waiting(editor) == "a b c d"


def test_deleting_rejects_while_the_panel_is_closed_too(offered, start, folder):
    editor = offered(LINES)
    editor.press("Shift+Y")
    editor.window.close()
    editor = start(folder)
    for y in (210, 310):
        editor.click(200, y)
        editor.press("Del")
    editor.press("Ctrl+Z", "Ctrl+Shift+A")
    offer = panel(editor).desk.review.offer
    assert waiting(editor) == "" and offer.rejected.tolist() == [False, True, False, False]


def test_the_proposals_of_an_area_come_back_with_the_panel(offered):
    editor = offered(LINES)
    panel(editor).desk.review.show(Found("page", LINES[:1]))
    editor.press("Ctrl+Shift+A", "Ctrl+Shift+A")
    assert waiting(editor) == "a"
    editor.press("Ctrl+Shift+A", "PgDown", "Ctrl+Shift+A")
    assert waiting(editor) == ""


def test_a_run_is_shown_though_its_page_was_left_for_a_moment(offered, folder):
    tell(folder / "a.png", LINES)
    editor = offered([])
    editor.press("Ctrl+U")
    editor.session.page_changed.emit()  # with no wait, in which the run could end
    editor.wait(lambda: waiting(editor) == "a b c d")


def test_rejections_outlast_previews_page_turns_and_restarts(editor, start, folder, home):
    tell(folder / "a.png", LINES)
    before = tree(folder)
    run(editor)
    editor.press("Del")
    for shift in range(1, 6):
        panel(editor).form.fields["shift"].setValue(shift)
    settle(editor)
    assert panel(editor).desk.review.offer.proposals[0].shape.x == 115
    editor.press("PgDown")
    assert waiting(editor) == ""
    editor.press("PgUp")
    assert waiting(editor) == "b c d"
    editor.window.close()
    (file,) = (home / "rejections").iterdir()
    kept = json.loads(file.read_text())
    (rejection,) = kept["rejections"]
    assert (kept["version"], kept["page"], tree(folder)) == (1, 1, before)
    assert (rejection["type"], rejection["shape"]["row"], rejection["user"]) == (
        "TextLine",
        "100",
        "ana",
    )
    editor = start(folder)
    editor.press("Ctrl+Shift+A")
    assert waiting(editor) == "b c d" and panel(editor).form.fields["shift"].value() == 5
    editor.menu("restore_rejected")
    assert waiting(editor) == "a b c d"
    editor.menu("discard_proposals")
    editor.press("PgDown", "PgUp")
    assert waiting(editor) == ""


def test_rejections_that_cannot_be_read_are_not_written_over(offered, home):
    editor = offered(LINES)
    editor.press("Shift+Q", "Del")
    (file,) = (home / "rejections").iterdir()
    file.write_text('{"version": 2}')
    editor.press("Del")
    assert "later GEDI" in editor.banners and file.read_text() == '{"version": 2}'


def test_the_mapping_is_edited_and_remembered(offered, start, folder):
    editor = offered(LAYOUT)
    choose(panel(editor).types.boxes["TextRegion"], "")
    choose(panel(editor).types.boxes["TextLine"], "HANDPRINT")
    editor.window.close()
    editor = start(folder)
    editor.press("Ctrl+Shift+A", "Shift+Y")
    zones = editor.saved()
    assert chains(zones, "name") == ["a1a2b1c1"] and {z["gedi_type"] for z in zones} == {
        "HANDPRINT"
    }


def test_read_only_and_the_lock_hold(offered, home):
    editor = offered(LINES, read_only=True)
    editor.press("Shift+Q", "Return", "Del")
    assert "read-only" in editor.banners and not (home / "rejections").exists()
    editor.menu("read_only")
    editor.press("Shift+L", "Shift+Y")
    assert "locked" in editor.banners and waiting(editor) == "a b c d"


def test_page_attributes_are_proposed_and_overwrite_none(offered, folder):
    labels(folder / "a.xml", page='pageID="1" orientation="0"')
    editor = offered([Proposal(PAGE, Box(0, 0, 600, 800), 1, {"skew": "1.5", "orientation": "90"})])
    editor.press("Shift+Q")
    editor.screen()
    editor.press("Return")
    (page,) = editor.saved("DL_PAGE")
    assert (page["skew"], page["orientation"], len(editor.session.page)) == ("1.5", "0", 0)
    editor.press("Ctrl+Z")
    assert panel(editor).status.text() == "1 to review."


def test_it_looks_in_an_area_in_the_selection_and_reads_text(start, folder):
    tell(folder / "a.png", LINES)
    labels(
        folder / "a.xml",
        box(100, 290, 300, 140),
        box(10, 700, 99, 20, level="line", contents="mine"),
    )
    editor = start(folder)
    editor.press("Shift+E")
    editor.drag((90, 90), (420, 240))
    settle(editor)
    assert waiting(editor) == "a b" and editor.canvas.tools.name == "select"
    editor.click(105, 360)
    run(editor, "Shift+U")
    editor.press("Return", "Return")
    assert nesting(editor) == {"mine": None, "c": "mine", "d": "mine"}
    choose(panel(editor).form.detector, "text")
    editor.press("Shift+L")
    assert run(editor, "Shift+U") == "2 to review."
    editor.press("Shift+Y")
    assert [z.get("contents") for z in editor.saved()] == [None, "at 300", "at 400", "mine"]


def test_a_method_that_needs_a_model_asks_for_one(editor, folder, monkeypatch):
    tell(folder / "a.png", LINES)
    editor.press("Ctrl+Shift+A")
    choose(panel(editor).form.method, "own")
    assert "needs a model file" in run(editor)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(folder / "b.png"), ""))
    press_button(panel(editor), "Options")
    press_button(panel(editor), "Choose…")
    assert settle(editor) == "4 to review."


def test_a_detector_that_fails_costs_no_work(editor, folder):
    editor.draw()
    assert "found nothing" in run(editor)
    for plan, message in (("raise", "<b>no</b> luck"), ("exit", "enough"), ("die", "crashed")):
        tell(folder / "a.png", plan)
        assert message in run(editor) and "Traceback" not in panel(editor).status.text()
    tell(folder / "a.png", "hang")
    editor.press("Ctrl+U")
    editor.draw(300, 500)
    press_button(panel(editor), "Cancel")
    assert "Cancelled" in settle(editor)
    tell(folder / "a.png", LINES[1:2])
    assert run(editor) == "1 to review." and len(editor.saved()) == 2


def test_it_runs_ahead_so_that_proposals_are_there_on_arrival(editor, folder):
    for name, proposal in zip("abc", LINES, strict=False):
        tell(folder / f"{name}.png", [proposal])
    editor.press("Ctrl+Shift+A")
    tick(editor, "Run ahead")
    settle(editor)
    editor.wait(lambda: not panel(editor).desk.ahead.busy)
    editor.press("Shift+Q", "Return", "PgDown")
    assert current(editor) == "b" and not editor.window.assistant.busy
    editor.press("Return", "PgDown")
    assert current(editor) == "c"


@pytest.fixture
def plugged_in(tmp_path_factory, monkeypatch):
    (info := tmp_path_factory.mktemp("site") / "told-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: told\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gedi.detectors]\nplugged = tests.assisting:told\n")
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(info.parent)
    plugins.installed.cache_clear()
    yield
    plugins.installed.cache_clear()


def test_a_plugin_proposes_for_a_collection_which_is_accepted_as_one_step(
    plugged_in, start, folder
):
    tell(folder / "a.png", LINES)
    tell(folder / "b.png", "raise")
    tell(tiff(folder / "d.tif", [(600, 800)] * 2), [line(50, "e")])
    editor = start(folder)
    editor.press("Ctrl+Shift+A")
    choose(panel(editor).form.detector, "plugged")
    editor.menu("detect_collection")
    status = settle(editor)
    assert "Proposals wait on 4 pages" in status and "b.png" in status
    assert waiting(editor) == "a b c d" and not list(folder.glob("*.xml"))
    editor.press("Shift+Q", "Del")
    panel(editor).slider.setValue(65)
    editor.menu("accept_collection")
    settle(editor)
    assert [[z["name"] for z in stored(folder / f"{n}.xml")] for n in "ad"] == [
        ["c", "d"],
        ["e", "e"],
    ]
    editor.press("Ctrl+Z")
    settle(editor)
    assert waiting(editor) == "c d" and not list(folder.glob("*.xml"))


def test_the_editor_imports_the_panel_late_and_no_algorithm_ever(folder):
    code = """import sys, pathlib
from gedi.ui import app
app.application(print)
window = app.open_window(pathlib.Path(sys.argv[1]))
early = [name for name in sys.modules if name.startswith(("gedi.assist", "gedi.ui.assist."))]
window.assistant.show()
heavy = "numba", "scipy", "gedi.assist.layout", "gedi.assist.classic", "gedi.assist.cleaning"
print(early, [name for name in heavy if name in sys.modules])
window.close()"""
    done = subprocess.run([sys.executable, "-c", code, folder], capture_output=True, text=True)
    assert done.stdout == "['gedi.ui.assist.assistant'] []\n", done.stderr
