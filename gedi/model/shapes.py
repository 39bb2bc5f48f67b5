"""The four shapes. All are immutable, in page pixels, with the origin top left and y down."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from struct import pack
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gedi.model.runs import Runs, Window

Points = NDArray[np.float64]  # rows of (x, y)

MAX_COORDINATE = 10_000_000
DECIMALS = 6  # of a moved coordinate, so that 10.1 + 0.2 is stored as 10.3


class Box(NamedTuple):
    """An upright rectangle."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: ArrayLike) -> Box:
        array = np.asarray(points).reshape(-1, 2)
        (left, top), (right, bottom) = array.min(axis=0).tolist(), array.max(axis=0).tolist()
        return cls.between(left, top, right, bottom)

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Box:
        width, height = right - left, bottom - top
        whole = not (width % 1 or height % 1)  # rounding is slow
        return cls(
            left,
            top,
            *(width, height) if whole else (round(width, DECIMALS), round(height, DECIMALS)),
        )

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def window(self) -> Window:
        """The whole pixels that the box touches."""
        return math.floor(self.x), math.floor(self.y), math.ceil(self.right), math.ceil(self.bottom)

    @property
    def bounds(self) -> Box:
        return self

    @property
    def corners(self) -> list[float]:
        """x, y, x, y and so on, clockwise from the top left."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return [x, y, right, y, right, bottom, x, bottom]

    @property
    def outline(self) -> Points:
        return np.array(self.corners, float).reshape(4, 2)

    @property
    def area(self) -> float:
        return self.width * self.height

    def moved(self, dx: int, dy: int) -> Box:
        return Box(round(self.x + dx, DECIMALS), round(self.y + dy, DECIMALS), *self[2:])

    def grown(self, margin: float) -> Box:
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def window_on(self, width: int, height: int) -> Window:
        """The whole pixels that it touches on a page of this size."""
        left, top, right, bottom = self.window
        left, right = (min(max(x, 0), width) for x in (left, right))
        top, bottom = (min(max(y, 0), height) for y in (top, bottom))
        return left, top, right, bottom

    def holds(self, other: Box) -> bool:
        wide_enough = self.x <= other.x and other.right <= self.right
        return wide_enough and self.y <= other.y and other.bottom <= self.bottom


class OrientedBox(NamedTuple):
    """A rectangle turned about its corner (x, y), by degrees counter-clockwise on screen."""

    x: float
    y: float
    width: float
    height: float
    angle: float

    @property
    def axes(self) -> Points:
        """Unit vectors along the width and down the height."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return np.array([(cos, -sin), (sin, cos)])

    @property
    def outline(self) -> Points:
        return Box(0, 0, self.width, self.height).outline @ self.axes + (self.x, self.y)

    @property
    def bounds(self) -> Box:
        return Box.around(self.outline)

    @property
    def area(self) -> float:
        return self.width * self.height

    def moved(self, dx: int, dy: int) -> OrientedBox:
        return OrientedBox(*Box(*self[:4]).moved(dx, dy), self.angle)

    def rounded(self) -> OrientedBox:
        x, y, width, height, angle = map(float, self)
        size = max(1, round(width)), max(1, round(height))
        return OrientedBox(round(x), round(y), *size, round(angle, 3))


