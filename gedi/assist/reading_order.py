"""Puts proposals in the order in which they are read."""

from collections.abc import Sequence

import numpy as np

from gedi.assist.proposals import Proposal
from gedi.editing.positions import in_columns


def in_order(proposals: Sequence[Proposal], direction: str) -> list[Proposal]:
    """Column by column. Without a stated direction, from the left."""
    boxes = np.array([proposal.shape.bounds for proposal in proposals], float).reshape(-1, 4)
    if direction == "right-to-left":
        boxes[:, 0] = -boxes[:, 0] - boxes[:, 2]
    return [proposals[at] for at in in_columns(boxes)] if proposals else []
