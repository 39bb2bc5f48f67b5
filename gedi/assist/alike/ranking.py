"""The second pass of a search: a close look at a shortlist, whose members back each other up."""

import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.elastic import Cells, likeness_of

_PEERS = 32  # the best, which are compared with each other too
_NEIGHBOURS, _REACH, _BACKING = 5, 0.8, 0.5
CHANCE = 0.4  # the likeness that any two pieces may have


def ranked(views: Cells, candidates: Cells) -> dict[int, float]:
    """The candidates in order, each with its likeness to the nearest view of an example. Their
    backing changes only the order, so that a likeness means the same in any company."""
    if not len(candidates):
        return {}
    direct = likeness_of(views, candidates).max(axis=0)
    best = np.argsort(-direct)[:_PEERS]
    mutual = likeness_of(candidates[best], candidates[best])
    graph = np.block([[1, direct[best]], [direct[best, None], (mutual + mutual.T) / 2]])
    backed = direct.copy()
    backed[best] += _BACKING * _diffused(graph)[1:]
    return {int(at): round(float(direct[at]), 3) for at in np.argsort(-backed, kind="stable")}


def _diffused(likeness: NDArray[np.float32]) -> NDArray[np.float32]:
    """How much each has in common with the first, along chains of mutual neighbours."""
    itself = np.eye(len(likeness))
    near = np.argsort(np.argsort(2 * itself - likeness)) < _NEIGHBOURS
    links = (
        (likeness - CHANCE).clip(0) ** 3
        * (1 - itself)
        * ((near & near.T) + 0.025 * near + 0.025 * near.T)
    )
    scale = (links.sum(axis=1) + 1e-9) ** -0.5
    flows = np.linalg.inv(itself - _REACH * links * np.outer(scale, scale))
    return np.asarray(flows @ flows[0] / np.linalg.norm(flows, axis=1) / np.linalg.norm(flows[0]))
