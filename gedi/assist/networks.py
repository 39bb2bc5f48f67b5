"""Runs the bundled networks."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from threading import Lock
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.layout.channels import MULTIPLE
from gedi.imaging.decode import Picture
from gedi.locations import bundled

Maps = NDArray[np.float32]  # (channel, row, column)

_TILE, _CONTEXT = 1536, 128  # pixels of a side; tiles keep memory flat on any page
_BUSY = Lock()  # a network holds its input, so two threads cannot share one


def maps_of(network: str, grey: Picture, cell: int, outputs: Sequence[str]) -> list[Maps]:
    """Each output covers the picture, and paper added below it and to its right."""
    height, width = grey.shape
    paper = int(np.median(grey[::7, ::7]))
    grey = np.pad(grey, ((0, -height % MULTIPLE), (0, -width % MULTIPLE)), constant_values=paper)
    whole: list[Maps] = []
    for (rows, own_rows), (columns, own_columns) in product(*map(_tiles, grey.shape)):
        tile = grey[rows, columns]
        for at, maps in enumerate(_forward(network, tile, cell, outputs)):
            step = len(tile) // maps.shape[1]
            if at == len(whole):
                whole.append(np.empty((len(maps), *np.floor_divide(grey.shape, step)), np.float32))
            own = np.s_[:, _cells(own_rows, step), _cells(own_columns, step)]
            whole[at][:, _cells(rows, step), _cells(columns, step)][own] = maps[own]
    return whole


def outputs_of(network: str, batch: NDArray[Any], names: Sequence[str] = ()) -> list[Maps]:
    """Those named, or else all."""
    with _BUSY:
        (net := _loaded(network)).setInput(batch)
        outputs = net.forward(names or net.getUnconnectedOutLayersNames())
        return [np.array(output, np.float32) for output in outputs]


def likelihood(logits: Any) -> NDArray[Any]:
    """The logistic function, without the time that importing scipy's takes."""
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def _tiles(side: int) -> list[tuple[slice, slice]]:
    """What the network sees, and the part of that which is kept."""
    step = -(-side // -(-side // _TILE) // MULTIPLE) * MULTIPLE
    starts = [(start, min(start, _CONTEXT)) for start in range(0, side, step)]
    return [
        (slice(at - lead, at + step + _CONTEXT), slice(lead, lead + step)) for at, lead in starts
    ]


def _cells(pixels: slice, step: int) -> slice:
    return slice(pixels.start // step, pixels.stop // step)


def _forward(network: str, grey: Picture, cell: int, outputs: Sequence[str]) -> list[Maps]:
    rows, columns = (side // cell for side in grey.shape)
    cells = (
        grey.reshape(rows, cell, columns, cell).transpose(1, 3, 0, 2).reshape(1, -1, rows, columns)
    )
    batch = cells * np.float32(2 / 255) - 1
    fine, *others = (maps[0] for maps in outputs_of(network, batch, outputs))
    rows, columns = fine.shape[1:]
    unfolded = fine.reshape(-1, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
    return [unfolded.reshape(-1, 2 * rows, 2 * columns), *others]


@cache
def _loaded(network: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(
        np.fromfile(bundled(f"resources/models/{network}.onnx"), np.uint8)
    )
