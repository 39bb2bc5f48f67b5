import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

import gedi
from gedi.storage import journal
from tests.driving import press_button
from tests.making import box, labels, stored, tiff

ROOT = Path(__file__).parent.parent
# Draws two zones in a real window, and dies at the given moment with no chance to tidy up.
DOOMED = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from gedi.ui import app
from tests.driving import drag_on

def die(*_):
    os.kill(os.getpid(), 9)

qt = app.application(print)
window = app.open_window(Path(sys.argv[1]))
QTest.qWaitForWindowActive(window)
window.session.saver.paused = True
QTest.keyClick(window.canvas, "r")
def draw(y):
    drag_on(window.canvas, [window.canvas.view.to_widget(50 + d, y + d) for d in (0, 60)])
draw(50)
window.session.file.save(window.session.file.snapshot(), "ana")
draw(150)
replace = os.replace
if sys.argv[2] == "before the rename":
    os.replace = lambda a, b: die() if str(b).endswith(".xml") else replace(a, b)
elif sys.argv[2] == "after the rename":
    os.replace = lambda a, b: (replace(a, b), str(b).endswith(".xml") and die())
if sys.argv[2] != "before saving":
    window.session.file.save(window.session.file.snapshot(), "ana")
die()
"""


def crash(folder, moment="before saving"):
    done = subprocess.run([sys.executable, "-c", DOOMED, folder, moment], cwd=ROOT, timeout=60)
    assert done.returncode in (-9, 9)


@pytest.fixture
def disk(monkeypatch):
    """Set `full` to make every write fail half way."""

    class Disk:
        full = False

    def fsync(descriptor):
        if Disk.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    return Disk


def test_edits_are_saved_by_themselves(editor, folder):
    editor.draw()
    editor.wait(lambda: editor.window.status.saved.text() == "Saved")
    assert len(stored(folder / "a.xml")) == 1
    assert stored(folder / "a.xml", "USER")[0]["name"] == "ana"


def test_looking_writes_nothing(start, folder):
    labels(folder / "a.xml", box(100, 100, 50, 50, id="None"))
    before = {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.iterdir()}
    editor = start(folder)
    editor.click(125, 125)
    editor.press("1", "Ctrl+S", "PgDown", "Ctrl+S", "PgDown")
    editor.window.close()
    assert {
        path: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.iterdir()
    } == before


def test_undo_and_redo_outlast_saves_and_page_turns(editor):
    for n in range(30):
        editor.draw(15 * n, 15 * n)
    editor.press("Ctrl+S", "PgDown")
    editor.draw()
    editor.press("PgUp", *["Ctrl+Z"] * 29)
    assert len(editor.saved()) == 1
    editor.press("PgDown", "PgUp", "Ctrl+Shift+Z")
    assert len(editor.saved()) == 2
    editor.press("PgDown")
    assert len(editor.saved()) == 1


def test_undo_shows_the_page_that_it_changes(start, tmp_path):
    editor = start(tiff(tmp_path / "fax.tif", [(600, 800)] * 3))
    editor.draw()
    editor.press("PgDown", "PgDown", "Ctrl+Z")
    assert editor.window.status.place.text() == "Page 1 of 3"


def test_revert_gives_the_opened_bytes_back_and_can_be_undone(start, folder):
    path = labels(folder / "a.xml", box(100, 100, 50, 50))
    original, editor = path.read_bytes(), start(folder)
    editor.press("Tab", "Del")
    editor.draw(300, 300)
    edited = editor.saved()
    editor.menu("revert")
    assert path.read_bytes() == original
    editor.press("Ctrl+Z")
    assert editor.saved() == edited


def test_reverting_a_new_document_leaves_no_file(editor, folder):
    editor.draw()
    editor.saved()
    editor.menu("revert")
    assert not (folder / "a.xml").exists()


def test_read_only_mode_changes_nothing(start, folder):
    path = labels(folder / "a.xml", box(100, 100, 50, 50))
    original, editor = path.read_bytes(), start(folder, read_only=True)
    editor.draw(300, 300)
    editor.drag((125, 125), (200, 200))
    editor.press("Ctrl+A", "4", "Right", "Ctrl+1", "Del", "Ctrl+]", "Ctrl+S")
    assert editor.canvas.view.state.turn == 90
    editor.window.close()
    assert path.read_bytes() == original


@pytest.mark.parametrize(
    "moment", ["before saving", "before the rename", "after the rename", "after saving"]
)
def test_after_a_kill_every_edit_is_back_without_a_question(start, folder, home, moment):
    crash(folder, moment)
    editor = start(folder)
    assert [zone["row"] for zone in stored(folder / "a.xml")] == ["50", "150"]
    assert "recovered" in editor.banners and QApplication.activeModalWidget() is None
    editor.press("Ctrl+Z")
    assert len(editor.saved()) == 1
    editor.window.close()
    assert sorted(os.listdir(folder)) == ["a.png", "a.xml", "b.png", "c.png"]
    assert os.listdir(home / "journals") == []


def test_recovery_does_not_overwrite_what_changed_since_the_kill(start, folder):
    crash(folder)
    theirs = labels(folder / "a.xml", box(9, 9, 9, 9)).read_bytes()
    editor = start(folder)
    assert (folder / "a.xml").read_bytes() == theirs
    assert "changed on disk" in editor.banners and len(editor.session.page) == 2


def test_a_journal_of_the_first_format_is_still_recovered(start, folder):
    """The fixture is a journal's records as version 1 wrote them. It must never be rewritten."""
    fixture = (ROOT / "tests/stored/journal-1.json").read_text("utf-8")
    data, first, *rest = json.loads(fixture.replace("FOLDER", folder.as_posix()))
    log = journal.Journal(journal.journal_path(folder / "a.xml"))
    log.restart(first, data.encode())
    for record in rest:
        log.append(record)
    log.close()
    editor = start(folder)
    assert [zone["gedi_type"] for zone in editor.saved()] == ["LOGO", "STAMP"]
    assert editor.saved()[1]["RLEIMAGE"] == "(5,6),1;(0,0,3);"
    assert editor.saved("DL_PAGE")[0]["quality"] == "good"


