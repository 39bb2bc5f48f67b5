"""Detectors from Python, and the rules by which their proposals become zones."""

import shutil
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import gedi
from gedi.assist import memory
from gedi.assist.acceptance import Acceptance
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.likeness import distinct
from gedi.assist.offer import Offer
from gedi.assist.proposals import Proposal
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.locations import bundled
from gedi.model import edits, ordering
from gedi.model.checks import NameRules
from gedi.model.document import Document
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.shapes import Box, Pixels, Polygon
from gedi.model.zone import Zone
from gedi.storage import configs
from tests import assisting
from tests.assisting import LAYOUT, LINES, line, region, tell
from tests.making import box, labels

TYPES = configs.preset()


@pytest.fixture
def page_with(folder, monkeypatch):
    def make(proposals, *zones, config=None):
        tell(folder / "a.png", proposals)
        labels(folder / "a.xml", *zones)
        if config:
            shutil.copy(bundled(f"configs/{config}.xml"), folder / "GEDIConfig.xml")
        return gedi.open(folder / "a.png").pages[0]

    assisting.install(monkeypatch)
    return make


def names(zones):
    return " ".join(zone.attributes.get("name", "mine") for zone in zones)


def test_detect_nests_orders_and_adds_nothing_twice(page_with):
    page = page_with(LAYOUT)
    assert names(page.propose("page")) == "A B" and not page.zones
    assert names(page.detect("page")) == "A a1 a2 B b1"
    assert page.detect("page", shift=3) == []
    assert names(page.detect("page", confidence=0)) == "b2 C c1"
    assert sorted(map(names, page.chains)) == ["A B C", "a1 a2", "b1 b2"]
    assert page.document.undo() and len(page.zones) == 5


@pytest.mark.parametrize(
    ("config", "own", "expected"),
    [
        (None, [], ["MACHINEPRINT", "MACHINEPRINT", "Image"]),
        ("lines-and-words", [], ["DL_TEXTLINEGT"]),
        (None, [box(0, 0, 9, 9, "body", level="region")], ["body", "TextLine", "ImageRegion"]),
        ("uw-zones", [], ["text_sm", "text_sm", "halftone"]),
        (
            None,
            [box(0, 0, 9, 9, "MainZone", box(0, 0, 5, 5, "DefaultLine"))],
            ["MainZone", "DefaultLine", "Image"],
        ),
    ],
)
def test_proposals_take_the_users_types(page_with, config, own, expected):
    figure = Proposal("ImageRegion", Box(100, 400, 50, 50))
    zones = page_with([region(100, "A", 1, 1), figure], *own, config=config).detect("page")
    assert [zone.type for zone in zones] == expected
    assert zones[0].get("segmentation") == ("word" if config == "lines-and-words" else None)


def test_types_and_places_can_be_given(page_with):
    page = page_with(LINES, box(100, 290, 300, 140))
    (mine,) = page.zones
    assert page.detect("page", mapping={"TextLine": None}) == page.detect("page", within=[]) == []
    assert names(page.detect("page", within=(90, 90, 400, 50))) == "a"
    assert names(page.propose("page", within=Polygon([(0, 150), (599, 150), (300, 250)]))) == "b"
    assert [z.type for z in page.detect("page", within=mine, mapping={"TextLine": "L"})] == [
        "L"
    ] * 2
    assert names(mine.children) == "c d"
    for wrong in ({"confidence": 50}, {"shove": 1}, {"method": "own"}, {"within": "all"}):
        with pytest.raises(GediError):
            page.detect("page", **wrong)


def test_rejections_are_honoured_whatever_the_form(page_with, folder):
    page = page_with(LINES)
    ink = LINES[1]._replace(shape=Pixels.from_mask([[1, 0, 0, 1] * 70] * 20, 110, 200))
    rejections = [memory.Rejection.now(p, "lines", "ana") for p in (ink, line(300, width=100))]
    memory.store_rejections(PageImage(folder / "a.png"), rejections)
    assert names(page.detect("page")) == "a c d"


def test_rejections_follow_a_moved_image_and_no_other(page_with, folder):
    page_with(LINES)
    rejection = memory.Rejection.now(LINES[0], "page", "ana")
    memory.store_rejections(PageImage(folder / "a.png"), [rejection])
    (folder / "moved").mkdir()
    moved = (folder / "a.png").rename(folder / "moved" / "a.png")
    assert len(memory.rejections_on(PageImage(moved))) == 1
    Image.new("L", (600, 800), 99).save(folder / "a.png")
    assert not memory.rejections_on(PageImage(folder / "a.png"))


def test_what_zones_that_overlap_have_in_common_is_added_once(page_with):
    page = page_with(LINES, box(100, 90, 300, 240), box(100, 190, 300, 240))
    assert names(page.detect("page", within=page.zones)) == "a b c d"
    whole, cut = region(100, "A", 1, 1, 1), region(130, "B", 1, 1, 1)
    assert [names(p.family()) for p in distinct([[whole], [cut]])] == ["A a1 a2", "b2"]


