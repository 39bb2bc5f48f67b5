"""Takes unwanted ink off a page."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.pictures import (
    black_on_white,
    grey,
    grown,
    is_bilevel,
    reduced,
    shares_of,
    step_for,
)
from gedi.imaging.decode import Picture
from gedi.imaging.ink import find_ink
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask

_PAPER_SIDE = 400  # the paper is estimated on a copy this long
_GRAIN = 0.95  # of the page's mean shade: anything paler is no ink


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
