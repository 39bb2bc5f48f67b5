"""Sorts zones into groups that look alike."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from gedi.assist.alike.elastic import likeness_of
from gedi.assist.alike.looks import UNIT, Codes
from gedi.parallel.runner import Progress, quiet

_NEIGHBOURS = 16


def groups_among(
    codes: Codes, cells: NDArray[np.int8], least: float, progress: Progress = quiet
) -> list[dict[int, float]]:
    """The largest first. Each has its members, the most typical first, with their likeness to
    their nearest. Outliers are in none. Cells come in bytes, to fit in memory."""
    if (count := len(codes)) < 2:
        return []
    nearest = NearestNeighbors(n_neighbors=min(_NEIGHBOURS, count - 1)).fit(codes.astype("f4"))
    neighbours = nearest.kneighbors(return_distance=False)
    likeness = np.empty(neighbours.shape)
    for at, others in enumerate(neighbours):
        some = np.divide(cells[[at, *others]], UNIT, dtype=np.float32)
        likeness[at] = likeness_of(some[:1], some[1:])[0]
        progress(at + 1, count)
    starts = np.arange(count + 1) * neighbours.shape[1]
    graph = csr_array((likeness.ravel(), neighbours.ravel(), starts), (count, count))
    links = graph.copy()
    links.data[links.data < least] = 0  # `graph >= 0` would have a cell for each two zones
    links.eliminate_zeros()
    _, labels = connected_components(links, directed=False)
    groups: dict[int, dict[int, float]] = {
        label: {} for label, size in Counter(labels).most_common() if size > 1
    }
    closest = graph.maximum(graph.T).max(axis=1).toarray().ravel()
    for at in np.argsort(-closest, kind="stable"):
        groups.get(labels[at], {})[int(at)] = round(float(closest[at]), 3)
    return list(groups.values())
