"""The marks in a piece of ink, told from specks; and the outline around them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.model.raster import runs_of
from gedi.model.runs import Mask, Runs, Window
from gedi.model.shapes import Box, Polygon, Shape

# In widths of a stroke, or their squares.
_SPECK, _LETTER, _DOT_REACH, _MARGIN = 0.35, 3, 5, 10
_OWN_SHARE = 1 / 3  # a mark with less of itself in a zone is a neighbour's


class Marks(NamedTuple):
    """The connected components in a window of the page. Number 0 is the paper."""

    labels: NDArray[np.int32]
    edges: NDArray[np.int32]  # left, top, right and bottom of each, on the page
    areas: NDArray[np.int32]
    window: Window

    @classmethod
    def of(cls, ink: Mask, box: Box) -> "Marks":
        left, top, right, bottom = window = on_page(box, ink)
        part = np.ascontiguousarray(ink[top:bottom, left:right]).view(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(
            part if part.size else np.zeros((1, 1), np.uint8)
        )
        corners = stats[:, :2] + np.array([left, top], np.int32)
        stats[0, 4] = 0
        edges = np.hstack([corners, corners + stats[:, 2:4]])
        return cls(np.asarray(labels, np.int32), edges, np.asarray(stats[:, 4], np.int32), window)

    def under(self, runs: Runs) -> NDArray[np.int32]:
        """The mark of each run of ink."""
        return self.labels[runs.array[:, 0] - self.window[1], runs.array[:, 1] - self.window[0]]

    def runs(self, chosen: NDArray[np.intp]) -> Runs:
        if not len(chosen):
            return Runs()
        left, top, right, bottom = Box.around(self.edges[chosen]).window
        x, y, _, _ = self.window
        wanted = np.zeros(len(self.areas), bool)
        wanted[chosen] = True
        return Runs.from_mask(
            wanted[self.labels[top - y : bottom - y, left - x : right - x]], left, top
        )


def on_page(box: Box, ink: Mask) -> Window:
    return box.window_on(ink.shape[1], ink.shape[0])


def stroke_width(ink: Mask) -> float:
    """That of usual print on a page of this size."""
    return max(3, max(ink.shape) / 800)


def ink_in(shape: Shape, ink: Mask) -> Runs:
    left, top, right, bottom = window = on_page(shape.bounds, ink)
    part = ink[top:bottom, left:right]
    if type(shape) is not Box or any(edge % 1 for edge in shape):
        part = part & runs_of(shape, window).mask(window)
    return Runs.from_mask(part, left, top)


def own_ink(shape: Shape, ink: Mask) -> Runs:
    """The ink in a shape, without specks, passing rules and the tips of its neighbours' letters."""
    if not (inside := ink_in(shape, ink)):
        return inside
    stroke = stroke_width(ink)
    marks = Marks.of(ink, shape.bounds.grown(_MARGIN * stroke))
    numbers = marks.under(inside)
    areas = np.bincount(numbers, inside.array[:, 2] - inside.array[:, 1], len(marks.areas))
    own = areas >= np.maximum(_OWN_SHARE * marks.areas, 1)
    own &= ~_passing(marks, shape.bounds, stroke)
    areas *= own if areas[own].sum() >= 0.2 * areas.sum() else 1  # or it was meant to cut them
    kept = areas >= min(_LETTER * stroke**2, areas.max())
    dots = np.flatnonzero(~kept & (areas >= _SPECK * stroke**2))
    if len(dots):
        kept[dots[_near(marks, dots, kept, _DOT_REACH * stroke)]] = True
    return Runs(inside.array[kept[numbers]])


def _passing(marks: Marks, box: Box, stroke: float) -> Mask:
    """Rules and frames that run along much of a box, and on beyond it."""
    beyond = np.hstack([box[:2] - marks.edges[:, :2], marks.edges[:, 2:] - (box.right, box.bottom)])
    far = np.maximum(beyond[:, :2], beyond[:, 2:]) > _MARGIN * stroke - 2
    long = marks.edges[:, 2:] - marks.edges[:, :2] > np.maximum(
        np.array(box[2:]) / 2, 2 * _MARGIN * stroke
    )
    return np.asarray((far & long).any(axis=1))


def _near(marks: Marks, dots: NDArray[np.intp], letters: Mask, reach: float) -> Mask:
    """Which of the dots have a letter within reach, going by a coarse grid."""
    step = max(1, round(reach / 3))
    corner = np.tile(marks.window[:2], 2)
    cells = (marks.edges - corner - np.array([0, 0, 1, 1])) // step
    shape = marks.labels.shape[0] // step + 1, marks.labels.shape[1] // step + 1
    x, y = (cells[dots, :2] + cells[dots, 2:]).T // 2
    return np.asarray(covered(cells[letters] + np.array([-3, -3, 4, 4]), shape)[y, x])


def covered(edges: NDArray[np.intp], shape: tuple[int, ...]) -> Mask:
    """The cells of a grid that lie in any of these boxes."""
    grid = np.zeros((shape[0] + 1, shape[1] + 1), np.int32)
    left, top, right, bottom = edges.clip(0, shape[::-1] * 2).T
    # Each box is marked at its four corners, and summing fills it.
    np.add.at(grid, (np.concatenate([top, bottom]), np.concatenate([left, right])), 1)
    np.add.at(grid, (np.concatenate([top, bottom]), np.concatenate([right, left])), -1)
    return np.asarray(grid.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0)


def envelope(runs: Runs) -> Polygon:
    """A simple outline close around all of the pixels, however scattered."""
    left, top, right, bottom = runs.window
    step = int(np.clip(min(right - left, bottom - top) / 3, 4, max(24, (bottom - top) / 40)))
    rows, starts, ends = runs.array.T.astype(np.int64)
    by_rows = _band((rows - top) // step, starts, ends, top, bottom, step)[:, ::-1]
    first, last = (starts - left) // step, (ends - 1 - left) // step
    counts = last - first + 1
    bins = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    rows = np.repeat(rows, counts)
    by_columns = _band(bins, rows, rows + 1, left, right, step)
    return min(Polygon(by_columns), Polygon(by_rows), key=lambda polygon: polygon.area)


def _band(
    bins: NDArray[np.int64],
    lows: NDArray[np.int64],
    highs: NDArray[np.int64],
    start: int,
    end: int,
    step: int,
) -> NDArray[np.float64]:
    """The outline of spans that lie in bins along one axis, as (along, across)."""
    sides = []
    for values, sign in ((lows, 1), (highs, -1)):
        least = np.full(bins.max() + 1, np.inf)
        np.minimum.at(least, bins, sign * values)
        filled = np.flatnonzero(np.isfinite(least))
        least = np.floor(np.interp(np.arange(len(least)), filled, least[filled]))
        across = sign * np.minimum(np.append(least, np.inf), np.insert(least, 0, np.inf))
        side = np.column_stack([np.minimum(start + step * np.arange(len(across)), end), across])
        bends = np.diff(across) / np.diff(side[:, 0])
        sides.append(side[np.concatenate([[True], bends[1:] != bends[:-1], [True]])][::sign])
    return np.concatenate(sides)
