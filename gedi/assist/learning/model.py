"""A learned model, and what it proposes on a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.boxes import areas_of, edges_of
from gedi.assist.layout.order import order_of
from gedi.assist.learning.candidates import Sheet
from gedi.assist.learning.course import Course
from gedi.assist.learning.figures import Figures, Summary
from gedi.assist.learning.traits import shared_by_pairs
from gedi.assist.likeness import layer_of
from gedi.assist.proposals import LIKELY, Proposal

_INSIDE = 0.7  # of a part's box


class Model(NamedTuple):
    courses: list[Course]  # the outermost level first
    unmet: list[str]  # the bundled types of which the pages showed too little to judge
    lessons: list[str]  # the keys of those that it was taught
    figures: Figures | None
    # Not stored. For each lesson that was left out: the corrections that it needed with learning,
    # and without.
    trial: Mapping[str, tuple[int, int]] = {}

    @property
    def types(self) -> list[str]:
        return [*dict.fromkeys(name for course in self.courses for name in course.types)]

    @property
    def summary(self) -> Summary:
        return Summary(self.types, len(self.lessons), self.figures)

    def nested(self, sheet: Sheet) -> list[Proposal]:
        """In reading order. What it has not met comes as the bundled detectors see it."""
        inner: list[Proposal] = []
        unmet = [p._replace(parts=()) for p in sheet.analysis.usual if p.type in self.unmet]
        for course in reversed(self.courses):
            inner = _holding([proposal for proposal, _ in course.propose(sheet)], inner)
        return _in_order(inner + unmet, sheet)

    def flat(self, sheet: Sheet) -> list[Proposal]:
        """Only its own types."""
        nested = self._replace(unmet=[]).nested(sheet)
        return [one._replace(parts=()) for outer in nested for one in outer.family()]


def _holding(outer: Sequence[Proposal], inner: Sequence[Proposal]) -> list[Proposal]:
    """Each of the inner goes into what holds most of it. A doubtful holder would hide it."""
    edges = edges_of(proposal.shape for proposal in inner)
    parts, holders, shared = shared_by_pairs(edges, edges_of(proposal.shape for proposal in outer))
    shares, best = shared / areas_of(edges).clip(1)[parts], {}
    for at in np.flatnonzero(shares > _INSIDE)[shares[shares > _INSIDE].argsort()].tolist():
        if outer[holders[at]].confidence >= LIKELY and not layer_of(outer[holders[at]].type):
            best[parts[at]] = holders[at]
    families: list[list[Proposal]] = [[] for _ in range(len(outer) + 1)]
    for at, part in enumerate(inner):
        families[best.get(at, -1)].append(part)
    return [p._replace(parts=own) for p, own in zip(outer, families, strict=False)] + families[-1]


def _in_order(proposals: Sequence[Proposal], sheet: Sheet) -> list[Proposal]:
    order = order_of([proposal.shape for proposal in proposals], sheet.analysis.frame)
    return [proposals[at]._replace(parts=_in_order(proposals[at].parts, sheet)) for at in order]
