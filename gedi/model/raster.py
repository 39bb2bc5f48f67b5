"""The pixels of a shape: those whose centre lies in it."""

import numpy as np

from gedi.errors import GediError
from gedi.model.runs import Runs, Window
from gedi.model.shapes import Pixels, Points, Shape

MAX_RUNS = 10_000_000  # all the ink of a page of 100 megapixels has fewer


def check_runs(count: int) -> None:
    """Before they are made, since a few numbers can describe billions."""
    if count > MAX_RUNS:
        raise GediError(f"A zone's pixels are over the limit of {MAX_RUNS:,} runs.")


def runs_of(shape: Shape, window: Window) -> Runs:
    return (
        shape.runs.clipped(window) if isinstance(shape, Pixels) else filled([shape.outline], window)
    )


def filled(outlines: list[Points], window: Window) -> Runs:
    """The pixels of a window that lie in any of the outlines."""
    left, top, right, bottom = window
    x0, y0 = np.concatenate(outlines).T
    x1, y1 = np.concatenate([part for o in outlines for part in (o[1:], o[:1])]).T
    first = np.ceil(np.minimum(y0, y1) - 0.5).clip(top, bottom).astype(np.int64)
    crossings = np.ceil(np.maximum(y0, y1) - 0.5).clip(top, bottom).astype(np.int64) - first
    check_runs(crossings.sum() // 2)
    edge = np.repeat(np.arange(len(first)), crossings)
    rows = np.arange(len(edge)) + (first - crossings.cumsum() + crossings)[edge]
    x = x0[edge] + (rows + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    columns = np.ceil(x - 0.5).clip(left, right).astype(np.int64)
    outline = np.repeat(np.arange(len(outlines)), list(map(len, outlines)))[edge]
    order = np.lexsort((columns, outline, rows))
    runs = np.column_stack([rows[order[::2]], columns[order[::2]], columns[order[1::2]]])
    return Runs(runs[np.lexsort((runs[:, 1], runs[:, 0]))])
