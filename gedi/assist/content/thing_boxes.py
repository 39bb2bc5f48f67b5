"""Reads boxes from the maps of the network of things. Places are in its cells."""

from collections.abc import Iterator

import numpy as np

from gedi.assist.layout.channels import SIDES_UNIT, THINGS_STEP
from gedi.assist.networks import Maps
from gedi.model.shapes import Points

_FAINT = 0.1  # of a cell's likelihood, and of a box's
_AGREEING = 0.5  # IoU
_MOST_BOXES, _LEAST_CELLS = 60, 9


def boxes_in(likely: Maps, sides: Maps) -> Iterator[tuple[Points, float]]:
    """The edges of each, and the mean likelihood of the cells that agree on them.

    Each cell inside a thing names all four edges, and is best trusted on those near to it."""
    y, x = np.nonzero(likely > _FAINT)
    steps = np.sinh(sides[:, y, x].T.clip(0.1, 6)) * (SIDES_UNIT / THINGS_STEP)
    places, strengths = np.column_stack([x, y]) + 0.5, likely[y, x]
    votes = (np.tile(places, 2) + steps * (-1, -1, 1, 1)).clip(0, likely.shape[::-1] * 2)
    trust = strengths[:, None] ** 2 / (steps + 3) ** 2
    middling = (steps[:, :2] * steps[:, 2:] / (steps[:, :2] + steps[:, 2:]) ** 2).prod(axis=1)
    ranks = strengths * middling**0.15
    for _ in range(_MOST_BOXES):
        if (free := ranks > 0).sum() < _LEAST_CELLS:
            return
        edges = votes[first := ranks.argmax()]
        for _ in range(2):
            agreeing = free & (_overlaps(edges, votes) > _AGREEING)
            agreeing[first] = True
            edges = np.average(votes[agreeing], 0, trust[agreeing])
        inside = ((places > edges[:2]) & (places < edges[2:])).all(axis=1)
        area = np.prod(edges[2:] - edges[:2])
        strength = strengths[inside & agreeing].sum() / max(area, inside.sum(), 1)
        ranks[inside | agreeing] = 0
        if strength > _FAINT and area >= _LEAST_CELLS:
            yield edges, float(strength)


def _overlaps(edges: Points, others: Points) -> Points:
    shared = np.minimum(edges[2:], others[:, 2:]) - np.maximum(edges[:2], others[:, :2])
    both = shared.clip(0).prod(axis=1)
    areas = (others[:, 2:] - others[:, :2]).prod(axis=1) + np.prod(edges[2:] - edges[:2])
    return np.asarray(both / (areas - both + 1e-6))
