"""The first pass of a search: over every row of an index, by its code alone."""

import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.catalogue import ROW
from gedi.assist.alike.looks import UNIT, Codes
from gedi.assist.alike.sketches import CODE
from gedi.assist.index import Rows

_STRETCH, _SCALE = 2.2, 4.0  # the most that proportions and size may differ, as factors
_SPARE = 30  # times as many rows as wanted are compared with each code, and by their shapes
_CHUNK = 2048  # rows, which stay in the processor's cache


def sifted(
    rows: Rows, codes: Codes, sizes: NDArray[np.intp], count: int
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The rows nearest to any of these codes, with their cosines. `sizes` has the width and
    height that go with each code."""
    rough = _products(rows, codes.mean(axis=0, dtype=np.float32))
    step = len(rows) // (20 * _SPARE * count) + 1  # a sample tells the threshold
    near = np.flatnonzero(rough >= np.sort(rough[::step])[-_SPARE * count // step :][:1])
    windows = rows["window"][near, None].astype(float)
    across, down = np.log(np.maximum(1, windows[..., 2:] - windows[..., :2]) / sizes).T
    fits = (abs(across - down) < np.log(_STRETCH)) & (abs(across + down) < 2 * np.log(_SCALE))
    near = near[fits.any(axis=0)]
    cosines = (rows["code"][near] @ (codes.T / np.float32(UNIT**2))).max(axis=1)
    best = np.argsort(-cosines, kind="stable")[:count]
    return near[best], cosines[best]


def _products(rows: Rows, code: NDArray[np.float32]) -> NDArray[np.float32]:
    """Whole rows are multiplied, with zeros for their boxes, since picking the codes is slower."""
    raw = np.ascontiguousarray(rows).view(np.int8).reshape(-1, ROW.itemsize)
    weights, products = np.pad(code, (0, ROW.itemsize - CODE)), np.empty(len(rows), np.float32)
    for at in range(0, len(rows), _CHUNK):
        np.dot(raw[at : at + _CHUNK].astype(np.float32), weights, products[at : at + _CHUNK])
    return products
