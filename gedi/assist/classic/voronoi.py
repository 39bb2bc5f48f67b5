"""Zones by Voronoi++: neighbours in the area Voronoi diagram, joined by local thresholds."""

import cv2
import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import gaps
from gedi.assist.classic import blocks
from gedi.assist.classic.components import BORDER, LETTER, PICTURE, RULE
from gedi.assist.classic.grouping import least_of_each, linked, ratio
from gedi.assist.classic.letters import Letters, letters_of
from gedi.assist.proposals import Proposal
from gedi.assist.reading_order import reads_leftwards
from gedi.imaging.scan import Scan

_WORD_GAP = 1.7  # in heights of the type
_LINE_SLACK = 1.2  # times the usual gap between lines
_UNLIKE = 1.6  # type whose heights differ by more is in two blocks


def zones(scan: Scan, *, direction: str, spacing: float) -> list[Proposal]:
    if not (letters := scan.once(letters_of)):
        return []
    first, second, distances = scan.once(_neighbours)
    edges, sizes = letters.edges, letters.sizes
    size = np.minimum(sizes[first], sizes[second])
    along, across = gaps(edges[first], edges[second]).T
    stacked = (across > -0.2 * size) & (along < 0)
    line_gap = np.median(distances[stacked]) if stacked.any() else 0
    scale = np.maximum(size / np.median(sizes), 1)
    limits = np.where(across > -0.2 * size, _LINE_SLACK * line_gap * scale, _WORD_GAP * size)
    joined = (distances < spacing * limits) & (ratio(sizes[first], sizes[second]) < _UNLIKE)
    joined[least_of_each(first, distances)] |= (distances < size)[least_of_each(first, distances)]
    groups = linked(len(edges), first[joined], second[joined])
    return blocks.proposals(letters, groups, reads_leftwards(scan, direction), spacing)


def _neighbours(scan: Scan) -> tuple[Ints, Ints, Floats]:
    """The letters whose cells touch, each way round, and the gap between them.

    Dots get no cell, so they neither make zones nor bridge them. Rules do, and so part letters."""
    letters = scan.once(letters_of)
    assert isinstance(letters, Letters)
    labels, kinds = letters.components.marks.labels, letters.components.kinds
    seeds = np.isin(kinds, (LETTER, RULE, PICTURE, BORDER))[labels]
    distances, cells = cv2.distanceTransformWithLabels((~seeds).view(np.uint8), cv2.DIST_L2, 3)
    cells = np.asarray(cells, np.int32)
    places = np.full(len(kinds), -1, np.int32)
    places[letters.numbers] = np.arange(len(letters.numbers))
    owners = np.full(cells.max() + 1, -1, np.int32)
    owners[cells[seeds]] = places[labels[seeds]]
    found = []
    for here, there in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        y, x = np.nonzero(cells[here] != cells[there])
        gap = distances[here][y, x] + distances[there][y, x]
        found.append((owners[cells[here][y, x]], owners[cells[there][y, x]], gap))
    first, second, gap = (np.concatenate(parts) for parts in zip(*found, strict=True))
    low, high = np.minimum(first, second).astype(np.intp), np.maximum(first, second)
    pairs = np.flatnonzero(low >= 0)
    kept = pairs[least_of_each(low[pairs] * len(kinds) + high[pairs], gap[pairs])]
    return np.r_[low[kept], high[kept]], np.r_[high[kept], low[kept]], np.tile(gap[kept], 2)
