"""Pixels numbered column by column, as COCO's masks and pixel lists have them."""

import numpy as np
from numpy.typing import NDArray

from gedi.model.runs import Runs

Numbers = NDArray[np.int64]


def from_columns(starts: Numbers, ends: Numbers, height: int) -> Runs:
    """From spans of pixel numbers, counted from 0. A span may go on into further columns."""
    starts, ends = starts[ends > starts], ends[ends > starts]
    first = starts // height
    pieces = (ends - 1) // height + 1 - first
    span = np.repeat(np.arange(len(starts)), pieces)
    columns = np.arange(len(span)) + (first - pieces.cumsum() + pieces)[span]
    rows = (np.column_stack([starts, ends])[span] - columns[:, None] * height).clip(0, height)
    return _transposed(Runs(np.column_stack([columns, rows])))


def to_columns(runs: Runs, height: int) -> tuple[Numbers, Numbers]:
    """The starts and ends of the spans of pixels that lie on the page."""
    columns, tops, bottoms = _transposed(runs).array.astype(np.int64).T
    starts, ends = columns * height + tops, columns * height + bottoms
    apart = starts[1:] != ends[:-1]
    return starts[np.append(True, apart)], ends[np.append(apart, True)]


def _transposed(runs: Runs) -> Runs:
    left, top, _, _ = runs.window
    return Runs.from_mask(runs.mask().T, top, left) if runs else runs
