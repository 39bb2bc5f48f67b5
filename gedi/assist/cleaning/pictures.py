"""What the enhancers share, and the two that only put other parts together."""

import math
import zlib
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.cleaning import degrading
from gedi.imaging.decode import Picture
from gedi.imaging.ink import find_ink, in_grey
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask

_PAPER_SIDE = 400  # the paper is estimated on a copy this long
_GRAIN = 0.95  # of the page's mean shade: anything paler is no ink


def black_on_white(ink: Mask) -> Picture:
    return ink.view(np.uint8) - np.uint8(1)  # 0 wraps round to 255


def is_bilevel(scan: Scan) -> bool:
    counts = cv2.calcHist([scan.once(grey)], [0], None, [256], [0, 256])
    return bool(np.count_nonzero(counts) <= 2)


def grey(scan: Scan) -> Picture:
    return in_grey(scan.pixels)


def step_for(shape: tuple[int, ...], longest: int) -> int:
    """The whole number to divide by, so that no side is longer than this."""
    return math.ceil(max(shape[:2]) / longest)


def reduced(picture: Picture, step: int) -> Picture:
    """The mean of each square of step x step pixels. Squares that stick out are filled up."""
    if step == 1:
        return picture
    below, beside = (-side % step for side in picture.shape[:2])
    whole = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    size = whole.shape[1] // step, whole.shape[0] // step
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), np.uint8)


def shares_of(mask: Mask, step: int) -> Picture:
    """How much of each square is set, from 0 to 255."""
    return reduced(mask.view(np.uint8) * np.uint8(255), step)


def grown(mask: Mask, across: int, down: int) -> Mask:
    """By this many pixels to each side."""
    kernel = np.ones((2 * down + 1, 2 * across + 1), np.uint8)
    return cv2.dilate(mask.view(np.uint8), kernel).view(bool)


def without(scan: Scan, unwanted: Mask, output: str) -> Picture:
    """The page's "ink", or its "picture" with paper in place of what is unwanted."""
    if scan.once(is_bilevel):
        return black_on_white(scan.ink & ~unwanted)
    if output == "picture":
        return _papered_over(scan.pixels, scan.ink, unwanted)
    # What was removed had pulled the threshold its way. But if nothing is left, a new threshold
    # would turn the paper's grain into ink.
    shades = _papered_over(scan.once(grey), scan.ink, unwanted)
    ink = find_ink(shades)
    ink[unwanted] = False
    is_grain = cv2.mean(shades, ink.view(np.uint8))[0] > _GRAIN * cv2.mean(shades)[0]
    return black_on_white(scan.ink & ~unwanted if is_grain else ink)


def _papered_over(picture: Picture, ink: Mask, unwanted: Mask) -> Picture:
    if not unwanted.any():
        return picture
    every = slice(None, None, step_for(ink.shape, 4 * _PAPER_SIDE))
    bare = ~grown(unwanted[every, every] | ink[every, every], 1, 1)
    step = step_for(bare.shape, _PAPER_SIDE)
    sums = reduced(np.atleast_3d(picture[every, every]) * bare[..., None], step)
    shares = shares_of(bare, step) / np.float32(255)
    shares[shares < 0.3] = 0  # the rounding of the sums would show
    paper = _filled(np.atleast_3d(sums) * (shares > 0)[..., None], shares)
    whole = cv2.resize(paper.clip(0, 255).round().astype(np.uint8), ink.shape[::-1])
    return np.asarray(cv2.copyTo(picture, (~unwanted).view(np.uint8), whole), np.uint8)


def _filled(sums: NDArray[Any], weights: NDArray[Any]) -> NDArray[np.float32]:
    """Weighted means. Where there is no weight, those of an ever coarser copy."""
    around: Any = 255
    if max(weights.shape) > 1:
        coarse = _filled(np.atleast_3d(cv2.pyrDown(sums.astype(np.float32))), cv2.pyrDown(weights))
        around = np.atleast_3d(cv2.resize(coarse, weights.shape[::-1]))
    return np.asarray((sums + 1e-4 * around) / (weights[..., None] + 1e-4), np.float32)


def otsu(scan: Scan) -> Picture:
    return black_on_white(scan.ink)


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
