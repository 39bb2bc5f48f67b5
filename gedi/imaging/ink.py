"""Which pixels are ink. Scores rest on this definition, so it must not drift."""

import cv2
import numpy as np

from gedi.imaging.decode import Picture
from gedi.model.runs import Mask

_BACKGROUND_SIDE = 400  # the paper is estimated on a copy this long
_BACKGROUND_KERNEL = 21  # there, marks thinner than this count as ink: a twentieth of the page


def dark_pixels(picture: Picture) -> Mask:
    """The ink of a picture that is a mask already: the darker of two shades, or else under 128."""
    grey, shades = _shades(picture)
    return grey < (max(shades[-1], 1) if len(shades) == 2 else 128)


def find_ink(picture: Picture, shift: int = 0) -> Mask:
    """The black of a bilevel page. Otherwise Otsu's threshold, with the background divided out.

    Scores never `shift` the threshold, which goes by percent of the way to black or to paper."""
    grey, shades = _shades(picture)
    if len(shades) <= 2:
        return np.asarray(grey < max(shades[-1], 1), bool)
    height, width = grey.shape
    scale = min(1, _BACKGROUND_SIDE / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    kernel = np.ones((_BACKGROUND_KERNEL, _BACKGROUND_KERNEL), np.uint8)
    paper = cv2.max(cv2.morphologyEx(small, cv2.MORPH_CLOSE, kernel), np.ones_like(small))
    even = cv2.divide(grey, cv2.resize(paper, (width, height)), scale=255)
    flags = cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU
    level, ink = cv2.threshold(even, 0, 1, flags, dst=None if shift else even)
    if not shift:
        return ink.view(bool)
    return np.asarray(even <= level + (254 - level if shift > 0 else level) * shift / 100)


def in_grey(picture: Picture) -> Picture:
    return (
        picture
        if picture.ndim == 2
        else np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    )


def _shades(picture: Picture) -> tuple[Picture, list[int]]:
    grey = in_grey(picture)
    return grey, np.flatnonzero(cv2.calcHist([grey], [0], None, [256], [0, 256])).tolist()
