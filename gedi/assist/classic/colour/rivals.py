"""Chooses among chains that overlap."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import around, sides
from gedi.assist.classic.colour.blobs import Blobs
from gedi.assist.classic.colour.chains import Chain
from gedi.assist.classic.grouping import ratio
from gedi.assist.classic.turning import axes_at, extents
from gedi.model.runs import Runs
from gedi.model.shapes import Box, Points

SURE = 2.0  # log odds
FAR_LARGER = 5  # a row of panels may pass for letters, and must not hide the text on them
_KINSHIP = 2.0  # what it adds to them to be set in the colour and stroke of a sure line


class Piece(NamedTuple):
    """Of a line."""

    odds: float
    runs: Runs
    angle: float
    box: Floats  # along and across it
    height: float  # of its letters
    stroke: float

    def outline(self, ends: float = 0, sides: float = 0) -> Points:
        """With margins, in heights of a letter."""
        margins = np.array([-ends, -sides, ends, sides]) * self.height
        return Box.around(self.box + margins).outline @ axes_at(self.angle)


def winners(blobs: Blobs, chains: list[Chain], shape: tuple[int, ...]) -> Iterator[Piece]:
    """The likeliest chain claims its place on the page, and the others keep what is left."""
    claimed = np.zeros([side // blobs.step + 1 for side in shape[:2]], np.float32)
    runs = blobs.runs[blobs.runs[:, 3].argsort(kind="stable")]
    counts = np.bincount(runs[:, 3])
    starts, strokes, colours = counts.cumsum() - counts, blobs.strokes, blobs.colours
    samples = runs[starts[:, None] + (counts[:, None] * np.linspace(0.1, 0.9, 5)).astype(int)]
    rows, columns = samples[..., 0], samples[..., 1:3].sum(axis=2) // 2
    styles = defaultdict[tuple[int, int], list[float]](list)
    for odds, chained, angle, size in chains:
        claims = claimed[rows[chained], columns[chained]]
        free = ((claims > 0) & (claims < FAR_LARGER * size)).sum(axis=1) < 2
        if free.sum() >= min(len(free), max(3, len(free) / 4)):
            own: Ints = chained[free]
            own_runs = np.vstack([runs[starts[blob] :][: counts[blob]] for blob in own])
            own_runs[:, 3] = np.arange(len(own)).repeat(counts[own])
            edges = extents(own_runs, np.full(len(own), angle))
            height, stroke = float(np.median(sides(edges)[1])), float(np.median(strokes[own]))
            if len(own) > 1:
                odds = _with_kinship(odds, stroke, styles[colours[own[0]], round(angle / 15)])
            piece = Piece(odds, Runs(own_runs[:, :3]), angle, around(edges), height, stroke)
            cv2.fillConvexPoly(claimed, piece.outline().round().astype(np.int32), (size,))
            yield piece


def _with_kinship(odds: float, stroke: float, sure_strokes: list[float]) -> float:
    """A short word says little of itself, but a design uses few styles."""
    if odds > SURE:
        sure_strokes.append(stroke)
    elif sure_strokes and ratio(np.array(sure_strokes), stroke).min() < 1.25:
        return min(odds + _KINSHIP, SURE)
    return odds
