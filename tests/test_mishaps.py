"""Full disks, locked and vanished folders, files cut short, dying hosts and our own errors."""

import ctypes
import io
import json
import os
import shutil
import struct
import sys
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

import gedi
from gedi.cli import main
from gedi.model import edits
from gedi.storage import journal
from gedi.storage.journaled_file import JournaledFile, recover_all
from gedi.storage.pages import Pair
from gedi.ui.host import Host
from gedi.ui.surprises import Surprises
from tests.batches import RENAME, shell, tree
from tests.forking import in_child, linux_only
from tests.making import box, labels, stored
from tests.samples import FILES

IMAGES = {
    "group4.tif": ("1", {"compression": "group4"}),
    "lzw.tif": ("L", {"compression": "tiff_lzw"}),
    "raw.tif": ("RGB", {}),
    "baseline.jpg": ("RGB", {}),
    "progressive.jpg": ("L", {"progressive": True}),
    **{f"a.{suffix}": ("L", {}) for suffix in ("png", "bmp", "gif", "webp", "jp2", "pdf")},
    "bilevel.png": ("1", {}),
}


def noise(mode):
    return Image.fromarray(
        np.random.default_rng(0).integers(256, size=(90, 70), dtype=np.uint8)
    ).convert(mode)


def obey_permissions():
    """Root gives up its capabilities, and anyone else has none."""
    assert not ctypes.CDLL(None).capset(struct.pack("Ii", 0x20080522, 0), bytes(24))


def run(*words):
    sys.stdout = sys.stderr = io.StringIO()
    return main(list(map(str, words))), sys.stdout.getvalue()


@linux_only
@pytest.mark.parametrize("locked", ["labels", "home"])
def test_a_run_in_a_read_only_place_says_so_and_works_once_it_is_writable(scans, home, locked):
    before, place = tree(scans), {"labels": scans, "home": home}[locked]
    place.chmod(0o500)
    status, said = in_child(lambda: obey_permissions() or run("relabel", scans, *RENAME))
    place.chmod(0o700)
    assert status and "Permission denied" in said and "unexpected" not in said
    assert tree(scans) == before
    assert gedi.relabel(scans, RENAME[1], type="LOGO").changed == 2


@linux_only
@pytest.mark.parametrize("room", [0, 300, 5000, 17_000, 30_000])
def test_a_run_on_a_full_disk_damages_nothing_and_can_be_made_later(scans, home, room):
    labels(scans / "1.xml", *[box(1, 1, 1, 1, "DLLogo")] * 600)
    before = tree(scans)
    status, said = in_child(lambda: run("relabel", scans, *RENAME), FSIZE=room)
    assert status and "unexpected" not in said and tree(scans).keys() == before.keys()
    assert not gedi.relabel(scans, RENAME[1], type="LOGO").failed
    assert stored(scans / "1.xml")[-1]["gedi_type"] == "LOGO"
    assert not gedi.undo(scans).failed and tree(scans) == before


def test_a_folder_that_vanishes_amid_a_run_gets_the_rest_when_it_is_back(scans, tmp_path):
    def unplug(*_):
        if scans.exists() and stored(scans / "0.xml")[0]["gedi_type"] == "A":
            scans.rename(tmp_path / "away")

    assert len(gedi.relabel(scans, "True", type="A", progress=unplug).skipped) == 2
    (tmp_path / "away").rename(scans)
    assert gedi.redo(scans).changed == 2


@linux_only
def test_a_journal_that_cannot_be_opened_for_now_is_recovered_later(folder):
    file = JournaledFile.open(Pair(folder / "a.xml", folder / "a.png"))
    file.document.commit(edits.set_page_attributes(file.document.pages[0], {"n": "1"}, "Set"))
    file.release()
    journal.journal_path(folder / "a.xml").chmod(0)
    files, (fault,) = in_child(lambda: obey_permissions() or recover_all())
    assert not files and "come back" in fault
    journal.journal_path(folder / "a.xml").chmod(0o600)
    (file,), _ = recover_all()
    assert file.document.pages[0].attributes["n"] == "1"
    file.abandon()


@linux_only
def test_a_journal_that_could_not_be_removed_does_not_lock_its_document(folder, home):
    def edit_twice():
        obey_permissions()
        file = JournaledFile.open(Pair(folder / "a.xml", folder / "a.png"))
        for value in "12":
            file.document.commit(
                edits.set_page_attributes(file.document.pages[0], {"n": value}, "")
            )
            file.save(file.snapshot(), "ana")
            (home / "journals").chmod(0o500)
            file.release()
            (home / "journals").chmod(0o700)

    in_child(edit_twice)
    assert stored(folder / "a.xml", "DL_PAGE")[0]["n"] == "2"


