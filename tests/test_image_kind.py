"""Documents, pictures with text, and pictures without."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from sklearn.datasets import load_sample_image

import gedi
from gedi.assist.content import image_kind
from gedi.imaging.scan import Scan
from gedi.locations import bundled


def kind_of(image):
    (found,) = image_kind.detect(Scan(np.asarray(image)))
    return found.attributes["imageKind"]


@pytest.mark.parametrize(("mode", "scale"), [("RGB", 1), ("L", 2)])
def test_kinds_hold_in_grey_and_at_any_size(mode, scale):
    photograph = Image.fromarray(load_sample_image("flower.jpg"))
    captioned, font = photograph.copy(), ImageFont.load_default(26)
    ImageDraw.Draw(captioned).text((30, 340), "Summer flower show\nFree entry", "white", font)
    with Image.open(bundled("resources/sample/2-article.jpg")) as page:
        images = page.reduce(3), captioned, photograph
    sized = (i.convert(mode).resize((scale * i.width, scale * i.height)) for i in images)
    assert [*map(kind_of, sized)] == ["document", "picture-with-text", "no-document"]


def test_blank_paper_is_a_document():
    assert kind_of(Image.new("L", (850, 1100), 255)) == "document"


@pytest.mark.parametrize("size", [(1, 1), (3, 9000), (9000, 3, 3)])
def test_odd_pictures_are_no_error(size):
    assert kind_of(np.random.default_rng(0).integers(0, 256, size, np.uint8)) in image_kind.KINDS


def test_the_kind_becomes_an_attribute_of_the_page(tmp_path):
    gedi.detect("image-kind", bundled("resources/sample/1-letter.jpg"), tmp_path, jobs=1)
    (page,) = gedi.open(tmp_path / "1-letter.xml").pages
    assert page["imageKind"] == "document" and not page.zones
