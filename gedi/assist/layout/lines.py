"""Gives the page's ink to the bands, which makes them lines."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Ints, members
from gedi.assist.layout import channels
from gedi.assist.layout.bands import Band, find_bands
from gedi.assist.layout.ink import short_runs
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import PageMaps, page_maps
from gedi.assist.networks import likelihood
from gedi.assist.perceptrons import judged
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

_INSIDE = -0.5  # a logit
_WHOLE, _RIVAL = 0.45, 0.15  # of a mark's ink: in one line, and in all others
_GRAZED = 0.2  # a mark with less of its ink in lines is a border or a frame


def find_lines(scan: Scan, turns: int, reach: float) -> list[Line]:
    if lines := traced(scan, maps := scan.once(page_maps, turns), reach):
        odds = judged("lines", traits(maps, lines))
        for line, confidence in zip(lines, likelihood(odds).tolist(), strict=True):
            line.confidence = confidence
    return lines


def traced(scan: Scan, maps: PageMaps, reach: float) -> list[Line]:
    if not (bands := find_bands(maps, reach)):
        return []
    runs, marks = scan.once(short_runs, max(2, round(4 * maps.cell[0])))
    x = ((runs[:, 1] + runs[:, 2]) / (2 * maps.cell[0])).astype(int)
    y = ((runs[:, 0] + 0.5) / maps.cell[1]).astype(int)
    owners = _by_marks(_owners(maps, bands)[y, x], marks, runs[:, 2] - runs[:, 1])
    shares = members(owners, len(bands) + 1)[1:]
    return [
        Line(band, maps, runs[own], marks[own]) for band, own in zip(bands, shares, strict=True)
    ]


def traits(maps: PageMaps, lines: Sequence[Line]) -> Points:
    """A row for each line, of what tells writing from stains, ornaments and the page's edge."""
    rows = []
    for line in lines:
        band, ink = line.band, line.lengths.sum()
        x, y = maps.cells_at(band.cells)
        logits, coarse = maps.fine[channels.BAND, y, x], band.coarse
        edge = np.minimum(band.middle, maps.fine.shape[:0:-1] - band.middle).min()
        sizes = (
            line.height,
            band.length / band.height,
            ink / line.height / (line.end - line.start) + 0.01,
        )
        thickness = np.log(len(logits) / band.height / band.length)
        rows.append([
            *np.log(sizes), logits.mean(), logits.max(), thickness,
            maps.fine[channels.INSIDE, y, x].mean(), coarse[channels.FIGURE] / 4,
            band.handwritten, np.hypot(*coarse[channels.DOWN]), min(2, edge / band.height),
            *line.axes[0],
        ])  # fmt: skip
    own = np.array(rows)
    weights = np.exp(own[:, 1]) * likelihood(own[:, 3])
    usual = np.average(own, 0, weights)
    return np.column_stack([own[:, 1:-2], own[:, :5] - usual[:5], abs(own[:, -2:] @ usual[-2:])])


def numbered(maps: PageMaps, bands: Sequence[Band]) -> NDArray[np.int32]:
    """The band in each cell, from 1."""
    numbers = np.zeros(maps.fine.shape[1:], np.int32)
    for number, band in enumerate(bands, 1):
        cv2.polylines(numbers, [np.rint(band.middle).astype(np.int32)], False, number, lineType=4)
    return numbers


def _owners(maps: PageMaps, bands: Sequence[Band]) -> NDArray[np.int32]:
    """The line of each cell, from 1: the nearest to where the network points from there."""
    numbers = numbered(maps, bands)
    distances, nearest = cv2.distanceTransformWithLabels(
        (numbers == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    y, x = np.nonzero(maps.fine[channels.INSIDE] > _INSIDE)
    heights = maps.heights[y, x]
    dx, dy = maps.fine[channels.OFFSET, y, x] * heights
    to = tuple(
        np.rint(at + by).astype(int).clip(0, side - 1)
        for at, by, side in zip((y, x), (dy, dx), numbers.shape, strict=True)
    )
    owners = np.zeros_like(numbers)
    owners[y, x] = numbers[numbers > 0][nearest[to] - 1] * (distances[to] < 0.6 * heights)
    return owners


def _by_marks(owners: NDArray[np.int32], marks: Ints, lengths: NDArray[np.int32]) -> Ints:
    """A mark that is mostly in one line goes to it whole. One that joins two is cut."""
    if not (owned := np.flatnonzero(owners)).size:
        return owners.astype(np.intp)
    pairs, slots = np.unique(marks[owned] << 32 | owners[owned], return_inverse=True)
    votes, totals = np.bincount(slots, lengths[owned]), np.bincount(marks, lengths)
    mark, owner = pairs >> 32, pairs & 0xFFFFFFFF
    rivals = np.bincount(mark, votes)[mark] - votes
    clear = (votes > _WHOLE * totals[mark]) & (rivals < _RIVAL * totals[mark])
    whole = np.zeros(len(totals), np.intp)
    whole[mark[clear]] = owner[clear]
    is_writing = np.bincount(mark, votes, len(totals)) > _GRAZED * totals
    return np.where(whole[marks] > 0, whole[marks], owners) * is_writing[marks]
