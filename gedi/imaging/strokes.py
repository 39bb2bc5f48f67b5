"""The ink that a stroke of the pointer takes, and how touching lines share it."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Pixels, Points

Point = tuple[float, float]


def swept(start: Point, end: Point, radius: float, within: Mask | None = None) -> Runs:
    """The pixels under a round brush moved from start to end; only those set in `within`."""
    left, top, right, bottom = Box.around([start, end]).grown(radius + 2).window
    if within is not None:
        left, top = max(left, 0), max(top, 0)
        right, bottom = min(right, within.shape[1]), min(bottom, within.shape[0])
    if right <= left or bottom <= top:
        return Runs()
    mask = np.zeros((bottom - top, right - left), np.uint8)
    first, last = ((math.floor(x) - left, math.floor(y) - top) for x, y in (start, end))
    cv2.line(mask, first, last, (1,), max(1, round(2 * radius)))
    if within is not None:
        mask &= within[top:bottom, left:right]
    return Runs.from_mask(mask, left, top)


class Flood:
    """Collects whole connected components. It labels none in advance, so any page is instant."""

    def __init__(self, ink: Mask, with_frames: bool) -> None:
        """A frame is a component that spans a third of the page both ways."""
        self._ink, self._with_frames = ink.view(np.uint8), with_frames
        self._marks = np.zeros((ink.shape[0] + 2, ink.shape[1] + 2), np.uint8)

    def from_seeds(self, seeds: Runs) -> Runs:
        """The components under these ink pixels that no earlier call has given."""
        seen, fresh, found = 1, 2, Runs()
        flags = 8 | cv2.FLOODFILL_MASK_ONLY | fresh << 8
        for row, column, _ in seeds.array.tolist():
            if not self._marks[row + 1, column + 1]:
                box = cv2.floodFill(self._ink, self._marks, (column, row), (1,), flags=flags)[3]
                x, y, width, height = box
                marks = self._marks[y + 1 : y + 1 + height, x + 1 : x + 1 + width]
                frame = 3 * height > self._ink.shape[0] and 3 * width > self._ink.shape[1]
                if self._with_frames or not frame:
                    found |= Runs.from_mask(marks == fresh, x, y)
                np.minimum(marks, seen, out=marks)
        return found


def dots_beside(line: Runs, stroke: Sequence[Point], ink: Mask) -> Runs:
    """The dots and accents of a text line: small marks about as near the stroke as its letters."""
    reach = 1.5 * float(np.percentile(_distances(line.points(), stroke), 90))
    left, top, right, bottom = (max(0, edge) for edge in Pixels(line).bounds.grown(reach).window)
    crop = ink[top:bottom, left:right].astype(np.uint8)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(crop)
    starts, sizes = stats[:, :2], stats[:, 2:4]
    whole = (starts > 0).all(axis=1) & (starts + sizes < crop.shape[::-1]).all(axis=1)
    dots = whole & (sizes.max(axis=1) <= 0.8 * reach)
    dots[0] = False  # the paper
    if dots.any():
        dots[dots] = (
            _distances(centres[dots].astype(np.int64) + np.array([left, top]), stroke) <= reach
        )
    return Runs.from_mask(dots[labels], left, top)


def _distances(points: NDArray[np.int64], stroke: Sequence[Point]) -> NDArray[np.float32]:
    left, top, right, bottom = Box.around(np.concatenate([points, stroke])).window
    off_stroke = np.ones((bottom - top + 1, right - left + 1), np.uint8)
    for start, end in pairwise((math.floor(x) - left, math.floor(y) - top) for x, y in stroke):
        cv2.line(off_stroke, start, end, (0,))
    distances = cv2.distanceTransform(off_stroke, cv2.DIST_L2, 3)
    return np.asarray(distances[points[:, 1] - top, points[:, 0] - left], np.float32)


def nearer_to_stroke(shared: Runs, stroke: Sequence[Point], other_line: Runs) -> Runs:
    """Of the pixels that a stroke and another text line both claim, those nearer the stroke."""
    points = shared.points()
    to_stroke = _distances(points, stroke)
    along = np.subtract(stroke[-1], stroke[0])
    across: Points = np.array([-along[1], along[0]]) / max(float(np.hypot(*along)), 1e-9)
    # The other line runs beside the stroke. Its middle is estimated anew from what it keeps.
    depths, alone = points @ across, (other_line - shared).points() @ across
    ours = np.zeros(len(points), bool)
    for _ in range(4):
        if len(kept := np.concatenate([alone, depths[~ours]])):
            ours = to_stroke < abs(depths - np.median(kept))
    x, y = points[ours].T
    return Runs(np.column_stack([y, x, x + 1]))
