"""How much of one page's landmarks each other page has, in the same arrangement."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gedi.assist.index import Rows
from gedi.assist.similar.look import SIZES
from gedi.compiled import compiled

_REACH, _CELL, _BIN = 40, 16, 5  # in 256ths of the page: of a shift, of the look-up, of a vote
_UNLIKE = 18  # differing bits of 64
_FURTHEST = _REACH + _CELL
_BINS = 2 * _FURTHEST // _BIN + 2


def votes(query: np.void, looks: Rows) -> NDArray[np.float64]:
    """Each landmark votes for the shift to its best match. A page gets its best shift's votes."""
    codes, x, y, size = (query[name][: query["count"]] for name in ("codes", "x", "y", "size"))
    middles = np.arange(_CELL // 2, 256, _CELL)[:, None]
    across, down = (abs(middles - place) <= _REACH for place in (x, y))
    sized = abs(np.arange(SIZES)[:, None] - size) <= 1
    # For each cell and size, the few landmarks that are worth comparing.
    near = (across[:, None, None] & down[:, None] & sized).reshape(len(across) ** 2 * SIZES, -1)
    starts, listed = np.append(0, near.sum(axis=1).cumsum()), near.nonzero()[1]
    looks = looks.view()
    looks.flags.writeable = False  # as the index's are, so that it is compiled only once
    return _count(starts, codes[listed], x[listed].astype(int), y[listed].astype(int), looks)


@compiled
def _count(starts: Any, codes: Any, x: Any, y: Any, looks: Any) -> NDArray[np.float64]:
    best_votes, shifts = np.zeros(len(looks)), np.zeros((_BINS, _BINS), np.int32)
    for page in range(len(looks)):
        look, most = looks[page], 0
        shifts.fill(0)
        for at in range(look["count"]):
            across, down, code = np.int64(look["x"][at]), np.int64(look["y"][at]), look["codes"][at]
            key = (across // _CELL * (256 // _CELL) + down // _CELL) * SIZES + int(look["size"][at])
            best = _UNLIKE << 32  # the distance, and below it whose that is
            for other in range(starts[key], starts[key + 1]):
                best = min(best, _bits_in(codes[np.uint64(other)] ^ code) << 32 | other)
            weight, match = _UNLIKE - (best >> 32), best & 0xFFFFFFFF
            if weight > 0:
                left = (_FURTHEST + across - x[match]) // _BIN
                top = (_FURTHEST + down - y[match]) // _BIN
                for column in (left, left + 1):
                    for row in (top, top + 1):
                        shifts[column, row] += weight
                        most = max(most, shifts[column, row])
        best_votes[page] = most / _UNLIKE
    return best_votes


@compiled
def _bits_in(word: Any) -> Any:
    """The compiler knows this loop, and makes it one instruction."""
    bits = 0
    while word != 0:
        word = word & (word - np.uint64(1))
        bits += 1
    return bits
