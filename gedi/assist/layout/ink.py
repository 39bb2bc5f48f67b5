"""The page's ink as runs, each with its mark: the connected component that it is in."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.imaging.scan import Scan
from gedi.model.runs import Runs

Marked = tuple[NDArray[np.int32], NDArray[np.intp]]


def marked_runs(scan: Scan) -> Marked:
    runs = Runs.from_mask(scan.ink).array
    labels = cv2.connectedComponents(scan.ink.view(np.uint8))[1]
    return runs, labels[runs[:, 0], runs[:, 1]].astype(np.intp)


def short_runs(scan: Scan, longest: int) -> Marked:
    """Cut up, so that no run passes through two lines."""
    runs, marks = scan.once(marked_runs)
    counts = -((runs[:, 1] - runs[:, 2]) // longest)
    pieces = runs.repeat(counts, axis=0)
    pieces[:, 1] += (np.arange(len(pieces)) - (counts.cumsum() - counts).repeat(counts)) * longest
    pieces[:, 2] = np.minimum(pieces[:, 2], pieces[:, 1] + longest)
    return pieces, marks.repeat(counts)


def guessed_height(scan: Scan) -> float | None:
    """Of a line, going by the marks. Specks count for little, and no one picture for much."""
    runs, marks = scan.once(marked_runs)
    areas = np.bincount(marks, runs[:, 2] - runs[:, 1])
    tops, bottoms = np.full(len(areas), len(scan.ink), np.int32), np.zeros(len(areas), np.int32)
    np.minimum.at(tops, marks, runs[:, 0])
    np.maximum.at(bottoms, marks, runs[:, 0] + 1)
    if not (letters := bottoms - tops > 3).any():
        return None
    weights = np.minimum(areas[letters], np.quantile(areas[letters], 0.97))
    return 1.6 * float(
        np.quantile((bottoms - tops)[letters], 0.35, weights=weights, method="inverted_cdf")
    )
