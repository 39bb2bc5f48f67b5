"""Cuts a block of letters into rows, and the rows into paragraphs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gedi.assist.classic.grouping import (
    Floats,
    Ints,
    centres,
    gaps,
    members,
    quantiles,
    ratio,
    renumbered,
    sides,
    spans,
)
from gedi.model.runs import Mask
from gedi.model.shapes import Points

# In heights of the type.
_INDENT, _SHORT, _WIDE_GAP = 0.9, 3.0, 4.0
_MORE_SPACE = 1.3  # times the usual distance between rows


class Paragraph(NamedTuple):
    outline: Points
    letters: Ints


def paragraphs(edges: Floats, dots: Floats, leftwards: bool) -> Iterator[Paragraph]:
    """Of a block, given as the edges of its letters and of its dots."""
    size = float(np.median(sides(edges)[1]))
    slope = _slope(centres(edges), size)
    edges, dots = (e - np.outer(centres(e)[:, 0] * slope, (0, 1, 0, 1)) for e in (edges, dots))
    rows = _rows(centres(edges)[:, 1], size)
    middles = quantiles(rows, centres(edges)[:, 1])
    limits = (middles[1:] + middles[:-1]) / 2
    boxes = spans(
        np.r_[rows, np.searchsorted(limits, centres(dots)[:, 1])], np.vstack([edges, dots])
    )
    boxes[1:, 1] = np.maximum(boxes[1:, 1], limits)
    boxes[:-1, 3] = np.minimum(boxes[:-1, 3], limits)
    ends = -boxes[:, [2, 0]] if leftwards else boxes[:, [0, 2]]
    starts = _starts(ends / size, middles / size, quantiles(rows, sides(edges)[1], 0.3))
    cuts = [*np.flatnonzero(starts), len(boxes)]
    for first, end in pairwise(cuts):
        own = np.flatnonzero((rows >= first) & (rows < end))
        pieces = _pieces(edges[own], size) if end - first == 1 else []
        parts = [(spans(np.zeros(len(p), int), edges[own[p]]), own[p]) for p in pieces]
        for some, letters in parts if len(parts) > 1 else [(boxes[first:end], own)]:
            outline = _outline(some, size)
            outline[:, 1] += slope * outline[:, 0]
            yield Paragraph(outline, letters)


def _slope(places: Points, size: float) -> float:
    """What is left of the page's skew in this block."""
    if len(places) < 30:
        return 0
    x, y = (places[:: len(places) // 1000 + 1] * 4 / size).T

    def sharpness(slope: float) -> float:
        levels = y - slope * x
        counts = np.convolve(np.bincount((levels - levels.min()).astype(int)), (1, 2, 1))
        return float(counts @ counts)

    return float(max(sorted(np.linspace(-0.04, 0.04, 17), key=abs), key=sharpness))


def _rows(middles: Floats, size: float) -> Ints:
    """Each letter goes to the nearest peak of the block's profile."""
    levels = ((middles - middles.min()) * 8 / size).astype(int) + 10
    profile = np.convolve(np.bincount(levels, minlength=levels.max() + 11), np.hanning(15), "same")
    highest = np.lib.stride_tricks.sliding_window_view(np.pad(profile, 10), 21).max(axis=1)
    peaks = np.flatnonzero((profile == highest) & (profile > 0))
    peaks = peaks[np.diff(peaks, prepend=-99) > 10]
    return renumbered(np.searchsorted((peaks[1:] + peaks[:-1]) / 2, levels))


def _starts(ends: Floats, middles: Floats, heights: Floats) -> Mask:
    """Which rows begin a paragraph. `ends` has where each row begins and ends."""
    if len(ends) < 2:
        return np.ones(1, bool)
    near = (np.arange(len(ends))[:, None] + np.arange(-4, 5)).clip(0, len(ends) - 1)
    left, right = ends.T
    indent = left - np.quantile(left[near], 0.2, axis=1)
    short = np.quantile(right[near], 0.8, axis=1) - right
    justified = np.mean(abs(short) < 1) > 0.5
    pitches = np.diff(middles)
    steps = np.diff(left)
    indented = (indent[1:] > _INDENT) & ((steps > _INDENT) | (short[:-1] > _SHORT / 2))
    hanging = (np.append(abs(steps[1:]), 9) < _INDENT / 2) & (short[:-1] < 1) & (short[1:] < 1)
    centred = (indent > _INDENT) & (abs(indent - short) < 1 + 0.2 * indent)
    return np.r_[
        True,
        (indented & ~hanging & ~(centred[1:] & centred[:-1]))
        | (justified & (short[:-1] > _SHORT) & ~(centred[1:] & centred[:-1]))
        | (pitches > _MORE_SPACE * np.quantile(pitches, 0.4))
        | (ratio(heights[1:], heights[:-1]) > 1.45),
    ]


def _pieces(edges: Floats, size: float) -> list[Ints]:
    """A lone row falls apart at wide gaps, as between a running head and the page number."""
    order = edges[:, 0].argsort()
    wide = gaps(edges[order[:-1]], edges[order[1:]])[:, 0] > _WIDE_GAP * size
    return [order[some] for some in members(np.r_[0, wide.cumsum()])]


def _outline(rows: Floats, size: float) -> Points:
    """A box, with a step where the first or the last row is much shorter."""
    margin = 0.15 * size
    left, right = rows[:, 0].min() - margin, rows[:, 2].max() + margin
    top, bottom = rows[0, 1] - margin / 2, rows[-1, 3] + margin / 2
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
