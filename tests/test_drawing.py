import numpy as np
import pytest
from PIL import Image

import gedi
from tests.driving import RIGHT, SHIFT
from tests.making import BAR, LOWER, UPPER, rectangle


def regions(editor):
    editor.press("Ctrl+S")
    zones = gedi.open(editor.session.file.pair.labels).pages[0].zones
    return [zone.shape.runs.mask((0, 0, 600, 800)) for zone in zones]


def ink_of(*blocks):
    mask = np.zeros((800, 600), bool)
    for left, top, right, bottom in blocks:
        mask[top:bottom, left:right] = True
    return mask


def test_a_page_opens_fitted_with_the_canvas_in_focus(editor):
    assert editor.canvas.hasFocus()
    page = editor.canvas.view.page_rect.toRect()
    assert editor.canvas.rect().contains(page)
    assert max(page.height() / editor.canvas.height(), page.width() / editor.canvas.width()) > 0.9


def test_a_rectangle_takes_the_current_type(editor):
    editor.press("R", "4")
    editor.drag((250, 200), (180, 150), (100, 120))
    (zone,) = editor.saved()
    assert (zone["gedi_type"], zone["id"], rectangle(zone)) == ("LOGO", "1", (100, 120, 150, 80))


def test_a_rectangle_stops_at_the_edge_of_the_page(editor):
    editor.draw(500, 700, 105, 108)
    assert rectangle(editor.saved()[0]) == (500, 700, 100, 100)


@pytest.mark.parametrize("tool", "ROPBCE")
def test_a_click_on_paper_makes_no_zone(editor, folder, tool):
    editor.press(tool)
    editor.click(100, 100)
    editor.press("V", "Ctrl+S")
    assert list(folder.glob("*.xml")) == []


def test_escape_drops_the_rectangle_being_drawn(editor):
    editor.press("R")
    editor.drag((50, 50), (200, 200), release=False)
    editor.press("Esc")
    editor.release(200, 200)
    assert editor.saved() == []


@pytest.mark.parametrize("line", [[(100, 300), (300, 200)], [(300, 200), (100, 300)]])
def test_an_oriented_box_is_drawn_along_a_line_in_either_direction(editor, line):
    editor.press("O")
    editor.drag(*line)
    editor.click(220, 290)
    (zone,) = editor.saved()
    assert rectangle(zone) == (100, 300, 224, 45)
    assert float(zone["orientationD"]) == pytest.approx(26.565)  # rising, so counter-clockwise


def test_an_oriented_box_can_rise_from_its_baseline(editor):
    editor.press("O")
    editor.drag((100, 300), (300, 300))
    editor.click(200, 260)
    assert rectangle(editor.saved()[0]) == (100, 260, 200, 40)


@pytest.mark.parametrize("closing", ["Enter", "first vertex", "double click", "page turn"])
def test_a_polygon_is_clicked_and_closed(editor, closing):
    editor.press("P")
    for point in [(100, 100), (200, 110), (400, 400)]:
        editor.click(*point)
    editor.press("Backspace")
    (editor.double_click if closing == "double click" else editor.click)(150, 200)
    if closing == "first vertex":
        editor.click(101, 101)
    editor.press(*{"Enter": ["Return"], "page turn": ["PgDown", "PgUp"]}.get(closing, []))
    (zone,) = editor.saved()
    assert zone["polygon"] == "(100,100);(200,110);(150,200)"
    assert "col" not in zone


def test_undo_while_clicking_a_polygon_takes_back_a_vertex_and_not_the_last_zone(editor):
    editor.draw()
    editor.press("P")
    for point in [(300, 100), (400, 110), (350, 200), (300, 300)]:
        editor.click(*point)
    editor.press("Ctrl+Z", "Return")
    assert [zone.get("polygon") for zone in editor.saved()] == [
        None,
        "(300,100);(400,110);(350,200)",
    ]


def test_a_freehand_polygon_keeps_its_corners_and_little_else(editor):
    editor.press("P")
    across, down = range(100, 300, 5), range(100, 200, 5)
    editor.drag(*((x, 100) for x in across), *((300, y) for y in down), (300, 200))
    assert editor.saved()[0]["polygon"] == "(100,100);(300,100);(300,200)"


def test_the_brush_takes_only_ink(editor):
    editor.press("B", "]")
    editor.drag((80, 610), (156, 610))
    assert (regions(editor)[0] == ink_of(UPPER[0])).all()


def test_strokes_add_to_one_region_until_enter(editor):
    editor.press("C")
    editor.click(120, 610)
    editor.click(300, 610)
    editor.press("Return")
    editor.click(120, 670)
    first, second = regions(editor)
    assert (first == ink_of(UPPER[0], UPPER[2])).all()
    assert (second == ink_of(LOWER[0])).all()
    colours = {editor.colour_at(120, y).getRgb() for y in (610, 670)} | {
        editor.colour_at(300, 670).getRgb()
    }
    assert len(colours) == 3, "each region has its own tint, and free ink has none"


def test_choosing_another_type_starts_the_next_region(editor):
    editor.press("C")
    editor.click(120, 610)
    editor.press("2")
    editor.click(300, 610)
    assert [zone["gedi_type"] for zone in editor.saved()] == ["MACHINEPRINT", "HANDPRINT"]


def test_two_strokes_pull_touching_lines_apart(editor):
    editor.press("C")
    editor.drag((90, 610), (350, 610))
    assert regions(editor)[0][670, 220], "the first stroke takes the joined word too"
    editor.press("Return")
    editor.drag((90, 670), (350, 670))
    upper, lower = regions(editor)
    assert upper[ink_of(*UPPER)].all() and lower[ink_of(*LOWER)].all()
    assert ((upper ^ lower) == ink_of(*UPPER, *LOWER, BAR)).all()
    editor.press("Ctrl+Z")
    assert len(regions(editor)) == 1 and regions(editor)[0][670, 220]


@pytest.mark.parametrize(("keys", "shared"), [({}, False), ({"keys": SHIFT}, True)])
def test_the_brush_takes_pixels_from_a_region_of_its_type_unless_shift_is_held(
    editor, keys, shared
):
    editor.press("C")
    editor.click(200, 610)
    editor.press("Return", "B")
    editor.drag((175, 670), (265, 670), **keys)
    first, second = regions(editor)
    assert second[670, 220] and first[610, 220]
    assert first[670, 220] == shared


def test_erasing_every_pixel_removes_the_region(editor):
    editor.press("C")
    editor.drag((120, 610), (120, 670))
    editor.click(120, 670, button=RIGHT)
    assert (regions(editor)[0] == ink_of(UPPER[0])).all()
    editor.press("E", "]")
    editor.drag((90, 610), (170, 610))
    assert editor.saved() == []


def test_a_stroke_takes_the_dots_of_its_line_and_not_the_frame_of_the_page(start, folder):
    dot, far_dot = (120, 596, 123, 599), (120, 560, 123, 563)
    frame = ink_of((40, 40, 560, 760)) & ~ink_of((44, 44, 556, 756))
    Image.fromarray(~(frame | ink_of(*UPPER, dot, far_dot))).save(folder / "a.png")
    editor = start(folder)
    editor.press("C")
    editor.drag((20, 610), (350, 610))
    editor.press("Return")
    editor.click(42, 300)
    line, clicked = regions(editor)
    assert (line == ink_of(*UPPER, dot)).all() and (clicked == frame).all()
