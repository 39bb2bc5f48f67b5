import io

import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.model.shapes import Polygon
from tests.making import stored
from tests.typeset import found, mask_of, matches, printed, typeset

PAGE = 640, 360
TEXT = [(40, 90, 64, "Summer Fair"), (40, 170, 28, "Music, food and bright lights")]
RAMP = np.linspace((20, 20, 120), (250, 120, 40), PAGE[0])


def pixel_f(lines, truths):
    truth = np.any(truths, axis=0)
    own = np.any([mask_of(line.shape, truth) for line in lines], axis=0)
    return 2 * (own & truth).sum() / (own.sum() + truth.sum())


@pytest.mark.parametrize(
    ("ink", "paper"),
    [(0, 255), ((255, 240, 80), (10, 20, 70)), ((230, 40, 60), (0, 150, 90)), ((255,) * 3, RAMP)],
    ids=["grey", "light on dark", "equal luminance", "gradient"],
)
def test_the_pixels_of_each_line_are_found(ink, paper):
    cover, truths = typeset(TEXT, PAGE)
    lines = found("colour-text", "", printed(cover, ink, paper))
    assert matches(lines, truths) == [0, 1]
    assert pixel_f(lines, truths) > 0.95


@pytest.mark.parametrize("angle", [25, 90])
def test_slanted_text_survives_jpeg(angle):
    cover, truths = typeset(TEXT, PAGE, angle)
    picture = Image.fromarray(printed(cover, (255, 255, 200), (160, 20, 90)))
    picture.save(file := io.BytesIO(), "JPEG", quality=70)
    lines = found("colour-text", "", np.asarray(Image.open(file)))
    assert sorted(matches(lines, truths)) == [0, 1]


def test_panels_rules_and_rows_of_discs_are_not_text():
    cover, truths = typeset(TEXT, PAGE)
    y, x = np.indices(cover.shape)
    paper = np.full((*cover.shape, 3), (240, 230, 200))
    paper[130:190, 20:500] = 90, 200, 220
    paper[(np.hypot(x % 50 - 25, y - 280) < 18) | (abs(y - 220) < 2)] = 120, 0, 0
    assert pixel_f(found("colour-text", "", printed(cover, (120, 0, 0), paper)), truths) > 0.95


def test_a_line_that_changes_colour_is_one_line():
    cover, truths = typeset(TEXT[:1], PAGE)
    ink = np.where(np.arange(PAGE[0])[:, None] < 290, (200, 0, 0), (0, 60, 220))
    assert matches(found("colour-text", "", printed(cover, ink)), truths) == [0]


def test_a_large_design_is_cut_at_its_own_resolution():
    cover, truths = typeset([(101, 703, 150, "Summer Fair")], (2401, 1203))
    assert pixel_f(found("colour-text", "", printed(cover, (0, 90, 0))), truths) > 0.98


def test_lines_are_written_as_pixels_and_can_be_polygons(tmp_path):
    picture = printed(typeset(TEXT, PAGE)[0], (255, 255, 255), RAMP)
    Image.fromarray(picture).save(tmp_path / "poster.png")
    gedi.detect("colour-text", tmp_path / "poster.png", tmp_path / "out")
    zones = stored(tmp_path / "out/poster.xml")
    assert [(zone["gedi_type"], "RLEIMAGE" in zone) for zone in zones] == [("TextLine", True)] * 2
    outlined = found("colour-text", "", picture, form="polygon")
    assert [type(line.shape) for line in outlined] == [Polygon] * 2


def test_text_on_a_row_of_large_shapes_is_still_found():
    cover, truths = typeset([(x, 165, 16, "bright lights") for x in (50, 290, 530)], (760, 360))
    shapes, _ = typeset(
        [(20, 280, 330, "H"), (260, 280, 330, "E"), (500, 280, 330, "B")], (760, 360)
    )
    picture = printed(cover, (200, 0, 0), printed(shapes, (180, 220, 255)))
    assert {0, 1, 2} <= set(matches(found("colour-text", "", picture), truths))
