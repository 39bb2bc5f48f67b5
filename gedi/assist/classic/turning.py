"""Measures along and across lines that run at an angle, in degrees counter-clockwise."""

import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.compiled import compiled
from gedi.model.shapes import OrientedBox, Points


def axes_at(angle: float) -> Points:
    """`points @ axes.T` goes from the page to the line, and `points @ axes` back."""
    return OrientedBox(0, 0, 0, 0, angle).axes


def extents(runs: Ints, angles: Floats) -> Floats:
    """The edges of each component at its own angle. A run is row, start, end and component."""
    edges = np.tile([np.inf, np.inf, -np.inf, -np.inf], (len(angles), 1))
    _widen(edges, runs, np.cos(np.radians(angles)), np.sin(np.radians(angles)))
    return np.asarray(np.nan_to_num(edges, posinf=0, neginf=0))


@compiled
def _widen(edges: Floats, runs: Ints, cosines: Floats, sines: Floats) -> None:
    for at in range(len(runs)):
        y, owner = runs[at, 0] + 0.5, runs[at, 3]
        for x in (runs[at, 1] + 0.5, runs[at, 2] - 0.5):
            along = x * cosines[owner] - y * sines[owner]
            across = x * sines[owner] + y * cosines[owner]
            edges[owner, 0] = min(edges[owner, 0], along - 0.5)
            edges[owner, 1] = min(edges[owner, 1], across - 0.5)
            edges[owner, 2] = max(edges[owner, 2], along + 0.5)
            edges[owner, 3] = max(edges[owner, 3], across + 0.5)
