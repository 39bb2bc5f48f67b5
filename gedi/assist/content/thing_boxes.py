"""Reads boxes from the maps of the network of things, and fits them to the ink."""

from collections.abc import Iterator

import numpy as np

from gedi.assist.boxes import areas_of, shared_areas
from gedi.assist.content.zone_page import StandardPage
from gedi.assist.layout.channels import SIDES_UNIT, THINGS_STEP
from gedi.assist.networks import Maps
from gedi.model.shapes import Box, Points

_FAINT = 0.1  # of a cell's likelihood, and of a box's
_AGREEING = 0.5  # IoU
_MOST_BOXES, _LEAST_CELLS = 60, 9
_GROWTH = 0.4  # of a side, at most: a stroke may run on into a rule


def boxes_in(likely: Maps, sides: Maps) -> Iterator[tuple[Points, float]]:
    """The edges of each in cells, and the mean likelihood of the cells that agree on them.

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
            agreeing = free & (_iou(edges, votes) > _AGREEING)
            agreeing[first] = True
            edges = np.average(votes[agreeing], 0, trust[agreeing])
        inside = ((places > edges[:2]) & (places < edges[2:])).all(axis=1)
        area = float(areas_of(edges))
        strength = strengths[inside & agreeing].sum() / max(area, inside.sum(), 1)
        ranks[inside | agreeing] = 0
        if strength > _FAINT and area >= _LEAST_CELLS:
            yield edges, float(strength)


def around_marks(box: Box, page: StandardPage, depth: float) -> Box:
    """Tight around the marks that it mostly holds. Those as small as letters may be print, and
    count only within a share, `depth`, of the way from its middle to its top or bottom."""
    edges = np.array(box.window) * np.tile(page.scale, 2)
    left, top, right, bottom = edges.round().astype(int).clip(0)
    held = np.bincount(page.labels[top:bottom, left:right].ravel(), minlength=len(page.areas))
    marks = np.flatnonzero((held > 0) & (page.areas > 3))
    held, areas, theirs = held[marks], page.areas[marks], page.edges[marks]
    size, unit = np.tile(edges[2:] - edges[:2], 2), page.unit
    tall = (theirs[:, 3] - theirs[:, 1] > 1.5 * unit) & (held > 0.25 * areas)
    middling = abs(theirs[:, 1::2].sum(axis=1) - edges[1::2].sum()) < depth * size[1]
    own = tall | (middling & (held > 0.6 * areas) & (areas > 0.15 * unit**2))
    if held[own].sum() <= 0.3 * held.sum():
        return box
    tight = np.r_[theirs[own, :2].min(axis=0) - unit / 5, theirs[own, 2:].max(axis=0) + unit / 5]
    tight = tight.clip(edges - _GROWTH * size, edges + _GROWTH * size)
    tight = tight.clip(0, page.ink.shape[::-1] * 2) / np.tile(page.scale, 2)
    return Box.between(*tight.round().tolist())


def _iou(edges: Points, others: Points) -> Points:
    shared = shared_areas(edges, others)
    return shared / (areas_of(others) + areas_of(edges) - shared + 1e-6)
