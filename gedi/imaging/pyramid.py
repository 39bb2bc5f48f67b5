"""A picture at halving sizes: scaled down in one step, small print is illegible."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gedi.imaging.decode import Picture

_SMALLEST = 256


@dataclass(frozen=True, eq=False)
class Pyramid:
    levels: dict[int, Picture]  # by the number of halvings; the finest may be missing

    @classmethod
    def of(cls, picture: Picture, first: int = 0) -> Pyramid:
        levels = {first: picture}
        while max(picture.shape[:2]) > _SMALLEST and min(picture.shape[:2]) > 1:
            height, width = picture.shape[0] // 2, picture.shape[1] // 2
            # Dropping an odd row or column keeps every level exactly in register.
            even = picture[: 2 * height, : 2 * width]
            picture = np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
            levels[first + len(levels)] = picture
        return cls(levels)

    @property
    def is_full(self) -> bool:
        return 0 in self.levels

    @property
    def smallest(self) -> Picture:
        return self.levels[max(self.levels)]

    def from_level(self, first: int) -> Pyramid:
        first = min(first, max(self.levels))
        return Pyramid({level: pixels for level, pixels in self.levels.items() if level >= first})

    def level_for(self, scale: float) -> int:
        """The smallest level that still has a pixel for each one on the screen."""
        return min(max(self.levels), max(min(self.levels), math.floor(-math.log2(scale))))


def thumbnail(picture: Picture, longest: int, aspect: float = 1) -> Picture:
    height, width = picture.shape[0] * aspect, picture.shape[1]
    scale = min(1, longest / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
