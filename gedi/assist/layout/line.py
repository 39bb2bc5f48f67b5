"""A line of writing: its ink, its outline and its baseline."""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Ints
from gedi.assist.layout.bands import Band
from gedi.assist.layout.maps import PageMaps
from gedi.model.runs import Runs
from gedi.model.shapes import Points, Polygon

# In heights from a line's middle: what is always in it, what print may reach, and what never is.
_BODY, _EVEN, _FAR = 0.3, 0.72, 1.1
_STEP = 0.5  # heights between the corners of an outline, at least


class Line:
    """In its own frame, a point is so far along the line and so far across, from its middle."""

    def __init__(self, band: Band, maps: PageMaps, runs: NDArray[np.int32], marks: Ints) -> None:
        """`runs` are rows of (row, first column, end column), and `marks` their components."""
        self.confidence = 1.0  # judged when all lines are known
        self.band, self._size = band, maps.cell * maps.fine.shape[:0:-1]
        way = band.axes[0] * maps.cell
        way /= np.hypot(*way)
        self.axes = np.array([way, (-way[1], way[0])])
        self.height = band.height * float(np.hypot(*(band.axes[1] * maps.cell)))
        self._middle = _straightened(
            maps.on_page(band.middle) @ self.axes.T,
            (0.08 if band.handwritten else 0.13) * self.height,
        )
        (start, _), (end, _) = self._middle[[0, -1]]
        rows, lefts, rights = runs.T
        along, across = self.axes @ np.stack([(lefts + rights) / 2, rows + 0.5])
        across -= np.interp(along, *self._middle.T)
        own = (
            (abs(across) < _FAR * self.height)
            & (along > start - self.height)
            & (along < end + self.height)
        )
        self.runs, self.marks, self.along, self.across = (
            runs[own],
            marks[own],
            along[own],
            across[own],
        )
        self.lengths = self.runs[:, 2] - self.runs[:, 1]
        self.half_along, self.half_across = abs(self.axes) @ np.stack(
            [self.lengths / 2, np.full(len(self.runs), 0.5)]
        )
        # Faint writing may have no ink, and then the band is all that we know.
        self.start = float((self.along - self.half_along).min(initial=start + 0.2 * self.height))
        self.end = float(
            (self.along + self.half_along).max(initial=max(self.start + 1, end - 0.2 * self.height))
        )

    @cached_property
    def centre(self) -> Points:
        return self.on_page(np.array([(self.start + self.end) / 2]), 0).ravel()

    @property
    def pixels(self) -> Runs:
        return Runs(self.runs)

    @cached_property
    def outline(self) -> Polygon:
        return self.outline_of(slice(None), self.start, self.end)

    @property
    def baseline(self) -> Points:
        """Under where the ink thins out most. Vertical writing has it along its middle."""
        drop = (
            0.2 * self.height * (abs(self.axes[0, 0]) > 0.5 or self.end - self.start < self.height)
        )
        if drop and self.end - self.start > 2 * self.height and len(self.runs):
            step = max(1, self.height / 24)
            ink, edges = np.histogram(
                self.across,
                np.arange(-0.1 * self.height, 0.55 * self.height + 4 * step, step),
                weights=self.lengths,
            )
            falls = np.convolve(ink, (-1, -1, 1, 1), "valid")
            drop = edges[falls.argmax() + 2]
        return self.on_page(self._places(self.start, self.end), drop)

    def outline_of(self, chosen: slice | Ints, start: float, end: float) -> Polygon:
        """Around some of its runs. Print has even edges, which are easier to edit."""
        margin = max(1, 0.05 * self.height)
        start, end, sides = start - margin, end + margin, []
        count = max(1, round((end - start) / (_STEP * self.height)))
        bins = (
            ((self.along[chosen] - start) * (count / (end - start))).astype(int).clip(0, count - 1)
        )
        for sign in (-1, 1):
            reach = np.full(count + 2, _BODY * self.height)
            np.maximum.at(reach, bins + 1, sign * self.across[chosen] + self.half_across[chosen])
            if not self.band.handwritten:
                reach = np.maximum(reach, reach[reach < _EVEN * self.height].max())
            depths = sign * (np.maximum(reach[:-1], reach[1:]) + margin)
            side = self.on_page(np.linspace(start, end, count + 1), depths)
            sides.append(_simplified(side, margin)[::-sign])
        return Polygon(np.concatenate(sides))

    def on_page(self, along: Points, across: Points | float) -> Points:
        points = np.column_stack([along, np.interp(along, *self._middle.T) + across]) @ self.axes
        return np.asarray(points.clip(0, self._size).round())

    def _places(self, start: float, end: float) -> Points:
        bends = self._middle[1:-1, 0]
        return np.array([start, *bends[(bends > start) & (bends < end)], end])


def _straightened(points: Points, slack: float) -> Points:
    """A straight line if they lie along one, or else fewer of them."""
    ends = points[[0, -1]]
    if len(points) > 3:
        fit = np.polyfit(points[1:-1, 0], points[1:-1, 1], 1)
        if abs(np.polyval(fit, points[1:-1, 0]) - points[1:-1, 1]).max() < slack:
            return np.column_stack([ends[:, 0], np.polyval(fit, ends[:, 0])])
    return _simplified(points, slack / 1.5)


def _simplified(points: Points, slack: float) -> Points:
    fewer = cv2.approxPolyDP(points.astype(np.float32), slack, closed=False)[:, 0].astype(float)
    return fewer if len(fewer) > 1 else points[[0, -1]]
