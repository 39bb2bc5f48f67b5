"""Rules, clutter, skew and thinning, on pages that are drawn here."""

from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.assist.cleaning import degrading, skew
from gedi.assist.detectors import Request, propose, propose_in
from gedi.assist.enhancers import enhanced
from gedi.assist.proposals import likely
from gedi.model.zone import Zone
from tests.making import stored

SHAPE = 1100, 850


@cache
def writing(font=cv2.FONT_HERSHEY_SCRIPT_SIMPLEX):
    page, rng = np.full(SHAPE, 255, np.uint8), np.random.default_rng(1)
    words = ["quickly", "the", "judge", "of", "shipping", "paid", "by", "Friday", "goods"]
    for y in range(150, 960, 57):
        cv2.putText(page, " ".join(rng.choice(words, 7))[:40], (110, y), font, 0.95, 0, 2)
    return page < 128


def picture(ink):
    return np.where(ink, 0, 255).astype(np.uint8)


def found(name, pixels, **settings):
    return likely(propose(Request(name, settings=settings), gedi.Scan(pixels)))


def ink_after(name, pixels, **settings):
    return enhanced(name, gedi.Scan(pixels), **settings) == 0


def share(part, whole):
    return (part & whole).sum() / whole.sum()


@pytest.mark.parametrize("seed", range(3))
def test_ruled_paper_is_found_and_removed(seed):
    rules, lines = degrading.ruling(SHAPE, np.random.default_rng(seed), 2)
    page = picture(writing() | rules)
    assert abs(len(found("rules", page)) - len(lines)) <= 1
    left = ink_after("rules", page)
    assert share(left, rules & ~writing()) < 0.06 and share(left, writing()) > 0.9


def test_a_rule_that_is_nearly_gone_is_found_between_its_neighbours():
    page = picture(writing())
    page[100:1000:50, 40:810] = 0
    page[500, 40:810] = np.where(np.arange(770) % 60 < 12, 0, page[499, 40:810])
    assert [round(p.shape.bounds.bottom, -1) for p in found("rules", page)] == [
        *range(100, 1000, 50)
    ]


def test_strokes_that_cross_a_rule_stay_whole():
    page = np.full((300, 900), 255, np.uint8)
    for at, lean in enumerate((-25, -10, 0, 10, 25)):
        cv2.line(page, (150 * at + 150 - lean, 135), (150 * at + 150 + lean, 165), 0, 3)
    page[148:152, 30:870] = 0
    pieces, _ = cv2.connectedComponents(ink_after("rules", page).view(np.uint8))
    assert pieces == 1 + 5


def test_separators_lie_either_way_and_a_double_one_is_one():
    page = picture(writing())
    page[70:74, 100:750] = page[78, 100:750] = page[100:1000, 80:82] = page[1020, 350:500] = 0
    boxes = [proposal.shape.bounds.window for proposal in found("rules", page)]
    assert np.allclose(
        boxes, [(100, 70, 750, 79), (350, 1020, 500, 1021), (80, 100, 82, 1000)], atol=3
    )


@pytest.mark.parametrize("name", ["rules", "clutter"])
def test_writing_with_head_lines_or_a_bold_heading_is_left_alone(name):
    page = picture(writing(cv2.FONT_HERSHEY_COMPLEX))
    for y in range(150, 960, 57):
        letters = (page[y - 16 : y] == 0).any(axis=0)
        page[y - 16 : y - 13, np.convolve(letters, np.ones(7), "same") > 0] = 0
    cv2.putText(page, "BIG NEWS", (200, 105), cv2.FONT_HERSHEY_SIMPLEX, 2.5, 0, 14)
    assert found(name, page) == []


def test_pale_rules_leave_a_colour_picture_and_its_paper_takes_their_place():
    clean = np.where(writing()[..., None], (40, 30, 90), (240, 230, 200)).astype(np.uint8)
    page = clean.copy()
    page[100:1000:50] = np.minimum(page[100:1000:50], (190, 200, 200))
    after = enhanced("rules", gedi.Scan(page), output="picture")
    assert (np.abs(after.astype(int) - clean).max(axis=2) > 8).sum() < 0.05 * 18 * SHAPE[1]


def test_blank_ruled_paper_has_no_ink_left():
    page = np.random.default_rng(0).integers(225, 235, SHAPE, np.uint8)
    page[100:1000:50] = 60
    assert not ink_after("rules", page).any()


