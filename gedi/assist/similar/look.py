"""What the index keeps of a page: its landmarks, its texture and its pairs of lines."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.index import Describer, Rows
from gedi.assist.similar.sketch import Sketch
from gedi.imaging.scan import Scan
from gedi.model.zone import Zone

SIZES = 24  # of landmarks, four to an octave
_LANDMARKS, _SMALLEST = 192, 6.4
_PAIR_BINS, _WIDEST = (6, 6, 4), 800
_PATTERNS = np.array([[1, 2], [4, 8], [16, 32]], np.float32)  # numbers each way to ink six pixels
_TEXTURE_STEPS = {2: 90, 4: 50, 8: 50}  # with the shade from which a pixel counts as ink

# In this order, so that the codes are aligned.
LOOK = np.dtype(
    [
        ("codes", "u8", _LANDMARKS),
        ("x", "u1", _LANDMARKS),  # in 256ths of the page
        ("y", "u1", _LANDMARKS),
        ("size", "u1", _LANDMARKS),
        ("count", "u1"),
        ("texture", "u1", 63 * len(_TEXTURE_STEPS)),
        ("line_pairs", "u1", math.prod(_PAIR_BINS)),
    ],
    align=True,
)


def describe(scan: Scan, _zones: Sequence[Zone] = ()) -> Rows:
    sketch, look = scan.once(Sketch.of), np.zeros(1, LOOK)
    points, sizes, traits = sketch.landmarks(4, _LANDMARKS)
    look["count"] = count = len(points)
    look["codes"][0, :count] = _codes(traits)
    look["x"][0, :count], look["y"][0, :count] = (256 * points / sketch.size).clip(0, 255).T
    look["size"][0, :count] = (4 * np.log2(sizes / _SMALLEST)).clip(0, SIZES - 1)
    look["texture"] = _texture(sketch)
    look["line_pairs"] = _line_pairs(sketch)
    return look


LOOKS = Describer("looks", 2, LOOK, describe)


def _codes(traits: NDArray[np.float32]) -> NDArray[np.uint64]:
    """64 bits each, of which like traits share most."""
    cells = traits.reshape(-1, 16, 8)
    centred = (cells - cells.mean(axis=1, keepdims=True)).reshape(-1, 128)
    return np.packbits(centred @ _planes() > 0).view(np.uint64)


@cache
def _planes() -> NDArray[Any]:
    """numpy keeps the numbers of RandomState the same in all its releases."""
    return np.linalg.qr(np.random.RandomState(0).normal(size=(128, 64)))[0]


def _texture(sketch: Sketch) -> NDArray[Any]:
    """How often each small pattern occurs, at the scales of strokes, letters and lines."""
    parts = []
    for step, shade in _TEXTURE_STEPS.items():
        patterns = cv2.filter2D((sketch.reduced(step) > shade).view(np.uint8), -1, _PATTERNS)
        parts.append(_shares(np.bincount(patterns.ravel(), minlength=64)[1:]))
    return np.concatenate(parts)


def _line_pairs(sketch: Sketch) -> NDArray[Any]:
    """Pairs of lines by their lengths and their offset across. They tell columns from tables."""
    starts, ends = sketch.lines()
    lengths, middles = (ends - starts).real, (starts + ends).real / 2
    one, other = np.triu_indices(len(lengths), 1)
    measures = np.c_[lengths[one], lengths[other], abs(middles[one] - middles[other])]
    roots = np.sqrt(measures / _WIDEST).clip(0, 1)
    return _shares(np.histogramdd(roots, _PAIR_BINS, [(0.15, 1), (0.15, 1), (0, 1)])[0].ravel())


def _shares(counts: NDArray[Any]) -> NDArray[Any]:
    """As bytes. Between square roots, distance is Hellinger's."""
    return np.asarray(255 * np.sqrt(counts / (counts.sum() + 50))).round()
