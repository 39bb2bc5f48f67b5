import pytest

from tests.driving import RIGHT, drag_on
from tests.making import box, chains, labels

PLACES = {name: (100, 50 + 100 * at) for at, name in enumerate("abcde")}


@pytest.fixture
def opened(start, folder):
    def open_with(**links):
        zones = []
        for name, (x, y) in PLACES.items():
            link = {"nextZoneID": links[name]} if name in links else {}
            zones.append(
                box(x - 30, y - 30, 60, 60, contents=name, id=name if links else "None", **link)
            )
        return start(labels(folder / "a.xml", *zones))

    return open_with


def click(editor, names, **options):
    for name in names:
        editor.click(*PLACES[name], **options)


def test_clicking_makes_chains_and_only_link_targets_get_ids(opened):
    editor = opened()
    editor.press("N")
    click(editor, "cab")
    editor.press("Return")
    click(editor, "ed")
    zones = editor.saved()
    assert chains(zones) == ["cab", "ed"]
    assert [zone["id"] for zone in zones] == ["1", "2", "None", "3", "None"]


def test_clicking_an_earlier_zone_moves_it_and_makes_no_cycle(opened):
    editor = opened()
    editor.press("N")
    click(editor, "abca")
    assert chains(editor.saved()) == ["bca"]


def test_the_end_of_one_chain_joins_the_start_of_another(opened):
    editor = opened(a="b", d="e")
    editor.press("N")
    click(editor, "bd")
    assert chains(editor.saved()) == ["abde"]


def test_undo_goes_on_from_the_zone_before(opened):
    editor = opened()
    editor.press("N")
    click(editor, "abe")
    editor.press("Ctrl+Z")
    click(editor, "c")
    assert chains(editor.saved()) == ["abc"]


def test_deleting_zones_joins_their_neighbours(opened):
    editor = opened(a="b", b="c", c="d", d="e")
    editor.drag((20, 110), (200, 290))
    editor.press("Del")
    assert chains(editor.saved()) == ["ade"]
    editor.press("Ctrl+Z")
    assert chains(editor.saved()) == ["abcde"]


def test_a_zone_leaves_the_order_and_a_chain_is_split(opened):
    editor = opened(a="b", b="c", c="d", d="e")
    editor.press("N")
    click(editor, "b", button=RIGHT)
    editor.press("V")
    click(editor, "d")
    editor.menu("split_order")
    assert chains(editor.saved()) == ["ac", "de"]


def test_tab_follows_the_order_and_then_the_rest(opened):
    editor, visited = opened(d="b", b="e"), ""
    for key in ["Tab"] * 6 + ["Shift+Tab"]:
        editor.press(key)
        visited += editor.selected()
    assert visited == "dbeacdc"


@pytest.mark.parametrize(
    ("links", "expected"), [({"a": "b", "b": "c", "c": "d"}, "adbc"), ({}, "adbce")]
)
def test_dragging_a_row_reorders(opened, links, expected):
    editor = opened(**links)
    table = editor.window.zones
    editor.window.docks.show("Zones")
    drag_on(table.viewport(), [editor.in_row(table, 3), editor.in_row(table, 1, down=0.2)])
    assert chains(editor.saved()) == [expected]
    assert [table.model().index(row, 0).data() for row in range(4)] == ["1", "2", "3", "4"]


def test_a_file_with_a_cycle_and_a_dangling_link_works(opened):
    editor, visited = opened(a="b", b="a", c="1"), ""
    for _ in PLACES:
        editor.press("Tab")
        visited += editor.selected()
    assert visited == "abcde"
    editor.draw(300, 300)
    assert editor.saved()[-1]["id"] == "2", "id 1 would be seized by the dangling link"


def test_a_repeated_id_is_replaced_only_on_the_zone_that_a_link_needs(start, folder):
    zones = (box(x - 30, y - 30, 60, 60, id=4, contents=name) for name, (x, y) in PLACES.items())
    editor = start(labels(folder / "a.xml", *zones))
    editor.press("N")
    click(editor, "bc")
    assert [(z["id"], z.get("nextZoneID")) for z in editor.saved()[:3]] == [
        ("4", None),
        ("4", "5"),
        ("5", None),
    ]


def test_the_arrows_show_with_the_order_tool(opened):
    editor = opened(a="b")
    assert editor.colour_at(100, 100).name() == "#ffffff"
    editor.press("N")
    assert editor.colour_at(100, 100).name() != "#ffffff"
