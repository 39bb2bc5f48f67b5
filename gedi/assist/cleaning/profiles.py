"""Projection profiles: how sharply the pixels of a picture line up at each angle."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats
from gedi.compiled import compiled
from gedi.imaging.decode import Picture

_BINS = 1.6  # to the finest detail. With fewer, the pixel grid itself would line up best


class Cloud(NamedTuple):
    """Weighted pixels, placed from the middle of their picture. Angles are counter-clockwise."""

    x: Floats
    y: Floats
    weights: Picture

    @classmethod
    def of(cls, weights: Picture, most: int) -> "Cloud":
        places = np.flatnonzero(weights > 0)
        if len(places) > most:  # chosen at random, since a regular choice would line up
            places = places[np.random.default_rng(0).random(len(places)) < most / len(places)]
        height, width = weights.shape
        y, x = np.divmod(places, width)
        return cls(x - width / 2, y - height / 2, weights[y, x])

    def part(self, chosen: NDArray[Any]) -> "Cloud":
        return Cloud(*(values[chosen] for values in self))

    def along(self, degrees: float) -> Floats:
        return self.x * math.cos(math.radians(degrees)) - self.y * math.sin(math.radians(degrees))

    def sharpness(self, degrees: Floats, fine: float, coarse: float) -> Floats:
        """The energy of each profile's details that are from `fine` to `coarse` pixels wide."""
        reach = math.hypot(*(np.abs(side).max(initial=0) for side in self[:2])) + 3 * coarse
        scale = _BINS / fine
        profiles = np.zeros((len(degrees), math.ceil(2 * reach * scale)), np.float32)
        _project(self.x * scale, self.y * scale, self.weights, degrees, profiles)
        sharp, smooth = (cv2.GaussianBlur(profiles, (0, 1), n * scale) for n in (fine, coarse))
        return np.asarray(np.square(sharp - smooth).sum(axis=1), float)


@compiled
def _project(
    x: Floats, y: Floats, weights: Picture, degrees: Floats, profiles: NDArray[np.float32]
) -> None:
    middle = profiles.shape[1] / 2
    for row in range(len(degrees)):
        angle, profile = math.radians(degrees[row]), profiles[row]
        sine, cosine = math.sin(angle), math.cos(angle)
        for at in range(len(x)):
            place = middle + x[at] * sine + y[at] * cosine
            first = int(place)
            share = weights[at] * (place - first)
            profile[first] += weights[at] - share
            profile[first + 1] += share
