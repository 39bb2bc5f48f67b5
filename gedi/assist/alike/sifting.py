"""The first pass of a search: over every row of an index, by its code alone."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.catalogue import ROW
from gedi.assist.alike.looks import UNIT, Codes
from gedi.assist.alike.sketches import CODE
from gedi.assist.index import Rows

_STRETCH, _SCALE = 2.2, 4.0  # the most that proportions and size may differ, as factors
_SPARE = 30  # times as many rows as wanted have their shapes compared
_CHUNK = 2048  # rows, which stay in the processor's cache


def sifted(
    rows: Rows, codes: Codes, sizes: NDArray[np.intp], count: int
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The rows nearest to any of these codes, with their cosines. `sizes` has the width and
    height that go with each code."""
    cosines = _cosines(rows, codes)
    step = len(rows) // (100 * _SPARE * count) + 1  # a sample tells the threshold
    near = np.flatnonzero(cosines >= np.sort(cosines[::step])[-_SPARE * count // step :][:1])
    windows = rows["window"][near, None].astype(float)
    across, down = np.log(np.maximum(1, windows[..., 2:] - windows[..., :2]) / sizes).T
    fits = (abs(across - down) < np.log(_STRETCH)) & (abs(across + down) < 2 * np.log(_SCALE))
    near = near[fits.any(axis=0)]
    best = near[np.argsort(-cosines[near], kind="stable")[:count]]
    return best, cosines[best]


def _cosines(rows: Rows, codes: Codes) -> NDArray[np.float32]:
    """Whole rows are multiplied, with zeros for their boxes, since picking the codes is slower."""
    raw = np.ascontiguousarray(rows).view(np.int8).reshape(-1, ROW.itemsize)
    weights = np.pad(codes, ((0, 0), (0, ROW.itemsize - CODE))) / np.float32(UNIT**2)
    cosines = np.empty(len(rows), np.float32)
    for at in range(0, len(rows), _CHUNK):
        chunk = raw[at : at + _CHUNK].astype(np.float32)
        cosines[at : at + _CHUNK] = reduce(np.maximum, (chunk @ one for one in weights))
    return cosines
