"""Figures and ruled tables, which would otherwise fall into many small zones.

Each function takes the boxes of the blocks of text, and how many letters each has."""

import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import around, gaps, sides
from gedi.assist.classic.components import PICTURE, RULE
from gedi.assist.classic.grouping import linked, spans
from gedi.assist.classic.letters import Letters
from gedi.assist.layout.ruled_tables import ruled_tables

# In heights of the type.
_FIGURE_GAP = 4.0
_LARGE = 12.0  # a smaller picture is an initial or an ornament, and has no labels

_LABEL, _PROSE = 25, 300  # letters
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
    return ruled_tables(_largest(letters, RULE), letters.components.size, blocks, counts >= _PROSE)


def _largest(letters: Letters, kind: int) -> Floats:
    some = letters.components.of_kind(kind)
    return letters.extents[some[letters.components.marks.areas[some].argsort()[-_MOST:]]]
