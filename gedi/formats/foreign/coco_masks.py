"""COCO's run-length masks: the lengths of gaps and runs by turns, as a list or packed as text."""

from typing import Any

import numpy as np

from gedi.formats.columns import Numbers, from_columns, to_columns
from gedi.imaging.decode import MAX_PIXELS, Size
from gedi.model.runs import Runs

_FIRST, _BITS, _MORE, _SIGN = 48, 5, 0x20, 0x10
_MOST_DIGITS = 7


def decode(mask: dict[str, Any]) -> Runs:
    """Raises ValueError, or TypeError or KeyError if it is no mask at all."""
    (height, width), counts = map(int, mask["size"]), mask["counts"]
    lengths = _unpacked(counts) if isinstance(counts, str) else np.array(counts, np.int64)
    if not 0 < height * width <= MAX_PIXELS or height < 0 or lengths.ndim != 1:
        raise ValueError
    edges = lengths.cumsum()
    if (lengths < 0).any() or edges.max(initial=0) > height * width:
        raise ValueError
    return from_columns(edges[:-1:2], edges[1::2], height)


def encode(runs: Runs, size: Size, packed: bool) -> dict[str, Any]:
    width, height = size
    edges = np.column_stack(to_columns(runs, height)).ravel()
    lengths = np.trim_zeros(np.diff(edges, prepend=0, append=width * height), "b")
    return {"size": [height, width], "counts": _packed(lengths) if packed else lengths.tolist()}


def _unpacked(text: str) -> Numbers:
    """Signed numbers of five bits a letter. From the fourth, each adds to the one two before."""
    digits = np.frombuffer(text.encode("ascii"), np.uint8).astype(np.int64) - _FIRST
    lasts = np.flatnonzero(digits & _MORE == 0)
    sizes = np.diff(lasts, prepend=-1)
    if not len(lasts) or lasts[-1] != len(digits) - 1 or sizes.max() > _MOST_DIGITS:
        raise ValueError
    places = np.arange(len(digits)) - np.repeat(lasts + 1 - sizes, sizes)
    numbers: Numbers = np.add.reduceat((digits & 0x1F) << _BITS * places, lasts + 1 - sizes)
    numbers -= (digits[lasts] & _SIGN > 0) << _BITS * sizes
    numbers[1::2], numbers[2::2] = numbers[1::2].cumsum(), numbers[2::2].cumsum()
    return numbers


def _packed(lengths: Numbers) -> str:
    numbers = np.concatenate([lengths[:3], lengths[3:] - lengths[1:-2]])
    shifted = numbers[:, None] >> _BITS * np.arange(_MOST_DIGITS)
    more = (shifted < -_SIGN) | (shifted >= _SIGN)
    needed = np.column_stack([np.ones(len(numbers), bool), more[:, :-1]])
    return bytes(((shifted & 0x1F | more * _MORE) + _FIRST)[needed].astype(np.uint8)).decode()
