"""A patch of ink and its place on the page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from .noise import Array

Point: TypeAlias = tuple[float, float]

OVERSAMPLING = 4


@dataclass(frozen=True)
class Ink:
    coverage: Array  # 0 for bare paper, 1 for solid ink
    x: int
    y: int

    @property
    def right(self) -> int:
        return self.x + int(self.coverage.shape[1])

    @property
    def bottom(self) -> int:
        return self.y + int(self.coverage.shape[0])

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(self.y, self.bottom), slice(self.x, self.right)

    def covering(self, coverage: Array) -> Ink:
        return Ink(coverage.astype(np.float32), self.x, self.y)

    def moved(self, dx: float, dy: float) -> Ink:
        return Ink(self.coverage, self.x + round(dx), self.y + round(dy))

    def padded(self, margin: int) -> Ink:
        return Ink(np.pad(self.coverage, margin), self.x - margin, self.y - margin)

    def mapped(self, affine: Array) -> Ink:
        """This ink after a 2x3 map of page coordinates."""
        corners = [(x, y, 1) for x in (self.x, self.right) for y in (self.y, self.bottom)]
        reach = np.array(corners) @ affine.T
        origin = np.floor(reach.min(axis=0)).astype(int)
        width, height = np.ceil(reach.max(axis=0)).astype(int) - origin
        local = np.column_stack([affine[:, :2], reach[0] - origin])
        coverage = cv2.warpAffine(self.coverage, local, (width, height), flags=cv2.INTER_CUBIC)
        return Ink(coverage.clip(0, 1), int(origin[0]), int(origin[1]))

    def turned(self, degrees: float, pivot: Point) -> Ink:
        return self.mapped(cv2.getRotationMatrix2D(pivot, degrees, 1))


def union(inks: Iterable[Ink]) -> Ink:
    parts = list(inks)
    x, y = min(part.x for part in parts), min(part.y for part in parts)
    right, bottom = max(part.right for part in parts), max(part.bottom for part in parts)
    coverage = np.zeros((bottom - y, right - x), np.float32)
    for part in parts:
        below = coverage[part.moved(-x, -y).window]
        np.maximum(below, part.coverage, out=below)
    return Ink(coverage, x, y)


def reduced(oversampled: Array, x: int, y: int) -> Ink:
    """Ink from an oversampled 8-bit drawing, which has smoother edges than a direct one."""
    scale = 1 / OVERSAMPLING
    small = cv2.resize(oversampled, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Ink(small.astype(np.float32) / 255, x, y)


def path(points: Sequence[Point] | Array, width: float = 2, *, filled: bool = False) -> Ink:
    vertices = np.asarray(points, dtype=float)
    origin = np.floor(vertices.min(axis=0) - width - 2).astype(int)
    columns, rows = np.ceil(vertices.max(axis=0) + width + 2).astype(int) - origin
    canvas = np.zeros((rows * OVERSAMPLING, columns * OVERSAMPLING), np.uint8)
    local = [np.round((vertices - origin) * OVERSAMPLING).astype(np.int32)]
    if filled:
        cv2.fillPoly(canvas, local, 255)
    else:
        cv2.polylines(canvas, local, False, 255, round(width * OVERSAMPLING))
    return reduced(canvas, int(origin[0]), int(origin[1]))


def rule(left: float, right: float, y: float, width: float = 1.5) -> Ink:
    return path([(left, y), (right, y)], width)


def frame(left: float, top: float, right: float, bottom: float, width: float = 2) -> Ink:
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return union(path(corners[side : side + 2], width) for side in range(4))


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at a compass bearing from `centre`."""
    bearing = np.radians(degrees)
    return centre[0] + radius * np.sin(bearing), centre[1] - radius * np.cos(bearing)


def circle(centre: Point, radius: float, width: float = 2, *, filled: bool = False) -> Ink:
    return path([polar(centre, radius, step) for step in range(0, 361, 2)], width, filled=filled)
