"""Shapes from the numbers that files hold, and shapes cut down to what a format can hold."""

import math
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from gedi.model.notation import numbers_in
from gedi.model.runs import Runs
from gedi.model.shapes import MAX_COORDINATE, Box, OrientedBox, Outline, Points, Polygon

_LARGEST = MAX_COORDINATE // 4  # so that a box of four such numbers can still be stored
_MAX_TRACED = 50_000_000  # pixels of a mask


def number(value: object) -> float | None:
    """A coordinate as a file spells it, if it is one."""
    try:
        found = float(value.replace(",", ".")) if type(value) is str else value
        return found if abs(found) <= _LARGEST else None  # type: ignore[arg-type,return-value]
    except (TypeError, ValueError):
        return None


def box_between(edges: Sequence[float | None], odd: Counter[str]) -> Box | None:
    """From left, top, right and bottom."""
    if len(edges) != 4 or None in edges:
        return None
    left, top, right, bottom = (edge or 0 for edge in edges)
    if right < left or bottom < top:
        odd["boxes with their corners swapped"] += 1
    return Box.between(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


def box_at(
    x: float | None, y: float | None, width: float | None, height: float | None, odd: Counter[str]
) -> Box | None:
    if x is None or y is None or width is None or height is None:
        return None
    if width < 0 or height < 0:
        return box_between((x, y, x + width, y + height), odd)
    return Box(x, y, width, height)


def outline_in(text: str, odd: Counter[str]) -> Outline | None:
    try:
        return outline_of(numbers_in(text), odd)
    except ValueError:
        odd["outlines that are not numbers"] += 1
        return None


def outline_of(xy: Sequence[float], odd: Counter[str]) -> Outline | None:
    """From x, y, x, y and so on: a box if it is one, or else a polygon."""
    if not xy:
        return None
    if len(xy) == 10 and xy[:2] == xy[8:]:
        xy = xy[:8]
    if len(xy) % 2 or not (sum(map(abs, xy)) <= _LARGEST or np.abs(xy).max() <= _LARGEST):
        odd["outlines with a missing or impossible number"] += 1
        return None
    if len(xy) < 6:
        odd["outlines of only one or two points"] += 1
        return Box(xy[0], xy[1], 0, 0) if len(xy) == 2 else Polygon([*xy, *xy[2:]])
    if len(xy) == 8:
        x0, y0, x1, y1, x2, y2, x3, y3 = xy
        if (y0, x1, y2, x3) == (y1, x2, y3, x0) or (x0, y1, x2, y3) == (x1, y2, x3, y0):
            return Box.between(min(x0, x2), min(y0, y2), max(x0, x2), max(y0, y2))
        if any(n % 1 for n in xy) and (oriented := oriented_box(xy, 0.02)):
            return oriented
    return Polygon.of(list(map(float, xy)))


def oriented_box(xy: Sequence[float], tolerance: float) -> OrientedBox | None:
    """The box whose corners these are, clockwise from its first."""
    x0, y0, x1, y1, _, _, x3, y3 = xy
    sides = math.hypot(x1 - x0, y1 - y0), math.hypot(x3 - x0, y3 - y0)
    angle = round(math.degrees(math.atan2(y0 - y1, x1 - x0)), 3)
    box = OrientedBox(x0, y0, round(sides[0], 2), round(sides[1], 2), angle)
    return box if abs(box.outline.ravel() - xy).max() <= tolerance else None


def ellipse(x: float, y: float, across: float, down: float, degrees: float = 0) -> Polygon:
    """From its centre and radii."""
    turn = np.linspace(0, 2 * math.pi, 48, endpoint=False)
    points = np.column_stack([across * np.cos(turn), down * np.sin(turn)])
    return Polygon((points @ OrientedBox(0, 0, 0, 0, degrees).axes + np.array([x, y])).round(2))


def clipped(outline: Points, right: float, bottom: float) -> Points:
    """The part of a polygon that lies on a page. It has no points if none does."""
    for axis, limit, sign in ((0, 0, 1), (1, 0, 1), (0, right, -1), (1, bottom, -1)):
        depth = sign * (outline[:, axis] - limit)
        if (depth < 0).any():
            onward, next_depth = np.roll(outline, -1, axis=0), np.roll(depth, -1)
            crosses = depth * next_depth < 0
            share = np.divide(depth, depth - next_depth, np.zeros(len(depth)), where=crosses)
            crossings = outline + share[:, None] * (onward - outline)
            crossings[:, axis] = limit
            outline = np.stack([outline, crossings], 1)[np.column_stack([depth >= 0, crosses])]
    return outline


def traced(runs: Runs) -> Points:
    """The outer edge of pixels that hang together, or else their convex hull."""
    left, top, right, bottom = runs.window
    if (right - left) * (bottom - top) <= _MAX_TRACED:
        corners = cv2.dilate(np.pad(runs.mask(), (0, 1)).view(np.uint8), np.ones((2, 2), np.uint8))
        pieces, _ = cv2.findContours(corners, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        if len(pieces) == 1:
            return np.asarray(pieces[0].reshape(-1, 2) + np.array([left, top]), float)
    return np.asarray(cv2.convexHull(runs.corners()).reshape(-1, 2), float)
