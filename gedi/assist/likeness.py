"""Whether a proposal is a zone that is there already, or one that was rejected."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from gedi.assist.boxes import Edges, areas_of, edges_of, share_inside, shared_areas
from gedi.assist.proposals import LIKELY, PAGE, Proposal
from gedi.editing.overlaps import shared_area
from gedi.model.page import Keys
from gedi.model.shapes import Box, Shape
from gedi.model.zone import TEXT, Zone

SAME = 0.7  # the intersection of two boxes over their union, from which they are one thing
_MARGIN = np.array([-2, -2, 2, 2])  # or a pixel's shift would make a thin rule another one
_NEAR = 0.25  # of the smaller box
_WORTH_A_TREE = 1_000_000  # pairs
_MOSTLY = 0.5
_FILLED = 0.2  # of a proposal. A drop capital or a logo in a paragraph takes less.


class Meeting(NamedTuple):
    """The boxes of a proposal and of something else overlap."""

    ours: int
    theirs: int
    of_ours: float  # how much of the proposal's box
    of_theirs: float
    of_both: float


def touching_pairs(ours: Edges, theirs: Edges) -> tuple[Keys, Keys]:
    """A row of NaN touches nothing."""
    a, b = ours + _MARGIN, theirs + _MARGIN
    if len(a) * len(b) > _WORTH_A_TREE:
        one, other = shapely.STRtree(shapely.box(*b.T)).query(shapely.box(*a.T))
    else:
        (left, top, right, bottom), (x0, y0, x1, y1) = a.T[:, :, None], b.T
        one, other = np.nonzero((left <= x1) & (x0 <= right) & (top <= y1) & (y0 <= bottom))
    return one, other


def meetings(ours: Edges, theirs: Edges) -> list[Meeting]:
    """Those that overlap enough to matter, the most alike first."""
    one, other = touching_pairs(ours, theirs)
    a, b = ours[one] + _MARGIN, theirs[other] + _MARGIN
    shared = shared_areas(a, b)
    own, others = areas_of(a), areas_of(b)
    columns = one, other, shared / own, shared / others, shared / (own + others - shared)
    near = np.flatnonzero(shared >= _NEAR * np.minimum(own, others))
    near = near[np.lexsort((other[near], -columns[-1][near]))]
    return list(map(Meeting, *(column[near].tolist() for column in columns)))


def shares(one: Shape, other: Shape) -> tuple[float, float]:
    """How much of each lies in the other."""
    if one is other or one == other:
        return 1, 1
    if type(one) is Box and type(other) is Box:
        return share_inside(one, other), share_inside(other, one)
    shared = shared_area(one, other)
    return shared / max(one.area, 1), shared / max(other.area, 1)


def duplicated(shape: Shape, rivals: Iterable[tuple[Meeting, Shape]]) -> Meeting | None:
    """The rival that has most of a shape, or the last of those that together fill it."""
    filled = 0.0
    for meeting, other in rivals:
        of_ours, of_theirs = shares(shape, other)
        filled += meeting.of_ours * (of_theirs >= _MOSTLY)
        if of_ours >= _MOSTLY or filled >= _FILLED:
            return meeting
    return None


def repeats(ours: Sequence[Proposal], edges: Edges, theirs: Sequence[Proposal]) -> list[Meeting]:
    """Where a proposal is one of some others, give or take a slight change of a parameter."""

    def is_repeat(one: Proposal, other: Proposal) -> bool:
        if one.type in (PAGE, TEXT):  # no zones, so their values say what they are
            return one.type == other.type and one.attributes == other.attributes
        slight = min(one.shape.bounds[2:]) < 10  # so its box says all
        return one.type == other.type and (slight or max(shares(one.shape, other.shape)) >= _MOSTLY)

    near = meetings(edges, edges_of(other.shape for other in theirs)) if theirs else []
    return [m for m in near if m.of_both >= SAME and is_repeat(ours[m.ours], theirs[m.theirs])]


def distinct(each: Sequence[Sequence[Proposal]]) -> list[Proposal]:
    """What was found in several zones, which may overlap. Of two alike, the better stays."""
    found = [(at, one) for at, some in enumerate(each) for p in some for one in p.family()]
    edges, cut = edges_of(one.shape for _, one in found), set()
    for meeting in meetings(edges, edges) if len(each) > 1 else ():
        (here, one), (there, other) = found[meeting.ours], found[meeting.theirs]
        rivals = here != there and one.type == other.type
        lesser = rivals and _rank(one, here) < _rank(other, there)
        if lesser and max(shares(one.shape, other.shape)) >= _MOSTLY:
            cut.add(id(one))

    def kept(proposals: Iterable[Proposal]) -> Iterator[Proposal]:
        for proposal in proposals:
            parts = list(kept(proposal.parts))
            yield from parts if id(proposal) in cut else [proposal._replace(parts=parts)]

    return list(kept(proposal for some in each for proposal in some))


def _rank(proposal: Proposal, zone: int) -> tuple[bool, float, int]:
    """The smaller was cut off by its zone's edge, but a doubtful one must not hide a likely one."""
    return proposal.confidence >= LIKELY, proposal.shape.area, -zone


@lru_cache(maxsize=1024)
def layer_of(type_name: str) -> str:
    """Rules, noise and ink lie across the layout, whose layer has no name."""
    name = type_name.casefold()
    if Zone(type_name, Box(0, 0, 0, 0)).is_ruling:
        return "rules"
    return "noise" if "noise" in name or "clutter" in name else "ink" if name == "ink" else ""
