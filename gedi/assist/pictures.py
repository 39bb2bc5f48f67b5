"""Plain operations on pictures and masks, which all detectors and enhancers share."""

import math

import cv2
import numpy as np

from gedi.imaging.decode import Picture
from gedi.imaging.ink import in_grey
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask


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


def resized(grey: Picture, size: list[int]) -> Picture:
    while min(grey.shape[1] / size[0], grey.shape[0] / size[1]) >= 2:  # halving is far quicker
        grey = np.asarray(cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2)), np.uint8)
    way = cv2.INTER_AREA if size[0] < grey.shape[1] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(grey, size, interpolation=way), np.uint8)
