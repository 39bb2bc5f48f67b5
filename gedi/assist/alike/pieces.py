"""The ink that a box is about, without the paper and the specks around it."""

from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.alike.inks import Ink
from gedi.assist.sizes import marks_in
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box

_SPECK = 1 / 400  # of the ink in the box


class Piece(NamedTuple):
    ink: Mask
    window: Window  # on its page


def piece_in(ink: Ink, box: Box) -> Piece | None:
    """None on bare paper."""
    window = ink.window_of(box)
    return _trimmed(ink.piece(window), *window[:2])


def turned(ink: Mask, degrees: float) -> Mask:
    height, width = ink.shape
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    around = Box.around(Box(0, 0, width, height).outline @ matrix[:, :2].T)
    matrix[:, 2] = -around.x, -around.y
    size = round(around.width) + 1, round(around.height) + 1
    piece = _trimmed(cv2.warpAffine(ink.astype(np.uint8) * 255, matrix, size) > 127, 0, 0)
    return piece.ink if piece else ink


def _trimmed(ink: Mask, x: int, y: int) -> Piece | None:
    if not ink.any():
        return None
    marks = marks_in(ink)
    kept = marks.areas >= min(_SPECK * marks.areas.sum(), marks.areas.max())
    left, top, right, bottom = Box.around(marks.edges[kept]).window
    return Piece(ink[top:bottom, left:right], (x + left, y + top, x + right, y + bottom))
