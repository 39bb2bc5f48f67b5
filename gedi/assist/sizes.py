"""The scale of a page's writing, told in spite of rules, clutter and specks."""

import numpy as np
from numpy.typing import NDArray

from gedi.imaging.marks import Marks
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Box

_LEAST_PAGE = 600  # pixels: a smaller picture is a piece of a page


def page_side(scan: Scan) -> int:
    """The longer side of the page. For a cut-out, of the page that it is from."""
    return max(_LEAST_PAGE, *(scan.page or scan).pixels.shape[:2])


def marks_in(mask: Mask) -> Marks:
    return Marks.of(mask, Box(0, 0, *mask.shape[::-1]))


def sides_of(marks: Marks) -> NDArray[np.int32]:
    """The shorter sides of the marks' boxes, and the longer ones."""
    return np.sort(marks.edges[:, 2:] - marks.edges[:, :2], axis=1).T


def letter_size(marks: Marks, side: float) -> float:
    """About the height of a small letter, whichever way the lines run."""
    short, long = sides_of(marks)
    letters = (short > max(2, side / 380)) & (long < side / 8) & (long < 4 * short)
    if letters.sum() < 10:
        return max(5, side / 130)
    weights = np.sqrt(marks.areas[letters] * long[letters])
    size = np.quantile(short[letters], 0.4, weights=weights, method="inverted_cdf")
    return float(np.clip(size, max(5, side / 300), side / 60))
