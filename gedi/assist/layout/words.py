"""Cuts lines into words at their gaps."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Ints, members
from gedi.assist.layout import channels
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import PageMaps
from gedi.assist.networks import likelihood
from gedi.assist.perceptrons import judged
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Points, Shape

_SLANTS = 0, 0.22, -0.15, 0.45, 0.75
_SPECK = 0.07  # the side of one, in heights
_LEANING = 0.85  # some fonts have narrower spaces than the judge has met
_SEEN = 0.3  # how much the network's opinion counts beside the judge's


class Gaps:
    """The ink of a line in clusters that no gap parts, at the slant that shows most gap."""

    def __init__(self, line: Line) -> None:
        self.line = line
        tries = (self._shadow(slant) for slant in _SLANTS)
        origin, starts, inked = min(tries, key=lambda shadow: shadow[2].sum())
        edges = np.flatnonzero(np.diff(inked, prepend=False)) + origin
        self.middles, self._lengths = (edges[::2] + edges[1::2]) / 2, edges[1::2] - edges[::2]
        self.places, self.widths = (edges[1:-1:2] + edges[2::2]) / 2, edges[2::2] - edges[1:-1:2]
        self.clusters: Ints = np.searchsorted(edges[2::2], starts + origin + 0.5)  # of each run
        self._ink = np.bincount(self.clusters, line.lengths)
        self.depths = np.bincount(self.clusters, line.lengths * line.across) / self._ink

    @cached_property
    def traits(self) -> Points:
        """A row for each gap: its width against the others, and what stands on its two sides."""
        line, height = self.line, self.line.height
        sizes = np.log(self.widths / height + 0.02)
        ranked, around = np.sort(sizes), np.pad(sizes, 2, constant_values=0.5)
        usual = [ranked[round(share * (len(sizes) - 1))] for share in (0.25, 0.5, 0.75, 0.9, 1)]
        spread = np.sqrt(
            np.bincount(self.clusters, line.lengths * line.across**2) / self._ink
            - self.depths**2
            + 0.1
        )
        looks = np.log([self._lengths / height, self._ink / height**2, spread / height])
        looks = np.vstack([looks / 2 + 1, 4 * self.depths / height])
        strides = np.diff(self.middles) / height
        of_line = [
            np.log(len(sizes)) / 2,
            np.log(np.median(spread) / height) + 1.5,
            np.log(np.median(self._lengths) / height),
            np.log(height / 25),
            line.band.handwritten,
        ]
        return np.column_stack([
            2 * sizes + 3, *(sizes - size for size in usual),
            *(sizes - around[at : at + len(sizes)] for at in (0, 1, 3, 4)),
            *looks[:, :-1], *looks[:, 1:], np.log(strides),
            2 * np.log(strides / np.median(strides)), np.tile(of_line, (len(sizes), 1)),
        ])  # fmt: skip

    def _shadow(self, slant: float) -> tuple[float, Ints, Mask]:
        places, half = self.line.along + slant * self.line.across, self.line.half_along
        origin = (places - half).min()
        starts, ends = (np.rint(places + way * half - origin).astype(int) for way in (-1, 1))
        ends = np.maximum(ends, starts + 1)
        changes = np.bincount(starts, minlength=ends.max() + 1) - np.bincount(ends)
        return origin, starts, changes.cumsum() > 0


class Word(NamedTuple):
    shape: Shape
    confidence: float
    runs: Ints  # among its line's


def words_of(line: Line, maps: PageMaps, gap: float) -> Iterator[Word]:
    """From the left of the line."""
    if not len(line.runs):
        return
    gaps, odds = Gaps(line), np.zeros(0)
    if len(gaps.widths):
        x, y = maps.cells_at(line.on_page(gaps.places, 0) / maps.cell - 0.5)
        seen = maps.fine[channels.SPACE, y, x].clip(-6, 6)
        odds = judged("words", gaps.traits) + _SEEN * seen - 8 * np.log(_LEANING * gap)
    numbers = np.concatenate([[0], (odds > 0).cumsum()])
    sureness = np.pad(likelihood(abs(odds)), 1, constant_values=1).tolist()
    edges = np.searchsorted(numbers, np.arange(numbers[-1] + 2)).tolist()
    for number, own in enumerate(members(numbers[gaps.clusters])):
        if line.lengths[own].sum() > (_SPECK * line.height) ** 2:
            sure = min(line.confidence, *sureness[edges[number] : edges[number + 1] + 1])
            yield Word(_shape(line, own), sure, own)


def _shape(line: Line, own: Ints) -> Shape:
    if line.band.handwritten or 0.1 < abs(line.axes[0, 0]) < 0.995:
        along, half = line.along[own], line.half_along[own]
        return line.outline_of(own, (along - half).min(), (along + half).max())
    rows, lefts, rights = line.runs[own].T.tolist()
    return Box.between(min(lefts), min(rows), max(rights), max(rows) + 1)
