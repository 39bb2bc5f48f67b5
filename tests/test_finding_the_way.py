"""The window's layout, its tool bar, and what it tells someone who is new to it."""

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gedi.assist.alike.hits import Hit
from gedi.model.shapes import Box
from gedi.ui.host import Host
from tests.driving import press_button
from tests.making import rectangle


def in_sight(widget):
    return not widget.visibleRegion().isEmpty()


@pytest.fixture
def calls(monkeypatch):
    """What is asked of host processes, none of which starts."""
    asked = []
    monkeypatch.setattr(Host, "call", lambda _, name, *given, **to: asked.append((name, to)))
    return asked


def test_a_small_screen_shows_all_types_and_the_pages_beside_assist(editor, calls):
    window, types = editor.window, editor.window.palette_of_types
    window.resize(1326, 708)
    editor.press("Ctrl+Shift+A")
    assert types.viewport().height() >= types.count * types.rowHeight(0)
    unfolded = []
    for _ in range(2):
        press_button(window.assistant.panel, "Options")
        unfolded.append(in_sight(window.assistant.panel.form))
    assert unfolded == [True, False]
    assert window.pages.list.height() >= 3 * window.pages.list.rowHeight(0)


def test_the_zones_are_on_a_tab_until_they_are_moved(editor, start, folder):
    editor.window.docks.show("Zones")
    editor.press("Ctrl+F")
    assert in_sight(editor.window.pages) and not in_sight(editor.window.zones.viewport())
    editor.menu("zones_apart")
    editor.window.close()
    window = start(folder).window
    assert in_sight(window.pages) and in_sight(window.zones.viewport())


def test_the_tool_bar_names_a_rarer_tool_while_it_is_chosen(editor):
    more, shown = editor.window.tool_bar.more, []
    for key in "KR":
        editor.press(key)
        shown.append((more.text(), more.isChecked()))
    assert shown == [("Cuts", True), ("More", False)]


def test_the_tool_bar_keeps_its_buttons_in_a_narrow_window(editor):
    bar = editor.window.tool_bar
    editor.window.resize(900, 480)
    editor.wait(lambda: in_sight(bar.widgetForAction(bar.actions()[-1])) and bar.width() == 900)


def test_the_light_theme_leaves_nothing_of_the_dark(editor):
    menu = editor.window.menus.menu("File")
    for name, light in (("theme_dark", False), ("theme_light", True)):
        editor.menu(name)
        assert (menu.palette().base().color().lightness() > 128) == light


def test_the_status_bar_tells_what_to_do_and_what_was_not_done(editor):
    hint = editor.window.status.hint
    assert "Press R" in hint.text()
    editor.press("Shift+Y")
    assert hint.text() == "“Accept All Proposals” is not available now."
    press_button(editor.window.tool_bar, "Done")
    editor.wait(lambda: editor.name == "b.png")
    assert hint.text() == "Page 1 is marked “done”, with no zones."


def test_the_collections_model_is_replaced_only_by_consent(editor, calls, monkeypatch):
    model = editor.window.assistant.desk.choices.own_model
    model.parent.mkdir()
    model.touch()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("theirs.gedimodel", ""))
    adopted = []
    for answer in (QMessageBox.StandardButton.Cancel, QMessageBox.StandardButton.Yes):
        monkeypatch.setattr(QMessageBox, "question", lambda *_, answer=answer: answer)
        editor.menu("adopt_model")
        adopted.append("live.learning.adopt" in dict(calls))
    assert adopted == [False, True]


def test_a_rejected_look_alike_comes_last_and_is_not_accepted_with_all(start, folder, calls):
    def search(editor, shift):
        editor.press("Tab", "Shift+H")
        hits = [Hit("a.png", 1, Box(x + shift, 300, 100, 60), 0.9) for x in (50, 200)]
        dict(calls)["live.alikes.find"]["done"]((hits, 0))
        return editor.window.browser.view.tiles

    editor = start(folder)
    editor.draw()
    search(editor, 0)
    editor.press("Del")
    editor.window.close()
    editor = start(folder)
    tiles = search(editor, 3)
    assert [hit.box.x for hit in tiles.hits] == [203, 53]
    editor.press("End", "Shift+Y")
    assert [rectangle(zone)[0] for zone in editor.saved()] == [50, 203]
    editor.press("End", "Del", "Shift+Y")
    assert [rectangle(zone)[0] for zone in editor.saved()] == [50, 203, 53]
