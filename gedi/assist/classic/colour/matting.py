"""The exact pixels of a line of text, given most of its letters."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.classic.colour.blobs import in_luma_and_chroma
from gedi.assist.classic.colour.rivals import Piece
from gedi.assist.pictures import grown, reduced
from gedi.imaging.decode import Picture
from gedi.model.raster import runs_of
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Polygon

Field = NDArray[np.float32]

_CHROMA = 0.8  # its weight, since JPEG smears it
_OTHER_COLOUR = 0.3  # a pixel is so far from any blend of letter and ground, by their contrast
_CORE = 0.7  # the share of a letter's pixels that may be paled by its edge
_END_MARGIN, _SIDE_MARGIN = 1.2, 0.4  # in heights of a letter
_MOST_PIXELS = 2_500_000


class Matte(NamedTuple):
    runs: Runs
    explained: float  # the share of the line's colour, in its band, that lies in its known letters


def matte_of(piece: Piece, page: Picture, step: int, taken: Mask) -> Matte:
    """On the page itself, which is `step` times the size. They are added to those taken."""
    band = Polygon(piece.outline(_END_MARGIN, _SIDE_MARGIN) * step)
    window = band.bounds.grown(3 * step).window_on(*taken.shape[::-1])
    left, top, right, bottom = cells = Box.around(np.divide(window, step)).window
    part = np.s_[top * step : bottom * step, left * step : right * step]
    coarsening = max(step - 2, math.ceil(math.sqrt(taken[part].size / _MOST_PIXELS)))
    picture, scale = reduced(page[part], coarsening), step / coarsening
    letters = _scaled(piece.runs.mask(cells), scale, picture.shape)
    inside = _scaled(runs_of(Polygon(band.outline / step), cells).mask(cells), scale, picture.shape)
    if not letters.any():
        return Matte(Runs(), 0)
    text, explained = _matte(picture, letters, inside, piece.height * scale, piece.stroke * scale)
    text = _scaled(text, coarsening, taken[part].shape) & ~taken[part]
    taken[part] |= text
    return Matte(Runs.from_mask(text, left * step, top * step), explained)


def _scaled(mask: Mask, scale: float, shape: tuple[int, ...]) -> Mask:
    if scale == 1:
        return mask
    size = math.ceil(mask.shape[1] * scale), math.ceil(mask.shape[0] * scale)
    return np.asarray(cv2.resize(mask.view(np.uint8) * 255, size)[: shape[0], : shape[1]] > 127)


def _matte(
    picture: Picture, letters: Mask, band: Mask, height: float, stroke: float
) -> tuple[Mask, float]:
    """The pixels that are more of the letters' colour than of the ground's.

    That adds the dots, accents and missed letters that lie in the line's band."""
    colours = np.array([1, _CHROMA, _CHROMA], np.float32) * in_luma_and_chroma(picture)
    near = grown(letters, *[2 + int(stroke / 8)] * 2)
    ground = _spread(colours, ~near, max(3, min(height / 5, stroke * 1.5)))
    differences = colours - ground
    strengths = _dot(differences, differences)
    face = _spread(colours, _cores(letters, strengths, stroke), 2 * height) - ground
    contrast = _dot(face, face) + 1
    share = _dot(differences, face) / contrast
    blend = strengths / contrast - share**2 < _OTHER_COLOUR**2
    text = ((share > 0.5) & blend).view(np.uint8)
    count, labels = cv2.connectedComponents(text)
    inside = np.bincount(labels[band], minlength=count) > 0.9 * np.bincount(labels.ravel())
    inside &= np.bincount(labels[share > 0.75], minlength=count) > 0
    alike, close = text.view(bool), grown(letters, 1, 1)
    return alike & (inside[labels] | close), (alike & close).sum() / max(1, (alike & band).sum())


def _cores(letters: Mask, strengths: Field, stroke: float) -> Mask:
    """Where the letters have their full colour."""
    if stroke > 4:
        return cv2.erode(letters.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)
    paled = min(_CORE + 0.5 / (1 + stroke), 0.95)
    return np.asarray(letters & (strengths >= np.quantile(strengths[letters], paled)))


def _spread(colours: Field, known: Mask, reach: float) -> Field:
    """The local mean of the known pixels; far from any, the mean of them all."""
    height, width = known.shape
    weighted = cv2.merge([colours, np.ones_like(colours[..., 0])])
    weighted = cv2.copyTo(weighted, known.view(np.uint8), np.zeros_like(weighted))
    size = math.ceil(width / reach), math.ceil(height / reach)
    small = cv2.resize(weighted, size, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (3, 3), 0.6) + 0.01 * small.mean(axis=(0, 1))
    return np.asarray(cv2.resize(small[..., :3] / (small[..., 3:] + 1e-9), (width, height)))


def _dot(first: Field, second: Field) -> Field:
    return np.asarray(cv2.transform(first * second, np.ones((1, 3), np.float32)))
