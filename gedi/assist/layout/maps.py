"""What the page network sees on a page, at the scale that suits its writing."""

import math
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist import pictures
from gedi.assist.layout import channels
from gedi.assist.layout.channels import DOWN, HEIGHT, INSIDE, LINE_HEIGHT, OFFSET, PAGE_CELL
from gedi.assist.layout.ink import guessed_height
from gedi.assist.networks import Maps, maps_of
from gedi.imaging.decode import Picture, pixel_aspect
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

COARSE_STEP = 4  # fine cells to a coarse one
# In pixels of the network's picture.
_USUAL, _MOST = 520_000, 12_000_000
_LEAST_HEIGHT, _MOST_HEIGHT = 12.5, 17
_MOST_SCALE = 2.5


class PageMaps:
    """Places are in fine cells, whose centres lie at whole numbers."""

    def __init__(self, grey: Picture, scale: Points, turns: int = 0) -> None:
        """`scale` is across and down. The network sees the picture after `turns` to the left."""
        size = np.maximum(1, np.rint(scale * grey.shape[::-1] / 8)).astype(int) * 8
        self.cell = 2 * np.array(grey.shape[::-1]) / size  # in pixels of the page
        picture = np.rot90(pictures.resized(grey, size.tolist()), turns)
        fine, coarse = maps_of("page", picture, PAGE_CELL, ("fine", "coarse"))
        height, width = picture.shape
        self.fine = _turned_back(fine[:, : height // 2, : width // 2], OFFSET, turns)
        self.coarse = _turned_back(coarse[:, : height // 8, : width // 8], DOWN, turns)

    def on_page(self, places: Points) -> Points:
        return np.asarray((places + 0.5) * self.cell)

    def cells_at(self, places: Points) -> NDArray[np.intp]:
        """The columns and the rows of the nearest cells."""
        last = np.array(self.fine.shape[:0:-1]) - 1
        return np.moveaxis(np.rint(places).clip(0, last).astype(np.intp), -1, 0)

    def coarse_at(self, places: Points) -> Maps:
        x, y = (places.T // COARSE_STEP).astype(int)
        return self.coarse[
            :, y.clip(0, self.coarse.shape[1] - 1), x.clip(0, self.coarse.shape[2] - 1)
        ]

    @cached_property
    def heights(self) -> Maps:
        """Of the line at each fine cell, in cells."""
        heights = np.exp(self.coarse[HEIGHT].clip(-3, 3)) * (LINE_HEIGHT / 2)
        return np.asarray(cv2.resize(heights, self.fine.shape[:0:-1]), np.float32)

    @cached_property
    def writing(self) -> Maps:
        """The coarse maps wherever there is writing, as (channel, place)."""
        inside = cv2.resize(
            self.fine[INSIDE], self.coarse.shape[:0:-1], interpolation=cv2.INTER_AREA
        )
        return self.coarse[:, inside > min(0, inside.max() - 1)]

    @property
    def has_writing(self) -> bool:
        return bool(self.fine[INSIDE].max() > 0)

    @property
    def small_height(self) -> float:
        """Of the smaller writing, in pixels of the network's picture."""
        return LINE_HEIGHT * math.exp(np.quantile(self.writing[HEIGHT], 0.25))

    @cached_property
    def leftward_odds(self) -> float:
        return float(np.median(self.writing[channels.LEFTWARDS]))

    @property
    def leftwards(self) -> bool:
        return self.leftward_odds > 0


def page_maps(scan: Scan, turns: int) -> PageMaps:
    """The marks give a first scale. A pass measures the writing, and is repeated if far out."""
    grey = scan.once(pictures.grey)
    shape = np.array([1, pixel_aspect((scan.page or scan).image)])
    area = grey.size * shape[1]
    usual, most = math.sqrt(_USUAL / area), min(_MOST_SCALE, math.sqrt(_MOST / area))

    def suited(height: float) -> float:
        """Larger is a little better and much slower, so only small pages get that."""
        return min(most, max(_LEAST_HEIGHT / height, min(usual, _MOST_HEIGHT / height)))

    guess = guessed_height(scan)
    # Noise passes for small writing, so a first pass must not cost too much.
    scale = min(suited(guess * shape[1]), max(1.5 * usual, 0.2)) if guess else min(1, usual)
    for _ in range(3):
        maps = PageMaps(grey, scale * shape, turns)
        best = suited(maps.small_height / scale) if maps.has_writing else scale
        if 0.62 < best / scale < 1.17:
            break
        scale = best
    return maps


def _turned_back(maps: Maps, vector: slice, turns: int) -> Maps:
    maps = np.rot90(maps, -turns, (1, 2)).copy()
    for _ in range(turns):
        x, y = maps[vector]
        maps[vector] = np.stack([-y, x])
    return maps
