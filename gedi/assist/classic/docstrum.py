"""Zones by Docstrum: nearest neighbours make lines, and lines a usual way apart make blocks."""

import numpy as np

from gedi.assist.arrays import Ints
from gedi.assist.boxes import centres, gaps
from gedi.assist.classic import blocks
from gedi.assist.classic.grouping import least_of_each, linked, means, ratio
from gedi.assist.classic.letters import Letters, letters_of
from gedi.assist.proposals import Proposal
from gedi.assist.reading_order import reads_leftwards
from gedi.imaging.scan import Scan

_WORD_GAP = 1.7  # in heights of the type
_LINE_SLACK = 1.25  # times the usual distance between lines
_UNLIKE = 2.2  # lines whose heights differ by more are in two blocks


def zones(scan: Scan, *, direction: str, spacing: float) -> list[Proposal]:
    if not (letters := scan.once(letters_of)):
        return []
    leftwards = reads_leftwards(scan, direction)
    return blocks.proposals(letters, _blocks(letters, spacing), leftwards, spacing)


def _blocks(letters: Letters, spacing: float) -> Ints:
    edges, sizes, (first, second) = letters.edges, letters.sizes, letters.pairs
    along, across = gaps(edges[first], edges[second]).T
    size = np.minimum(sizes[first], sizes[second])
    middles = centres(edges)[:, 1]
    level = (abs(middles[first] - middles[second]) < 0.6 * size) & (across < -0.4 * size)
    beside = level & (along < _WORD_GAP * spacing * size)

    words = linked(len(edges), first[beside & (along < size)], second[beside & (along < size)])
    middles, sizes = means(words, middles)[words], means(words, sizes)[words]
    apart = abs(middles[first] - middles[second])
    stacked = ~level & (along < 0.3 * size) & (apart > size)
    if stacked.any():
        pitch = np.median(apart[stacked][least_of_each(first[stacked], apart[stacked])])
        scale = np.maximum(size / np.median(sizes), 1)
        stacked &= apart < _LINE_SLACK * spacing * pitch * scale
        stacked &= ratio(sizes[first], sizes[second]) < _UNLIKE
    return linked(len(edges), first[beside | stacked], second[beside | stacked])