def test_a_damaged_journal_is_reported_and_kept(start, folder):
    path = journal.journal_path(folder / "a.xml")
    path.parent.mkdir()
    path.write_bytes(b"not a journal" * 100)
    editor = start(folder)
    assert "journal" in editor.banners and len(list(path.parent.glob("*.unreadable"))) == 1
    editor.draw()
    assert len(editor.saved()) == 1


def test_a_full_disk_leaves_the_old_file_and_a_warning_until_it_passes(start, folder, disk):
    path = labels(folder / "a.xml", box(1, 1, 5, 5))
    original, editor = path.read_bytes(), start(folder)
    disk.full = True
    editor.draw()
    editor.press("PgDown")
    editor.wait(lambda: "No space left" in editor.banners)
    assert path.read_bytes() == original and len(os.listdir(folder)) == 4
    assert editor.window.status.saved.text() == "Not saved"
    disk.full = False
    editor.wait(lambda: not editor.banners)
    assert len(stored(path)) == 2


def test_save_as_rescues_edits_from_a_folder_that_has_gone(editor, folder, home, monkeypatch):
    editor.draw()
    editor.saved()
    editor.wait(lambda: editor.window.index.complete and not editor.session.pictures.working)
    shutil.rmtree(folder)
    editor.draw(200, 200)
    editor.press("Ctrl+S")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(home / "rescued"), ""))
    press_button(editor.window.banners, "Save As…")
    assert (len(stored(home / "rescued.xml")), folder.exists()) == (2, False)
    assert editor.banners == f"This document is saved to {home / 'rescued.xml'}."
    editor.press("Ctrl+Z")
    assert len(editor.saved()) == len(stored(home / "rescued.xml")) == 1


def test_save_as_never_writes_over_an_image(editor, folder, monkeypatch):
    original = (folder / "b.png").read_bytes()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "b.png"), ""))
    editor.menu("save_as")
    assert (folder / "b.png").read_bytes() == original and ".xml" in editor.banners


def test_quitting_unsaved_asks_and_the_edits_return_at_the_next_start(start, folder, disk):
    editor = start(folder)
    disk.full = True
    editor.draw()
    for answer, closes in (("Cancel", False), ("Quit", True)):
        QTimer.singleShot(0, lambda a=answer: press_button(QApplication.activeModalWidget(), a))
        assert editor.window.close() == closes
    disk.full = False
    assert "recovered" in start(folder).banners
    assert len(stored(folder / "a.xml")) == 1


def test_edits_go_on_when_the_journal_cannot_be_written(start, folder, home):
    (home / "journals").write_text("a file where the folder should be")
    editor = start(folder)
    editor.draw()
    assert "journal" in editor.banners
    assert len(editor.saved()) == 1


@pytest.mark.parametrize(("choice", "kept", "aside"), [("Keep Mine", 2, 3), ("Load Theirs", 3, 2)])
def test_a_file_changed_by_something_else_is_a_choice_that_loses_nothing(
    start, folder, choice, kept, aside
):
    path = labels(folder / "a.xml", box(1, 1, 5, 5))
    editor = start(folder)
    editor.draw()
    theirs = labels(path, *[box(7, 7, 7, 7)] * 3).read_bytes()
    editor.press("Ctrl+S")
    assert path.read_bytes() == theirs and "changed on disk" in editor.banners
    press_button(editor.window.banners, choice)
    assert (len(stored(path)), len(editor.session.page), editor.banners) == (kept, kept, "")
    assert [len(stored(backup)) for backup in folder.glob("*.bak")] == [aside]


