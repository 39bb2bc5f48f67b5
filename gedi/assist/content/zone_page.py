"""A page at the scale where its letters have a set size, with the measures of each mark."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist import pictures
from gedi.imaging.decode import Picture, pixel_aspect
from gedi.imaging.ink import find_ink
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Points

# In pixels of the scaled page.
_USUAL_AREA, _MOST_AREA = 1_100_000, 9_000_000
_LETTER, _LEAST_LETTER, _MOST_LETTER = 10, 5.5, 18
_SPECK = 4

HEIGHT, WEIGHT = 0, 5  # among the columns of `styles`


class StandardPage(NamedTuple):
    """Mark 0 is the paper."""

    scale: Points  # across and down
    grey: Picture
    ink: Mask
    labels: NDArray[np.int32]
    edges: NDArray[np.int32]  # left, top, right and bottom of each mark
    areas: NDArray[np.int32]
    styles: Points  # logarithms of height, width, stem, bar, darkness and weight
    letters: Mask  # the marks that are neither specks nor large

    @property
    def unit(self) -> float:
        """The height of the usual letter."""
        heights = np.exp(self.styles[self.letters, HEIGHT])
        return float(np.quantile(heights, (0.3, 0.5, 0.7)).mean()) if len(heights) else _LETTER


def standard_page(scan: Scan) -> StandardPage:
    """The page's size gives a first scale, which is corrected if the letters come out far off."""
    grey = scan.once(pictures.grey)
    shape = np.array([1, pixel_aspect(scan.image)])
    area = grey.size * shape[1]
    first = min(2, (_USUAL_AREA / area) ** 0.5)
    page = _scaled(grey, first * shape)
    if _LEAST_LETTER <= (unit := page.unit) <= _MOST_LETTER:
        return page
    return _scaled(grey, min(first * _LETTER / unit, 2.5, (_MOST_AREA / area) ** 0.5) * shape)


def _scaled(grey: Picture, scale: Points) -> StandardPage:
    size = np.maximum(2, np.rint(scale * grey.shape[::-1])).astype(int)
    scale, grey = (
        size / grey.shape[::-1],
        pictures.reduced(grey, max(1, int(1 / scale.max() + 0.4))),
    )
    grey = np.asarray(cv2.resize(grey, size.tolist()), np.uint8)
    ink = find_ink(grey)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    stats = np.asarray(stats, np.int32)
    stats[0] = 0
    places = np.flatnonzero(ink)
    marks, flat = labels.ravel()[places], ink.ravel()
    paper = float(np.median(grey[::9, ::9]))
    starts = ~flat[places - 1], ~flat[places - size[0]]  # of the runs across, and down
    shades = np.abs(paper - grey.ravel()[places])
    across, down, dark = (np.bincount(marks, each, count) + 0.1 for each in (*starts, shades))
    width, height, area = stats[:, 2:].T + 0.1
    styles = [height, width, area / across, area / down, dark / area, dark / across]
    letters = (height > 3) & (area > 2 * _SPECK) & (np.maximum(width, height) < size.max() / 12)
    edges = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
    labels = np.asarray(labels, np.int32)
    return StandardPage(scale, grey, ink, labels, edges, stats[:, 4], np.log(styles).T, letters)
