import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QInputDialog

from tests.driving import RIGHT
from tests.making import box, labels
from tests.test_reshape import ARABIC, LINE

UPPER_FIRST = box(90, 650, 260, 40, "TextLine", id=2) + box(*LINE, "TextLine", id=1, nextZoneID=2)


@pytest.fixture
def editor(start, folder):
    labels(
        folder / "a.xml",
        box(80, 580, 280, 120, "Region", UPPER_FIRST),
        box(9, 9, 50, 50, "LOGO"),
        box(90, 90, 200, 20),
    )
    return start(folder)


def texts(editor):
    """In reading order."""
    _, lower, upper, _, last = (zone.get("contents") for zone in editor.saved()[:5])
    return [upper, lower, last]


def compose(preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def test_enter_goes_through_the_lines_in_reading_order_and_no_hotkey_fires(editor):
    editor.press("Shift+T")
    card = editor.window.transcriber.card
    assert (
        0 < card.y() - editor.at(0, 630).y() < 20
        or card.geometry().bottom() < editor.at(0, 590).y()
    )
    editor.type("r2d")
    editor.press("F4", "Return")
    editor.type("mx")
    editor.press("Shift+Tab")
    editor.type("!")
    editor.press("Return", "Return")
    editor.type("and the next")
    editor.press("Return")
    assert (
        editor.name == "a.png"
        and texts(editor) == ["r2d!", "mx", None]
        and editor.canvas.hasFocus()
        and card.isHidden()
    )
    assert [zone["gedi_type"] for zone in editor.saved()[1:3]] == ["TextLine"] * 2


def test_the_field_lies_right_under_the_zone(editor):
    editor.click(100, 100)
    editor.press("Return")
    assert 0 < editor.window.transcriber.card.y() - editor.at(0, 110).y() < 20


def test_text_is_stored_in_logical_order_with_its_marks(editor):
    editor.press("Shift+T")
    for part in ("שָׁלוֹם", " abc ", "بِسْمِ"):
        compose(commit=part)
    field = editor.window.transcriber.card.input
    assert field.leftwards and texts(editor)[0] == "שָׁלוֹם abc بِسْمِ"
    editor.press("Return")
    assert field.cursorRect().x() > field.width() / 2  # an empty line begins where the others do


def test_what_an_input_method_is_composing_survives_a_pause(editor):
    editor.press("Shift+T")
    compose(commit="日")
    compose(preedit="ほん")
    editor.wait(lambda: editor.session.file.document.revision)
    layout = editor.window.transcriber.card.input.document().firstBlock().layout()
    assert layout.preeditAreaText() == "ほん"
    compose(commit="本")
    assert texts(editor)[0] == "日本"


def test_a_page_turn_keeps_the_text_and_goes_on_typing(editor, folder):
    labels(folder / "b.xml", box(*LINE))
    editor.press("Shift+T")
    editor.type("one")
    editor.press("PgDown")
    editor.type("two")
    assert editor.saved()[0]["contents"] == "two"
    editor.press("Esc", "PgUp")
    assert texts(editor)[0] == "one"


def test_undo_takes_back_typing_and_then_lines(editor):
    editor.press("Shift+T")
    editor.type("one")
    editor.press("Return")
    editor.type("two")
    editor.press("Ctrl+Z", "Ctrl+Z")
    assert not any(texts(editor))
    editor.press("Ctrl+Shift+Z")
    editor.type("!")
    assert texts(editor)[:2] == ["one!", None]


def test_special_characters_are_the_users_own(editor, start, folder, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("ꝑ & aU+0304 U+0001", True))
    editor.menu("characters")
    editor.window.close()
    editor = start(folder)
    editor.press("Shift+T", "Ctrl+3", "Ctrl+1", "Ctrl+9")
    editor.window.transcriber.card.characters.actions()[1].trigger()
    assert texts(editor)[0] == "a\u0304ꝑ&"


def test_a_bent_line_is_shown_level_and_enlarged(start, tmp_path):
    image, spine = Image.new("L", (600, 800), 255), [(100, 300), (250, 240), (400, 260)]
    ImageDraw.Draw(image).line(spine, 0, 5)
    image.save(tmp_path / "a.png")
    outline = [*((x, y - 20) for x, y in spine), *((x, y + 10) for x, y in spine[::-1])]
    polygon, baseline = (";".join(f"({x},{y})" for x, y in line) for line in (outline, spine))
    labels(
        tmp_path / "a.xml", f'<DL_ZONE gedi_type="L" polygon="{polygon}" baseline="{baseline}"/>'
    )
    editor = start(tmp_path)
    editor.press("Shift+T")
    strip = editor.window.transcriber.card.strip
    pixels = np.frombuffer(strip.constBits(), np.uint8).reshape(strip.height(), -1, 4)[..., 0]
    rows = np.flatnonzero((pixels[:, 30:-30] < 100).any(axis=1))
    assert strip.width() > 600 and np.ptp(rows) < strip.height() / 3


def test_a_pasted_transcript_is_dealt_out_from_the_selected_line(editor):
    QApplication.clipboard().setText("one\ntwo\nthree")
    editor.press("Ctrl+Shift+V")
    assert texts(editor)[:2] == ["one", "two\nthree"] and "3 lines, for 2 zones" in editor.banners
    QApplication.clipboard().setText("four")
    editor.click(120, 670)
    editor.press("Ctrl+Shift+V")
    assert texts(editor)[:2] == ["one", "four"]


def test_cuts_are_proposed_moved_removed_and_split_into_words(start, folder):
    labels(folder / "a.xml", box(*LINE, contents=" ".join(ARABIC)))
    editor = start(folder)

    def offsets():
        return pytest.approx(list(map(float, editor.saved()[0]["offsets"].split(","))), abs=1)

    editor.press("K", "Return")
    assert offsets() == [80, 180]
    assert editor.colour_at(345, 580).blue() > 2 * editor.colour_at(345, 580).red()  # a token's tag
    editor.drag((170, 610), (150, 610))
    editor.click(290, 610)
    assert offsets() == [60, 200]
    editor.click(150, 610, button=RIGHT)
    assert offsets() == [200]
    editor.click(170, 610)
    editor.press("Ctrl+Shift+K")
    words = editor.saved()[1:]
    assert [word["contents"] for word in words] == ARABIC and float(words[0]["col"]) > 280


def test_typing_is_caught_on_a_page_with_no_text_and_commands_are_held_back(editor):
    editor.press("Shift+T", "Ctrl+N", "Ctrl+D", "PgDown")
    editor.type("and")
    assert editor.name == "b.png" and not editor.session.saver.documents[0].revision


def test_a_page_that_is_read_again_keeps_the_card_on_its_zone(editor):
    editor.press("Shift+T", "Return")
    editor.session.reload()
    editor.type("two")
    assert texts(editor)[:2] == [None, "two"]


def test_text_that_is_refused_is_not_lost(editor, start, folder):
    editor.draw()
    second = start(folder)
    second.press("Shift+T")
    second.type("typed")
    second.press("Return", "PgDown")
    assert QApplication.clipboard().text() == "typed" and "clipboard" in second.banners


def test_hidden_zones_get_no_text(start, folder):
    labels(folder / "a.xml", box(0, 0, 99, 20, "HANDPRINT"), box(0, 30, 99, 20))
    editor = start(folder)
    editor.session.types.set_shown(["HANDPRINT"], False)
    QApplication.clipboard().setText("one")
    editor.press("Ctrl+Shift+V")
    assert [zone.get("contents") for zone in editor.saved()] == [None, "one"]


def test_a_paragraph_of_its_lines_own_type_is_not_typed_a_second_time(start, folder):
    labels(folder / "a.xml", *(box(0, y, 200, 50, inside=box(0, y, 200, 20)) for y in (0, 60)))
    editor = start(folder)
    editor.press("Shift+T")
    editor.type("a\rb")
    assert [zone.get("contents") for zone in editor.saved()] == [None, "a", None, "b"]
