import random

import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.driving import CONTROL, SHIFT, drag_on
from tests.making import box, labels, rectangle, scan, tiff


def listed(editor):
    model = editor.window.pages.list.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def test_zoom_keeps_the_point_under_the_pointer_and_the_selection(editor):
    editor.draw()
    before, zoom = editor.at(123, 456), editor.canvas.view.zoom
    for notches in (3, 5, -2):
        editor.wheel(123, 456, notches, CONTROL)
        assert (editor.at(123, 456) - before).manhattanLength() < 0.01
    assert editor.canvas.view.zoom > 2 * zoom
    assert len(editor.session.selection) == 1


def test_pixels_are_sharp_at_3200_percent(editor):
    editor.canvas.zoom_to(32, editor.at(100, 600))

    def shades():
        screen, corner = editor.screen(), editor.at(100, 600.5).toPoint()
        return [screen.pixelColor(corner.x() + dx, corner.y()).red() for dx in range(-20, 20)]

    editor.wait(lambda: set(shades()) == {0, 255})  # a busy machine stretches the old view first
    assert abs(shades().index(0) - 20) <= 1


def test_the_wheel_scrolls_and_space_pans_without_drawing(editor):
    editor.wheel(300, 400, 6, CONTROL)
    before = editor.at(0, 0)
    editor.wheel(300, 400, -1)
    assert editor.at(0, 0).y() < before.y()
    editor.press("R")
    before = editor.at(0, 0)
    QTest.keyPress(editor.canvas, Qt.Key.Key_Space)
    drag_on(editor.canvas, [QPointF(300, 300), QPointF(340, 270)])
    QTest.keyRelease(editor.canvas, Qt.Key.Key_Space)
    assert (editor.at(0, 0) - before).toPoint().toTuple() == (40, -30)
    assert editor.saved() == []


def test_a_turned_view_is_stored_and_leaves_coordinates_unturned(start, folder):
    editor = start(folder)
    editor.press("Ctrl+]")
    assert editor.at(0, 0).x() > editor.at(0, 800).x(), "clockwise: the top is now on the right"
    editor.draw(50, 60, 100, 30)
    editor.press("Right")
    assert rectangle(editor.saved()[0]) == (50, 59, 100, 30)
    assert editor.saved("DL_PAGE")[0]["GEDI_orientation"] == "90"
    editor.window.close()
    assert start(folder).canvas.view.state.turn == 90


def test_partial_repaints_leave_no_trace(start, folder):
    chance = random.Random(1)
    zones = [box(chance.randrange(500), chance.randrange(700), 60, 40) for _ in range(100)]
    editor = start(labels(folder / "a.xml", *zones))
    editor.press("A")
    editor.wheel(300, 400, 4, CONTROL)
    editor.canvas.redraw()
    for key in ["Tab", "Shift+Right", "4", "Tab", "Del", "Tab", "Shift+Up", "Ctrl+Z", "Ctrl+Z"]:
        editor.press(key)
        editor.wheel(300, 400, chance.choice([-1, 1]))
    patched = editor.screen()
    editor.canvas.redraw()
    assert editor.screen() == patched


def test_a_selected_zone_is_repainted_when_another_joins_it(start, folder):
    editor = start(labels(folder / "a.xml", box(50, 50, 80, 80), box(400, 400, 80, 80)))
    editor.click(90, 90)
    editor.click(440, 440, keys=SHIFT)
    assert editor.colour_at(90, 90) == editor.colour_at(440, 440)


