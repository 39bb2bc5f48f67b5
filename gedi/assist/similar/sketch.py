"""A page's ink at one size for all pages, and the lines and landmarks in it."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.imaging.decode import Picture, decode, halvings_for, pixel_aspect
from gedi.imaging.ink import find_ink, in_grey
from gedi.imaging.marks import Marks
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points

SIDE = 1000  # the longer one
_RIM = 0.02  # of the page. What reaches into it is a scanner's border or a facing page.
_SPECK, _WORD_GAP, _SHORTEST = 4, 15, 20  # pixels
_LINES = 80


class Landmarks(NamedTuple):
    """Blobs such as a word, a corner or a part of a logo, the most striking first."""

    points: Points  # on the sketch
    sizes: NDArray[np.float64]
    traits: NDArray[np.float32]  # upright RootSIFT


class Sketch(NamedTuple):
    ink: Picture  # 255 on 0
    scale: Points  # of the page's pixels to ours, across and down

    @classmethod
    def of(cls, scan: Scan) -> "Sketch":
        if (image := scan.image) and image.reduces_quickly:
            pixels, size = decode(image, halvings_for(image, 4 * SIDE**2)), image.size
        else:
            pixels, size = scan.pixels, (scan.pixels.shape[1], scan.pixels.shape[0])
        true = np.multiply(size, (1, pixel_aspect(image)))
        sides = (true * SIDE / true.max()).round().clip(16).astype(int)
        ink = find_ink(_resized(in_grey(pixels), sides))
        marks = Marks.of(ink, Box(0, 0, *sides.tolist()))
        shares = marks.edges / np.tile(sides, 2)
        kept = (abs(shares - 0.5) < 0.5 - _RIM).all(axis=1) & (marks.areas >= _SPECK)
        return cls(np.where(kept, 255, 0).astype(np.uint8)[marks.labels], sides / size)

    @property
    def size(self) -> Points:
        return np.array(self.ink.shape[::-1], float)

    def reduced(self, step: int) -> Picture:
        return _resized(self.ink, (self.size / step).round().astype(int))

    def lines(self) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
        """Where the longest level runs of words start and end, the longest first."""
        smeared = cv2.morphologyEx(self.ink, cv2.MORPH_CLOSE, np.ones((1, _WORD_GAP), np.uint8))
        x, y, width, height, _ = cv2.connectedComponentsWithStats(smeared)[2][1:].T
        lines = np.flatnonzero((width > _SHORTEST) & (width > 2 * height) & (height > 2))
        lines = lines[np.argsort(-width[lines], kind="stable")[:_LINES]]
        starts = (x + 1j * (y + height / 2))[lines]
        return starts, starts + width[lines]

    def landmarks(self, step: int, most: int) -> Landmarks:
        """Of a copy reduced by `step`. The square root evens out bold and faint copies."""
        picture = np.sqrt(self.reduced(step) * np.float32(255)).astype(np.uint8)
        sift = cv2.SIFT.create(contrastThreshold=0.03)
        distinct = {(*found.pt, found.size): found for found in sift.detect(picture, None)}
        chosen = sorted(distinct.values(), key=lambda found: -found.size * found.response)[:most]
        for found in chosen:
            found.angle = 0
        traits = sift.compute(picture, chosen)[1] if chosen else np.zeros((0, 128), np.float32)
        points = np.array([found.pt for found in chosen]).reshape(-1, 2)
        return Landmarks(
            (points + 0.25) * self.size / picture.shape[::-1],  # OpenCV's lie a quarter too far
            np.array([found.size * step for found in chosen]),
            np.sqrt(traits / (traits.sum(axis=1, keepdims=True) + 1), dtype=np.float32),
        )


def _resized(picture: Picture, sides: NDArray[np.int_]) -> Picture:
    return np.asarray(cv2.resize(picture, sides.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