def test_an_unedited_page_follows_its_file(editor, folder):
    labels(folder / "a.xml", box(1, 1, 5, 5))
    editor.wait(lambda: len(editor.session.page) == 1)


def test_a_second_editor_and_a_script_are_kept_off_a_document_being_edited(start, folder):
    first = start(folder)
    first.draw()
    first.saved()
    second = start(folder)
    second.draw(200, 200)
    assert "another GEDI window" in second.banners and len(second.session.page) == 1
    document = gedi.open(folder / "a.xml")
    document.pages[0].zones[0].delete()
    with pytest.raises(gedi.GediError, match="another GEDI window"):
        document.save()
    first.window.close()
    second.activate()
    second.draw(200, 200)
    assert len(second.saved()) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<GEDI>\n<DL_DOCUMENT>\n<DL_PAGE>", "a.xml, line 3"),
        ("", "empty"),
        ('<?xml version="1.0"?>\n<mets/>', "line 2: this is no XML that GEDI reads"),
    ],
)
def test_a_corrupt_or_foreign_file_is_reported_and_left_alone(start, folder, content, message):
    (folder / "a.xml").write_bytes(content.encode())
    editor = start(folder)
    editor.draw()
    editor.press("Ctrl+S")
    assert message in editor.banners and len(editor.session.page) == 0
    editor.press("PgDown")
    editor.draw()
    assert (len(editor.saved()), editor.banners) == (1, "")
    assert (folder / "a.xml").read_bytes() == content.encode()


def test_a_page_with_foreign_labels_gets_a_file_of_its_own(start, folder):
    (folder / "a.xml").write_text("<mets/>")
    editor = start(folder)
    press_button(editor.window.banners, "Label in a .gedi.xml File")
    editor.draw()
    editor.window.close()
    assert ((folder / "a.xml").read_text(), len(stored(folder / "a.gedi.xml"))) == ("<mets/>", 1)
    assert len(start(folder).session.page) == 1


def test_one_bad_zone_does_not_block_the_page_and_stays_in_the_file(start, folder):
    bad = box("oops", 1, 5, 5, id=9)
    editor = start(labels(folder / "a.xml", bad, box(1, 1, 5, 5)))
    assert "line 5" in editor.banners and "oops" in editor.banners
    editor.draw()
    assert [zone.get("id") for zone in editor.saved()] == ["9", None, "10"]


def test_labels_open_when_their_image_is_damaged(start, folder):
    (folder / "a.png").write_bytes((folder / "a.png").read_bytes()[:200])
    editor = start(labels(folder / "a.xml", box(100, 100, 50, 50)))
    assert "a.png cannot be read" in editor.banners
    editor.press("Tab", "4")
    assert editor.saved()[0]["gedi_type"] == "LOGO"


@pytest.mark.parametrize("typed", ["b", "b.xml"])
def test_save_as_destroys_no_other_labels(editor, folder, monkeypatch, typed):
    theirs = labels(folder / "b.xml", box(1, 1, 5, 5)).read_bytes()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / typed), ""))
    editor.menu("save_as")
    assert theirs in [path.read_bytes() for path in folder.glob("b.xml*")]


def test_opening_the_original_after_save_as_edits_the_original(editor, folder, home, monkeypatch):
    editor.draw()
    editor.saved()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(home / "copy.xml"), ""))
    editor.menu("save_as")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(folder / "a.xml"), ""))
    editor.menu("open_file")
    editor.draw(200, 200)
    editor.saved()
    assert (len(stored(folder / "a.xml")), len(stored(home / "copy.xml"))) == (2, 1)


def test_a_journal_that_fell_behind_is_dropped_once_the_file_is_saved(editor, home, monkeypatch):
    def fail(*_):
        raise journal.JournalError("The disk is full.")

    editor.draw()
    monkeypatch.setattr(journal.Journal, "append", fail)
    editor.draw(200, 200)
    assert "crash" in editor.banners
    assert (len(editor.saved()), editor.banners, os.listdir(home / "journals")) == (2, "", [])


def test_any_failure_of_a_save_is_shown_and_tried_again(editor, folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("gedi.formats.gedi_writer.write", lambda *_: bytes(2**62))
        editor.draw()
        editor.wait(lambda: "MemoryError" in editor.banners)
    editor.wait((folder / "a.xml").exists)
