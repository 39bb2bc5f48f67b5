import pytest

import gedi
from tests.driving import RIGHT, SHIFT
from tests.making import box, labels, rectangle

POLYGON = '<DL_ZONE gedi_type="LOGO" polygon="(100,100);(300,100);(300,300);(100,300)"/>'
REGION = box(100, 600, 60, 2, RLEIMAGE="(100,600),2;(0,0,60);(1,5,9);")


@pytest.fixture
def opened(start, folder):
    return lambda *zones: start(labels(folder / "a.xml", *zones))


@pytest.fixture
def nested(opened):
    return opened(
        box(150, 150, 100, 100, contents="b"),
        box(100, 100, 300, 300, contents="c"),
        box(180, 180, 40, 40, contents="a"),
        box(450, 100, 50, 50, contents="d"),
    )


def test_a_click_picks_the_smallest_zone_and_further_clicks_cycle(nested):
    picked = ""
    for _ in range(4):
        nested.click(200, 200)
        picked += nested.selected()
    assert picked == "abca"


def test_shift_adds_and_removes(nested):
    nested.click(200, 200)
    nested.click(475, 125, keys=SHIFT)
    assert nested.selected() == "ad"
    nested.click(200, 200, keys=SHIFT)
    assert nested.selected() == "d"
    nested.click(50, 700)
    assert nested.selected() == ""


def test_a_rubber_band_selects_what_it_encloses_and_starts_on_a_zone_with_shift(nested):
    nested.drag((550, 50), (420, 200))
    assert nested.selected() == "d"
    nested.drag((120, 120), (280, 280), keys=SHIFT)
    assert nested.selected() == "abd"


def test_a_polygon_is_picked_by_its_shape_and_not_its_bounds(opened):
    editor = opened('<DL_ZONE gedi_type="A" contents="p" polygon="(100,100);(300,100);(100,300)"/>')
    editor.click(280, 280)
    assert editor.selected() == ""
    editor.click(150, 150)
    assert editor.selected() == "p"


def test_dragging_moves_the_whole_selection_as_one_step(nested):
    before = nested.saved()
    nested.press("Ctrl+A")
    nested.drag((200, 200), (210, 240), (230, 250))
    assert [rectangle(zone)[:2] for zone in nested.saved()] == [
        (180, 200),
        (130, 150),
        (210, 230),
        (480, 150),
    ]
    nested.press("Ctrl+Z")
    assert nested.saved() == before


def test_arrows_nudge_every_shape(opened):
    editor = opened(box(10.5, 20, 30, 40), box(50, 60, 70, 20, orientationD=10), POLYGON, REGION)
    editor.press("Ctrl+A", "Right", "Shift+Down")
    upright, oriented, polygon, region = editor.saved()
    assert (upright["col"], upright["row"]) == ("11.5", "30")
    assert (rectangle(oriented), oriented["orientationD"]) == ((51, 70, 70, 20), "10")
    assert polygon["polygon"].startswith("(101,110);(301,110)")
    assert (region["col"], region["RLEIMAGE"]) == ("101", "(101,610),2;(0,0,60);(1,5,9);")


def test_a_zone_cannot_be_moved_off_the_page(opened):
    editor = opened(box(5, 100, 50, 50))
    editor.press("Tab", "Shift+Left", "Left")
    assert rectangle(editor.saved()[0]) == (0, 100, 50, 50)


@pytest.mark.parametrize(
    ("grab", "to", "expected"),
    [
        ((300, 200), (350, 260), (100, 100, 250, 160)),
        ((100, 130), (80, 10), (80, 100, 220, 100)),
        ((300, 150), (40, 150), (40, 100, 60, 100)),
    ],
)
def test_a_rectangle_is_resized_by_corners_and_sides(opened, grab, to, expected):
    editor = opened(box(100, 100, 200, 100))
    editor.press("Tab")
    editor.drag(grab, to)
    assert rectangle(editor.saved()[0]) == expected


