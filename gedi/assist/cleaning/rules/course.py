"""A rule's exact course and thickness, from a rough path along it."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats
from gedi.assist.cleaning.rules.evidence import TALL
from gedi.compiled import compiled
from gedi.imaging.decode import Picture
from gedi.model.runs import Mask

_SMOOTH = 41  # columns


class Course(NamedTuple):
    """The arrays have a value for each column."""

    left: int
    middles: Floats
    thickness: float
    seen: Mask  # the rule is there by itself
    kinds: Picture  # the highest kind of pixel in the run that lies on it
    errors: Floats  # how far the edges of that run are from the rule's

    @property
    def columns(self) -> NDArray[np.intp]:
        return np.arange(self.left, self.left + len(self.middles))

    def part(self, start: int, end: int) -> "Course":
        span = slice(start, end)
        rest = self.seen[span], self.kinds[span], self.errors[span]
        return Course(self.left + start, self.middles[span], self.thickness, *rest)

    def around(self, other: "Course", reach: float) -> "Course | None":
        """Widened to take in a shorter one, if that runs beside it and within reach."""
        start, end = other.left - self.left, other.left - self.left + len(other.middles)
        if not 0 <= (middle := (start + end) // 2) < len(self.middles):
            return None
        apart = other.middles[middle - start] - self.middles[middle]
        if abs(apart) - (self.thickness + other.thickness) / 2 > reach:
            return None
        top = min(-self.thickness / 2, apart - other.thickness / 2)
        bottom = max(self.thickness / 2, apart + other.thickness / 2)
        return self._replace(middles=self.middles + (top + bottom) / 2, thickness=bottom - top)


def fitted(kinds: Picture, left: int, path: Floats, thin: int = TALL + 1) -> Course | None:
    """Only runs of the kind `thin` or higher can be the rule's own."""
    for reach in (2.5, 1.5):
        tops, bottoms, found = np.zeros((3, len(path)))
        _runs_on(kinds, left, path, reach, tops, bottoms, found)
        lengths, middles, usable = bottoms - tops, (tops + bottoms) / 2, found >= thin
        if usable.sum() < 4:
            return None
        thickness = float(np.median(lengths[usable]))
        usable &= lengths <= 1.4 * thickness + 1
        path = _smoothed(
            np.where(usable, middles, path),
            usable * np.exp(-(((middles - path) / reach) ** 2)) + 1e-4,
        )
    slack = 1 + thickness / 5
    seen = usable & (np.abs(middles - path) <= slack)
    if not seen.any():
        return None
    thickness = float(lengths[seen].mean())
    errors = np.abs(middles - path) + np.abs(lengths - thickness) / 2
    return Course(left, path, thickness, seen, found.astype(np.uint8), errors)


def _smoothed(values: Floats, weights: NDArray[np.floating]) -> Floats:
    """A parabola, and the local mean of what it leaves where there is enough to go by."""
    x = np.linspace(-1, 1, len(values))
    powers = np.array([np.ones_like(x), x, x * x])
    weighted = powers * weights
    curve = np.linalg.solve(weighted @ powers.T + np.diag([0, 1e-6, 1]), weighted @ values) @ powers
    rest = np.array([(values - curve) * weights, weights])
    sums, total = cv2.blur(cv2.blur(rest, (_SMOOTH, 1)), (_SMOOTH, 1))
    return np.asarray(curve + sums / (total + 0.05))


@compiled
def _runs_on(
    kinds: Picture,
    left: int,
    path: Floats,
    reach: float,
    tops: Floats,
    bottoms: Floats,
    found: Floats,
) -> None:
    """In each column, the run of ink that is nearest to the path."""
    height = len(kinds)
    for at in range(len(path)):
        x, nearest, top = left + at, reach, -1
        for y in range(max(0, int(path[at] - reach)), min(height, int(path[at] + reach) + 1)):
            if kinds[y, x] and abs(y + 0.5 - path[at]) <= nearest:
                nearest, top = abs(y + 0.5 - path[at]), y
        if top >= 0:
            while top > 0 and kinds[top - 1, x] and path[at] - top < 64:
                top -= 1
            bottom = top
            while bottom < height and kinds[bottom, x] and bottom - path[at] < 64:
                found[at] = max(found[at], kinds[bottom, x])
                bottom += 1
            tops[at], bottoms[at] = top, bottom
