"""From blocks of letters to zones: pictures, dots, paragraphs and confidences."""

import numpy as np

from gedi.assist.arrays import Floats, Ints, members
from gedi.assist.boxes import centres, gaps, share_within, sides
from gedi.assist.classic.components import DOT
from gedi.assist.classic.figures import figures, tables
from gedi.assist.classic.grouping import linked, nearest, quantiles, ratio, spans
from gedi.assist.classic.letters import Letters
from gedi.assist.classic.outlines import MOST_PROPOSALS, on_page
from gedi.assist.classic.paragraphs import paragraphs
from gedi.assist.classic.turning import axes_at
from gedi.assist.proposals import FIGURE, REGION, TABLE, Proposal
from gedi.assist.reading_order import in_order
from gedi.model.shapes import Box, Points
from gedi.model.zone import LEVEL

_HEADING_GAP = 2.2  # in heights of the type
_INNER = 0.7  # the share of a block's box that must lie in another's
_SCATTER = 0.25, 0.4  # of letters about their rows: in text at most, and in noise


def proposals(letters: Letters, blocks: Ints, leftwards: bool, spacing: float) -> list[Proposal]:
    """`blocks` has the block of each letter."""
    components, edges = letters.components, letters.edges

    def zone(type: str, outline: Points, confidence: float) -> Proposal:
        shape = on_page(outline @ axes_at(letters.angle) * components.step, components.page)
        return Proposal(type, shape, confidence, {LEVEL: "region"})

    blocks = _with_inner_joined(letters, _with_rows_joined(letters, blocks, spacing))
    boxes, counts = spans(blocks, edges), np.bincount(blocks)
    found, taken = [], np.zeros(len(boxes), bool)
    for type, finder in ((FIGURE, figures), (TABLE, tables)):
        for box in finder(letters, boxes[~taken], counts[~taken]):
            found.append(zone(type, Box.around(box).outline, 0.7))
            taken |= share_within(boxes, box) > 0.6
    dots = letters.extents[components.of_kind(DOT)]
    hosts = nearest(centres(dots), 1, centres(edges))[:, 0]
    attached = gaps(dots, edges[hosts]).max(axis=1) < 0.7 * letters.sizes[hosts]
    dots, dot_blocks = dots[attached], blocks[hosts[attached]]
    doubts, groups = _doubts(letters), members(blocks)
    for block in (-counts).argsort()[:MOST_PROPOSALS]:
        if not taken[block] and len(found) < MOST_PROPOSALS:
            own, own_dots = groups[block], dots[dot_blocks == block]
            for outline, some, scatter in paragraphs(edges[own], own_dots, leftwards, spacing):
                sure = (1 - doubts[own[some]].mean()) * (1 - 0.55 / np.sqrt(len(some)))
                in_rows = np.interp(scatter, _SCATTER, (1, 0.3))
                found.append(zone(REGION, outline, float(sure * in_rows)))
    return in_order(found, leftwards)


def _with_rows_joined(letters: Letters, blocks: Ints, spacing: float) -> Ints:
    """The words of a heading lie far apart, and have no other lines to hold them together."""
    boxes, sizes = spans(blocks, letters.edges), quantiles(blocks, sides(letters.edges)[1])
    first, second = _neighbours_apart(letters, blocks)
    one, other = blocks[first], blocks[second]
    along, across = gaps(letters.edges[first], letters.edges[second]).T
    heights = sides(boxes)[1]
    lone = heights < 2.6 * sizes
    joined = lone[one] & lone[other] & (ratio(sizes[one], sizes[other]) < 2)
    joined &= across < -0.5 * np.minimum(sizes[one], sizes[other])
    joined &= along < _HEADING_GAP * spacing * np.maximum(sizes[one], sizes[other])
    return linked(len(boxes), one[joined], other[joined])[blocks]


def _with_inner_joined(letters: Letters, blocks: Ints) -> Ints:
    """What lies within a block's box, in the same type, is part of it."""
    boxes, sizes = spans(blocks, letters.edges), quantiles(blocks, letters.sizes)
    one, other = blocks[np.stack(_neighbours_apart(letters, blocks))]
    inner = share_within(boxes[one], boxes[other]) > _INNER
    inner &= ratio(sizes[one], sizes[other]) < 1.5
    return linked(len(boxes), one[inner], other[inner])[blocks]


def _neighbours_apart(letters: Letters, blocks: Ints) -> tuple[Ints, Ints]:
    """Letters that are near each other with no rule between, but in two blocks."""
    first, second = letters.pairs
    apart = blocks[first] != blocks[second]
    return first[apart], second[apart]


def _doubts(letters: Letters) -> Floats:
    """How much each letter looks like dirt: small, or close to the scan's black border."""
    components = letters.components
    doubts = np.clip(1.6 - 2 * sides(letters.edges)[1] / components.size, 0, 0.5)
    return np.asarray(np.maximum(doubts, 0.8 * components.at_border(letters.places)))
