"""What the enhancers share, and the two that only put other parts together."""

import math
import zlib

import cv2
import numpy as np

from gedi.assist.cleaning import degrading
from gedi.imaging.decode import Picture
from gedi.imaging.ink import find_ink, in_grey
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask

_PAPER_SIDE = 400  # the paper is estimated on a copy this long


def black_on_white(ink: Mask) -> Picture:
    return ink.view(np.uint8) - np.uint8(1)  # 0 wraps round to 255


def is_bilevel(scan: Scan) -> bool:
    counts = cv2.calcHist([scan.once(grey)], [0], None, [256], [0, 256])
    return np.count_nonzero(counts) <= 2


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


def grown(mask: Mask, across: int, down: int) -> Mask:
    """By this many pixels to each side."""
    kernel = np.ones((2 * down + 1, 2 * across + 1), np.uint8)
    return cv2.dilate(mask.view(np.uint8), kernel).view(bool)


def without(scan: Scan, unwanted: Mask, output: str) -> Picture:
    """The page's "ink", or its "picture" with paper in place of what is unwanted."""
    if scan.once(is_bilevel):
        return black_on_white(scan.ink & ~unwanted)
    picture = _papered_over(scan, unwanted) if unwanted.any() else scan.pixels
    # The ink is found anew, since what was removed had pulled the threshold its way.
    return picture if output == "picture" else black_on_white(find_ink(picture) & ~unwanted)


def _papered_over(scan: Scan, unwanted: Mask) -> Picture:
    step = step_for(unwanted.shape, _PAPER_SIDE)
    bare = ~grown(unwanted | scan.ink, 1, 1)
    kept = reduced(cv2.copyTo(scan.pixels, bare.view(np.uint8)), step)
    shares = reduced(bare.view(np.uint8) * np.uint8(255), step) / np.float32(255)
    shares[shares < 0.3] = 0  # the rounding of `kept` would show
    paper = _filled(np.atleast_3d(kept) * (shares > 0)[..., None], shares)
    paper = cv2.resize(paper.clip(0, 255).round().astype(np.uint8), unwanted.shape[::-1])
    return np.asarray(cv2.copyTo(scan.pixels, (~unwanted).view(np.uint8), paper), np.uint8)


def _filled(sums: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weighted means. Where there is no weight, those of an ever coarser copy."""
    around: np.ndarray | int = 255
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
