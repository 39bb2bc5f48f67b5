"""From blocks of letters to zones: pictures, dots, paragraphs and confidences."""

import numpy as np

from gedi.assist.classic.components import BORDER, DOT, PICTURE, axes_at
from gedi.assist.classic.grouping import (
    Floats,
    Ints,
    centres,
    gaps,
    linked,
    members,
    nearest,
    pairs_of,
    quantiles,
    ratio,
    renumbered,
    sides,
    spans,
)
from gedi.assist.classic.letters import Letters
from gedi.assist.classic.outlines import MOST_PROPOSALS, on_page
from gedi.assist.classic.paragraphs import paragraphs
from gedi.assist.proposals import FIGURE, REGION, Proposal
from gedi.assist.reading_order import in_order
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Points
from gedi.model.zone import LEVEL

_HEADING_GAP = 2.5  # in heights of the type
_FIGURE_GAP = 4.0
_MOST_PICTURES = 200


def proposals(letters: Letters, blocks: Ints, direction: str, spacing: float) -> list[Proposal]:
    """`blocks` has the block of each letter."""
    components, edges = letters.components, letters.edges

    def zone(type: str, outline: Points, confidence: float) -> Proposal:
        shape = on_page(outline @ axes_at(letters.angle) * components.step, components.page)
        return Proposal(type, shape, confidence, {LEVEL: "region"})

    blocks = _with_rows_joined(letters, blocks, spacing)
    figures, in_figure = _figures(letters, blocks)
    found = [zone(FIGURE, Box.around(figure).outline, 0.7) for figure in figures]
    dots = letters.extents[components.of_kind(DOT)]
    hosts = nearest(centres(dots), 1, centres(edges))[:, 0]
    attached = gaps(dots, edges[hosts]).max(axis=1) < 0.7 * letters.sizes[hosts]
    dots, dot_blocks = dots[attached], blocks[hosts[attached]]
    doubts, groups = _doubts(letters), members(blocks)
    for block in (-np.bincount(blocks)).argsort()[:MOST_PROPOSALS]:
        if not in_figure[block] and len(found) < MOST_PROPOSALS:
            own, leftwards = groups[block], direction == "right-to-left"
            for outline, some in paragraphs(edges[own], dots[dot_blocks == block], leftwards):
                sure = (1 - doubts[own[some]].mean()) * (1 - 0.55 / np.sqrt(len(some)))
                found.append(zone(REGION, outline, float(sure)))
    return in_order(found, direction)


def _with_rows_joined(letters: Letters, blocks: Ints, spacing: float) -> Ints:
    """The words of a heading lie far apart, and have no other lines to hold them together."""
    boxes, sizes = spans(blocks, letters.edges), quantiles(blocks, sides(letters.edges)[1])
    first, second = pairs_of(letters.neighbours)
    apart = blocks[first] != blocks[second]
    first, second, places = first[apart], second[apart], letters.places
    free = ~letters.components.parted(places[first], places[second])
    one, other = blocks[first], blocks[second]
    along, across = gaps(letters.edges[first], letters.edges[second]).T
    heights = sides(boxes)[1]
    lone = heights < 2.6 * sizes
    within = gaps(boxes[one], boxes[other])[:, 0] < -0.8 * sides(boxes)[0][one]
    joined = free & lone[one] & (lone[other] | within) & (ratio(sizes[one], sizes[other]) < 2)
    joined &= across < -0.5 * np.minimum(sizes[one], sizes[other])
    joined &= along < _HEADING_GAP * spacing * np.maximum(sizes[one], sizes[other])
    return linked(len(boxes), one[joined], other[joined])[blocks]


def _figures(letters: Letters, blocks: Ints) -> tuple[Floats, Mask]:
    """The boxes of the figures, and which blocks are their labels or their loose parts."""
    components = letters.components
    pictures = components.of_kind(PICTURE)
    pictures = pictures[components.marks.areas[pictures].argsort()[-_MOST_PICTURES:]]
    figures, boxes = letters.extents[pictures], spans(blocks, letters.edges)
    taken = np.zeros(len(boxes), bool)
    if not len(figures):
        return figures, taken
    reach, counts = _FIGURE_GAP * components.size, np.bincount(blocks)
    for _ in range(3):
        near = gaps(figures[:, None], figures).max(axis=2) < reach
        figures = spans(linked(len(figures), *np.nonzero(near)), figures)
        for figure in figures:
            between = gaps(boxes, figure)
            inside = (-between).clip(0).prod(axis=1) > 0.6 * sides(boxes).prod(axis=0)
            large = (figure[2:] - figure[:2]).min() > 12 * components.size
            own = inside | (large & (between.max(axis=1) < reach) & (counts < 25))
            figure[:] = spans(np.zeros(own.sum() + 1, int), np.vstack([boxes[own], figure]))[0]
            taken |= own
    return figures, taken


def _doubts(letters: Letters) -> Floats:
    """How much each letter looks like dirt: small, or close to the scan's black border."""
    components = letters.components
    doubts = np.clip(1.6 - 2 * sides(letters.edges)[1] / components.size, 0, 0.5)
    return np.asarray(np.maximum(doubts, 0.8 * components.at_border(letters.places)))
