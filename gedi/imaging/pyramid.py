"""A picture at halving sizes: scaled down in one step, small print is illegible."""

import math

import cv2
import numpy as np

from gedi.imaging.decode import Picture

_SMALLEST = 256


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        while max(picture.shape[:2]) > _SMALLEST and min(picture.shape[:2]) > 1:
            height, width = picture.shape[0] // 2, picture.shape[1] // 2
            # Dropping an odd row or column keeps every level exactly in register.
            even = picture[: 2 * height, : 2 * width]
            picture = np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
            self.levels.append(picture)

    def level_for(self, scale: float) -> int:
        """The smallest level that still has a pixel for each one on the screen."""
        return min(len(self.levels) - 1, max(0, math.floor(-math.log2(scale))))


def thumbnail(picture: Picture, longest: int) -> Picture:
    height, width = picture.shape[:2]
    scale = min(1, longest / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    pyramid = Pyramid(picture)
    nearest = pyramid.levels[pyramid.level_for(scale)]
    return np.asarray(cv2.resize(nearest, size, interpolation=cv2.INTER_AREA), np.uint8)
