"""Arithmetic on many boxes at once. A box is a row of its edges: left, top, right and bottom."""

from collections.abc import Iterable

import numpy as np

from gedi.assist.arrays import Floats, Numbers
from gedi.model.shapes import Box, Points, Shape, extent

Edges = Floats


def edges_of(shapes: Iterable[Shape]) -> Edges:
    boxes = np.array(list(map(extent, shapes)), float).reshape(-1, 4)
    return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])


def sides(edges: Numbers) -> Floats:
    """Widths and heights."""
    return np.asarray(edges[:, 2:] - edges[:, :2], float).T


def centres(edges: Numbers) -> Points:
    return np.asarray((edges[:, :2] + edges[:, 2:]) / 2)


def around(edges: Numbers) -> Floats:
    return np.asarray(np.r_[edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)], float)


def gaps(first: Numbers, second: Numbers) -> Floats:
    """Between boxes, in x and in y. It is negative where they overlap."""
    starts = np.maximum(first[..., :2], second[..., :2])
    return np.asarray(starts - np.minimum(first[..., 2:], second[..., 2:]), float)


def areas_of(edges: Numbers) -> Floats:
    return np.asarray((edges[..., 2:] - edges[..., :2]).prod(axis=-1), float)


def shared_areas(first: Numbers, second: Numbers) -> Floats:
    return np.asarray((-gaps(first, second)).clip(0).prod(axis=-1))


def share_within(edges: Numbers, others: Numbers) -> Floats:
    """How much of each box lies in the other."""
    return shared_areas(edges, others) / areas_of(edges)


def share_inside(box: Box, other: Box) -> float:
    """The same for one box, for which numpy would be slow."""
    across = min(box.right, other.right) - max(box.x, other.x)
    down = min(box.bottom, other.bottom) - max(box.y, other.y)
    return max(0, across) * max(0, down) / max(1, box.area)
