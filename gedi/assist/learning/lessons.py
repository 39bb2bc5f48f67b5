"""A labelled page, as learning sees it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Ints
from gedi.assist.boxes import edges_of
from gedi.assist.learning.analysis import INK_SIDE, Analysis
from gedi.assist.learning.candidates import SOURCES, Candidate, Sheet
from gedi.assist.likeness import meetings
from gedi.assist.pictures import step_for
from gedi.assist.proposals import WORD, Proposal
from gedi.eval.matching import contest
from gedi.eval.overlap import Ground
from gedi.eval.verdict import Contest, Verdict
from gedi.model.levels import level_in
from gedi.model.page import Page
from gedi.model.shapes import Box, Points, Polygon, Shape
from gedi.model.zone import LEVEL
from gedi.storage import disk

RIGHT = 0.8  # the ink IoU from which a proposal needs no redrawing
NEAR = 0.5  # and that from which it is the same thing
NOBODY = -1


class Label(NamedTuple):
    type: str
    shape: Shape
    level: int
    id: str = ""
    is_levelled: bool = True  # or else it is a region only for want of a sign


def labels_on(page: Page) -> list[Label]:
    """Of the zones that have a type and a shape of their own."""
    return [
        Label(zone.type, zone.shape, level, zone.id, bool(level) or LEVEL in zone.attributes)
        for key in page.nested()
        for zone, level in [(page[key], level_in(page, key))]
        if zone.type and key not in page.ties.groups
    ]


def levelled(pages: Sequence[Sequence[Label]]) -> list[list[Label]]:
    """A zone that was drawn states no level, and so takes the one that its type has elsewhere."""
    stated = defaultdict(set)
    for label in (label for page in pages for label in page if label.is_levelled):
        stated[label.type].add(label.level)
    known = {name: min(levels) for name, levels in stated.items()}
    return [
        [n if n.is_levelled else n._replace(level=known.get(n.type, n.level)) for n in page]
        for page in pages
    ]


def varied(pages: Sequence[Collection[str]], most: int) -> list[int]:
    """So many of the pages, which are given by their types. Each type's pages take turns, so that
    a rare type keeps all of its own; and they are drawn from all over."""
    met, turns = Counter[str](), {}
    for at in np.random.default_rng(0).permutation(len(pages)).tolist():
        met.update(types := set(pages[at]) or {""})
        turns[at] = min(met[name] for name in types)
    return sorted(sorted(turns, key=turns.__getitem__)[:most])


class Corrections(NamedTuple):
    deletes: int = 0
    draws: int = 0
    retypes: int = 0
    zones: int = 0

    @classmethod
    def total(cls, several: Iterable["Corrections"]) -> "Corrections":
        return cls(*map(sum, zip(*several, strict=True)))

    @property
    def actions(self) -> int:
        return self.deletes + self.draws + self.retypes

    @property
    def rate(self) -> float:
        """For each true zone."""
        return self.actions / max(1, self.zones)


class Lesson(Sheet):
    def __init__(self, analysis: Analysis, labels: Sequence[Label]) -> None:
        super().__init__(analysis)
        self.labels, self._step = labels, step_for(tuple(analysis.size), INK_SIDE)
        width, height = np.ceil(analysis.size / self._step).astype(int).tolist()
        self._ground = Ground((width, height), analysis.ink)
        self._true = [self._reduced(label.shape) for label in labels]
        self.label_edges = edges_of(label.shape for label in labels)
        self.levels = np.array([label.level for label in labels], int)
        self._owners: dict[int, Ints] = {}
        self._reachable: dict[int, set[tuple[str, int]]] = {}

    @cached_property
    def page(self) -> str:
        """Tells it from other pages."""
        return disk.digest(self.analysis.ink.tobytes())[:16]

    @cached_property
    def key(self) -> str:
        """Tells it from itself with other labels too."""
        kinds = repr([(label.type, label.level) for label in self.labels]).encode()
        return f"{self.page} {disk.digest(kinds + self.label_edges.tobytes())[:8]}"

    @cached_property
    def label_traits(self) -> Points:
        return self.measures.of(self.label_edges)

    def nearest(self, shapes: Sequence[Shape], level: int) -> tuple[Ints, Points]:
        """For each shape, the label of a level that is most like it; and their ink IoU, the share
        of the label that is in the shape, and the share of the shape that is in the label."""
        links = self._contest(shapes).links
        links = links.where(self.levels[links.truth] == level)
        labels, shares = np.full(len(shapes), NOBODY), np.zeros((len(shapes), 3))
        best_last = np.argsort(links.scores + links.shares[:, 2])
        labels[links.result[best_last]] = links.truth[best_last]
        shares[links.result[best_last]] = links.shares[best_last]
        return labels, shares

    def owners(self, level: int) -> Ints:
        """The label that each line belongs to."""
        if level not in self._owners:
            labels, shares = self.nearest([line.shape for line in self.analysis.lines], level)
            self._owners[level] = np.where(shares[:, 2] > 0.5, labels, NOBODY)
        return self._owners[level]

    def fits(self, found: Sequence[Candidate], level: int) -> tuple[Ints, Points]:
        """The label that each is or lies in, and how alike they are. Faint writing has no ink to
        go by, so a loose box around it counts too."""
        labels, shares = self.nearest([candidate.shape for candidate in found], level)
        scores = shares[:, 0]
        labels[(shares[:, 2] < 0.5) & (scores < 0.3)] = NOBODY
        lines = np.bincount(self.owners(level) + 1, minlength=len(self.labels) + 1)[1:]
        ours = edges_of(candidate.shape for candidate in found)
        for at, label, inside, filled, both in meetings(ours, self.label_edges)[::-1]:
            loose = inside > 0.8 and filled > 0.15 and labels[at] in (NOBODY, label)
            small = lines[label] <= 1 and self.levels[label] == level
            if loose and small and found[at].source != WORD:
                labels[at], scores[at] = label, max(scores[at], NEAR + both / 10)
        return labels, scores

    def reachable(self, level: int) -> set[tuple[str, int]]:
        """The labels that each source has a candidate for, if the lines are grouped rightly."""
        if level not in self._reachable:
            first, second = self.owners(level)[self.analysis.pairs].T
            found = self.candidates(SOURCES, 1.0 * ((first == second) & (first != NOBODY)))
            labels, scores = self.fits(found, level)
            self._reachable[level] = {
                (found[at].source, int(labels[at])) for at in np.flatnonzero(scores > NEAR)
            }
        return self._reachable[level]

    def corrections(self, proposed: Sequence[Proposal]) -> Corrections:
        """What a person would do to make these the labels."""
        pairs = Verdict(self._contest([proposal.shape for proposal in proposed]), RIGHT).pairs
        types = ((self.labels[t].type, proposed[r].type) for t, r in zip(*pairs[:2], strict=True))
        right, retypes = len(pairs.truth), sum(true != given for true, given in types)
        return Corrections(
            len(proposed) - right, len(self.labels) - right, retypes, len(self.labels)
        )

    def _contest(self, shapes: Sequence[Shape]) -> Contest:
        return contest(self._true, [*map(self._reduced, shapes)], self._ground)

    def _reduced(self, shape: Shape) -> Shape:
        step, shift = self._step, 0.5 - 0.5 / self._step  # the ink is each square's first pixel
        if type(shape) is Box:  # words are many, and a box is far quicker
            x, y, width, height = (side / step for side in shape)
            return Box(x + shift, y + shift, width, height)
        return shape if step == 1 else Polygon(shape.outline / step + shift)