def test_kept_readings_are_outdated_by_a_new_zone(page_with, folder):
    page, image = page_with([], box(0, 50, 99, 9)), PageImage(folder / "a.png")

    def search():
        return Search.of(Request("text"), page._page, TYPES)

    memory.keep(image, memory.packed(image, search(), Found("text", [])))
    assert memory.has(image, search())
    page.add("MACHINEPRINT", Box(0, 80, 99, 9))
    assert not memory.has(image, search())


def test_text_goes_only_where_there_is_none(page_with):
    new = [LINES[0]._replace(attributes={"contents": "new"})]
    page = page_with(
        new, box(0, 0, 99, 9, contents="mine"), box(0, 50, 99, 9), box(0, 80, 9, 9, "LOGO")
    )
    assert [zone.text for zone in page.detect("text")] == ["at 50"]
    assert page.detect("text") == [] and "detector" not in page.zones[1]
    assert [zone.text for zone in page_with(new).detect("text")] == ["new"]


def test_what_lies_across_or_is_small_is_no_duplicate(page_with):
    rule = Proposal("SeparatorRegion", Box(110, 130, 200, 2), 1, {"name": "rule"})
    page = page_with([rule, *LAYOUT[:2]], box(90, 90, 330, 90), box(100, 300, 30, 30, "LOGO"))
    assert names(page.detect("page")) == "rule a1 a2 B b1"
    assert page.detect("page", shift=2) == []


def test_ink_neither_hides_nor_is_hidden_by_a_region_with_its_box(page_with):
    ink = Proposal("Ink", Pixels.from_mask([[1, 0, 1] * 100] * 70, 100, 100))
    assert len(page_with([ink], box(100, 100, 300, 70)).detect("page")) == 1
    page = page_with([region(100, "A", 1, 1, 1)])
    page.add(ink.type, ink.shape)
    assert names(page.detect("page")) == "A a1 a2"


def test_parts_that_state_no_level_and_lines_accepted_earlier_nest(page_with):
    inner = Proposal("CELL", Box(110, 110, 50, 50))
    page = page_with([Proposal("GRID", Box(100, 100, 99, 99), parts=[inner])])
    grid, cell = page.detect("page")
    assert cell.parent == grid and page.detect("page") == []
    page = page_with(LAYOUT)
    page.detect("page", mapping={"TextRegion": None})
    assert [names(zone.children) for zone in page.detect("page")] == ["a1 a2", "b1"]


def test_a_page_is_enhanced(page_with):
    page = page_with([])
    assert page.enhanced("degrade").shape == page.pixels.shape


@settings(max_examples=60)
@given(st.permutations(range(9)), st.integers(0, 4), st.lists(st.integers(1, 3), min_size=9))
def test_any_order_of_accepting_gives_the_proposed_order_and_keeps_a_persons(turns, drawn, sizes):
    """The person has chained the first few as they like."""
    proposals = [line(30 * n, str(n)) for n in range(9)]
    document = Document([page := Page(0, {})], (), NameRules())
    draft = Draft(document, page)
    own = [draft.add(Zone("TextLine", proposals[n].shape, {"name": str(n)})) for n in turns[:drawn]]
    ordering.chain(draft, own)
    document.commit(draft.change("Draw"))
    offer, rest = Offer(Found("lines", proposals, True), page, TYPES), turns[drawn:]
    for size in sizes:
        acceptance, some, rest = Acceptance(document, offer, TYPES), rest[:size], rest[size:]
        assert offer.open[some].all()
        list(acceptance.accept(some))
        document.commit(change := acceptance.change("Accept"))
        offer.follow(change)
    (chain,) = page.order.chains
    numbers = [int(page[key].attributes["name"]) for key in chain]
    assert not offer.open.any() and len(chain) == 9 - (drawn == 1)
    assert [key for key in chain if key in own] == (own if drawn > 1 else [])
    if all(a < b for a, b in pairwise(turns[:drawn])):
        assert numbers == sorted(numbers)


_BOXES = st.builds(Box, *(st.integers(90, 400),) * 2, st.integers(0, 330), st.integers(0, 120))


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(["draw", "move", "delete", "accept", "undo"]), _BOXES)))
def test_an_offer_that_follows_edits_is_as_one_made_afresh(steps):
    document, found = Document([page := Page(0, {})], (), NameRules()), Found("page", LAYOUT, True)
    offer = Offer(found, page, TYPES)
    document.listeners.append(offer.follow)
    for step, shape in steps:
        draft, some = Acceptance(document, offer, TYPES), list(page)[shape.x % 3 :][:1]
        if step == "undo":
            document.undo()
        elif step == "accept":
            list(draft.accept(offer.outermost()[:1]))
        elif step == "draw":
            edits.create(draft, TYPES["MACHINEPRINT"], shape)
        else:
            edits.move(draft, some, 0, shape.height) if step == "move" else edits.delete(
                draft, some
            )
        document.commit(draft.change(step))
        assert offer.open.tolist() == Offer(found, page, TYPES).open.tolist()