def test_all_outlines_change_together_when_a_page_becomes_crowded(start, folder):
    zones = (box(n % 10 * 50 + 20, n // 10 * 50 + 20, 30, 30) for n in range(60))
    editor = start(labels(folder / "a.xml", *zones))
    editor.draw(100, 500)
    patched = editor.screen()
    editor.canvas.redraw()
    assert editor.screen() == patched


def test_the_page_list_counts_zones_and_pages_in_natural_order(start, tmp_path):
    scan(tmp_path / "p10.png")
    scan(tmp_path / "p1.png")
    tiff(tmp_path / "p2.tif", [(100, 100)] * 2)
    labels(tmp_path / "p10.xml", box(1, 1, 9, 9, inside=box(2, 2, 3, 3)))
    editor = start(tmp_path)
    editor.draw()
    editor.wait(lambda: editor.window.pages.total.text() == "4 pages · 3 zones")
    assert listed(editor) == [
        "p1.png\n1 zone",
        "p2.tif (1/2)\n0 zones",
        "p2.tif (2/2)\n0 zones",
        "p10.png\n2 zones",
    ]
    editor.click_row(editor.window.pages.list, 2)
    assert editor.window.status.place.text() == "Page 3 of 4"
    assert editor.canvas.hasFocus()


def test_the_page_list_shows_thumbnails(start, folder):
    Image.new("RGB", (300, 400), "#ff0000").save(folder / "c.png")
    editor = start(folder)
    pages = editor.window.pages.list
    spot = editor.in_row(pages, 2, across=30 / pages.width()).toPoint()
    editor.wait(lambda: pages.grab().toImage().pixelColor(spot).name() == "#ff0000")


@pytest.mark.parametrize(("typed", "expected"), [("C.p", "c.png"), ("2", "b.png")])
def test_a_page_is_found_by_name_or_number(editor, typed, expected):
    editor.press("Ctrl+G")
    editor.type(typed)
    assert len(listed(editor)) == 1
    editor.press("Return")
    assert (editor.name, len(listed(editor)), editor.canvas.hasFocus()) == (expected, 3, True)


def test_page_keys_walk_through_multi_page_files_both_ways(start, folder):
    tiff(folder / "b2.tif", [(100, 50), (200, 50)])
    editor, widths = start(folder / "b.png"), []
    for key in ["PgDown"] * 4 + ["PgUp"] * 3:
        editor.press(key)
        widths.append(editor.session.size[0])
    assert widths == [100, 200, 600, 600, 200, 100, 600]


def test_a_large_page_gets_its_full_pixels_after_the_reduced_ones(start, folder):
    large = Image.new("L", (4100, 4100), 255)
    large.putpixel((2001, 2001), 0)
    large.save(folder / "a2.png")
    editor = start(folder)
    editor.press("PgDown")
    editor.canvas.zoom_to(32, editor.at(2001, 2001))

    editor.wait(lambda: [editor.colour_at(x, 2001.5).red() for x in (2000.5, 2001.5)] == [255, 0])


def test_the_first_start_opens_a_writable_copy_of_the_sample(start, home):
    editor = start()
    assert (editor.name, editor.banners) == ("1-letter.jpg", "")
    assert {"LOGO", "SIGNATURE", "STAMP", "TABLE"} <= {zone["gedi_type"] for zone in editor.saved()}
    count = len(editor.saved())
    editor.draw(20, 20)
    assert len(editor.saved()) == count + 1
    assert editor.session.file.pair.labels.is_relative_to(home)


def test_page_layout_and_theme_are_remembered(start, folder):
    editor = start(folder)
    editor.press("PgDown")
    editor.menu("theme_dark")
    editor.window.pages.parent().hide()
    editor.window.close()
    editor = start()
    assert (editor.name, editor.window.pages.isVisible()) == ("b.png", False)
    assert QApplication.palette().window().color().lightness() < 80


def test_the_status_bar_hints_at_the_tool_and_help_lists_the_keys(editor):
    editor.press("P")
    assert "vertices" in editor.window.status.hint.text()
    editor.menu("help")
    assert editor.window.findChild(QDialog).windowTitle().startswith("Keys")


def test_a_zone_named_at_the_start_is_selected(start, folder):
    editor = start(labels(folder / "b.xml", box(1, 1, 5, 5, id=3), box(9, 9, 5, 5, id=8)), zone="8")
    assert (editor.name, editor.selected("id")) == ("b.png", "8")
