"""The local orientation of writing, and the ridges of ink that run along it."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats, Numbers
from gedi.assist.classic.grouping import means, renumbered
from gedi.model.runs import Mask
from gedi.model.shapes import Points

Grid = NDArray[np.float32]

PITCH = 8  # cells of a field from one line to the next
_BLUR = 1.7  # in cells; it lets through stripes of about that pitch
_PITCHES = 1.44 * 1.2 ** np.arange(11)  # that are tried, in heights of a letter
_MOST_CELLS = 1_500_000
_LONGEST = 30_000  # OpenCV remaps nothing much longer
_COARSE = 1.1  # how much a coarser pitch is favoured, since slanting strokes are stripes too
# In pitches.
_NEIGHBOURHOOD = 3.5  # that shares an orientation
_SMEAR = 1.5  # along the writing, over the gaps between words
_GUTTER = 3.8  # how far a corridor must run each way

_PAGE_PULL = 0.2  # of the page's orientation, where the local one is unclear
_FAINT = 0.2  # a ridge so much lower than is usual is none
_CLEAR = 0.06  # the most ink in a gutter, as a share of that beside it
_FLANKED = 0.4  # the least ink beside it, as a share of what is usual


class Field:
    def __init__(self, cell: float, density: Grid, angles: Grid) -> None:
        """A cell is so many pixels wide. The angles of the writing are in radians, clockwise."""
        self.cell, self.density = cell, density
        cos, sin = np.cos(angles), np.sin(angles)
        self._along, self._across = cv2.merge([cos, sin]), cv2.merge([-sin, cos])
        self._places = cv2.merge([*np.indices(density.shape, np.float32)[::-1]])

    def axes(self, points: Points) -> Points:
        """Unit vectors along the writing."""
        return at(self._along, points)

    def along(self, grid: Grid, cells: float) -> Grid:
        """What the grid holds so far along the writing from each cell."""
        return self._shifted(grid, self._along, cells)

    def across(self, grid: Grid, cells: float) -> Grid:
        return self._shifted(grid, self._across, cells)

    def _shifted(self, grid: Grid, ways: cv2.typing.MatLike, cells: float) -> Grid:
        places = cv2.scaleAdd(ways, cells, self._places)
        return np.asarray(cv2.remap(grid, places, None, cv2.INTER_LINEAR))


class Ridges(NamedTuple):
    points: Points  # in cells
    heights: Floats  # 1 is usual
    gutters: Mask  # the cells of corridors between columns


def at(grid: Numbers, points: Points) -> NDArray[np.float64]:
    x, y = points.astype(int).clip(0, np.array(grid.shape[1::-1]) - 1).T
    return np.asarray(grid[y, x], float)


def field_of(ink: Mask, size: float) -> Field:
    """At the scale where the ink looks most like stripes."""
    least = max(math.sqrt(ink.size / _MOST_CELLS), max(ink.shape) / _LONGEST)
    cells = np.maximum(_PITCHES * size / PITCH, least)
    finest = _resized(ink.view(np.uint8) * np.uint8(255), ink.shape, cells[0]) / np.float32(255)
    tried = []
    for cell in np.unique(cells):
        density = _resized(finest, ink.shape, cell)
        stripes = _stripes(density)
        tried.append(
            (np.linalg.norm(stripes, axis=2).mean() * cell**_COARSE, cell, density, stripes)
        )
    _, cell, density, stripes = max(tried, key=lambda found: found[0])
    strengths = np.linalg.norm(stripes, axis=2)
    usual = (stripes * strengths[..., None]).sum(axis=(0, 1)) / (strengths.sum() + 1e-12)
    stripes = cv2.resize(stripes + _PAGE_PULL * usual + (1e-9, 0), density.shape[::-1])
    return Field(cell, density, np.arctan2(stripes[..., 1], stripes[..., 0], dtype=np.float32) / 2)


def _resized(grid: Numbers, page: tuple[int, ...], cell: float) -> Grid:
    size = max(2, round(page[1] / cell)), max(2, round(page[0] / cell))
    return np.asarray(cv2.resize(grid, size, interpolation=cv2.INTER_AREA), np.float32)


def _stripes(density: Grid) -> Grid:
    """The structure tensor on a coarser grid, as a vector at twice the angle of the stripes."""
    band = _blurred(density, _BLUR) - _blurred(density, 1.6 * _BLUR)
    dx, dy = cv2.Sobel(band, -1, 1, 0), cv2.Sobel(band, -1, 0, 1)
    doubled = _resized(cv2.merge([dy * dy - dx * dx, -2 * dx * dy]), band.shape, PITCH / 2)
    return _blurred(doubled, 2 * _NEIGHBOURHOOD)


def _blurred(grid: Grid, sigma: float) -> Grid:
    return np.asarray(cv2.GaussianBlur(grid, (0, 0), sigma, borderType=cv2.BORDER_CONSTANT))


def ridges_of(field: Field) -> Ridges:
    """Points along the middles of the lines, about two to a pitch."""
    density = field.density
    band = _blurred(density, 0.9 * _BLUR) - _blurred(density, 2.5 * _BLUR)
    smeared = np.zeros_like(band)
    for step in np.linspace(-1, 1, 13).tolist():
        smeared += math.exp(-2 * step**2) * field.along(band, step * _SMEAR * PITCH)
    crest = (smeared > field.across(smeared, -1)) & (smeared >= field.across(smeared, 1))
    inked = _blurred(density, 1)
    crest &= (smeared > 0) & (inked > 0.03)
    y, x = np.nonzero(crest)
    heights = smeared[y, x] / (np.quantile(smeared[y, x], 0.7) if len(x) else 1)
    kept = heights > _FAINT
    y, x, heights = y[kept], x[kept], heights[kept]
    squares = renumbered(y // (PITCH // 2) * density.shape[1] + x // (PITCH // 2))
    points = np.column_stack([means(squares, x), means(squares, y)]) + 0.5
    return Ridges(points, means(squares, heights), _gutters(field))


def _gutters(field: Field) -> Mask:
    """Bare corridors across the writing, with writing to either side for several lines."""
    crossing = np.zeros_like(field.density)
    for step in np.arange(-_GUTTER * PITCH, _GUTTER * PITCH + 1, 2).tolist():
        crossing += field.across(field.density, step)
    crossing = _blurred(crossing, 0.8)
    usual = np.median(crossing[field.density > 0])
    before, after = (
        np.max([field.along(crossing, way * step) for step in range(2, 2 * PITCH, 3)], axis=0)
        for way in (-1, 1)
    )
    least = np.minimum(before, after)
    return np.asarray((crossing < _CLEAR * least) & (least > _FLANKED * usual))
