import os
import subprocess
import sys

import numpy as np
import pytest
import shapely
from hypothesis import given
from lxml import html

import gedi
from gedi.storage import lookup
from tests.batches import letters
from tests.making import box, chains, labels, scan, stored
from tests.samples import put
from tests.test_properties import runs


@pytest.fixture
def page(folder):
    return gedi.open(folder / "a.png").pages[0]


def test_all_four_shapes_are_saved_and_come_back(page):
    shapes = [
        gedi.Box(1, 2, 3, 4),
        gedi.OrientedBox(10, 20, 30, 5, 15),
        gedi.Polygon([(0, 0), (9, 0), (0, 9)]),
        gedi.Pixels.from_mask(np.eye(3), 5, 6),
    ]
    for shape in shapes:
        page.add("A", shape)
    page["quality"] = "poor"
    page.document.save()
    (again,) = gedi.open(page.document.path).pages
    assert [zone.shape for zone in again.zones] == shapes and again["quality"] == "poor"
    assert [zone.geometry.area for zone in again.zones] == pytest.approx([12, 150, 40.5, 3])


def test_a_zone_gives_its_pixels_its_mask_and_its_ink(page):
    zone = page.add("A", gedi.Polygon([(90, 590), (130, 590), (90, 630)]))
    assert (zone.window, zone.pixels.shape, zone.pixels[15, 15]) == (
        (90, 590, 130, 630),
        (40, 40),
        0,
    )
    assert (zone.mask.sum(), zone.ink.sum()) == (780, 190)
    assert page.add("A", (590, -5, 50, 10)).ink.shape == (5, 10)
    assert page.add("A", (900, 900, 50, 10)).ink.size == 0
    with pytest.raises(ValueError, match="read-only"):
        page.pixels[0, 0] = 0


def test_a_geometry_serves_as_a_shape(page):
    square = shapely.box(0, 0, 10, 10)
    assert page.add("A", square).shape == (0, 0, 10, 10)
    assert page.add("A", square.union(shapely.box(5, 5, 20, 20))).area == 300
    ring = page.add("A", square.difference(shapely.box(2, 2, 8, 8)))
    assert isinstance(ring.shape, gedi.Pixels) and ring.area == 64
    for wrong in (shapely.Polygon(), shapely.Point(1, 1), "box", [(0, 0), (1, 1), (2, 0)]):
        with pytest.raises(gedi.GediError):
            page.add("A", wrong)


@given(runs)
def test_a_pixel_region_survives_shapely(tmp_path_factory, runs):
    page = gedi.open(scan(tmp_path_factory.getbasetemp() / "region.png")).pages[0]
    zone = page.add("A", gedi.Pixels(runs))
    assert zone.geometry.is_valid and (page.add("A", zone.geometry).mask == zone.mask).all()


def test_a_zone_that_gets_another_parent_takes_along_what_gedi_does_not_read(tmp_path):
    inner = box(1, 1, 1, 1, "W", n=1) + "<!-- why --><note a='1'/>"
    path = labels(tmp_path / "a.xml", box(0, 0, 9, 9, "L", inner), box(0, 0, 99, 99, "R"))
    document = gedi.open(path)
    line, word, region = document.zones
    line.parent, word["n"] = region, 2
    with pytest.raises(gedi.GediError, match="inside itself"):
        region.parent = word
    document.save()
    assert [(z.type, z.parent and z.parent.type) for z in gedi.open(path).zones] == [
        ("R", None),
        ("L", "R"),
        ("W", "L"),
    ]
    assert b"n=\"2\"/><!-- why --><note a='1'/>" in path.read_bytes() and region.children == [line]


def test_the_reading_order(page):
    a, b, c, d = (page.add("A", (n, n, 9, 9), {"contents": t}) for n, t in enumerate("abcd"))
    page.order([c, a, b])
    a.next = d
    assert page.reading_order == [c, a, d, b] and d.next == b
    a.next = None
    assert page.chains == [[c, a], [d, b]]
    page.unorder([b])
    page.document.save()
    assert chains(stored(page.document.path)) == ["ca"]