@pytest.mark.parametrize("seed", range(3))
def test_clutter_goes_from_a_grey_page(seed):
    clutter = degrading.clutter(SHAPE, np.random.default_rng(seed))
    left = ink_after("clutter", np.select([clutter, writing()], [10, 150], 220).astype(np.uint8))
    assert share(left, clutter) < 0.02 and share(left, writing() & ~clutter) > 0.95


def test_writing_that_touches_clutter_is_kept():
    page = picture(writing())
    page[:, :125] = 0
    (border,) = found("clutter", page)
    assert (border.type, type(border.shape)) == ("NoiseRegion", gedi.Pixels)
    assert border.shape.area >= 125 * SHAPE[0]
    assert share(ink_after("clutter", page)[:, 127:150], writing()[:, 127:150]) > 0.85


@pytest.mark.parametrize("degrees", [-41.3, -7.77, 0, 0.35, 14.2, 93.1])
def test_skew_is_measured_whatever_the_border_does(degrees):
    page = degrading.turned(picture(writing()), degrees, grow=True)
    page[:30] = page[:, -30:] = 0
    measured = skew.skew_of(gedi.Scan(page))
    assert abs((measured.degrees - degrees + 45) % 90 - 45) < 0.1 and measured.confidence > 0.9


def test_a_page_is_set_level_and_upright(tmp_path, monkeypatch):
    monkeypatch.setattr(skew, "quarter_turns", lambda scan: 1)
    page = picture(degrading.turned(picture(writing()), -87, grow=True) < 128)
    Image.fromarray(page).save(source := tmp_path / "a.png", dpi=(200, 100))
    gedi.detect("deskew", source, tmp_path / "labels")
    (stated,) = stored(tmp_path / "labels" / "a.xml", "DL_PAGE")
    angles = [float(stated[name]) for name in ("skew", "textAngle", "GEDI_orientation")]
    assert np.allclose(angles, [3, -87, 270], atol=0.1)
    for orient, dpi in (("yes", (100, 200)), ("no", (200, 100))):
        gedi.enhance("deskew", source, tmp_path / "out", orient=orient)
        with Image.open(tmp_path / "out" / "a.png") as image:
            assert np.allclose(image.info["dpi"], dpi, atol=0.1)
            assert set(np.unique(image)) == {0, 255}
            assert abs(skew.skew_of(gedi.Scan(np.array(image))).degrees) < 0.1


def test_a_page_with_no_lines_is_not_turned():
    specks = picture(np.random.default_rng(0).random(SHAPE) < 0.002)
    assert np.array_equal(enhanced("deskew", gedi.Scan(specks), orient="no"), specks)


@pytest.mark.parametrize("seed", range(5))
def test_a_skeleton_has_the_same_pieces_and_holes(seed):
    noise = np.random.default_rng(seed).normal(size=(90, 120))
    ink = cv2.GaussianBlur(noise, (0, 0), 0.5 + seed) > 0
    skeleton = ink_after("thin", picture(ink))

    def topology(mask):
        framed = np.pad(mask, 1).view(np.uint8)
        return [
            cv2.connectedComponents(m, connectivity=n)[0] for m, n in ((framed, 8), (1 - framed, 4))
        ]

    assert topology(skeleton) == topology(ink) and not (skeleton & ~ink).any()
    assert np.array_equal(ink_after("thin", picture(skeleton)), skeleton)


def test_a_bar_thins_to_its_middle():
    page = np.full((31, 100), 255, np.uint8)
    page[10:21, 10:90] = 0
    assert np.argwhere(ink_after("thin", page)[:, 20:80])[:, 0].tolist() == [15] * 60


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (70, 2), (40, 90, 3), (3, 3000)])
def test_odd_pictures_are_no_trouble(shape, monkeypatch):
    monkeypatch.setattr(skew, "quarter_turns", lambda scan: 0)
    noise = np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)
    for pixels in (noise, noise * 0, noise | 255, picture(noise < 128)):
        for name in ("rules", "clutter", "deskew"):
            found(name, pixels)
        assert enhanced("deskew", gedi.Scan(pixels)).size
        for name in ("rules", "clutter", "thin"):
            assert ink_after(name, pixels).shape == shape[:2]
        assert enhanced("degrade", gedi.Scan(pixels), rules=1, clutter=1, skew=5).shape == shape


def test_the_edge_of_an_area_is_not_the_edge_of_the_page():
    page = picture(writing())
    page[1020:1022, 100:750] = 0
    area = Zone("", gedi.Box(200, 1016, 400, 40))
    ((rule,),) = propose_in(Request("rules"), gedi.Scan(page), [area])
    assert rule.confidence > 0.5 and np.allclose(rule.shape.bounds, (200, 1020, 400, 2), atol=2)
