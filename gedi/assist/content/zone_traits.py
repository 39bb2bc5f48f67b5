"""The measurements of a zone that tell its type. None depends on the page's other zones."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.content import zone_texture
from gedi.assist.content.zone_page import WEIGHT, StandardPage, standard_page
from gedi.imaging.scan import Scan
from gedi.model.raster import filled
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box, Points, Shape

Marks = NDArray[np.intp]

_PATCH = 64, 256  # pixels: the most that is looked at for texture
_QUANTILES = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
_FAR = 20  # letters
_MOST_MARKS = 100  # that are compared in pairs


def traits_of(scan: Scan, shapes: Sequence[Shape]) -> list[Points | None]:
    """None for a shape that holds no ink."""
    page = _Page(scan)
    return [page.traits(shape) for shape in shapes]


class _Page:
    def __init__(self, scan: Scan) -> None:
        self.pixels, self.page = scan.pixels, (page := scan.once(standard_page))
        self.unit = page.unit
        self.letters = np.flatnonzero(page.letters)
        self.edges = page.edges[self.letters].T.copy()
        self.usual = _style(page, self.letters)
        whole = np.array([[0, 0, *page.ink.shape[::-1]]])
        corners = (self.edges.T if len(self.letters) else whole).reshape(-1, 2)
        self.print_space = np.quantile(corners, (0.005, 0.995), axis=0)

    def traits(self, shape: Shape) -> Points | None:
        if not (found := _own_ink(self.page, shape)):
            return None
        window, ink, marks, areas = found
        (left, top, right, bottom), unit = window, self.unit
        rows, columns = (_middle(side, most) for side, most in zip(ink.shape, _PATCH, strict=True))
        values = [
            *self._place(window),
            *self._surroundings(window, marks),
            *self._marks(window, marks, areas),
            *self._colour(window, ink),
            *zone_texture.runs(ink, unit),
            *zone_texture.profile(_shares(ink, 1), unit),
            *zone_texture.profile(_shares(ink, 0), unit),
            *zone_texture.texture(self.page.grey[top:bottom, left:right][rows, columns]),
        ]
        return np.array(values, np.float32)

    def _place(self, window: Window) -> Iterator[float]:
        first, last = corners = np.reshape(window, (2, 2))
        size, (start, end) = last - first, self.print_space
        yield from np.log([*size / self.unit, size[0] / size[1], size.min() / self.unit])
        yield from size / self.page.ink.shape[::-1]
        yield from corners.mean(axis=0) / self.page.ink.shape[::-1]
        places = ((corners - start) / (end - start + 1)).clip(-0.5, 1.5)
        yield from (*places.ravel(), abs(places[:, 0].sum() - 1))

    def _surroundings(self, window: Window, marks: Marks) -> Iterator[float]:
        """The space on each side, and how the writing above and below lies and looks."""
        page, unit, far = self.page, self.unit, _FAR * self.unit
        own, (left, top, right, bottom) = _style(page, marks[page.letters[marks]]), window
        x0, y0, x1, y1 = self.edges
        gaps = left - x1, top - y1, x0 - right, y0 - bottom
        aside = np.maximum(gaps[0], gaps[2])
        facing = np.maximum(gaps[1], gaps[3]) < 0, aside < 0
        spaces = [
            gap[facing[at % 2] & (gap > -2)].min(initial=int(far)) for at, gap in enumerate(gaps)
        ]
        yield from np.log1p(np.maximum(0, spaces) / unit)
        for gap in (gaps[1] - spaces[1], gaps[3] - spaces[3]):
            near = np.flatnonzero((gap >= 0) & (gap < int(4 * unit)) & (aside < int(far / 2)))
            theirs = _style(page, self.letters[near]) if len(near) else self.usual
            yield from (own - theirs).clip(-1, 1)
            start, end = x0[near].min(initial=right) - left, x1[near].max(initial=left) - right
            yield from (
                math.asinh(max(-far, min(far, shift)) / unit)
                for shift in (start, end, abs(start + end))
            )
            yield math.log1p(len(near))
        yield from (own - self.usual).clip(-1.5, 1.5)

    def _marks(self, window: Window, marks: Marks, areas: Marks) -> Iterator[float]:
        page, unit = self.page, self.unit
        size = np.subtract(window[2:], window[:2])
        edges, shares = page.edges[marks], areas / areas.sum()
        width, height = (edges[:, 2:] - edges[:, :2]).T / unit
        yield from np.log(
            [len(marks), len(marks) * unit**2 / size.prod(), areas.sum() / size.prod()]
        )
        largest = areas.argmax()
        yield from (shares[largest], areas[largest] / page.areas[marks[largest]])
        yield from np.minimum(1.5, np.array([width[largest], height[largest]]) * unit / size)
        weight = page.styles[marks, WEIGHT] - self.usual[WEIGHT]
        measures = np.vstack([np.log([height, width, areas / (width * height * unit**2)]), weight])
        yield from np.sort(measures)[:, (len(marks) * _QUANTILES).astype(int)].ravel()
        dots, dashes = np.maximum(width, height) < 0.5, (height < 0.45) & (width > 0.9)
        brackets = (height > 1.5) & (width < 0.4 * height)
        for kind in (dots, dashes, brackets, height > 2.5, width > 4, width > 12):
            yield from (math.sqrt(np.count_nonzero(kind) / len(kind)), math.sqrt(shares @ kind))
        # Letters share a baseline with their neighbours; the signs of a formula do so less.
        some = edges[~dots][:_MOST_MARKS]
        close = np.abs(some[:, None, 0] - some[:, 0]) < 5 * unit
        close &= (some[:, None, 1] < some[:, 3]) & (some[:, None, 3] > some[:, 1])
        for side in (1, 3):
            level = np.abs(some[:, None, side] - some[:, side]) <= 0.12 * unit
            yield ((close & level).sum() - len(some)) / (close.sum() - len(some) + 1)
        yield np.log1p(close.sum() / (len(some) + 1))

    def _colour(self, window: Window, ink: Mask) -> Iterator[float]:
        """How far the ink's hue is from the paper's."""
        if self.pixels.ndim == 2:
            yield 0
            return
        step = max(1, round((ink.size / 2000) ** 0.5))
        y, x = np.mgrid[window[1] : window[3] : step, window[0] : window[2] : step]
        across, down = self.page.scale
        colours = self.pixels[(y / down).astype(int), (x / across).astype(int)] + 30.0
        hues, inked = colours / colours.sum(axis=2, keepdims=True), ink[::step, ::step]
        of_ink, of_paper = (
            hues[own].sum(axis=0) / own.sum() if own.any() else 1 / 3 for own in (inked, ~inked)
        )
        yield np.abs(of_ink - of_paper).sum() ** 0.5


def _own_ink(page: StandardPage, shape: Shape) -> tuple[Window, Mask, Marks, Marks] | None:
    """The window tight around it, so that a loose outline does not matter; its marks, and the
    area that each has in it. Specks and the tips of neighbours are left out."""
    outline = shape.outline * page.scale
    left, top, right, bottom = window = Box.around(outline).window_on(*page.ink.shape[::-1])
    if left >= right or top >= bottom:
        return None
    ink = page.ink[top:bottom, left:right].copy()
    if type(shape) is not Box and min(ink.shape) > 4:
        ink &= filled([outline], window).mask(window)
    places = np.flatnonzero(ink)
    labels = page.labels[top:bottom, left:right].ravel()[places]
    areas = np.bincount(labels, minlength=len(page.areas))
    own = (areas > 2) & (areas > 0.4 * page.areas)
    if areas[own].sum() < 0.5 * len(places):  # it was meant to cut them
        own = areas > 0
    if not own.any():
        return None
    ink.ravel()[places] = own[labels]
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    tight = left + x, top + y, left + x + width, top + y + height
    return tight, ink[y : y + height, x : x + width].copy(), np.flatnonzero(own), areas[own]


def _style(page: StandardPage, letters: Marks) -> Points:
    """The mean of the middle half of each measure."""
    if not len(letters):
        return np.zeros(page.styles.shape[1])
    cut = len(letters) // 4
    return np.asarray(np.sort(page.styles[letters], axis=0)[cut : len(letters) - cut].mean(axis=0))


def _shares(ink: Mask, axis: int) -> Points:
    sums = cv2.reduce(ink.view(np.uint8), axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
    return np.asarray(sums.ravel() / ink.shape[axis])


def _middle(side: int, most: int) -> slice:
    return slice(start := max(0, side - most) // 2, start + most)
