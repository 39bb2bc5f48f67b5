"""Cuts a block of letters into rows, and the rows into paragraphs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Floats, Ints, members
from gedi.assist.boxes import around, centres, gaps, sides
from gedi.assist.classic.grouping import quantiles, ratio, renumbered, spans
from gedi.assist.classic.letters import slope_of
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Points

# In heights of the type.
_INDENT = 1.15
_SHORT = 3.8  # a row that ends so early ends its paragraph
_WIDE_GAP = 3.8
_FLUSH = 0.9  # with the margin
_MARGIN = 0.15

_MORE_SPACE = 0.3  # of the usual distance between rows
_OTHER_TYPE = 1.45  # a ratio of heights


class Paragraph(NamedTuple):
    outline: Points
    letters: Ints
    scatter: float  # of its letters about their rows, in their heights


def paragraphs(edges: Floats, dots: Floats, leftwards: bool, spacing: float) -> Iterator[Paragraph]:
    """Of a block, given as the edges of its letters and of its dots."""
    size = float(np.median(sides(edges)[1]))
    slope = slope_of(centres(edges), size, 0.02)
    edges, dots = (e - np.outer(centres(e)[:, 0] * slope, (0, 1, 0, 1)) for e in (edges, dots))
    rows = _rows(centres(edges)[:, 1], size)
    middles = quantiles(rows, centres(edges)[:, 1])
    strays = abs(centres(edges)[:, 1] - middles[rows]) / sides(edges)[1]
    limits = (middles[1:] + middles[:-1]) / 2
    dot_rows = np.searchsorted(limits, centres(dots)[:, 1])
    boxes = spans(np.r_[rows, dot_rows], np.vstack([edges, dots]))
    boxes += np.array([-1, -0.5, 1, 0.5]) * _MARGIN * size
    boxes[1:, 1] = np.maximum(boxes[1:, 1], limits)
    boxes[:-1, 3] = np.minimum(boxes[:-1, 3], limits)
    ends = -boxes[:, [2, 0]] if leftwards else boxes[:, [0, 2]]
    starts = _starts(ends / size, middles, quantiles(rows, sides(edges)[1], 0.3), spacing)
    for first, end in pairwise([*np.flatnonzero(starts), len(boxes)]):
        own = np.flatnonzero((rows >= first) & (rows < end))
        box = around(boxes[first:end])
        whole = [(np.arange(len(own)), box[0], box[2])]
        for piece, left, right in whole if end - first > 1 else _pieces(edges[own], box, spacing):
            outline = Box.between(left, box[1], right, box[3]).outline
            outline[:, 1] += slope * outline[:, 0]
            yield Paragraph(outline, own[piece], float(np.median(strays[own[piece]])))


def _rows(middles: Floats, size: float) -> Ints:
    """Each letter goes to the nearest peak of the block's profile, in eighths of its height."""
    levels = ((middles - middles.min()) * 8 / size).astype(int) + 10
    profile = np.convolve(np.bincount(levels, minlength=levels.max() + 11), np.hanning(15), "same")
    highest = np.lib.stride_tricks.sliding_window_view(np.pad(profile, 8), 17).max(axis=1)
    peaks = np.flatnonzero((profile == highest) & (profile > 0))
    peaks = peaks[np.diff(peaks, prepend=-99) > 8]
    return renumbered(np.searchsorted((peaks[1:] + peaks[:-1]) / 2, levels))


def _starts(ends: Floats, middles: Floats, heights: Floats, spacing: float) -> Mask:
    """Which rows begin a paragraph. `ends` has where each row begins and ends."""
    if len(ends) < 2:
        return np.ones(1, bool)
    left, right = ends.T
    near = np.lib.stride_tricks.sliding_window_view(np.pad(np.arange(len(ends)), 4, "reflect"), 9)
    indent = left - np.sort(left[near])[:, 1]
    short = np.sort(right[near])[:, -2] - right
    flush, nearly = abs(short[:-1]) < _FLUSH, short[:-1] < 6
    justified = flush.mean() >= 0.5 and flush.sum() > 0.78 * nearly.sum()
    centred = (indent > _INDENT) & (abs(indent - short) < 1 + 0.2 * indent)
    steps, pitches, full = np.diff(left), np.diff(middles), short < _SHORT / 2
    # An indented first line runs to the margin and is not followed by a like one; else it hangs.
    next_step = np.append(steps[1:], -np.inf)
    hangs = full[:-1] & (indent[1:] < 6) & ((abs(next_step) < _INDENT / 2) | ~full[1:])
    indented = (indent[1:] > _INDENT) & ((steps > _INDENT) | ~full[:-1]) & ~hangs
    by_margins = indented | (justified & (short[:-1] > _SHORT))
    by_space = pitches > (1 + _MORE_SPACE * spacing) * np.quantile(pitches, 0.4)
    by_type = ratio(heights[1:], heights[:-1]) > _OTHER_TYPE
    return np.append(True, (by_margins & ~(centred[1:] & centred[:-1])) | by_space | by_type)


def _pieces(edges: Floats, box: Floats, spacing: float) -> list[tuple[Ints, float, float]]:
    """A lone row falls apart at wide gaps, as between a running head and the page number."""
    order, size = edges[:, 0].argsort(), np.median(sides(edges)[1])
    wide = gaps(edges[order[:-1]], edges[order[1:]])[:, 0] > _WIDE_GAP * spacing * size
    pieces = [order[some] for some in members(np.r_[0, wide.cumsum()])]
    lefts = [box[0], *(edges[piece, 0].min() - size / 2 for piece in pieces[1:])]
    rights = [*(edges[piece, 2].max() + size / 2 for piece in pieces[:-1]), box[2]]
    return list(zip(pieces, lefts, rights, strict=True))
