"""The types of zones: what the classifier says, and how accepting it retypes a zone."""

import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.assist import memory, proposals
from gedi.assist.content.zone_types import TEXT_TYPES, kinds_of
from gedi.assist.detectors import Request
from gedi.assist.found import Search
from gedi.assist.type_mapping import guessed_types
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.page import Page
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon
from gedi.model.types import Origin, TypeSet, ZoneType
from gedi.storage import configs
from tests.making import box, labels
from tests.typeset import paragraph, printed, typeset

HEADING, PROSE, RULE = Box(90, 80, 480, 60), Box(90, 165, 450, 290), Box(90, 490, 450, 20)


def picture():
    lines = [(100, 125, 38, "A Narrow Measure"), *paragraph(100, 190, 10), *paragraph(100, 570, 12)]
    pixels = printed(typeset(lines, (700, 1000))[0])
    pixels[498:501, 100:520] = 0
    return pixels


@pytest.fixture
def page_with(tmp_path):
    def make(*zones):
        Image.fromarray(picture()).save(tmp_path / "a.png")
        labels(tmp_path / "a.xml", *zones)
        return gedi.open(tmp_path / "a.png").pages[0]

    return make


def types_of(zones):
    return [zone.type for zone in zones]


@pytest.mark.parametrize("scale", [1, 2])
def test_types_hold_at_any_resolution(scale):
    scan = Scan(picture().repeat(scale, 0).repeat(scale, 1))
    kinds = kinds_of(scan, [Box(*(scale * n for n in one)) for one in (HEADING, PROSE, RULE)])
    assert types_of(kinds) == ["heading", "TextRegion", "SeparatorRegion"]
    assert all(0.5 < kind.confidence <= 1 for kind in kinds)


def test_any_shape_will_do_and_one_without_ink_has_no_confidence():
    scan, inside = Scan(picture()), np.ones((290, 450), bool)
    shapes = Polygon(PROSE.outline), Pixels.from_mask(inside, 90, 165), OrientedBox(*PROSE, 1)
    assert types_of(kinds_of(scan, shapes)) == ["TextRegion"] * 3
    empty = Box(600, 20, 50, 50), Box(-90, -90, 50, 50), Box(200, 200, 0, 0)
    assert [kind.confidence for kind in kinds_of(scan, empty)] == [0, 0, 0]
    assert kinds_of(scan, [RULE], TEXT_TYPES)[0].type in TEXT_TYPES


@pytest.mark.parametrize("size", [(1, 1), (2, 3000), (60, 60)])
def test_odd_pictures_are_no_error(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    for pixels in (noise, noise * 0, noise * 0 + 255):
        assert 0 <= kinds_of(Scan(pixels), [Box(0, 0, 4000, 99)])[0].confidence <= 1


def test_zones_are_retyped_in_place_and_once(page_with):
    page = page_with(box(*HEADING, "TABLE", note="mine"), box(*PROSE, "LOGO"))
    assert types_of(page.detect("types", within=page.zones[0])) == ["TITLE"]
    assert types_of(page.zones) == ["TITLE", "LOGO"]
    page.detect("types")
    assert types_of(page.zones) == ["TITLE", "MACHINEPRINT"] and not page.detect("types")
    assert (page.zones[0].bounds, page.zones[0]["note"]) == (HEADING, "mine")


def test_a_type_that_says_more_stays_unless_another_is_asked_for(page_with):
    page = page_with(box(*PROSE, "footnote"), box(*HEADING, "TextLine"))
    assert page.detect("types") == []
    page.detect("types", mapping={"TextRegion": "MACHINEPRINT"})
    assert types_of(page.zones) == ["MACHINEPRINT", "TextLine"]


def test_a_bare_page_gets_typed_zones(page_with, tmp_path):
    page_with()
    gedi.detect("types", tmp_path / "a.png", tmp_path / "out", jobs=1)
    (page,) = gedi.open(tmp_path / "out/a.xml").pages
    assert types_of(page.zones)[:2] == ["heading", "TextRegion"]


def test_the_panel_retypes_and_undo_offers_it_again(page_with, tmp_path, start, monkeypatch):
    monkeypatch.setattr("gedi.ui.assist.desk.Desk._warm_up", lambda self: None)
    page, image = page_with(box(*HEADING, "TABLE")), PageImage(tmp_path / "a.png")
    search = Search.of(Request("types"), page._page, configs.preset())
    memory.keep(image, memory.packed(image, search, search.run(Scan(image))))
    editor = start(tmp_path / "a.png")
    editor.press("Ctrl+Shift+A")
    review, shown = editor.window.assistant.panel.desk.review, editor.window.session.page
    review.accept_all()
    editor.wait(lambda: not review.steps)
    assert [shown[key].type for key in shown] == ["TITLE"]
    editor.press("Ctrl+Z")
    assert [shown[key].type for key in shown] == ["TABLE"] and review.steps == [0]


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("DLSignature DLLogo StampZone text_lg math", "DLSignature DLLogo StampZone text_lg math"),
        ("SIGNATURE LOGO STAMP MACHINEPRINT", "SIGNATURE LOGO STAMP MACHINEPRINT MACHINEPRINT"),
    ],
)
def test_types_find_their_counterparts_in_a_config(theirs, expected):
    types = TypeSet(ZoneType(name, origin=Origin.CONFIG) for name in theirs.split())
    ours = proposals.SIGNATURE, proposals.LOGO, proposals.STAMP, proposals.TITLE, proposals.MATHS
    assert [*guessed_types(ours, types, Page(0, {})).values()] == expected.split()