def test_cuts_stay_on_their_ink_when_the_left_edge_moves(opened):
    editor = opened(box(100, 100, 200, 100, segmentation="word", offsets="10, 40,95"))
    editor.press("Tab")
    editor.drag((100, 150), (120, 150))
    assert editor.saved()[0]["offsets"] == "20,75"


def test_an_oriented_box_turns_about_its_middle(opened):
    editor = opened(box(100, 200, 200, 40, orientationD=0))
    editor.press("Tab")
    editor.drag((200, 200 - 22 / editor.canvas.view.scale), (50, 220))
    (zone,) = editor.saved()
    assert (rectangle(zone), zone["orientationD"]) == ((180, 320, 200, 40), "90")


def test_an_oriented_box_is_resized_along_its_own_axes(opened):
    editor = opened(box(180, 320, 200, 40, orientationD=90))
    editor.press("Tab")
    editor.drag((200, 120), (230, 70))
    assert rectangle(editor.saved()[0]) == (180, 320, 250, 40)


def test_vertices_are_moved_added_and_removed(opened):
    editor = opened(POLYGON)
    editor.press("Tab")
    editor.drag((300, 300), (350, 320))
    editor.drag((200, 100), (200, 50))
    editor.click(100, 300, button=RIGHT)
    assert editor.saved()[0]["polygon"] == "(100,100);(200,50);(300,100);(350,320)"
    editor.double_click(200, 50)
    editor.double_click(300, 100)
    assert editor.saved()[0]["polygon"] == "(100,100);(300,100);(350,320)", "three must stay"


def test_children_move_and_go_with_their_parent(opened):
    editor = opened(box(100, 100, 300, 300, inside=box(150, 150, 20, 20)))
    editor.drag((350, 350), (360, 370))
    assert [rectangle(zone)[:2] for zone in editor.saved()] == [(110, 120), (160, 170)]
    editor.press("Del")
    assert editor.saved() == []


def test_a_group_follows_its_members(opened):
    editor = opened(
        box(100, 100, 50, 50, id=1),
        box(200, 100, 50, 50, id=2),
        box(90, 90, 170, 70, elements="1;2"),
    )
    editor.drag((225, 125), (225, 175))
    assert rectangle(editor.saved()[2]) == (90, 90, 170, 120)
    editor.press("Del")
    assert (editor.saved()[1]["elements"], rectangle(editor.saved()[1])) == ("1", (90, 90, 70, 70))


def test_copies_get_new_ids_and_keep_their_order_among_themselves(opened):
    editor = opened(
        box(100, 100, 50, 50, id=7, nextZoneID=8), box(200, 100, 50, 50, id=8, nextZoneID=3)
    )
    editor.press("Ctrl+A", "Ctrl+C", "Ctrl+V")
    _, _, first, second = editor.saved()
    assert (first["id"], first["nextZoneID"], rectangle(first)) == ("9", "10", (110, 110, 50, 50))
    assert "nextZoneID" not in second


def test_every_shape_pastes_in_place_on_another_page(opened, folder):
    editor = opened(
        box(10, 20, 30, 40, note="x"), box(50, 60, 70, 20, orientationD=10), POLYGON, REGION
    )
    editor.press("Ctrl+A", "Ctrl+C", "PgDown", "Ctrl+V", "Ctrl+S")
    original, pasted = (gedi.open(folder / name).pages[0].zones for name in ("a.xml", "b.xml"))
    assert [(z.type, z.shape) for z in pasted] == [(z.type, z.shape) for z in original]
    assert pasted[0]["note"] == "x"


def test_changing_the_selection_in_mid_drag_moves_nothing(nested):
    before = nested.saved()
    nested.drag((475, 125), (475, 300), release=False)
    nested.press("Ctrl+A")
    nested.release(475, 300)
    assert nested.saved() == before


def test_an_undo_out_of_sight_is_scrolled_to(nested):
    nested.click(475, 125)
    nested.press("Del")
    nested.canvas.zoom_to(8, nested.at(50, 750))
    nested.press("Ctrl+Z")
    assert nested.canvas.rect().contains(nested.at(475, 125).toPoint())
