"""The enhancer that spoils a page, for trying other programs on bad scans."""

import zlib

import numpy as np

from gedi.assist.cleaning import degrading
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan


def degrade(
    scan: Scan, *, seed: int, blur: float, noise: float, rules: float, clutter: float, skew: float
) -> Picture:
    """Each page gets damage of its own, and one strength has no effect on the other kinds."""
    picture = scan.pixels.copy()
    rngs = np.random.default_rng([seed, zlib.crc32(picture.data)]).spawn(5)
    if rules:
        picture[degrading.ruling(picture.shape, rngs[0], rules)[0]] = 0
    if skew:
        picture = degrading.turned(picture, rngs[1].uniform(-skew, skew))
    if clutter:
        picture[degrading.clutter(picture.shape, rngs[2], clutter)] = 0
    if blur:
        picture = degrading.blurred(picture, rngs[3], blur)
    return degrading.noisy(picture, rngs[4], noise) if noise else picture
