"""Figures and ruled tables, which would otherwise fall into many small zones.

Each function takes the boxes of the blocks of text, and how many letters each has."""

from itertools import pairwise

import numpy as np

from gedi.assist.classic.components import PICTURE, RULE
from gedi.assist.classic.grouping import (
    Floats,
    Ints,
    around,
    centres,
    gaps,
    linked,
    members,
    share_within,
    sides,
    spans,
)
from gedi.assist.classic.letters import Letters

# In heights of the type.
_FIGURE_GAP = 4.0
_LARGE = 12.0  # a smaller picture is an initial or an ornament, and has no labels

_LABEL = 25  # letters
_MOST = 200  # pictures or rules, since each is compared with all


def figures(letters: Letters, blocks: Floats, counts: Ints) -> Floats:
    boxes, size = _largest(letters, PICTURE), letters.components.size
    for _ in range(3):
        near = gaps(boxes[:, None], boxes).max(axis=2) < _FIGURE_GAP * size
        boxes = spans(linked(len(boxes), *np.nonzero(near)), boxes)
        for at in np.flatnonzero(sides(boxes).min(axis=0) > _LARGE * size):
            labels = (gaps(blocks, boxes[at]).max(axis=1) < _FIGURE_GAP * size) & (counts < _LABEL)
            boxes[at] = around(np.vstack([blocks[labels], boxes[at]]))
    return boxes


def tables(letters: Letters, blocks: Floats, counts: Ints) -> Floats:
    """Many short blocks side by side, in a frame or between rules of one length."""
    rules, size = _largest(letters, RULE), letters.components.size
    rules = rules[sides(rules)[0] > 20 * size]
    rules = rules[rules[:, 1].argsort()]
    alike = (abs(rules[:, None, ::2] - rules[:, ::2]) < 2 * size).all(axis=2)
    bands = list(rules)
    for some in members(linked(len(rules), *np.nonzero(alike))):
        bands += [around(rules[list(pair)]) for pair in pairwise(some)]
    boxes = np.reshape([band for band in bands if _is_tabular(band, blocks, counts)], (-1, 4))
    touching = gaps(boxes[:, None], boxes).max(axis=2) < 0
    return spans(linked(len(boxes), *np.nonzero(touching)), boxes)


def _is_tabular(band: Floats, blocks: Floats, counts: Ints) -> bool:
    inside = np.flatnonzero(share_within(blocks, band) > 0.9)[:_MOST]
    middles = centres(blocks[inside])[:, 1, None]
    abreast = ((blocks[inside, 1] < middles) & (middles < blocks[inside, 3])).sum(axis=1) >= 3
    return bool(abreast.sum() > 0.5 * len(inside) and counts[inside].max() < 300)


def _largest(letters: Letters, kind: int) -> Floats:
    some = letters.components.of_kind(kind)
    return letters.extents[some[letters.components.marks.areas[some].argsort()[-_MOST:]]]
