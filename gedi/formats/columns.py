"""Pixels numbered column by column, as COCO's masks and pixel lists have them."""

import numpy as np
from numpy.typing import NDArray

from gedi.model.raster import check_runs
from gedi.model.runs import Runs

Numbers = NDArray[np.int64]


def from_columns(starts: Numbers, ends: Numbers, height: int) -> Runs:
    """From spans of pixel numbers, counted from 0. A span may go on into further columns."""
    starts, ends = starts[ends > starts], ends[ends > starts]
    first = starts // height
    pieces = (ends - 1) // height + 1 - first
    check_runs(pieces.sum())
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
    """A run down a column starts or ends wherever a row differs from the one above it. So the work
    follows the length of the edges, and not the area."""
    left, top, right, bottom = runs.window
    width, height = right - left + 1, bottom - top + 1
    array = runs.array - np.array([top, left, left], np.int64)
    edges = (array[:, :1] * width + array[:, 1:]).ravel()
    starts, ends = np.sort(np.concatenate([edges, edges + width]), kind="stable").reshape(-1, 2).T
    lengths = ends - starts
    check_runs((total := lengths.sum()) // 2)
    differing = np.arange(total) + np.repeat(ends - lengths.cumsum(), lengths)
    rows, columns = np.divmod(differing, width)
    columns, rows = np.divmod(np.sort(columns * height + rows), height)
    return Runs(np.column_stack([columns[::2] + left, rows[::2] + top, rows[1::2] + top]))
