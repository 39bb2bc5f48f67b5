import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu

from gedi.storage import configs
from tests.driving import CONTROL, PLAIN, press_button
from tests.making import NAMESPACE, box, labels, stored

CONFIG = f"""<GEDI xmlns="{NAMESPACE}">
  <configuration>
    <property name="kept"/>
    <type_settings>
      <!-- stamps first -->
      <type_setting_entry gedi_type="Stamp" color="0xCC0000" visible="true" key="F2" groupOf="ANY">
        <type_attribute name="ink" default="red" possible_values="{{;red;blue}}" key2="blue" x="y"/>
      </type_setting_entry>
      <type_setting_entry gedi_type="Noise" color="LIGHT_GRAY" visible="false" key="None"/>
      <type_setting_entry gedi_type="Note" color="blue" visible="onlySelected" key="F5"/>
      <type_setting_entry gedi_type="DL_PAGE">
        <type_attribute name="state" possible_values="{{;done}}" key1="done"/>
      </type_setting_entry>
    </type_settings>
  </configuration>
</GEDI>"""


@pytest.fixture
def configured(folder):
    (folder / "GEDIConfig.xml").write_bytes(CONFIG.encode())
    return folder


def palette(editor):
    model = editor.window.palette_of_types.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def types_dialog(editor):
    editor.press("Ctrl+T")
    return editor.window.findChild(QDialog)


def test_a_key_chooses_the_next_type_and_spares_the_zone_just_drawn(editor):
    editor.draw()
    editor.press("F3")
    editor.drag((300, 300), (400, 400))
    assert [zone["gedi_type"] for zone in editor.saved()] == ["MACHINEPRINT", "SIGNATURE"]
    editor.press("V")
    editor.click(350, 350)
    editor.press("5")
    assert [zone["gedi_type"] for zone in editor.saved()] == ["MACHINEPRINT", "STAMP"]


