"""Signatures, logos, tables and layers, on sample pages that no network was trained on."""

import shutil

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gedi
from gedi.assist.boxes import share_inside
from gedi.assist.detectors import Request, propose, propose_in
from gedi.assist.proposals import likely
from gedi.imaging.decode import PageImage
from gedi.locations import bundled
from gedi.model.zone import Zone
from tests.typeset import found, mask_of, paragraph, printed, typeset

LETTER = bundled("resources/sample/1-letter.jpg")
LOGO = gedi.Box(237, 141, 182, 181)
TABLE = gedi.Box(241, 1007, 1251, 354)
SIGNATURE = gedi.Box(259, 1647, 481, 162)
NOTE = gedi.Box(960, 1570, 680, 260)


@pytest.fixture(scope="module")
def letter():
    return gedi.Scan(PageImage(LETTER))


def agree(one, other):
    return min(share_inside(one, other), share_inside(other, one)) > 0.7


@pytest.mark.parametrize(
    ("name", "box"), [("logos", LOGO), ("tables", TABLE), ("signatures", SIGNATURE)]
)
def test_each_finds_its_own_thing_and_no_other(letter, name, box):
    (thing,) = likely(propose(Request(name), letter))
    assert agree(thing.shape, box)


def test_a_pale_stamp_across_the_text_is_found_by_its_colour():
    page = printed(typeset(paragraph(60, 80, 30, width=580), (700, 1000))[0], (30,) * 3, (240,) * 3)
    ink = np.full_like(page, 255)
    for radius in (60, 42):
        cv2.circle(ink, (400, 500), radius, (250, 160, 170), 4)
    cv2.putText(ink, "PAID", (366, 510), cv2.FONT_HERSHEY_SIMPLEX, 1, (250, 160, 170), 3)
    (stamp,) = found("stamps", "", cv2.multiply(page, ink, scale=1 / 255))
    assert agree(stamp.shape, gedi.Box(338, 438, 124, 124))


def test_the_edge_of_a_sheet_is_no_separator():
    lines = paragraph(60, 150, 6, width=580) + paragraph(60, 420, 6, width=580)
    page = printed(typeset(lines, (700, 1000))[0])
    page[350:352, 60:640] = page[100:900, 680:682] = 0
    (rule,) = (p for p in found("page", "", page) if p.type == "SeparatorRegion")
    assert rule.shape.bounds.width > 500


def test_an_area_gives_only_the_things_in_it(letter):
    areas = [Zone("", SIGNATURE.grown(60)), Zone("", LOGO.grown(60))]
    (signature,), elsewhere = map(likely, propose_in(Request("signatures"), letter, areas))
    assert agree(signature.shape, SIGNATURE) and not elsewhere


def test_a_page_comes_in_the_users_types(tmp_path):
    shutil.copy(LETTER, tmp_path)
    zones = gedi.open(tmp_path / LETTER.name).pages[0].detect("page")
    for name, box in (("LOGO", LOGO), ("TABLE", TABLE), ("SIGNATURE", SIGNATURE)):
        (zone,) = (zone for zone in zones if zone.type == name)
        assert agree(zone.shape.bounds, box)
    in_note = {zone.type for zone in zones if share_inside(zone.shape.bounds, NOTE) > 0.9}
    assert in_note == {"HANDPRINT"}


def test_blocks_of_handwriting_are_told_from_print(letter):
    blocks = likely(propose(Request("layers"), letter))
    body = gedi.Box(230, 770, 1300, 220)
    for area, name in ((NOTE, "Handwriting"), (body, "MachinePrint")):
        inside = [block for block in blocks if share_inside(block.shape.bounds, area) > 0.9]
        right = sum(block.shape.area for block in inside if block.type == name)
        assert right > 0.9 * sum(block.shape.area for block in inside) > 0


def test_layers_of_pixels_hold_only_ink_and_share_none(letter):
    layers = propose(Request("layers", settings={"form": "pixels"}), letter)
    assert {"MachinePrint", "Handwriting"} <= {layer.type for layer in layers}
    counts = np.sum([mask_of(layer.shape, letter.ink) for layer in layers], axis=0)
    assert (counts <= letter.ink).all()


@pytest.mark.parametrize("name", ["signatures", "logos", "stamps", "tables", "layers"])
def test_blank_paper_has_nothing(name):
    paper = np.random.default_rng(0).normal(225, 2, (700, 500)).astype(np.uint8)
    assert found(name, "", paper) == []


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 1500), st.integers(0, 1900), st.integers(1, 700), st.integers(1, 400))
def test_any_scrap_gives_proposals_that_lie_on_it(letter, x, y, width, height):
    scrap = gedi.Scan(letter.pixels[y : y + height, x : x + width])
    for name in ("signatures", "logos", "stamps", "tables", "layers"):
        for proposal in propose(Request(name), scrap):
            assert gedi.Box(0, 0, *scrap.ink.shape[::-1]).holds(proposal.shape.bounds)
            assert 0 <= proposal.confidence <= 1
