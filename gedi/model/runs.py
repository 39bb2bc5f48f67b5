"""A set of pixels, stored as horizontal runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gedi.errors import GediError

Mask = NDArray[np.bool_]
Window = tuple[int, int, int, int]  # left, top, right, bottom; the last two are excluded

_MOST_CELLS = 500_000_000  # of a mask: the largest page
_ROW = 1 << 32  # folds (row, column) into one sortable number; coordinates are far smaller


class Runs:
    """Rows of (row, first column, end column) in page coordinates: sorted, apart, not empty."""

    __slots__ = ("array", "window")

    def __init__(self, runs: ArrayLike = ()) -> None:
        array = np.asarray(runs, dtype=np.int64).reshape(-1, 3)
        array = array.compress(array[:, 2] > array[:, 1], axis=0)
        starts, ends = _folded(array)
        if (starts[1:] <= ends[:-1]).any():
            array = _covered(starts, ends, np.ones(len(starts), np.int64))
        self.array: NDArray[np.int32] = array.astype(np.int32)
        self.array.flags.writeable = False
        self.window: Window = (0, 0, 0, 0)
        if len(array):
            left, right = int(array[:, 1].min()), int(array[:, 2].max())
            self.window = (left, int(array[0, 0]), right, int(array[-1, 0]) + 1)

    @classmethod
    def from_mask(cls, mask: NDArray[Any], left: int = 0, top: int = 0) -> Runs:
        padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
        padded[:, 1:-1] = mask
        edges = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
        rows, columns = np.divmod(edges, mask.shape[1] + 1)
        return cls(np.column_stack([rows[::2] + top, columns[::2] + left, columns[1::2] + left]))

    def mask(self, window: Window | None = None, step: int = 1) -> Mask:
        """The pixels in a window. With a step, a cell of step x step is set if any pixel is."""
        left, top, right, bottom = window = window or self.window
        if (right - left) * (bottom - top) > _MOST_CELLS * step**2:
            raise GediError(f"A pixel region's box is over the limit of {_MOST_CELLS:,} pixels.")
        if step > 1:
            return painted([self], np.ones(1, bool), window, step)
        # Runs do not overlap, so the mask is gaps and runs by turns.
        width, height, runs = right - left, bottom - top, self._within(window).astype(np.int64)
        edges = ((runs[:, :1] - top) * width + runs[:, 1:] - left).ravel()
        spans = np.diff(edges, prepend=0, append=height * width)
        return np.repeat(np.arange(len(spans)) % 2 == 1, spans).reshape(height, width)

    def points(self) -> NDArray[np.int64]:
        """The (x, y) of every pixel."""
        return np.argwhere(self.mask())[:, ::-1] + self.window[:2]

    def corners(self) -> NDArray[np.int32]:
        """The (x, y) of the four corners of every run."""
        ends = np.concatenate([self.array[:, [1, 0]], self.array[:, [2, 0]]])
        return np.concatenate([ends, ends + np.array([0, 1], np.int32)])

    def touches(self, window: Window) -> bool:
        return len(self._within(window)) > 0

    def clipped(self, window: Window) -> Runs:
        return Runs(self._within(window))

    def _within(self, window: Window) -> NDArray[np.int32]:
        left, top, right, bottom = window
        first, last = np.searchsorted(self.array[:, 0], (top, bottom))
        runs = self.array[first:last]
        runs = runs[(runs[:, 2] > left) & (runs[:, 1] < right)]
        runs[:, 1:] = runs[:, 1:].clip(left, right)
        return runs

    @property
    def area(self) -> int:
        return int((self.array[:, 2] - self.array[:, 1]).sum())

    def moved(self, dx: int, dy: int) -> Runs:
        """They stay sorted and apart, which spares the checks."""
        if not self:
            return self
        moved, (left, top, right, bottom) = Runs.__new__(Runs), self.window
        moved.array = (self.array + np.array([dy, dx, dx])).astype(np.int32)
        moved.array.flags.writeable = False
        moved.window = left + dx, top + dy, right + dx, bottom + dy
        return moved

    def __or__(self, other: Runs) -> Runs:
        return Runs(np.concatenate([self.array, other.array]))

    def __sub__(self, other: Runs) -> Runs:
        weights = np.repeat([1, -1], [len(self), len(other)])
        return Runs(_covered(*_folded(np.concatenate([self.array, other.array])), weights))

    def __and__(self, other: Runs) -> Runs:
        return self - (self - other)

    def __len__(self) -> int:
        return len(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Runs) and np.array_equal(self.array, other.array)

    def __repr__(self) -> str:
        return f"<{len(self)} runs in {self.window}>"


def painted(
    regions: Sequence[Runs], values: NDArray[Any], window: Window, step: int
) -> NDArray[Any]:
    """Cells of step x step, each with the value of the last region that has a pixel there, or 0."""
    left, top, right, bottom = window
    width, height = -((left - right) // step), -((top - bottom) // step)
    rows, starts, ends = np.concatenate([region.array.T for region in regions], axis=1)
    inside = (rows >= top) & (rows < bottom) & (ends > left) & (starts < right)
    firsts = (np.maximum(starts[inside], left) - left) // step
    lengths = (np.minimum(ends[inside], right) - left - 1) // step + 1 - firsts
    places = ((rows[inside] - top) // step).astype(np.intp) * width + firsts
    places = (places - lengths.cumsum() + lengths).repeat(lengths)
    cells = np.zeros(height * width, values.dtype)
    of_runs = values.repeat(list(map(len, regions)))[inside]
    cells[places + np.arange(len(places))] = of_runs.repeat(lengths)
    return cells.reshape(height, width)


def _folded(runs: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    rows = runs[:, 0].astype(np.int64) * _ROW + _ROW // 2
    return rows + runs[:, 1], rows + runs[:, 2]


def _covered(
    starts: NDArray[np.int64], ends: NDArray[np.int64], weights: NDArray[np.int64]
) -> NDArray[np.int64]:
    """The runs where the weights of the given spans add up to more than zero."""
    places, slots = np.unique(np.concatenate([starts, ends]), return_inverse=True)
    inside = np.cumsum(np.bincount(slots, np.concatenate([weights, -weights]))) > 0
    rows, columns = np.divmod(places[np.diff(inside, prepend=False)], _ROW)
    columns -= _ROW // 2
    return np.column_stack([rows[::2], columns[::2], columns[1::2]])