def test_one_key_retypes_500_zones_as_one_step(start, folder):
    path = labels(folder / "a.xml", *(box(n % 25 * 20, n // 25 * 20, 15, 15) for n in range(500)))
    original, editor = path.read_bytes(), start(path)
    editor.press("Ctrl+A", "4")
    assert [zone["gedi_type"] for zone in editor.saved()] == ["LOGO"] * 500
    editor.press("Ctrl+Z", "Ctrl+S")
    assert path.read_bytes() == original


def test_a_config_gives_keys_defaults_and_value_keys(start, configured):
    editor = start(configured)
    assert palette(editor) == ["Stamp", "Noise", "Note"]
    assert [editor.session.types[name].colour for name in palette(editor)] == [
        "#cc0000",
        "#c0c0c0",
        "#0000ff",
    ]
    editor.press("F5", "F2")
    editor.draw()
    assert editor.saved()[0]["ink"] == "red"
    editor.press("Ctrl+2", "Alt+1")
    assert editor.saved()[0]["ink"] == "blue"
    assert editor.saved("DL_PAGE")[0]["state"] == "done"


def test_hidden_zones_cannot_be_selected_until_their_eye_is_clicked(start, configured):
    zones = (
        box(100, 100 * n, 50, 50, name, contents=name)
        for n, name in enumerate(["Stamp", "Noise", "Note"])
    )
    editor = start(labels(configured / "a.xml", *zones))
    editor.press("Ctrl+A")
    assert editor.selected() == "Stamp"
    editor.press("Esc", "F5", "Ctrl+A")
    assert editor.selected() == "NoteStamp"
    for row in (0, 1):
        editor.click_row(editor.window.palette_of_types, row, across=0.97)
    assert editor.selected() == "Note"
    editor.press("Ctrl+A")
    assert editor.selected() == "NoiseNote"


def test_types_in_the_data_appear_by_themselves(start, folder):
    path = labels(folder / "a.xml", box(1, 1, 5, 5, "DLLogo"))
    inside = '<configuration><type_setting_entry gedi_type="Own" key="F12"/></configuration><DL_DOC'
    path.write_text(path.read_text().replace("<DL_DOC", inside))
    labels(folder / "c.xml", box(1, 1, 5, 5, "Later"))
    editor = start(folder)
    editor.wait(lambda: palette(editor)[-3:] == ["Own", "DLLogo", "Later"])
    editor.click_row(editor.window.palette_of_types, 12)
    editor.draw()
    assert editor.saved()[-1]["gedi_type"] == "DLLogo"
    assert not (folder / "GEDIConfig.xml").exists()


def test_a_type_made_in_the_dialog_is_stored_and_works_at_the_next_start(start, folder):
    editor = start(folder)
    dialog = types_dialog(editor)
    press_button(dialog, "Add")
    QTest.keyClicks(dialog.form.name, "A&B <1>")
    dialog.form.hotkey.setCurrentText("F1")
    press_button(dialog, "Add Attribute")
    QTest.keyClicks(dialog.form.attributes.focusWidget(), "size")
    for column, text in {1: "small", 2: "small; big", 4: "3=big"}.items():
        dialog.form.attributes.item(0, column).setText(text)
    press_button(dialog, "OK")
    editor.window.close()
    editor = start(folder)
    editor.press("F1")
    editor.draw()
    assert {"gedi_type": "A&B <1>", "size": "small"}.items() <= editor.saved()[0].items()
    editor.press("Ctrl+3")
    assert editor.saved()[0]["size"] == "big"


def test_the_dialog_changes_only_what_was_edited_in_the_config(start, configured):
    dialog = types_dialog(start(configured))
    dialog.form.hotkey.setCurrentText("F9")
    press_button(dialog, "OK")
    assert (configured / "GEDIConfig.xml").read_bytes() == CONFIG.replace('"F2"', '"F9"').encode()


def test_the_dialog_refuses_a_repeated_name(start, configured):
    dialog = types_dialog(start(configured))
    dialog.form.name.setText("Noise")
    press_button(dialog, "OK")
    assert dialog.isVisible() and "already" in dialog.fault.text()


@pytest.mark.parametrize(("button", "count"), [("Load", 3), ("Merge", 14)])
def test_types_are_loaded_or_merged_from_another_file(
    editor, folder, home, monkeypatch, button, count
):
    (home / "lead.xml").write_text(CONFIG)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(home / "lead.xml"), ""))
    dialog = types_dialog(editor)
    (menu,) = (m for m in dialog.findChildren(QMenu) if m.parent().text() == button)
    menu.actions()[0].trigger()
    press_button(dialog, "OK")
    assert (len(palette(editor)), palette(editor)[-3:]) == (count, ["Stamp", "Noise", "Note"])
    keys = [entry["key"] for entry in stored(folder / "GEDIConfig.xml", "TYPE_SETTING_ENTRY")]
    assert keys.count("F2") == 1


def test_a_damaged_config_is_reported_and_never_overwritten(start, folder):
    (folder / "GEDIConfig.xml").write_text("<GEDI>\n<configuration")
    editor = start(folder)
    assert "GEDIConfig.xml, line 2" in editor.banners
    press_button(types_dialog(editor), "OK")
    assert (folder / "GEDIConfig.xml").read_text() == "<GEDI>\n<configuration"


def test_the_shipped_configs():
    business, uw, text = (
        [kind.name for kind in configs.preset(name).zone_types] for name in configs.PRESETS
    )
    assert " ".join(business) == (
        "MACHINEPRINT HANDPRINT SIGNATURE LOGO STAMP TABLE FORM GRAPHICS MARKUP TITLE Image"
    )
    assert (len(uw), text) == (10, ["DL_TEXTLINEGT", "WORD"])


@pytest.mark.parametrize("with_codes", [False, True])
@pytest.mark.parametrize("typed", ["r'z", "к4я", "ق٤ئ"], ids=["French", "Russian", "Arabic"])
def test_keys_work_under_other_layouts(editor, typed, with_codes):
    if with_codes and sys.platform != "linux":
        pytest.skip("the scan codes here are Linux's")

    def press(character, code, keys=PLAIN):
        if character.isascii() and character.isalnum():
            QTest.keyClick(editor.canvas, Qt.Key(ord(character.upper())), keys)
        else:
            key = ord(character.upper())
            event = QKeyEvent(QEvent.Type.KeyPress, key, keys, code * with_codes, 0, 0, character)
            QApplication.sendEvent(editor.canvas, event)

    press(typed[0], 27)
    press(typed[1], 13)
    editor.drag((50, 50), (150, 150))
    assert editor.saved()[0]["gedi_type"] == "LOGO"
    editor.press("P")
    editor.click(300, 300)
    press(typed[2], 52, CONTROL)
    assert len(editor.saved()) == 1, "the first undo takes back the vertex"
    press(typed[2], 52, CONTROL)
    assert editor.saved() == []
