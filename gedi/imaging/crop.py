"""Cuts a zone out of its page, and turns it level."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.imaging.decode import Picture
from gedi.model.raster import runs_of
from gedi.model.shapes import Box, OrientedBox, Points, Polygon, Shape

_LONG = 3  # times its height, from which an outline shows which way it runs


def slant(shape: Shape, baseline: Points | None = None, stated: float | None = None) -> float:
    """The angle of a zone's text, in degrees counter-clockwise."""
    if isinstance(shape, OrientedBox):
        return shape.angle
    if baseline is not None and (baseline[0] != baseline[-1]).any():
        across, down = baseline[-1] - baseline[0]
        angle = math.degrees(math.atan2(-down, across))
        # People draw the baselines of right-to-left text either way.
        return angle if abs(angle) <= 135 else angle - math.copysign(180, angle)
    if stated is not None or isinstance(shape, Box):
        return stated or 0
    points = shape.outline if isinstance(shape, Polygon) else shape.runs.points()
    angle, long = tightest(points)
    return angle if long else 0


def tightest(points: NDArray[Any]) -> tuple[float, bool]:
    """The angle of the smallest box around points, and whether that box is long."""
    _, sides, turn = cv2.minAreaRect(points.astype(np.float32))
    return (45 - turn) % 90 - 45, max(sides) >= _LONG * min(sides)


def crop(picture: Picture, shape: Shape, angle: float) -> Picture | None:
    """What lies outside the shape gets the colour of the paper. None if it is off the page."""
    if not (runs := runs_of(shape, (0, 0, picture.shape[1], picture.shape[0]))):
        return None
    left, top, right, bottom = runs.window
    part = picture[top:bottom, left:right].copy()
    # Three quarters of the way up, since bold type can cover half of its box.
    paper = np.atleast_1d(np.percentile(part[::3, ::3], 75, axis=(0, 1)))
    part[~runs.mask()] = paper
    if abs(angle) < 0.05:
        return part
    axes, centres = OrientedBox(0, 0, 0, 0, angle).axes, runs.array - np.array([top, left, left])
    ends = np.concatenate([centres[:, [1, 0]], centres[:, [2, 0]] - np.array([1, 0])]) @ axes.T
    size = (np.ptp(ends, axis=0).round().astype(int) + 1).tolist()
    turn = np.column_stack([axes, -ends.min(axis=0)])
    turned = cv2.warpAffine(part, turn, size, flags=cv2.INTER_CUBIC, borderValue=paper.tolist())
    return np.asarray(turned, np.uint8)
