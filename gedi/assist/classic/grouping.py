"""Neighbours among points, the groups that links make, and statistics of each group."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from gedi.assist.arrays import Floats, Ints, Numbers
from gedi.model.shapes import Points


def nearest(points: Points, count: int, among: Points | None = None) -> Ints:
    """A row for each point, nearest first. Without `among`, each is its own first neighbour."""
    among = points if among is None else among
    return np.asarray(KDTree(among).query(points, range(1, min(count, len(among)) + 1))[1])


def pairs_of(neighbours: Ints) -> tuple[Ints, Ints]:
    return np.arange(len(neighbours)).repeat(neighbours.shape[1]), neighbours.ravel()


def linked(count: int, first: Ints, second: Ints) -> Ints:
    """The group of each of so many things, given the pairs that belong together."""
    graph = coo_array((np.ones(len(first), bool), (first, second)), (count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)


def renumbered(groups: Numbers) -> Ints:
    return np.unique(groups, return_inverse=True)[1]


def means(groups: Ints, values: Numbers, weights: Numbers | float = 1) -> Floats:
    weights = np.broadcast_to(weights, values.shape)
    return np.bincount(groups, values * weights) / np.maximum(np.bincount(groups, weights), 1e-9)


def quantiles(groups: Ints, values: Numbers, share: float = 0.5) -> Numbers:
    """No group may be empty."""
    counts = np.bincount(groups)
    places = counts.cumsum() - counts + ((counts - 1) * share).round().astype(int)
    return np.asarray(values[np.lexsort((values, groups))[places]])


def least_of_each(groups: Ints, values: Numbers) -> Ints:
    """Where the least value of each group is."""
    order = np.lexsort((values, groups))
    return np.asarray(order[np.diff(groups[order], prepend=-1) != 0])


def spans(groups: Ints, edges: Numbers) -> Floats:
    """The left, top, right and bottom around the boxes of each group."""
    signs = np.array([1.0, 1, -1, -1])
    least = np.full((4, groups.max(initial=-1) + 1), np.inf)
    for side in range(4):
        np.minimum.at(least[side], groups, edges[:, side] * signs[side])
    return np.asarray(least.T * signs)


def ratio(first: Numbers, second: Numbers | float) -> Floats:
    """Of the greater to the less."""
    return np.asarray(np.maximum(first, second) / np.maximum(np.minimum(first, second), 1e-9))
