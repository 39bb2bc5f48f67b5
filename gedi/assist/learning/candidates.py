"""The shapes on a page that a model chooses among."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from gedi.assist import proposals as p
from gedi.assist.boxes import edges_of
from gedi.assist.layout.regions import outline_around
from gedi.assist.learning.analysis import PAIR_TRAITS, Analysis
from gedi.assist.learning.grouping import groups_of
from gedi.assist.learning.traits import COLUMNS, Measures
from gedi.model.geometry import as_geometry
from gedi.model.shapes import Box, Points, Shape

GROUP, MARK = "group", "mark"
THINGS = p.FIGURE, p.TABLE, p.SIGNATURE, p.LOGO, p.STAMP, p.RULE
SOURCES = GROUP, p.WORD, MARK, *THINGS
_ECHOES = 12  # columns that repeat a candidate's chance
# Of the traits of a pair of lines, and of a candidate with its origins.
PAIR_COLUMNS, ORIGIN_COLUMNS = 2 * (1 + PAIR_TRAITS + COLUMNS), COLUMNS + len(SOURCES) + _ECHOES


class Candidate(NamedTuple):
    source: str
    shape: Shape
    chance: float  # that its cut is right, before a model has judged it
    lines: tuple[int, ...] = ()  # of a group


def with_origins(traits: Points, found: Sequence[Candidate]) -> Points:
    """And each one's source and chance, the chance so often that trees ask about it."""
    sources = np.eye(len(SOURCES))[[SOURCES.index(candidate.source) for candidate in found]]
    return np.hstack([traits, sources, np.outer([c.chance for c in found], np.ones(_ECHOES))])


class Sheet:
    """An analysed page. It keeps what several models would each work out."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.measures = analysis, Measures(analysis)
        self._outlines: dict[tuple[int, ...], Shape] = {}

    @cached_property
    def pair_traits(self) -> Points:
        """Its own come twice, so that a tree asks about them more often."""
        analysis, lines = self.analysis, self.measures.of_lines
        first, second = analysis.pairs.T
        own = np.column_stack([analysis.ties, analysis.pair_traits])
        return np.hstack([own, own, lines[first], lines[second]])

    def candidates(self, sources: Collection[str], ties: Points) -> list[Candidate]:
        analysis, found = self.analysis, list[Candidate]()
        if GROUP in sources:
            found += self._groups(ties)
        if p.WORD in sources:
            words = analysis.words.tolist()
            found += (Candidate(p.WORD, Box.between(*edges), sure) for *edges, sure in words)
        if MARK in sources:
            found += (
                Candidate(MARK, Box.between(*edges), 0.5) for edges in analysis.marks.tolist()
            )
        return found + [Candidate(*usual[:3]) for usual in analysis.usual if usual.type in sources]

    def traits(self, candidates: list[Candidate]) -> Points:
        return self.measures.of(edges_of(candidate.shape for candidate in candidates))

    def boxed(self, shape: Shape, margins: Sequence[float] | None) -> Shape:
        """The margins are in line heights. Without them, it stays as it is."""
        if margins is None:
            return shape
        edges = edges_of([shape])[0] + self.measures.unit * np.array(margins)
        edges = edges.round().clip(0, np.tile(self.analysis.size, 2))
        return Box.between(*edges.tolist()) if (edges[:2] < edges[2:]).all() else shape

    def _groups(self, ties: Points) -> Iterator[Candidate]:
        analysis = self.analysis
        for lines, chance in groups_of(len(analysis.lines), analysis.pairs, ties):
            if lines not in self._outlines:
                height = float(np.exp(analysis.looks[lines[0], 0]))
                self._outlines[lines] = outline_around(lines, self._all_lines, height)
            sure = analysis.looks[[*lines], -1].max() ** 0.5  # users want odd lines too
            yield Candidate(GROUP, self._outlines[lines], chance * sure, lines)

    @cached_property
    def _all_lines(self) -> shapely.STRtree:
        return shapely.STRtree([as_geometry(line.shape) for line in self.analysis.lines])
