"""What a learned model knows of a box on a page: its place, its contents and its surroundings.

Stored models ask for these by their column. A change here needs a new version of the file."""

from functools import cached_property, partial
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Ints
from gedi.assist.boxes import Edges, areas_of, edges_of, shared_areas
from gedi.assist.learning.analysis import Analysis
from gedi.assist.likeness import touching_pairs
from gedi.assist.proposals import USUAL_TYPES
from gedi.model.shapes import Points

COLUMNS = 72
_WRITING = 1  # among the maps
_REACHES = 0.7, 2, 6, 1000  # line heights


class Measures:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, looks = analysis, analysis.looks
        self.line_edges = edges_of(line.shape for line in analysis.lines)
        self.line_ink = np.exp(looks[:, 4])
        self._size = np.tile(analysis.size, 2)
        self.unit = float(analysis.size.max() / 60)
        self._usual_look, self._print_space = np.zeros(4), self._size * (0, 0, 1, 1)
        if len(looks):
            quantile = partial(np.quantile, axis=0, method="inverted_cdf")
            weights = self.line_ink * looks[:, 6]
            self._usual_look = quantile(looks[:, :4], 0.5, weights=weights)
            low, high = quantile(self.line_edges, (0.02, 0.98), weights=weights)
            self.unit, self._print_space = np.exp(self._usual_look[0]), np.r_[low[:2], high[2:]]

    def of(self, edges: Edges) -> Points:
        start, end = self._print_space.reshape(2, 2)
        inner = (edges - np.tile(start, 2)) / np.tile(end - start + 1, 2)
        sides = (edges[:, 2:] - edges[:, :2]).clip(1)
        middles = (inner[:, :2] + inner[:, 2:]) / 2
        place = [edges / self._size, inner.clip(-0.5, 1.5), middles.clip(-0.5, 1.5)]
        place.append(abs(middles[:, :1] - 0.5).clip(0, 1))  # alike on left and right pages
        size = [np.log(sides / self.unit), sides / self.analysis.size, -np.diff(np.log(sides))]
        layers = np.moveaxis(self.analysis.maps, 2, 0)
        sums = np.dstack([cv2.integral(np.ascontiguousarray(layer)) for layer in layers])
        around = [
            *self._surroundings(edges, sums[..., [_WRITING]]),
            *self._lines(edges),
            self._usual(edges),
        ]
        return np.column_stack([*place, *size, self._means(edges, sums), *around])

    @cached_property
    def of_lines(self) -> Points:
        return self.of(self.line_edges)

    def _means(self, edges: Edges, sums: NDArray[Any]) -> Points:
        """Of maps, from their integrals. A box may end within a cell."""
        last = np.tile(self.analysis.maps.shape[1::-1], 2)
        places = (edges / self._size).clip(0, 1) * last
        cells = np.minimum(places.astype(int), last - 1)
        beyond = (places - cells)[..., None]

        def up_to(x: int, y: int) -> Points:
            return np.asarray(
                sum(
                    sums[cells[:, y] + dy, cells[:, x] + dx]
                    * abs(1 - dx - beyond[:, x])
                    * abs(1 - dy - beyond[:, y])
                    for dx in (0, 1)
                    for dy in (0, 1)
                )
            )

        areas = (places[:, 2:] - places[:, :2]).prod(axis=1, keepdims=True).clip(0.05)
        return np.asarray((up_to(2, 3) - up_to(0, 3) - up_to(2, 1) + up_to(0, 1)) / (255 * areas))

    def _surroundings(self, edges: Edges, writing: NDArray[Any]) -> list[Points]:
        """The writing beyond each side, and beyond that side's line across the whole page."""
        columns = []
        for side in range(4):
            strip, way = edges.copy(), -1 if side < 2 else 1
            strip[:, side ^ 2] = edges[:, side]
            for reach in _REACHES:
                strip[:, side] = edges[:, side] + way * reach * self.unit
                columns.append(self._means(strip, writing))
            strip[:, [~side & 1, (~side & 1) + 2]] = 0, self._size.max()
            depth = abs(strip.clip(0, self._size)[:, side] - edges[:, side]) / self._size[side]
            columns.append(self._means(strip, writing) * depth[:, None])
        return [np.sqrt(column.clip(0)) for column in columns]

    def _lines(self, edges: Edges) -> list[Points]:
        """How many lie in it, and how they look beside the page's usual line."""
        box, line, shared = shared_by_pairs(edges, self.line_edges)
        shares = shared / areas_of(self.line_edges).clip(1)[line]
        weights = shares**2 * self.line_ink[line]
        total = np.bincount(box, weights, len(edges)) + 1e-6
        looks = self.analysis.looks[:, [0, 1, 2, 3, 5, 6]] - [*self._usual_look, 0, 0]
        means = [np.bincount(box, weights * look[line], len(edges)) / total for look in looks.T]
        count = np.bincount(box, shares**2, len(edges))
        return [np.log(count + 0.3), np.sqrt(total / (self.line_ink.sum() + 1)), *means]

    def _usual(self, edges: Edges) -> Points:
        """How well it agrees with what the bundled detectors see, by type."""
        usual, agreement = self.analysis.usual, np.zeros((len(edges), len(USUAL_TYPES)))
        theirs = edges_of(proposal.shape for proposal in usual)
        box, other, shared = shared_by_pairs(edges, theirs)
        types = np.array([USUAL_TYPES.index(proposal.type) for proposal in usual], int)
        confidences = np.array([proposal.confidence for proposal in usual])
        both = shared / (areas_of(edges).clip(1)[box] + areas_of(theirs).clip(1)[other] - shared)
        np.maximum.at(agreement, (box, types[other]), both * confidences[other] ** 0.5)
        return agreement


def shared_by_pairs(ours: Edges, theirs: Edges) -> tuple[Ints, Ints, Points]:
    """The boxes that touch, and the area that they share."""
    one, other = touching_pairs(ours, theirs)
    return one, other, shared_areas(ours[one], theirs[other])
