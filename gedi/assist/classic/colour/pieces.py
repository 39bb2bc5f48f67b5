"""How the pieces of lines lie to each other."""

from collections.abc import Iterator

import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import gaps, share_within, sides
from gedi.assist.classic.colour.rivals import FAR_LARGER, SURE, Piece
from gedi.assist.classic.grouping import linked, ratio
from gedi.assist.classic.turning import axes_at
from gedi.model.runs import Mask

_GAP = 1.5  # between two pieces of a line, in its heights
_TURN = 20  # between them, in degrees; the angle of a short piece is unsure


def are_panels(pieces: list[Piece], huge: float) -> Mask:
    """Cards and frames may pass for large letters, but they have text on them, or are huge."""
    heights = np.array([piece.height for piece in pieces])
    sure = np.array([piece.odds > SURE for piece in pieces])
    held = (
        sure & (heights * FAR_LARGER < heights[at]) & (share_within(boxes, boxes[at]) > 0.9)
        for at, boxes in _seen_from_each(pieces)
    )
    stubby = np.array([piece.box[2] - piece.box[0] for piece in pieces]) < 3 * heights
    return np.asarray(np.array([some.sum() >= 2 for some in held]) | (stubby & (heights > huge)))


def joined(pieces: list[Piece], doubtful: Mask, reach: float) -> Ints:
    """The line of each piece. A line may change colour, and so be found in several."""
    angles = np.array([piece.angle for piece in pieces])
    lengths = np.array([piece.box[2] - piece.box[0] for piece in pieces])
    pairs = []
    for at, boxes in _seen_from_each(pieces):
        (along, across), heights = gaps(boxes, boxes[at]).T, sides(boxes)[1]
        lower = np.minimum(heights, heights[at])
        fits = (along <= _GAP * reach * lower) & (across < -0.6 * lower)
        fits &= (ratio(heights, heights[at]) < 2) & (abs(angles - angles[at]) < _TURN)
        fits &= (lengths <= lengths[at]) & (doubtful == doubtful[at])
        pairs += [(at, other) for other in np.flatnonzero(fits)]
    return linked(len(pieces), *np.array(pairs).T)


def _seen_from_each(pieces: list[Piece]) -> Iterator[tuple[int, Floats]]:
    """The edges of all the pieces, along and across each in turn."""
    corners = np.stack([piece.outline() for piece in pieces], axis=1)
    for at, piece in enumerate(pieces):
        turned = corners @ axes_at(piece.angle).T
        yield at, np.hstack([turned.min(axis=0), turned.max(axis=0)])
