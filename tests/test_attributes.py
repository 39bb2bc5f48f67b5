import pytest
from PySide6.QtWidgets import QApplication

from tests.driving import press_button
from tests.making import box, labels, stored


@pytest.fixture
def editor(start, folder):
    zones = box(100, 100, 50, 50, contents="one", note="a"), box(200, 100, 50, 50, contents="two")
    return start(labels(folder / "a.xml", *zones))


def field(editor, name):
    return editor.window.attributes.fields[name].widget


def test_enter_types_a_zones_text_and_hotkeys_keep_quiet_meanwhile(editor):
    editor.press("Tab", "Return")
    editor.type(' r4 <&">')
    editor.press("Shift+Return")
    editor.type("b")
    editor.press("Esc")
    zone = editor.saved()[0]
    assert (zone["contents"], zone["gedi_type"]) == ('one r4 <&">\nb', "MACHINEPRINT")
    assert editor.canvas.hasFocus() and editor.canvas.tools.name == "select"


@pytest.mark.parametrize("leaving", ["save", "page turn", "other zone", "close", "pause"])
def test_text_being_typed_is_never_lost(editor, folder, leaving):
    editor.press("Tab", "Return")
    editor.type("!")
    {
        "save": lambda: editor.press("Ctrl+S"),
        "page turn": lambda: editor.press("PgDown"),
        "other zone": lambda: editor.click(225, 125),
        "close": editor.window.close,
        "pause": lambda: None,
    }[leaving]()
    editor.wait(lambda: [zone["contents"] for zone in stored(folder / "a.xml")] == ["one!", "two"])


def test_looking_at_zones_that_differ_changes_neither(editor, folder):
    original = (folder / "a.xml").read_bytes()
    editor.press("Ctrl+A", "Return")
    assert field(editor, "contents").placeholderText() == "(various)"
    editor.press("Return", "Ctrl+S")
    assert (folder / "a.xml").read_bytes() == original


def test_a_choice_is_set_on_the_whole_selection_and_undo_shows(editor):
    editor.press("Ctrl+A")
    field(editor, "quality").setFocus()
    editor.press("Down")
    assert [zone["quality"] for zone in editor.saved()] == ["good", "good"]
    editor.press("Ctrl+Z")
    assert field(editor, "quality").currentText() == ""


def test_attributes_are_added_and_removed(editor):
    editor.press("Tab")
    press_button(editor.window.attributes, "Remove this attribute")
    editor.window.attributes.adder.setFocus()
    editor.type("writer")
    editor.press("Return")
    editor.type("Ida")
    zone = editor.saved()[0]
    assert (zone["writer"], "note" in zone) == ("Ida", False)


def test_with_no_selection_the_attributes_are_the_pages(editor):
    editor.window.attributes.adder.setFocus()
    editor.type("source")
    editor.press("Return")
    editor.type("box 7")
    assert editor.saved("DL_PAGE")[0]["source"] == "box 7"


@pytest.mark.parametrize("name", ["two words", "1st", "a:b", "col", "nextZoneID", "xmlns"])
def test_a_name_that_cannot_be_stored_is_refused(editor, name):
    before = editor.saved()
    editor.press("Tab")
    editor.window.attributes.adder.setFocus()
    editor.type(name)
    editor.press("Return")
    assert name in editor.banners
    assert editor.saved() == before


def test_pasted_text_keeps_all_that_xml_can_hold(editor):
    editor.press("Tab", "Return", "Ctrl+A")
    QApplication.clipboard().setText("سلام\xa0a\x0cb\t😀")
    editor.press("Ctrl+V", "Return")
    assert editor.saved()[0]["contents"] == "سلام\xa0ab\t😀"
    assert "left out" in editor.banners


def test_keys_in_a_list_of_choices_are_not_hotkeys(editor):
    editor.press("Tab", "Shift+A", "Tab")
    editor.type("poor")
    assert (editor.saved()[0]["quality"], editor.canvas.tools.name) == ("poor", "select")
    editor.press("Down", "Up", "Up")
    assert (editor.saved()[0]["quality"], editor.saved()[0]["row"]) == ("good", "100")
    editor.press("Backspace")
    assert len(editor.saved()) == 2 and "quality" not in editor.saved()[0]


def test_a_zone_can_be_drawn_and_transcribed_without_changing_tools(editor):
    for y in (300, 400):
        editor.draw(100, y)
        editor.press("Return")
        editor.type(f"page {y}")
        editor.press("Return")
    assert [zone["contents"] for zone in editor.saved()[2:]] == ["page 300", "page 400"]
