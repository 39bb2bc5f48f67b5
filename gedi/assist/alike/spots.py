"""The places on a page where a word, a symbol, a logo or a signature may be."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.boxes import areas_of
from gedi.assist.likeness import meetings
from gedi.assist.sizes import letter_size, marks_in, sides_of
from gedi.imaging.marks import covered
from gedi.model.runs import Mask

Windows = NDArray[np.int32]  # rows of (left, top, right, bottom)

# In heights of a small letter: how tall a mark must be, and the gaps closed across and down.
_GROUPINGS = (
    (0, 0.3, 0.15), (0, 0.55, 0.15), (0, 1, 0.15),  # words
    (0, 2.2, 0.3), (0, 1.5, 1.2), (0, 3, 2.5),  # phrases and emblems
    (2, 0, 0), (2, 2, 0), (2, 5, 0), (2.8, 8, 0.5),  # what stands out from the print around it
)  # fmt: skip
_FINEST = 1 / 7  # of a letter's height; wide gaps need no such precision
_LONGEST = 14  # times its height
_SAME = 0.8  # intersection over union
_MOST = 3000


def spots_in(ink: Mask) -> Windows:
    marks = marks_in(ink)
    size, (short, long) = letter_size(marks, max(ink.shape)), sides_of(marks)
    rules = (long > 8 * size) & (short < np.maximum(0.7 * size, long / 30))
    kept = (marks.areas > size**2 / 40) & ~rules & (long < 0.6 * max(ink.shape))
    edges = marks.edges[kept]
    heights = (edges[:, 3] - edges[:, 1]) / size
    spots = np.empty((0, 4), np.int32)
    for least, *gaps in _GROUPINGS:
        cell = size * np.maximum(np.divide(gaps, 4), max(_FINEST, least / 5))
        groups = _groups(edges[heights >= least], np.multiply(gaps, size), cell)
        width, height = (groups[:, 2:] - groups[:, :2]).T
        fits = (height > 0.7 * size) & (width > 0.7 * size) & (width < _LONGEST * height)
        groups = groups[fits & (width * height < ink.size / 6)]
        known = [
            m.ours for m in meetings(groups.astype(float), spots.astype(float)) if m.of_both > _SAME
        ]
        spots = np.vstack([spots, np.delete(groups, known, axis=0)])
    return spots[np.sort(np.argsort(-areas_of(spots))[:_MOST])]


def _groups(edges: Windows, gaps: NDArray[np.float64], cell: NDArray[np.float64]) -> Windows:
    """The boxes around boxes that are no further apart than the gaps."""
    if not len(edges):
        return edges
    cells = np.rint((edges + np.append([0, 0], gaps)) / np.tile(cell, 2)).astype(np.intp)
    cells[:, 2:] = np.maximum(cells[:, 2:], cells[:, :2] + 1)
    grid = covered(cells, tuple(cells[:, :1:-1].max(axis=0)))
    count, labels = cv2.connectedComponents(grid.view(np.uint8), connectivity=4)
    outward = np.array([-1, -1, 1, 1], np.int32)
    groups = np.full((count - 1, 4), np.iinfo(np.int32).min, np.int32)
    np.maximum.at(groups, labels[cells[:, 1], cells[:, 0]] - 1, edges * outward)
    return groups * outward
