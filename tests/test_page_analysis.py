"""The detectors that rest on the bundled networks, on pages in a font that they never saw."""

import shutil

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import gedi
from gedi.assist.detectors import Request, propose, propose_in
from gedi.assist.enhancers import enhanced
from gedi.assist.proposals import likely
from gedi.locations import bundled
from gedi.model.notation import baseline_of
from gedi.model.zone import Zone
from tests.typeset import found, mask_of, matches, paragraph, printed, typeset

LEFT = [*paragraph(40, 80, 7), *paragraph(40, 276, 6), *paragraph(40, 444, 7)]
RIGHT = [*paragraph(520, 80, 9), *paragraph(520, 332, 11)]
PARAGRAPHS = [range(7), range(7, 13), range(13, 20), range(20, 29), range(29, 40)]


@pytest.fixture(scope="module")
def page():
    cover, masks = typeset(LEFT + RIGHT)
    return printed(cover, 30, 235), masks


def test_lines_come_column_by_column_with_their_baselines(page):
    picture, masks = page
    lines = found("lines", "", picture)
    assert matches(lines, masks) == list(range(40))
    for line, (_, y, _, _) in zip(lines, LEFT + RIGHT, strict=True):
        assert abs(baseline_of(line.attributes)[:, 1] - y).max() <= 2
        assert len(line.shape.outline) <= 12


def test_from_the_right_the_other_column_comes_first(page):
    picture, masks = page
    lines = found("lines", "", picture, direction="right-to-left")
    assert matches(lines, masks) == [*range(20, 40), *range(20)]


def test_lines_as_pixels_share_none(page):
    picture, masks = page
    lines = found("lines", "", picture, form="pixels")
    assert matches(lines, masks) == list(range(40))
    assert np.sum([mask_of(line.shape, picture) for line in lines], axis=0).max() == 1


def test_zones_are_the_paragraphs(page):
    picture, masks = page
    paragraphs = [np.any([masks[at] for at in rows], axis=0) for rows in PARAGRAPHS]
    assert matches(found("zones", "", picture), paragraphs) == list(range(5))
    assert len(found("zones", "", picture, grouping=0)) == 40


@pytest.mark.parametrize("scale", [0.6, 4])
def test_the_resolution_does_not_matter(page, scale):
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    lines = found("lines", "", cv2.resize(page[0], None, fx=scale, fy=scale, interpolation=way))
    starts = [baseline_of(line.attributes)[0] / scale for line in lines]
    assert np.allclose(starts, [row[:2] for row in LEFT + RIGHT], atol=5)


@pytest.mark.parametrize("angle", [12, 90, 180])
def test_turned_lines_keep_their_order(angle):
    cover, masks = typeset(LEFT, (500, 700), angle)
    assert matches(found("lines", "", printed(cover)), masks, 0.8) == list(range(20))


def test_words_nest_in_lines_and_lines_in_zones(page, tmp_path):
    Image.fromarray(page[0]).save(tmp_path / "a.png")
    assert not gedi.detect("page", tmp_path, tmp_path / "out", depth="words").failed
    regions = [z for z in gedi.open(tmp_path / "out/a.xml").pages[0].zones if not z.parent]
    assert [len(region.children) for region in regions] == list(map(len, PARAGRAPHS))
    counts = [len(line.children) for region in regions for line in region.children]
    wanted = [len(text.split()) for *_, text in LEFT + RIGHT]
    assert abs(np.subtract(counts, wanted)).sum() < 0.03 * sum(wanted)  # its spaces are narrow


def test_words_are_found_in_the_line_that_someone_drew(page):
    x, y, _, text = LEFT[2]
    line = Zone("line", gedi.Box(x - 5, y - 20, 440, 28))
    (words,) = propose_in(Request("words"), gedi.Scan(page[0]), [line])
    assert len(words) == len(text.split())
    assert all(line.shape.holds(word.shape) for word in words)


def test_arabic_is_read_from_the_right_unasked(tmp_path):
    shutil.copy(bundled("resources/sample/3-arabic.jpg"), tmp_path)
    lines = gedi.open(tmp_path / "3-arabic.jpg").pages[0].propose("page", depth="words")
    longest = max((line for region in lines for line in region.parts), key=lambda p: len(p.parts))
    places = [word.shape.bounds.x for word in longest.parts]
    assert len(places) > 3 and places == sorted(places, reverse=True)


def test_the_frame_of_a_table_is_no_separator():
    letter = np.array(Image.open(bundled("resources/sample/1-letter.jpg")))
    proposals = found("page", "", letter)
    (table,) = (p.shape.bounds.grown(60) for p in proposals if p.type == "TableRegion")
    rules = [p.shape.bounds for p in proposals if p.type == "SeparatorRegion"]
    assert len(rules) == 2 and not any(map(table.holds, rules))


def test_binarizing_leaves_out_stains_and_what_shows_through():
    cover, _ = typeset(paragraph(30, 60, 6, width=640, size=40), (700, 400))
    behind = cv2.GaussianBlur(np.roll(cover[:, ::-1], 22, axis=0), None, 2)
    stain = cv2.GaussianBlur(cv2.circle(np.zeros_like(cover), (400, 200), 150, 1, -1), None, 6)
    picture = printed(cover, 40, 225) * (1 - 0.3 * behind) * (1 - 0.35 * stain)
    ink = enhanced("binarize", gedi.Scan(picture.astype(np.uint8))) == 0
    assert 2 * (ink & (cover > 0.4)).sum() / (ink.sum() + (cover > 0.4).sum()) > 0.9


@pytest.mark.parametrize("shade", [0, 200, 255])
def test_a_blank_page_has_nothing(shade):
    picture = np.random.default_rng(0).normal(shade, 2, (700, 500)).clip(0, 255).astype(np.uint8)
    assert found("page", "", picture) == []


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 900), st.integers(0, 600), st.integers(1, 400), st.integers(1, 300))
def test_any_scrap_of_a_page_gives_proposals_that_lie_on_it(page, x, y, width, height):
    scrap = page[0][y : y + height, x : x + width]
    proposals = propose(Request("page", settings={"depth": "words"}), gedi.Scan(scrap))
    for member in (member for proposal in likely(proposals, 0) for member in proposal.family()):
        assert gedi.Box(0, 0, *scrap.shape[::-1]).holds(member.shape.bounds)
        assert 0 <= member.confidence <= 1
