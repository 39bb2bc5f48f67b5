"""Where a page has thin, flat ink. All rules run across here: for upright ones it is transposed."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats
from gedi.assist.cleaning.profiles import Cloud
from gedi.assist.pictures import grey, grown, is_bilevel, reduced, shares_of
from gedi.assist.sizes import letter_size, marks_in, page_side, sides_of
from gedi.compiled import compiled
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask

STRIP = 16  # columns, within which a rule counts as straight
# What each pixel is. A column's run of thin ink is THIN, but for its middle pixel.
PAPER, TALL, THIN, MIDDLE, CLEAR = range(5)  # CLEAR is a MIDDLE with no writing near it

_STEEPEST = 25  # degrees
_LEGIBLE = 11  # pixels: mending would run smaller letters together into bars
Cells = NDArray[np.float32]  # one for each strip and levelled row


class Evidence(NamedTuple):
    kinds: Picture
    shades: Picture | None  # None for a bilevel page
    letter: float
    side: float
    shortest: float  # that a lone rule can be
    is_whole: bool
    slope: float

    def levelling(self, columns: NDArray[np.intp]) -> Floats:
        """How far down each column moves to level the rules."""
        return max(0, self.slope * self.kinds.shape[1]) - self.slope * columns

    def cells(self) -> tuple[Cells, Cells, Cells]:
        """The shares of a strip in which a row has thin ink, thin clear ink, and no ink."""
        height, width = self.kinds.shape
        rows = height + math.ceil(abs(self.slope) * width) + 2
        counts = np.zeros((CLEAR + 1, rows, -(-width // STRIP)), np.uint8)
        _count(self.kinds, np.rint(self.levelling(np.arange(width))).astype(int), counts)
        nearly = np.array([[0.85], [1], [0.85]], np.float32) / STRIP
        middle, clear = (cv2.filter2D(counts[kind], cv2.CV_32F, nearly) for kind in (MIDDLE, CLEAR))
        thin = np.minimum(middle + clear, 1)
        empty = (1 - thin - counts[TALL] / np.float32(STRIP)).clip(0)
        return thin, np.minimum(clear, 1), empty


def evidence_in(scan: Scan, step: int) -> Iterator[Evidence]:
    """For rules that run across, then for upright ones, on a copy `step` times smaller."""
    ink, side = shares_of(scan.ink, step) > 70, page_side(scan) / step
    shades = None if scan.once(is_bilevel) else reduced(scan.once(grey), step)
    letters, letter = _letters(ink, side)
    # Brackets and the stems of large letters are longer than any dash.
    for share in (1 / 55, 1 / 22):
        kinds = (ink.copy() if shades is None else ink | _ridges(shades)).view(np.uint8)
        if letter >= _LEGIBLE:
            kinds = mended(kinds)
        _mark_thin_runs(kinds, round(max(2, side / 420)), round(max(8, side / 130)))
        writing = (kinds == TALL) & ink | letters
        kinds += (kinds == MIDDLE) > grown(writing, round(0.6 * letter), round(0.4 * letter))
        shortest = max(24, 3 * letter, share * side)
        yield Evidence(kinds, shades, letter, side, shortest, not scan.page, _slope(kinds))
        ink, letters = _transposed(ink), _transposed(letters)
        shades = None if shades is None else _transposed(shades)


def _letters(ink: Mask, side: float) -> tuple[Mask, float]:
    """The marks that are shaped like letters, and their usual size."""
    marks = marks_in(ink)
    letter, (short, long) = letter_size(marks, side), sides_of(marks)
    shaped = (short > max(letter / 2, side / 300)) & (long < 5 * np.minimum(short, letter))
    return shaped.take(marks.labels) & ink, letter


def _transposed(array: NDArray[Any]) -> NDArray[Any]:
    return cv2.transpose(array.view(np.uint8)).view(array.dtype)


def mended(strokes: Picture) -> Picture:
    """Without the pinholes that a worn rule has."""
    return np.asarray(cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, np.ones((1, 3))), np.uint8)


def _ridges(shades: Picture) -> Mask:
    """What is darker than the paper just above and below it, down to half of its depth."""
    smooth = cv2.blur(shades, (3, 1))
    depths = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, np.ones((7, 1), np.uint8))
    least = 7 + 2 * int(np.median(depths[::7, ::7]))
    deepest = cv2.dilate(depths, np.ones((5, 3), np.uint8))
    return np.asarray((depths >= least) & (depths > deepest // 2))


def _slope(kinds: Picture) -> float:
    weights = (kinds - np.uint8(TALL)) * (kinds >= MIDDLE)  # 2, or 3 if it is clear
    cloud, best = Cloud.of(weights, 10_000), 0.0
    for reach, step, width in ((_STEEPEST, 0.5, 2.5), (0.5, 0.07, 1)):
        angles = best + np.array(sorted(np.arange(-reach, reach + step, step), key=abs))
        best = angles[cloud.sharpness(angles, width, 3 * width).argmax()]
    return -math.tan(math.radians(best))


@compiled
def _mark_thin_runs(kinds: Picture, hairline: int, thickest: int) -> None:
    """A run is thin if it is a hairline, or if its ink goes on sideways for much further."""
    height, width = kinds.shape
    lengths = np.zeros(width, np.int64)
    for y in range(height + 1):
        for x in range(width):
            if y < height and kinds[y, x]:
                lengths[x] += 1
            elif lengths[x]:
                length, lengths[x] = lengths[x], 0
                middle, left, right = y - 1 - length // 2, x, x
                if hairline < length <= thickest:
                    while left > 0 and kinds[middle, left - 1] and right - left < 3 * length:
                        left -= 1
                    while (
                        right < width - 1 and kinds[middle, right + 1] and right - left < 3 * length
                    ):
                        right += 1
                if length <= hairline or right - left >= 3 * length:
                    for row in range(y - length, y):
                        kinds[row, x] = MIDDLE if row == middle else THIN


@compiled
def _count(kinds: Picture, shifts: NDArray[np.intp], counts: Picture) -> None:
    for y in range(kinds.shape[0]):
        for x in range(kinds.shape[1]):
            if kinds[y, x]:
                counts[kinds[y, x], y + shifts[x], x // STRIP] += 1
