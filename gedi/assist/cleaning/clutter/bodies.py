"""The parts of a page's ink that are too thick for strokes."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.pictures import grey, is_bilevel, reduced, shares_of, step_for
from gedi.assist.sizes import letter_size, marks_in, page_side
from gedi.imaging.decode import Picture
from gedi.imaging.marks import Marks
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box

Distances = NDArray[np.float32]

_SIDE = 2000  # pixels, at most, of the copy that is searched
_RADIUS = 0.3  # letter sizes: a body is made of discs this large


class Bodies(NamedTuple):
    """They lie on a copy of the page that is `step` times smaller."""

    marks: Marks
    depths: Distances  # of solid ink, from its edge
    ink: Mask  # with even the thinnest strokes
    grain: Picture  # how much of each pixel is specks and pinholes
    shades: Picture | None  # None for a bilevel page
    letter: float
    side: float
    step: int
    is_whole: bool

    def window(self, number: int, margin: float) -> Window:
        box = Box.around(self.marks.edges[number]).grown(margin)
        return box.window_on(*self.ink.shape[::-1])

    def mask(self, number: int, window: Window) -> Mask:
        return np.asarray(within(self.marks.labels, window) == number)


def bodies_of(scan: Scan) -> Bodies:
    dark, step = scan.once(dark_of), step_for(scan.ink.shape, _SIDE)
    shares, side = shares_of(dark, step), page_side(scan) / step
    solid = shares > 127
    letter = letter_size(marks_in(solid), side)
    _, holes, stats, _ = cv2.connectedComponentsWithStats((~solid).view(np.uint8), connectivity=4)
    solid |= (stats[:, 4] < max(3, (letter / 6) ** 2)).take(np.asarray(holes, np.int32))
    # Beyond the page's edge it counts as dark, so that a thin border there is deep.
    depths, radius = distances(~solid).clip(max=side), max(2.5, _RADIUS * letter)
    marks = marks_in(distances(depths > radius) <= radius + 0.5)
    grain = shares_of(cv2.medianBlur(dark.view(np.uint8), 3) != dark, step)
    shades = None if scan.once(is_bilevel) else reduced(scan.once(grey), step)
    return Bodies(marks, depths, shares > 0, grain, shades, letter, side, step, not scan.page)


def dark_of(scan: Scan) -> Mask:
    """The ink, and dark areas so wide that the scorer takes them for dark paper."""
    if scan.once(is_bilevel):
        return scan.ink
    shades = scan.once(grey)
    return np.asarray(scan.ink | (shades < int(0.4 * np.percentile(shades[::8, ::8], 90))))


def distances(mask: Mask) -> Distances:
    """Of each pixel from the mask."""
    return np.asarray(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5), np.float32)


def within(array: NDArray[Any], window: Window) -> NDArray[Any]:
    left, top, right, bottom = window
    return array[top:bottom, left:right]