@pytest.mark.parametrize("name", IMAGES)
def test_an_image_that_is_cut_short_is_refused_or_else_whole(tmp_path, name):
    mode, options = IMAGES[name]
    noise(mode).save(path := tmp_path / name, **options)
    data, whole = path.read_bytes(), gedi.open(path).pages[0].pixels
    for size in (0, 3, 30, *(len(data) * tenths // 10 for tenths in range(1, 10)), len(data) - 9):
        path.write_bytes(data[:size])
        try:
            assert np.array_equal(gedi.open(path).pages[0].pixels, whole), size
        except gedi.GediError as error:
            assert name in str(error)


def test_the_pages_before_the_cut_in_a_tiff_open_and_the_labels_after_it_stay(start, tmp_path):
    noise("1").save(
        path := tmp_path / "fax.tif",
        save_all=True,
        append_images=[noise("1")] * 3,
        compression="group4",
    )
    document = gedi.open(path)
    document.pages[3].add("LAST", gedi.Box(1, 1, 5, 5))
    document.save()
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    editor = start(path)
    assert not editor.banners
    editor.draw(10, 10, 30, 30)
    editor.press("Ctrl+End")
    editor.wait(lambda: "fax.tif" in editor.banners)
    assert [zone["gedi_type"] for zone in editor.saved()][1:] == ["LAST"]


def test_a_tiff_that_is_cut_short_does_not_pass_for_one_of_fewer_pages(tmp_path):
    noise("1").save(
        path := tmp_path / "fax.tif",
        save_all=True,
        append_images=[noise("1")] * 3,
        compression="group4",
    )
    data = path.read_bytes()
    for size in range(1, len(data) - 30, 97):
        path.write_bytes(data[:size])
        with pytest.raises(gedi.GediError, match=r"fax\.tif"):
            [page.pixels for page in gedi.open(path).pages]


@pytest.mark.parametrize("format", ["page", "alto", "hocr", "voc", "madcat", "coco", "labelme"])
def test_labels_that_are_cut_short_fail_alone_and_by_name(scans, tmp_path, capsys, format):
    name, text = FILES[format]
    (scans / name).write_text(text[: len(text) * 2 // 3], "utf-8")
    shutil.copy(scans / "0.png", scans / "a.png")
    status, said = shell(capsys, "convert", scans, tmp_path / "out", "--to", "voc")
    assert status == 1 and name in said and len(os.listdir(tmp_path / "out")) == 3


@pytest.mark.parametrize(
    "text", ['{"user": "bo", "keys": {', "[1]", '{"theme": "Dark", "layout": 5, "places": []}']
)
def test_damaged_settings_are_kept_aside_and_reported_once(start, folder, home, text):
    (home / "settings.json").write_text(text)
    editor = start(folder)
    (kept,) = home.glob("settings-*")
    assert kept.read_text() == text and kept.name in editor.banners
    editor.window.close()
    editor = start(folder)
    assert not editor.banners and (editor.window.options["theme"] == "Dark") == ("Dark" in text)


def test_two_windows_keep_each_others_settings(start, folder, home):
    first, second = start(folder), start(folder)
    first.window.options["labels"] = False
    first.window.close()
    second.window.close()
    assert json.loads((home / "settings.json").read_text())["labels"] is False


@pytest.fixture
def surprised(editor, monkeypatch):
    """The window as `gedi` runs it."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    Surprises(editor.window.banners)
    return editor


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", ["slot", "paint", "thread"])
def test_an_unexpected_error_is_shown_and_logged_once_and_costs_no_edit(
    surprised, folder, home, monkeypatch, place
):
    editor, calls = surprised, []

    def fail(*_):
        calls.append(1)
        raise ValueError(f"<b>fault {len(calls)}")

    if place == "slot":
        editor.session.edited.connect(fail)
    elif place == "paint":
        monkeypatch.setattr(type(editor.canvas.tools.current), "paint", fail)
        editor.canvas.update()
    else:
        threading.Thread(target=fail).start()
    editor.wait(lambda: place == "slot" or calls)
    editor.draw()
    editor.draw(200, 200)
    editor.wait(lambda: len(editor.saved()) == 2)
    assert "<b>fault 1" in editor.banners and "errors.log" in editor.banners
    assert (home / "errors.log").read_text("utf-8").count("Traceback") == 1
    assert len(calls) < 20 and not QApplication.activeModalWidget()


def test_a_host_that_fails_or_dies_is_reported(qtbot, home):
    host, heard = Host(QApplication.instance()), []
    host.failed.connect(lambda message, _: heard.append(message))
    host.call("live.host.main", done=heard.append)
    qtbot.waitUntil(lambda: not host.busy, timeout=60_000)
    assert "errors.log" in heard.pop() and "TypeError" in (home / "errors.log").read_text("utf-8")
    host.start().kill()
    host.call("live.wire.packed", done=heard.append)
    qtbot.waitUntil(lambda: not host.busy, timeout=60_000)
    assert "has ended" in heard.pop()
