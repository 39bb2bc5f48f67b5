from collections import Counter

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMenu

from gedi.cli import edit, main
from gedi.locations import bundled
from gedi.ui import app
from gedi.ui.actions.keymap import PRESETS, spelt
from tests.driving import NONE, PLAIN
from tests.making import box, labels, rectangle, scan, stored


def key_sheet(editor, search=""):
    editor.menu("help")
    dialog = editor.window.findChild(QDialog)
    assert QTest.qWaitForWindowActive(dialog)
    editor.type(search)
    return dialog


@pytest.mark.parametrize("preset", PRESETS)
def test_no_two_actions_share_a_key_and_a_preset_takes_none_away(editor, preset):
    menus = editor.window.menus
    had = {row.id for row in menus.rows if row.keys}
    menus.rebind(PRESETS[preset])
    keys = Counter(key for row in menus.rows for key in row.keys)
    assert max(keys.values()) == 1 and had == {row.id for row in menus.rows if row.keys}
    assert [key for key in keys if spelt(key) != key] == []


def test_the_palette_runs_commands_and_chooses_types(editor):
    for text in ("rectang", "stamp"):
        editor.press("Ctrl+Shift+P")
        editor.type(text)
        editor.press("Return")
    editor.drag((10, 10), (90, 90))
    assert editor.saved()[0]["gedi_type"] == "STAMP"


def test_a_key_is_rebound_and_kept_but_a_clash_is_refused(editor, start, folder):
    dialog = key_sheet(editor, "tools rectangle")
    editor.press("Return", "P")
    assert "P is the key for Polygon" in dialog.message.text()
    editor.press("F3")
    assert "a type or a value" in dialog.message.text()
    editor.press("Ctrl+Alt+R")
    dialog.reject()
    editor.window.close()
    editor = start(folder)
    editor.press("R")
    assert editor.canvas.tools.name == "select"
    editor.press("Ctrl+Alt+R")
    assert editor.canvas.tools.name == "rectangle"


def test_the_java_preset(editor):
    dialog = key_sheet(editor)
    dialog.findChild(QMenu).actions()[1].trigger()
    dialog.reject()
    editor.activate()
    editor.press("Shift+F1")
    editor.drag((80, 580), (170, 635))
    editor.press("Ctrl+S", "Alt+S")
    assert rectangle(stored(editor.session.file.pair.labels)[0]) == (100, 600, 60, 20)
    editor.press("Ctrl+P")
    assert editor.canvas.tools.name == "split"


@pytest.fixture
def apart(tmp_path, monkeypatch):
    for name in ("images", "xml"):
        (tmp_path / name).mkdir()
    for name in "ab":
        scan(tmp_path / f"images/{name}.png")
    labels(tmp_path / "xml/b.xml", box(1, 1, 9, 9, id=6), box(20, 1, 9, 9, id=7))
    labels(tmp_path / "xml/other.xml", box(1, 1, 9, 9, id=8), src="old.tif")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("flags", "image", "file", "selected"),
    [
        ("-imgDir images -xmlDir xml", "a.png", "xml/a.xml", ""),
        ("-imgDir images -xmlDir xml -img b.png -zoneID 7", "b.png", "xml/b.xml", "7"),
        ("-imgDir images -xmlDir xml -xml b.xml -zoneID 6", "b.png", "xml/b.xml", "6"),
        ("-img images/a.png -xml xml/other.xml -zoneID 8", "a.png", "xml/other.xml", "8"),
        ("-img images/a.png -xml xml/b.xml", "a.png", "xml/b.xml", ""),
        ("-img images/a.png -xml xml/new.xml", "a.png", "xml/new.xml", ""),
    ],
)
def test_the_java_editors_flags(apart, start, monkeypatch, flags, image, file, selected):
    opened = []
    monkeypatch.setattr(edit, "show", lambda make: opened.append(start(window=make(app))) or 0)
    assert main([*flags.split(), "-config", str(bundled("configs/uw-zones.xml"))]) == 0
    (editor,) = opened
    session = editor.session
    assert (session.image.path.name, session.file.pair.labels, editor.selected("id")) == (
        image,
        apart / file,
        selected,
    )
    assert session.types.current.name == "text_sm"


def test_a_flag_that_names_nothing_is_reported(apart, capsys):
    assert main(["-imgDir", "images", "-img", "c.png"]) == 2
    assert "c.png does not exist" in capsys.readouterr().err


def drop(editor, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    editor.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, NONE, PLAIN))


def test_folders_pairs_and_configs_can_be_dropped(start, apart):
    editor = start(apart / "images/b.png")
    drop(editor, apart / "xml/other.xml", apart / "images/a.png")
    assert (editor.name, editor.session.page[0].id) == ("a.png", "8")
    (config := apart / "GEDIConfig.xml").write_bytes(bundled("configs/uw-zones.xml").read_bytes())
    drop(editor, config)
    assert (editor.name, editor.session.types.current.name) == ("a.png", "text_sm")
    drop(editor, apart / "images")
    assert editor.session.collection.path == apart / "images"
