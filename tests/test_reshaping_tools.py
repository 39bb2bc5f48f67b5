import pytest
from PySide6.QtWidgets import QApplication

from tests.driving import CONTROL, RIGHT, SHIFT, press_button
from tests.making import box, chains, labels, rectangle
from tests.test_reshape import LINE


@pytest.fixture
def edit(start, folder):
    def opened(*zones):
        labels(folder / "a.xml", *zones)
        return start(folder)

    return opened


def close_to(zone, expected):
    return rectangle(zone) == pytest.approx(expected, abs=1)


def test_a_zone_shrinks_on_demand_or_as_it_is_drawn(editor):
    editor.draw(80, 580, 90, 55)
    editor.press("Z", "Shift+Z")
    editor.draw(270, 640, 90, 55)
    assert list(map(rectangle, editor.saved())) == [(100, 600, 60, 20), (280, 660, 60, 20)]
    editor.press("Ctrl+Z")
    assert len(editor.saved()) == 1


def test_the_wand_takes_a_word_a_line_or_a_mark_once(editor):
    editor.press("W")
    for _ in range(2):
        editor.click(120, 610)
    editor.click(220, 640, keys=CONTROL)
    editor.click(400, 100)
    assert list(map(rectangle, editor.saved())) == [(100, 600, 60, 20), (180, 600, 80, 80)]
    editor.click(120, 670, keys=SHIFT)
    assert rectangle(editor.saved()[2])[::2] == (100, 240)


def test_a_new_line_goes_into_its_region_like_the_others(edit):
    editor = edit(box(50, 50, 300, 200, "TABLE", box(60, 60, 200, 20)))
    editor.draw(60, 100, 200, 20)
    assert editor.session.page[2].parent == 0


def test_a_shaky_stroke_splits_all_that_it_crosses_squarely_in_one_step(edit):
    editor = edit(
        box(*LINE, contents="a b c"),
        box(90, 650, 260, 40, contents="d e f"),
        box(0, 0, 599, 799, "FORM"),
    )
    editor.press("X")
    editor.drag((168, 575), (171, 640), (172, 700))
    zones = editor.saved()
    assert [zone.get("contents") for zone in zones] == ["a", "d", None, "b c", "e f"]
    assert close_to(zones[3], (170, 590, 180, 40)) and chains(zones) == ["ab cde f"]
    editor.press("Ctrl+Z")
    assert len(editor.saved()) == 3


def test_a_click_cuts_a_line_across_and_a_block_along(edit):
    editor = edit(box(*LINE), box(50, 50, 200, 200))
    editor.press("X")
    editor.click(270, 610)
    editor.click(100, 120)
    line, block, *_ = editor.saved()
    assert close_to(line, (90, 590, 180, 40)) and close_to(block, (50, 50, 200, 70))


def test_keys_merge_subtract_convert_and_group(edit):
    editor = edit(
        box(0, 0, 50, 50, contents="a"),
        box(60, 0, 50, 50, contents="b"),
        box(80, 0, 50, 50, "LOGO"),
    )
    editor.click(10, 10)
    editor.click(70, 10, keys=SHIFT)
    editor.press("M", "Shift+X")
    assert (rectangle(merged := editor.saved()[0]), merged["contents"]) == ((0, 0, 80, 50), "a b")
    editor.press("Shift+P", "Ctrl+A", "G", "7")
    polygon, _, group = editor.saved()
    assert "polygon" in polygon and (group["gedi_type"], group["elements"].count(";")) == (
        "FORM",
        1,
    )
    editor.press("Shift+G")
    assert len(editor.saved()) == len(editor.session.selection) == 2


def test_the_table_shows_the_tree_and_folds_it(edit):
    editor = edit(
        box(20, 20, 9, 9, "W"),
        box(0, 0, 300, 300, "R"),
        box(400, 0, 9, 9, "X"),
        box(10, 10, 99, 30, "L"),
    )
    table = editor.window.zones

    def rows():
        return "".join(f"{depth}{table.text(row, 1)}" for row, depth in enumerate(table.depths))

    editor.press(">")
    assert rows() == "0R1L2W0X"
    editor.click_row(
        table, 0, across=(table.columnViewportPosition(1) + 6) / table.viewport().width()
    )
    assert rows() == "0R0X"
    editor.click(24, 24)
    editor.press("<")
    assert rows() == "0R1W1L0X"


def test_a_baseline_is_drawn_bent_found_and_removed(edit):
    editor = edit(box(*LINE))

    def baseline(at=0):
        points = editor.saved()[at].get("baseline", "").strip("()").split(");(")
        return [tuple(map(float, point.split(","))) for point in points if point]

    editor.press("Y")
    editor.drag((100, 620), (200, 621), (340, 620))
    editor.drag((220, 620), (220, 627))
    assert [n for point in baseline() for n in point] == pytest.approx(
        [100, 620, 220, 627, 340, 620], abs=1
    )
    editor.click(220, 627, button=RIGHT)
    assert len(baseline()) == 2
    editor.click(100, 620, button=RIGHT)
    assert baseline() == []
    editor.click(120, 600)
    assert baseline() == [(100, 620), (340, 620)]
    editor.drag((100, 680), (340, 680))
    assert len(baseline(1)) == 2 and "polygon" in editor.saved()[1]


def test_the_previous_pages_zones_are_copied_with_its_latest_edit(edit):
    editor = edit(box(10, 10, 50, 20, contents="Ana", field="name"))
    editor.draw()
    editor.press("Ctrl+D")
    assert "first page" in editor.banners
    editor.press("PgDown", "Ctrl+D")
    first, _ = editor.saved()
    assert (editor.name, first["field"], "contents" in first) == ("b.png", "name", False)


def test_locked_geometry_leaves_types_text_and_order(edit):
    editor = edit(box(50, 50, 100, 100), box(200, 50, 50, 50))
    editor.press("Shift+L", "R")
    editor.click(80, 80)
    editor.drag((80, 80), (120, 120))
    editor.click(80, 80)
    editor.press("Right", "Z", "Del", "4", "Ctrl+N")
    assert "locked" in editor.banners or editor.window.status.lock.isVisible()
    zones = editor.saved()
    assert list(map(rectangle, zones)) == [(50, 50, 100, 100), (200, 50, 50, 50)]
    assert chains(zones, "gedi_type") == ["LOGOMACHINEPRINT"]


@pytest.fixture
def crowd(edit):
    editor = edit(
        *(box(90 - n % 50, 590 - n // 50, 80 + n % 50, 40 + n // 50) for n in range(2000))
    )
    editor.press("Ctrl+A")
    editor.window.menus.actions["shrink"].trigger()
    assert editor.window.status.progress.isVisible()
    return editor


def test_long_work_shows_progress_and_can_be_cancelled(crowd):
    press_button(crowd.window.status, "Cancel")
    QApplication.processEvents()
    assert (
        not crowd.session.file.document.undo_stack and not crowd.window.status.progress.isVisible()
    )


def test_turning_the_page_finishes_long_work_first(crowd):
    crowd.press("PgDown", "PgUp")
    assert set(map(rectangle, crowd.saved())) == {(100, 600, 60, 20)}
    assert len(crowd.session.file.document.undo_stack) == 1


def test_a_command_waits_for_the_selection_that_long_work_leaves(edit):
    editor = edit(*(box(n % 50 * 12, n // 50 * 12, 10, 10) for n in range(1500)))
    editor.press("Ctrl+A", "M", "M", "2")
    assert [zone["gedi_type"] for zone in editor.saved()] == ["HANDPRINT"]