def test_paste_move_undo_and_redo(page, folder):
    parent = page.add("P", (0, 0, 50, 50))
    page.add("C", (5, 5, 9, 9), parent=parent)
    other = gedi.open(folder / "b.png")
    outer, inner = other.pages[0].paste([parent], dx=100)
    outer.move(0, 10)
    assert inner.parent == outer and inner.bounds == (105, 15, 9, 9)
    assert other.undo() and other.undo() and not other.undo() and other.zones == []
    assert other.redo() and inner.bounds == (105, 5, 9, 9)


def test_a_loop_may_delete_a_parent_before_its_children(page):
    child = page.add("C", (5, 5, 9, 9), parent=page.add("P", (0, 0, 50, 50)))
    for zone in page.zones:
        if zone.area < 9999:
            zone.delete()
    assert child.deleted and page.zones == []
    with pytest.raises(gedi.GediError, match="deleted"):
        child.type = "X"


def test_slips_are_errors(page):
    zone = page.add("A", (1, 2, 3, 4), {"n": 1})
    with pytest.raises(AttributeError):
        zone.tpye = "B"
    with pytest.raises(gedi.GediError, match="must be a name"):
        zone.type = None
    with pytest.raises(gedi.GediError, match=r"Set zone\.text"):
        zone["text"] = "a"
    zone["n"] = None
    assert "n" not in zone and zone.get("n", "gone") == "gone"


def test_a_page_shows_itself_in_a_notebook(page):
    zone = page.add(
        "<b>&", gedi.Pixels.from_mask(np.ones((9, 9)), 595, 5), {"contents": "<script>"}
    )
    shown = html.fromstring(page._repr_html_())
    assert shown.xpath("//image/@href")[0].startswith("data:image/")
    assert shown.xpath("//polygon/@points") == ["595 5 604 5 604 14 595 14"]
    assert not shown.xpath("//b | //script") and "<b>&" in shown.text_content()
    assert zone._repr_png_().startswith(b"\x89PNG")


def test_a_collection_is_iterated_and_searched(scans):
    collection = gedi.open_collection(scans)
    assert [len(doc.zones) for doc in collection] == [2, 2, 1] and collection.names[2] == "2.png"
    (zone,) = collection.find('type == "DLLogo" and width < 300')
    zone.text = "found"
    zone.page.document.save()
    assert collection[1].zones[0].text == "found"
    with pytest.raises(gedi.GediError, match="Did you mean “DLLogo”"):
        collection.find('type == "DLLgo"')


def test_a_loop_over_a_large_folder_lists_it_only_a_few_times(tmp_path, monkeypatch):
    folder, listings, scandir = letters(tmp_path / "many", 12), [], os.scandir
    labels(folder / "3.result.xml", box(1, 1, 1, 1, "RESULT"))
    scan(folder / "a.png")
    monkeypatch.setattr(lookup, "_LARGE", 0)
    monkeypatch.setattr(lookup, "_REUSE", 10**6)
    monkeypatch.setattr(os, "scandir", lambda path: listings.append(path) or scandir(path))
    for number in range(12):
        document = gedi.open(folder / f"{number}.{'png' if number % 2 else 'xml'}")
        assert (document.path.stem, document.pages[0].image.stem) == (str(number),) * 2
    assert len([path for path in listings if "many" in str(path)]) <= 3
    assert gedi.open(folder / "3.result.xml").zones[0].type == "RESULT"
    assert put(folder, "hocr") == gedi.open(folder / "a.png").source


def test_it_needs_no_qt(scans):
    program = (
        "import sys, gedi; path = sys.argv[1]; gedi.relabel(path, 'True', type='A');"
        "gedi.open_collection(path)[0].zones[0].ink; sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program, scans]).returncode == 0
