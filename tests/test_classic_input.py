"""Every detector without weights copes with whatever picture it gets."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gedi.assist.detectors import Request, propose, propose_in
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box
from gedi.model.zone import Zone
from tests.typeset import found, matches, paragraph, printed, typeset

pytestmark = pytest.mark.parametrize(
    "detector",
    [("zones", "voronoi"), ("zones", "docstrum"), ("lines", "affinity"), ("colour-text", "")],
    ids="-".join,
)


@pytest.mark.parametrize("shape", [(1, 1), (1, 400), (300, 200), (40, 30, 3)], ids=str)
def test_a_page_of_one_shade_has_nothing(detector, shape):
    for shade in (0, 255):
        assert found(*detector, np.full(shape, shade, np.uint8)) == []


@settings(max_examples=12)
@given(
    st.integers(1, 40), st.integers(1, 40), st.integers(1, 6), st.floats(0, 1), st.integers(0, 99)
)
def test_what_is_found_in_noise_lies_on_the_page(detector, height, width, grain, share, seed):
    dark = np.random.default_rng(seed).random((height, width)) < share
    picture = np.kron(~dark, np.full((grain, grain), 255)).astype(np.uint8)
    for proposal in propose(Request(*detector), Scan(picture)):
        assert Box(0, 0, width * grain, height * grain).holds(proposal.shape.bounds)
        assert 0 <= proposal.confidence <= 1


def test_a_single_line_is_found_inside_a_tight_area(detector):
    cover, truths = typeset(paragraph(50, 80, 4), (520, 240))
    area = Zone("", Box(48, 92, 430, 19))
    (inside,) = propose_in(Request(*detector), Scan(printed(cover)), [area])
    assert matches(inside, truths, 0.8) == [1]
