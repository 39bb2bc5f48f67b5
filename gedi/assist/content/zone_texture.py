"""What a patch is made of, wherever it lies: its runs, its profiles and its edges."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.imaging.decode import Picture
from gedi.model.runs import Mask
from gedi.model.shapes import Points

_RUN_LENGTHS = np.array([0.15, 0.3, 0.6, 1.2, 2.5, 6, 15])  # in letters
_SCAN_LINES = 48  # in each direction


def runs(ink: Mask, unit: float) -> Iterator[float]:
    """How ink and paper are shared among runs of each length: across and down."""
    for lines in (ink, ink.T):
        lengths = _lengths(lines[:: len(lines) // _SCAN_LINES + 1])
        for own in (lengths[::2], lengths[1::2]):
            bins = np.searchsorted(_RUN_LENGTHS * unit, own)
            yield from np.sqrt(np.bincount(bins, own, len(_RUN_LENGTHS) + 1) / (own.sum() + 1))


def profile(shares: Points, unit: float) -> Iterator[float]:
    """The bands of ink along one axis, the gaps between them, and how evenly they repeat."""
    mean = shares.sum() / len(shares)
    lengths = _lengths(shares[None] > 0.2 * mean) / unit
    bands, gaps = lengths[::2], lengths[1::2]
    yield from np.log1p([len(bands), (gaps > 1).sum(), (gaps > 2.5).sum()])
    for some in (bands, gaps):
        yield from np.log1p([some.sum() / max(1, len(some)), some.max(initial=0)])
    yield from (gaps.sum() * unit / len(shares), shares.max(), (shares > 0.8).sum() / len(shares))
    yield from np.interp((0.1, 0.3, 0.5, 0.7, 0.9), *_spread(shares))
    waves = np.concatenate([shares - mean, np.zeros(int(6 * unit))])
    echoes = np.correlate(waves, waves[: len(shares)])
    yield np.sqrt(echoes[0] / len(shares)) / mean
    yield echoes[int(1.5 * unit) :].max(initial=0) / (echoes[0] + 1e-6)


def texture(grey: Picture) -> Iterator[float]:
    """The slant of strokes, and the share of middle tones."""
    dark, light = int(grey.min()), int(grey.max())
    x, y = (cv2.Sobel(grey, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    strength, angle = cv2.cartToPolar(x, y)
    slants = np.bincount((angle.ravel() * (12 / np.pi) + 0.5).astype(int), strength.ravel(), 36)
    yield from np.sqrt(slants.reshape(3, 12).sum(axis=0) / (slants.sum() + 1))
    tones = cv2.calcHist([grey], [0], None, [5], [dark, light + 1])
    yield from np.sqrt(tones.ravel() / grey.size)


def _lengths(lines: Mask) -> NDArray[np.intp]:
    """Of ink and paper in turn, from the first ink to the last, with the lines end to end."""
    flat = np.zeros((len(lines), lines.shape[1] + 2), bool)
    flat[:, 1:-1] = lines
    return np.diff(np.flatnonzero(flat.ravel()[1:] != flat.ravel()[:-1]))


def _spread(shares: Points) -> tuple[Points, Points]:
    return shares.cumsum() / (shares.sum() + 1e-6), np.arange(len(shares)) / len(shares)
