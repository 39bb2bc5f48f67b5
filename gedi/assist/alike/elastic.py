"""Matches sketches cell by cell, while upright strips of one slide over the other."""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.float32]  # (sketch, row, column, feature)
Likeness = NDArray[np.float32]  # 1 for the same

_ACROSS, _DOWN = 7, 3  # cells that a strip may slide
_STRAIN = 0.05  # the cost of sliding one cell further than the strip before


def likeness_of(ones: Cells, others: Cells) -> Likeness:
    """Of each of the ones to each of the others. It is nearly the same the other way round."""
    count, rows, columns, _ = others.shape
    padded = np.pad(others, ((0, 0), (_DOWN, _DOWN), (_ACROSS, _ACROSS), (0, 0)))
    by_column = padded.transpose(2, 0, 1, 3)
    drops = range(2 * _DOWN + 1)
    strips = np.stack([by_column[:, :, drop + 1 : drop + rows : 2] for drop in drops], axis=1)
    best = np.zeros((2 * _ACROSS + 1, len(drops), count, len(ones)), np.float32)
    for column in range(1, columns, 2):
        ours = ones[:, 1::2, column].reshape(len(ones), -1)
        within_reach = strips[column : column + len(best)].reshape(-1, ours.shape[1])
        best = _eased(_eased(best, 2).swapaxes(0, 1), 1).swapaxes(0, 1)
        best += (within_reach @ ours.T).reshape(best.shape)
    scale = np.sqrt(np.outer(_energy(ones), _energy(others)))
    return np.asarray(best.max(axis=(0, 1)).T / scale).clip(0, 1)


def _eased(scores: Likeness, reach: int) -> Likeness:
    """The best of each slide and those near it along the first axis, less the strain."""
    eased = scores.copy(order="K")
    for step in range(1, reach + 1):
        strained = scores - _STRAIN * step**2
        np.maximum(eased[step:], strained[:-step], out=eased[step:])
        np.maximum(eased[:-step], strained[step:], out=eased[:-step])
    return eased


def _energy(cells: Cells) -> NDArray[np.float32]:
    return np.asarray(np.square(cells[:, 1::2, 1::2]).sum(axis=(1, 2, 3)) + 1e-6)
