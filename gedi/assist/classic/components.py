"""The connected components of a page's ink, sorted into letters, dots, rules and pictures."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import sides
from gedi.assist.classic.turning import extents
from gedi.assist.pictures import shares_of
from gedi.assist.sizes import marks_in
from gedi.imaging.marks import Marks
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Points

SPECK, DOT, LETTER, RULE, PICTURE, BORDER = range(6)
MOST_LETTERS = 80_000  # twice those of a dense newspaper; more are noise
_MOST_PIXELS = 9_000_000
_ENOUGH_HEIGHT = 11  # of a letter, in pixels


class Components(NamedTuple):
    """They lie on a copy of the page that is `step` times smaller."""

    marks: Marks
    runs: Ints  # row, first column, end column and component
    kinds: Ints
    size: float  # the height of a usual letter
    step: int
    page: tuple[int, int]  # its true width and height

    def of_kind(self, *kinds: int) -> Ints:
        return np.flatnonzero(np.isin(self.kinds, kinds))

    def extents(self, angle: float) -> Floats:
        """The edges of each along and across lines that run at this angle."""
        return extents(self.runs, np.full(len(self.kinds), angle))

    def parted(self, starts: Points, ends: Points) -> Mask:
        """Whether a rule passes between each two points."""
        walls, crossed = self._around(RULE, 2), np.zeros(len(starts), bool)
        for share in np.linspace(0.15, 0.85, 7) if walls.any() else ():
            crossed |= self._at(walls, starts + share * (ends - starts))
        return crossed

    def at_border(self, points: Points) -> Mask:
        """Whether each point is close to the dark surround of the scan, or to its edge."""
        return self._at(self._around(BORDER, 9), points)

    @property
    def _cell(self) -> int:
        return max(1, round(self.size / 2))

    def _around(self, kind: int, cells: int) -> Mask:
        height, width = self.marks.labels.shape
        runs = Runs(self.runs[self.kinds[self.runs[:, 3]] == kind, :3])
        grid = runs.mask((0, 0, width, height), self._cell).view(np.uint8)
        return np.asarray(cv2.dilate(grid, np.ones((cells, cells), np.uint8)) > 0)

    def _at(self, grid: Mask, points: Points) -> Mask:
        x, y = (points / self._cell).astype(int).clip(0, np.array(grid.shape[::-1]) - 1).T
        return np.asarray(grid[y, x])


def components_of(scan: Scan) -> Components:
    """Call it through `Scan.once`."""
    step = math.ceil(math.sqrt(scan.ink.size / _MOST_PIXELS))
    marks = marks_in(ink := _reduced(scan.ink, step))
    if (more := min(3, int(_usual_size(marks) / _ENOUGH_HEIGHT))) > 1:
        step *= more
        marks = marks_in(ink := _reduced(ink, more))
    runs, size = Runs.from_mask(ink), _usual_size(marks)
    owned = np.column_stack([runs.array, marks.under(runs)]).astype(np.intp)
    kinds, (height, width) = _kinds(marks, size, scan.page is None), scan.ink.shape
    return Components(marks, owned, kinds, size, step, (width, height))


def _reduced(ink: Mask, step: int) -> Mask:
    """Thin strokes survive."""
    return ink if step == 1 else shares_of(ink, step) > 90


def _usual_size(marks: Marks) -> float:
    widths, heights = sides(marks.edges)
    plausible = (marks.areas >= 6) & (heights >= 3) & (heights < 8 * widths)
    plausible &= widths < 15 * heights
    if not plausible.any():
        return 3
    # Specks count for little, and no one picture for much.
    weights = np.minimum(marks.areas, np.quantile(marks.areas[plausible], 0.9))
    weights = np.sqrt(weights * heights)[plausible]
    return float(np.quantile(heights[plausible], 0.5, weights=weights, method="inverted_cdf"))


def _kinds(marks: Marks, size: float, whole_page: bool) -> Ints:
    widths, heights = sides(marks.edges) / size
    long, short = np.maximum(widths, heights), np.minimum(widths, heights)
    areas = marks.areas / size**2
    kinds = np.where((heights >= 0.55) & (areas >= 0.06), LETTER, DOT)
    kinds[(areas < 0.012) | (marks.areas < size / 4)] = SPECK
    kinds[(heights > 5) & (widths > 3)] = PICTURE
    thin = (long > 4) & (long > 10 * short) & ((short < 0.7) | (long > 25 * short))
    upright = (heights > 3) & (heights > 7 * widths)
    frame = (kinds == PICTURE) & (long > 12) & (areas < 0.06 * widths * heights)
    kinds[thin | upright | frame] = RULE
    if whole_page:
        height, width = marks.labels.shape
        at_edge = (marks.edges * (1, 1, -1, -1) <= (1, 1, 1 - width, 1 - height)).any(axis=1)
        kinds[at_edge & (long > 5)] = BORDER
    kinds[marks.areas > 0.9 * marks.labels.size] = BORDER
    kinds[0] = SPECK
    for kind in (LETTER, DOT):
        some = np.flatnonzero(kinds == kind)
        kinds[some[marks.areas[some].argsort()[:-MOST_LETTERS]]] = SPECK
    return kinds