class Polygon:
    """Three or more vertices, the first not repeated."""

    __slots__ = ("bounds", "outline")

    def __init__(self, points: ArrayLike) -> None:
        self._set(np.array(points, float).reshape(-1, 2).ravel().tolist())

    @classmethod
    def of(cls, numbers: list[float]) -> Polygon:
        """From x, y, x, y and so on, as files have them."""
        (polygon := cls.__new__(cls))._set(numbers)
        return polygon

    def _set(self, numbers: list[float]) -> None:
        """For the usual few vertices, lists are quicker than numpy."""
        end = len(numbers)
        while end > 6 and numbers[:2] == numbers[end - 2 : end]:
            end -= 2
        if end < 6:
            raise ValueError("a polygon needs three points")
        self.outline: Points = np.ndarray((end // 2, 2), float, pack(f"{end}d", *numbers[:end]))
        xs, ys = sorted(numbers[::2]), sorted(numbers[1::2])
        left = math.nan if math.isnan(sum(numbers)) else xs[0]
        self.bounds = Box.between(left, ys[0], xs[-1], ys[-1])

    @property
    def area(self) -> float:
        x, y = (self.outline - self.outline[0]).T  # so the closing edge adds nothing
        return abs(float(x[1:] @ y[:-1] - y[1:] @ x[:-1])) / 2

    def moved(self, dx: int, dy: int) -> Polygon:
        return Polygon((self.outline + np.array([dx, dy])).round(DECIMALS))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polygon) and np.array_equal(self.outline, other.outline)

    def __repr__(self) -> str:
        return f"Polygon({self.outline.tolist()})"


Outline = Box | OrientedBox | Polygon


@dataclass(frozen=True, slots=True, init=False)
class Pixels:
    """A pixel region. It is its runs; the frame is the outline that the file gives beside them."""

    runs: Runs
    frame: Outline

    def __init__(self, runs: Runs, frame: Outline | None = None) -> None:
        if not runs:
            raise ValueError("a pixel region needs a pixel")
        object.__setattr__(self, "runs", runs)
        object.__setattr__(self, "frame", frame or self.bounds)

    @classmethod
    def from_mask(cls, mask: ArrayLike, x: int = 0, y: int = 0) -> Pixels:
        """The pixels that are set in an array whose corner lies at (x, y)."""
        return cls(Runs.from_mask(np.asarray(mask), x, y))

    @property
    def bounds(self) -> Box:
        left, top, right, bottom = self.runs.window
        return Box(left, top, right - left, bottom - top)

    @property
    def outline(self) -> Points:
        return self.frame.outline

    @property
    def area(self) -> float:
        return self.runs.area

    def moved(self, dx: int, dy: int) -> Pixels:
        return Pixels(self.runs.moved(dx, dy), self.frame.moved(dx, dy))

    def with_runs(self, runs: Runs) -> Pixels:
        """Other pixels. A frame that someone drew stays for as long as it spans them."""
        tight = Pixels(runs)
        drawn = not isinstance(self.frame, Box) and self.frame.bounds.holds(tight.bounds)
        return Pixels(runs, self.frame) if drawn else tight


Shape = Outline | Pixels
SHAPE_NAMES = {Box: "rectangle", OrientedBox: "oriented box", Polygon: "polygon", Pixels: "pixels"}


def extent(shape: Shape) -> Box:
    """The box around all that is drawn of a shape."""
    if isinstance(shape, Pixels):
        frame = shape.frame.bounds
        return frame if frame.holds(shape.bounds) else box_around([shape, frame])
    return shape.bounds


def frame_of(shape: Shape) -> OrientedBox:
    """The box along whose sides a shape is measured."""
    return shape if isinstance(shape, OrientedBox) else OrientedBox(*shape.bounds, 0)


def box_around(shapes: Iterable[Shape]) -> Box:
    return Box.around([shape.bounds.outline for shape in shapes])


def solid(shape: Shape) -> Outline:
    """A pixel region with the paper between its strokes."""
    return shape.frame if isinstance(shape, Pixels) else shape


def in_range(shape: Shape) -> bool:
    """Whether a shape has real, sane numbers and no negative size."""
    if isinstance(shape, Pixels):
        return in_range(shape.frame) and in_range(shape.bounds)
    numbers = shape.bounds if isinstance(shape, Polygon) else shape
    near = sum(map(abs, numbers)) <= MAX_COORDINATE  # the quick way to know
    return (near or all(abs(n) <= MAX_COORDINATE for n in numbers)) and min(numbers[2:4]) >= 0


def edge_distances(outline: Points, point: ArrayLike) -> NDArray[np.float64]:
    """How far a point is from each edge; edge i starts at vertex i."""
    edges, offsets = np.roll(outline, -1, axis=0) - outline, np.asarray(point) - outline
    along = (offsets * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-12)
    distances: NDArray[np.float64] = np.hypot(*(offsets - along.clip(0, 1)[:, None] * edges).T)
    return distances


def encloses(outline: Points, x: float, y: float) -> bool:
    (x0, y0), (x1, y1) = outline.T, np.roll(outline, -1, axis=0).T
    crossing = (y0 > y) != (y1 > y)
    crossed_at = x0[crossing] + (x1 - x0)[crossing] * (y - y0[crossing]) / (y1 - y0)[crossing]
    return bool(np.count_nonzero(crossed_at > x) % 2)
