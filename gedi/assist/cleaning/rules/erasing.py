"""Tells a rule's own pixels from those of the strokes that cross or touch it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats
from gedi.assist.cleaning.rules.course import Course, fitted
from gedi.assist.cleaning.rules.evidence import mended
from gedi.compiled import compiled
from gedi.imaging.decode import Picture
from gedi.model.runs import Mask

_SLANTS = (0.0, -0.4, 0.4, -0.8, 0.8, -1.3, 1.3, -2.0, 2.0, -3.0, 3.0)  # columns a row
_DARKER = 0.15  # than the rule, as a share of the paper's shade: then a pixel is writing


def erase(course: Course, step: int, pen: float, shades: Picture, ink: Mask, gone: Mask) -> None:
    """Adds to `gone`. The course is from a copy `step` times smaller; `pen` is a stroke's width."""
    height, width = ink.shape
    x = np.arange(max(0, (course.left - 1) * step), min(width, (course.columns[-1] + 2) * step))
    path = step * np.interp((x + 0.5) / step, course.columns + 0.5, course.middles)
    reach = round(step * (course.thickness / 2 + 2) + 2 * pen + 4)
    y = path.astype(int) + np.arange(-reach, reach + 1)[:, None]
    band = y.clip(0, height - 1), x
    tones, left = _tones(shades[band]), ~gone[band]
    darkest = tones[reach - step : reach + step + 1].min(axis=0)
    seen = course.seen[(x // step - course.left).clip(0, len(course.seen) - 1)]
    deepest, usual = np.quantile(darkest[seen], [0.1, 0.5]) if seen.any() else (0, 0)
    own = (tones < (usual + 1) / 2) & left
    if not (exact := fitted(mended(own.view(np.uint8)), 0, path - y[0], thin=1)):
        return
    edge, outer = exact.thickness / 2, 0.6 * exact.thickness + 0.6
    offsets = np.arange(len(y))[:, None] + 0.5 - exact.middles
    marked = (own | ink[band]) & left
    writing = tones < deepest - _DARKER
    _keep_strokes(marked, exact.middles, edge, outer, pen, writing)
    gone[band] |= (np.abs(offsets) <= outer) & ~writing


def _tones(band: Picture) -> NDArray[np.float32]:
    """From 0 for black to 1 for the paper nearby."""
    paper = cv2.blur(cv2.dilate(band.max(axis=0)[None], np.ones((1, 31))), (31, 1))
    tones = band / np.maximum(paper, 1, dtype=np.float32)
    return np.asarray(tones / max(0.5, np.quantile(tones[:, ::8], 0.8)), np.float32)


@compiled
def _keep_strokes(
    ink: Mask, middles: Floats, edge: float, outer: float, pen: float, writing: Mask
) -> None:
    """The rule's ink lies within `edge` of its middle, and its ragged bits within `outer`."""
    height, width = ink.shape
    beyond = max(1.5, pen / 4)  # how far a stroke goes on from both edges of a rule that it crosses
    for x in range(width):
        middle = middles[x]
        first, last = max(0, int(middle - outer + 0.5)), min(height, int(middle + outer + 0.5))
        for y in range(first, last):
            for slant in _SLANTS:
                through, row = ink[y, x], max(0, int(middle - edge - beyond + 0.5))
                while through and row < min(height, int(middle + edge + beyond + 0.5)):
                    through = ink[row, min(max(0, round(x + slant * (row - y))), width - 1)]
                    row += 1
                writing[y, x] |= through
        # A stroke that only touches goes on into the rule until it is as wide as the pen.
        for start, way in ((first - 1, 1), (last, -1)):
            outside = 0
            while 0 <= start - way * outside < height and ink[start - way * outside, x]:
                outside += 1
            y = start + way
            while outside and first <= y < last and ink[y, x]:
                if outside + abs(y - start) <= pen or way * (middle - y - 0.5) > edge:
                    writing[y, x] = True
                y += way
            if outside and first <= y < last and way * (y + 0.5 - middle) < edge - 0.5:
                for row in range(start + way, y, way):  # it ends where the rule would go on
                    writing[row, x] = True
