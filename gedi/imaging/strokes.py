"""The ink that a stroke of the pointer takes, and how touching lines share it."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Points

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

    def __init__(self, ink: Mask) -> None:
        self._ink = ink.view(np.uint8)
        self._taken = np.zeros((ink.shape[0] + 2, ink.shape[1] + 2), np.uint8)

    def from_seeds(self, seeds: Runs) -> Runs:
        """The components under these ink pixels that no earlier call has given."""
        flags = 8 | cv2.FLOODFILL_MASK_ONLY | 1 << 8
        boxes = []
        for y, x, _ in seeds.array.tolist():
            if not self._taken[y + 1, x + 1]:
                box = cv2.floodFill(self._ink, self._taken, (x, y), (1,), flags=flags)[3]
                boxes.append(Box(*box).outline)
        if not boxes:
            return Runs()
        left, top, right, bottom = Box.around(boxes).window
        return Runs.from_mask(self._taken[top + 1 : bottom + 1, left + 1 : right + 1], left, top)


def nearer_to_stroke(shared: Runs, stroke: Sequence[Point], other_line: Runs) -> Runs:
    """Of the pixels that a stroke and another text line both claim, those nearer the stroke."""
    left, top, right, bottom = Box.around([*stroke, shared.window[:2], shared.window[2:]]).window
    off_stroke = np.ones((bottom - top + 1, right - left + 1), np.uint8)
    for start, end in pairwise((math.floor(x) - left, math.floor(y) - top) for x, y in stroke):
        cv2.line(off_stroke, start, end, (0,))
    points = shared.points()
    columns, rows = (points - (left, top)).T
    to_stroke = cv2.distanceTransform(off_stroke, cv2.DIST_L2, 3)[rows, columns]
    along = np.subtract(stroke[-1], stroke[0])
    across: Points = np.array([-along[1], along[0]]) / max(float(np.hypot(*along)), 1e-9)
    # The other line runs beside the stroke. Its middle is estimated anew from what it keeps.
    depths, alone = points @ across, (other_line - shared).points() @ across
    ours = np.zeros(len(points), bool)
    for _ in range(4):
        if len(kept := np.concatenate([alone, depths[~ours]])):
            ours = to_stroke < abs(depths - np.median(kept))
    mask = np.zeros(off_stroke.shape, bool)
    mask[rows[ours], columns[ours]] = True
    return Runs.from_mask(mask, left, top)
