"""What the network makes of pieces of ink."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.elastic import Cells
from gedi.assist.alike.sketches import CELL, CODE, COLUMNS, FEATURES, ROWS, sketch_of
from gedi.assist.networks import outputs_of
from gedi.model.runs import Mask

Codes = NDArray[np.int8]  # (piece, CODE), each of the length UNIT

NETWORK = "alike"
UNIT = 127
_GRID = ROWS // CELL, COLUMNS // CELL
_FAINT = 0.03  # the share of ink at which a cell counts half


class Looks(NamedTuple):
    codes: Codes
    cells: Cells


def looks_of(pieces: Iterable[Mask]) -> Looks:
    codes, cells = [], []
    for sketch in map(sketch_of, pieces):  # OpenCV gains nothing by batches
        code, features = outputs_of(NETWORK, sketch[None, None], ["codes", "cells"])
        codes.append(unit(code))
        cells.append(unit(features[0].transpose(1, 2, 0)) * _weights(sketch))
    return Looks(
        in_bytes(np.array(codes).reshape(-1, CODE)),
        np.array(cells, np.float32).reshape(-1, *_GRID, FEATURES),
    )


def in_bytes(values: NDArray[np.float32]) -> NDArray[np.int8]:
    return np.asarray(np.rint(UNIT * values), np.int8)


def _weights(sketch: NDArray[np.float32]) -> NDArray[np.float32]:
    """Bare paper is no sign of likeness."""
    ink = cv2.GaussianBlur(cv2.resize(sketch, _GRID[::-1], interpolation=cv2.INTER_AREA), (0, 0), 1)
    return np.asarray(ink / (ink + _FAINT), np.float32)[..., None]


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
