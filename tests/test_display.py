import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tests.driving import SHIFT
from tests.making import box, labels, rectangle


@pytest.fixture
def editor(start, tmp_path):
    image = Image.new("L", (600, 800), 230)
    ImageDraw.Draw(image).rectangle((100, 600, 159, 619), 20)
    ImageDraw.Draw(image).rectangle((170, 600, 199, 619), 200)  # faint
    image.save(tmp_path / "a.png", dpi=(254, 254))
    zones = (
        box(x, 100, 80, 80, **values)
        for x, values in zip(
            (0, 100, 200, 300), ({"hand": "A"}, {"hand": "B"}, {"hand": "A"}, {}), strict=True
        )
    )
    labels(
        tmp_path / "a.xml", *zones, '<DL_ZONE gedi_type="LOGO" polygon="(0,300);(90,300);(0,390)"/>'
    )
    editor = start(tmp_path)
    editor.press("Ctrl+L")
    return editor


def slide(editor, name, value):
    editor.window.display.sliders[name].setValue(value)


def test_zones_are_coloured_by_a_value_with_a_legend_that_follows_edits(editor):
    slide(editor, "fill", 80)
    editor.press("Shift+C")
    colours = [editor.colour_at(x, 170).name() for x in (40, 140, 240, 340)]
    assert colours[0] == colours[2] and len(set(colours)) == 3
    editor.click(340, 140)
    editor.press("Del")
    legend = editor.session.colouring.scheme(editor.session.page).legend
    assert [text for _, text in legend] == ["A (2)", "B (1)", "no value (1)"]
    editor.press("Shift+C")
    assert editor.colour_at(40, 170) == editor.colour_at(140, 170)


def test_measures_get_a_scale_of_colours(start, folder):
    labels(folder / "a.xml", *(box(0, 0, 9, 9, confidence=value) for value in (0.1, 0.15, 1)))
    editor = start(folder)
    editor.press("Shift+C")
    numbers, _, legend = editor.session.colouring.scheme(editor.session.page)
    assert numbers.tolist() == [1, 1, 5] and legend[0][1] == "0 to 0.2"


def test_thickness_and_fill_and_a_held_key_hides_it_all(editor):
    paper = editor.colour_at(500, 500)
    assert editor.colour_at(102.5, 140) == editor.colour_at(20, 320) == paper
    slide(editor, "thickness", 6)
    assert editor.colour_at(102, 140) != paper
    slide(editor, "fill", 40)
    assert editor.colour_at(20, 320) != paper
    QTest.keyPress(editor.canvas, Qt.Key.Key_H)
    assert editor.colour_at(100, 140) == editor.colour_at(20, 320) == paper
    QTest.keyRelease(editor.canvas, Qt.Key.Key_H)
    assert editor.colour_at(20, 320) != paper


def test_brightness_and_contrast_change_only_the_view(editor):
    slide(editor, "brightness", -50)
    assert editor.colour_at(185, 610).value() < 170
    slide(editor, "brightness", 0)
    slide(editor, "contrast", 50)
    assert (editor.colour_at(130, 610).value(), editor.colour_at(500, 500).value()) == (0, 255)
    assert not editor.session.file.document.revision


def test_the_tools_take_the_ink_that_the_ink_view_shows(editor):
    editor.press("Shift+Z", "Shift+I")
    editor.wait(lambda: editor.colour_at(185, 610).value() == 255)
    editor.draw(80, 580, 140, 60)
    assert rectangle(editor.saved()[-1]) == (100, 600, 60, 20)
    slide(editor, "threshold", 100)
    editor.wait(lambda: editor.colour_at(185, 610).value() == 0)
    editor.draw(80, 580, 140, 60)
    assert rectangle(editor.saved()[-1]) == (100, 600, 100, 20)


def test_measuring_gives_pixels_millimetres_and_the_angle(editor):
    editor.menu("read_only")
    editor.press("Shift+M")
    editor.drag((100, 400), (400, 0))
    assert editor.canvas.tools.current.reading == "500.0 px · 300 × 400 · 50.0 mm · 53.1°"
    editor.drag((400, 400), (100, 420), keys=SHIFT)
    assert editor.canvas.tools.current.reading.endswith("30.0 mm · 0.0°")


def test_a_fax_is_shown_in_true_proportions_and_labelled_in_its_pixels(start, tmp_path):
    Image.new("1", (1728, 1100), 1).save(tmp_path / "a.tif", dpi=(204, 98), compression="group4")
    editor = start(tmp_path)
    page = editor.canvas.view.page_rect
    assert page.height() / page.width() == pytest.approx(1100 / 98 / (1728 / 204))
    editor.draw(100, 100, 400, 200)
    assert rectangle(editor.saved()[0]) == (100, 100, 400, 200)
    editor.press("Ctrl+I")
    dialog = editor.window.findChild(QDialog)
    for fact in (
        "204 × 98 dpi, so the pixels are not square",
        "215 × 285 mm",
        "a.xml",
        "Name: ana",
    ):
        assert fact in dialog.text
    dialog.reject()
    editor.menu("true_proportions")
    page = editor.canvas.view.page_rect
    assert page.height() / page.width() == pytest.approx(1100 / 1728)


def test_an_attribute_of_one_zone_among_many_can_be_coloured_by(start, folder):
    labels(folder / "a.xml", *[box(0, 0, 9, 9)] * 2500, box(20, 0, 9, 9, hand="B"))
    editor = start(folder)
    editor.press("Shift+C")
    assert editor.session.options["colour_by"] == "hand"
