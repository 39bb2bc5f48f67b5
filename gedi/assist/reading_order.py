"""Which way a page is read, and the order of proposals that follows from it."""

from collections.abc import Sequence

import numpy as np

from gedi.assist.content.script import script_of
from gedi.assist.layout.orientation import upright
from gedi.assist.proposals import Proposal
from gedi.editing.positions import in_columns
from gedi.imaging.scan import Scan

_BEYOND_DOUBT = 4  # a logit


def reads_leftwards(scan: Scan, direction: str) -> bool:
    return scan.once(_by_script) if direction == "auto" else direction == "right-to-left"


def _by_script(scan: Scan) -> bool:
    """The script decides. Where the page network has no doubt, that time is saved."""
    maps = upright(scan)[0]
    if abs(maps.leftward_odds) < _BEYOND_DOUBT and (script := script_of(scan)).likely:
        return script.leftwards
    return maps.leftwards


def in_order(proposals: Sequence[Proposal], leftwards: bool) -> list[Proposal]:
    """Column by column."""
    boxes = np.array([proposal.shape.bounds for proposal in proposals], float).reshape(-1, 4)
    if leftwards:
        boxes[:, 0] = -boxes[:, 0] - boxes[:, 2]
    return [proposals[at] for at in in_columns(boxes)] if proposals else []
