"""What the detectors keep in files: every later release must read each format's first version."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import gedi
from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.learning import archives
from gedi.imaging.decode import PageImage

STORED = Path(__file__).parent / "stored"
OUTLINE = gedi.Polygon([(10, 10), (200, 12), (200, 40), (10, 38)])
LINE = gedi.Proposal("TextLine", OUTLINE, 0.75, {"level": "line"}, [])


@pytest.fixture
def image(tmp_path):
    path = Path(shutil.copy(STORED / "scripts.png", tmp_path))
    os.utime(path, (1e9, 1e9))
    return PageImage(path)


def test_rejections_of_the_first_format_are_found_by_their_image(image, home):
    (home / "rejections").mkdir()
    shutil.copy(STORED / "rejections-1.json", home / "rejections/a8b9a622a4d05a697c1db28a-1.json")
    assert memory.rejections_on(image) == [(LINE, "lines", "ana", "2027-01-08T12:00:00+00:00")]


def test_waiting_proposals_of_the_first_format_come_back(image):
    memory.keep(image, (STORED / "proposals-1.json").read_bytes())
    detector, (region, stamp, ink), ordered, _ = memory.recall(image)
    assert (detector, ordered) == ("page", True)
    assert region == ("TextRegion", (5, 5, 300, 100), 0.5, {}, [LINE])
    assert stamp.shape == gedi.OrientedBox(50, 200, 80, 40, 30)
    assert ink.shape == gedi.Pixels.from_mask(np.eye(3), 7, 300)


def test_carried_proposals_are_no_detectors_and_yield_only_to_a_run_that_was_asked_for(image):
    memory.keep(image, memory.packed(image, None, Found("carry", [LINE])))
    for search in (Search(Request("page")), Search(Request("lines"))):
        assert memory.is_served(image, search) and not memory.has(image, search)


@pytest.mark.parametrize("column", [-1, 72])
def test_a_model_that_asks_for_a_trait_which_does_not_exist_is_refused(folder, column):
    arrays = archives.arrays_in((STORED / "learned-1.gedimodel").read_bytes())
    arrays["0.typer.columns"][0] = column
    (folder / "model").write_bytes(archives.packed(arrays))
    with pytest.raises(gedi.GediError, match="its trees are broken"):
        gedi.doubt(folder, model=folder / "model")
