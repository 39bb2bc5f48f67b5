import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.locations import bundled
from tests.making import stored
from tests.typeset import found, matches, paragraph, printed, typeset

pytestmark = pytest.mark.parametrize("method", ["voronoi", "docstrum"])


def two_columns(scale=1, angle=0):
    """A heading, and two paragraphs in each column with only an indent between them."""
    size, width = 20 * scale, 420 * scale
    parts = [[(260 * scale, 80 * scale, 2 * size, "A heading across both")]] + [
        paragraph(x * scale, y * scale, 6, width=width, size=size)
        for x in (50, 530)
        for y in (180, 348)
    ]
    page = round(1000 * scale), round(600 * scale)
    cover, lines = typeset([line for part in parts for line in part], page, angle)
    masks = np.split(lines, np.cumsum([len(part) for part in parts])[:-1])
    return printed(cover), [some.any(axis=0) for some in masks]


@pytest.mark.parametrize(("scale", "angle"), [(1, 0), (0.7, 0), (2, 0), (1, 3)])
def test_paragraphs_come_column_by_column_at_any_size_or_skew(method, scale, angle):
    picture, truths = two_columns(scale, angle)
    assert matches(found("zones", method, picture), truths) == [0, 1, 2, 3, 4]


def test_right_to_left_begins_with_the_right_column(method):
    picture, truths = two_columns()
    zones = found("zones", method, picture[:, ::-1].copy(), direction="right-to-left")
    assert matches(zones, [truth[:, ::-1] for truth in truths]) == [0, 1, 2, 3, 4]


def test_arabic_begins_with_the_right_column_unasked(method):
    column = np.array(Image.open(bundled("resources/sample/3-arabic.jpg")).convert("L").reduce(2))
    zones = found("zones", method, np.hstack([column[:500]] * 2))
    assert zones[0].shape.bounds.x > column.shape[1] > zones[-1].shape.bounds.x


def test_a_picture_is_a_figure_and_dust_is_nothing(method, tmp_path):
    picture = printed(typeset(paragraph(50, 80, 8))[0])
    picture[100:400, 600:900] = (
        np.kron(np.indices((15, 15)).sum(axis=0) % 2, np.ones((20, 20))) * 255
    )
    picture[500::40, 50::90] = 0
    Image.fromarray(picture).save(tmp_path / "a.png")
    gedi.detect("zones", tmp_path / "a.png", tmp_path / "out", method=method)
    zones = stored(tmp_path / "out/a.xml")
    assert [(zone["gedi_type"], zone["level"]) for zone in zones] == [
        ("TextRegion", "region"),
        ("ImageRegion", "region"),
    ]


def test_cells_between_rules_are_one_table(method):
    cells = [(x, y, 20, "some more") for x in (100, 400, 700) for y in range(150, 400, 60)]
    picture = printed(typeset(cells + paragraph(100, 500, 5))[0])
    picture[[100, 101, 420, 421], 80:900] = 0
    assert [zone.type for zone in found("zones", method, picture)] == ["TableRegion", "TextRegion"]


def test_a_wider_spacing_joins_what_lies_further_apart(method):
    picture = printed(typeset([(50, 100, 20, "some more words"), (250, 100, 20, "come across")])[0])
    assert [len(found("zones", method, picture, spacing=s)) for s in (1, 4)] == [2, 1]
