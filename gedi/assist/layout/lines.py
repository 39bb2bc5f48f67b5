"""Gives the page's ink to the bands, which makes them lines."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.layout import channels, judges
from gedi.assist.layout.bands import Band, Numbers, find_bands, groups
from gedi.assist.layout.maps import PageMaps, page_maps
from gedi.assist.networks import likelihood
from gedi.imaging.scan import Scan
from gedi.model.runs import Runs
from gedi.model.shapes import Points, Polygon

INSIDE_LEVEL = -0.5
WHOLE, RIVAL = 0.45, 0.15  # of a mark's ink: in one line, and in all others
FAR = 1.1  # heights from its middle, beyond which no ink is a line's
STEP = 0.5
BODY = 0.3
EVEN = 0.72


class Line:
    """In its own frame, a point is so far along the line and so far across, from its middle."""

    def __init__(self, band: Band, maps: PageMaps, runs: NDArray[np.int32], marks: Numbers) -> None:
        """`runs` are rows of (row, first column, end column), and `marks` their components."""
        self.confidence = 0.0  # judged when all lines are known
        self.band, self._size = band, maps.cell * maps.fine.shape[:0:-1]
        way = band.axes[0] * maps.cell
        way /= np.hypot(*way)
        self.axes = np.array([way, (-way[1], way[0])])
        self.height = band.height * float(np.hypot(*(band.axes[1] * maps.cell)))
        self._middle = _straightened(
            maps.on_page(band.middle) @ self.axes.T,
            (0.08 if band.handwritten else 0.13) * self.height,
        )
        (start, _), (end, _) = self._middle[[0, -1]]
        rows, lefts, rights = runs.T
        along, across = self.axes @ np.stack([(lefts + rights) / 2, rows + 0.5])
        across -= np.interp(along, *self._middle.T)
        own = (
            (abs(across) < FAR * self.height)
            & (along > start - self.height)
            & (along < end + self.height)
        )
        self.runs, self.marks, self.along, self.across = (
            runs[own],
            marks[own],
            along[own],
            across[own],
        )
        self.lengths = self.runs[:, 2] - self.runs[:, 1]
        self.half_along, self.half_across = abs(self.axes) @ np.stack(
            [self.lengths / 2, np.full(len(self.runs), 0.5)]
        )
        # Faint writing may have no ink, and then the band is all that we know.
        self.start = float((self.along - self.half_along).min(initial=start + 0.2 * self.height))
        self.end = float(
            (self.along + self.half_along).max(initial=max(self.start + 1, end - 0.2 * self.height))
        )

    @cached_property
    def centre(self) -> Points:
        return self.on_page(np.array([(self.start + self.end) / 2]), 0).ravel()

    @property
    def pixels(self) -> Runs:
        return Runs(self.runs)

    @cached_property
    def outline(self) -> Polygon:
        return self.outline_of(slice(None), self.start, self.end)

    @property
    def baseline(self) -> Points:
        """Under where the ink thins out most. Vertical writing has it along its middle."""
        drop = (
            0.2 * self.height * (abs(self.axes[0, 0]) > 0.5 or self.end - self.start < self.height)
        )
        if drop and self.end - self.start > 2 * self.height and len(self.runs):
            step = max(1, self.height / 24)
            ink, edges = np.histogram(
                self.across,
                np.arange(-0.1 * self.height, 0.55 * self.height + 4 * step, step),
                weights=self.lengths,
            )
            falls = np.convolve(ink, (-1, -1, 1, 1), "valid")
            drop = edges[falls.argmax() + 2]
        return self.on_page(self._places(self.start, self.end), drop)

    def outline_of(self, chosen: slice | Numbers, start: float, end: float) -> Polygon:
        """Around some of its runs. Print has even edges, which are easier to edit."""
        margin = max(1, 0.05 * self.height)
        start, end, sides = start - margin, end + margin, []
        count = max(1, round((end - start) / (STEP * self.height)))
        bins = (
            ((self.along[chosen] - start) * (count / (end - start))).astype(int).clip(0, count - 1)
        )
        for sign in (-1, 1):
            reach = np.full(count + 2, BODY * self.height)
            np.maximum.at(reach, bins + 1, sign * self.across[chosen] + self.half_across[chosen])
            if not self.band.handwritten:
                reach = np.maximum(reach, reach[reach < EVEN * self.height].max())
            depths = sign * (np.maximum(reach[:-1], reach[1:]) + margin)
            side = self.on_page(np.linspace(start, end, count + 1), depths)
            sides.append(_simplified(side, margin)[::-sign])
        return Polygon(np.concatenate(sides))

    def on_page(self, along: Points, across: Points | float) -> Points:
        points = np.column_stack([along, np.interp(along, *self._middle.T) + across]) @ self.axes
        return np.asarray(points.clip(0, self._size).round())

    def _places(self, start: float, end: float) -> Points:
        bends = self._middle[1:-1, 0]
        return np.array([start, *bends[(bends > start) & (bends < end)], end])


def find_lines(scan: Scan, reach: float) -> list[Line]:
    if lines := traced(scan, reach):
        odds = judges.odds("lines", traits(scan.once(page_maps), lines))
        for line, confidence in zip(lines, likelihood(odds).tolist(), strict=True):
            line.confidence = confidence
    return lines


def traced(scan: Scan, reach: float) -> list[Line]:
    maps = scan.once(page_maps)
    if not (bands := find_bands(maps, reach)):
        return []
    runs, marks = scan.once(_short_runs)
    x = ((runs[:, 1] + runs[:, 2]) / (2 * maps.cell[0])).astype(int)
    y = ((runs[:, 0] + 0.5) / maps.cell[1]).astype(int)
    owners = _by_marks(_owners(maps, bands)[y, x], marks, runs[:, 2] - runs[:, 1])
    shares = groups(owners, np.arange(len(runs)), len(bands) + 1)[1:]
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
            maps.fine[channels.INSIDE, y, x].mean(), coarse[channels.FIRST_THING] / 4,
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
    y, x = np.nonzero(maps.fine[channels.INSIDE] > INSIDE_LEVEL)
    heights = maps.heights[y, x]
    dx, dy = maps.fine[channels.OFFSET, y, x] * heights
    to = tuple(
        np.rint(at + by).astype(int).clip(0, side - 1)
        for at, by, side in zip((y, x), (dy, dx), numbers.shape, strict=True)
    )
    owners = np.zeros_like(numbers)
    owners[y, x] = numbers[numbers > 0][nearest[to] - 1] * (distances[to] < 0.6 * heights)
    return owners


def _short_runs(scan: Scan) -> tuple[NDArray[np.int32], Numbers]:
    """The ink, in runs that are too short to pass through two lines; and the mark of each."""
    runs = Runs.from_mask(scan.ink).array
    marks = cv2.connectedComponents(scan.ink.view(np.uint8))[1][runs[:, 0], runs[:, 1]]
    longest = max(2, round(4 * scan.once(page_maps).cell[0]))
    counts = -((runs[:, 1] - runs[:, 2]) // longest)
    pieces = runs.repeat(counts, axis=0)
    pieces[:, 1] += (np.arange(len(pieces)) - (counts.cumsum() - counts).repeat(counts)) * longest
    pieces[:, 2] = np.minimum(pieces[:, 2], pieces[:, 1] + longest)
    return pieces, marks.repeat(counts).astype(np.intp)


def _by_marks(owners: NDArray[np.int32], marks: Numbers, lengths: NDArray[np.int32]) -> Numbers:
    """A mark that is mostly in one line goes to it whole. One that joins two is cut."""
    if not (owned := np.flatnonzero(owners)).size:
        return owners.astype(np.intp)
    pairs, slots = np.unique(marks[owned] << 32 | owners[owned], return_inverse=True)
    votes, totals = np.bincount(slots, lengths[owned]), np.bincount(marks, lengths)
    mark, owner = pairs >> 32, pairs & 0xFFFFFFFF
    rivals = np.bincount(mark, votes)[mark] - votes
    clear = (votes > WHOLE * totals[mark]) & (rivals < RIVAL * totals[mark])
    whole = np.zeros(len(totals), np.intp)
    whole[mark[clear]] = owner[clear]
    return np.where(whole[marks] > 0, whole[marks], owners)


def _straightened(points: Points, slack: float) -> Points:
    """A straight line if they lie along one, or else fewer of them."""
    ends = points[[0, -1]]
    if len(points) > 3:
        fit = np.polyfit(points[1:-1, 0], points[1:-1, 1], 1)
        if abs(np.polyval(fit, points[1:-1, 0]) - points[1:-1, 1]).max() < slack:
            return np.column_stack([ends[:, 0], np.polyval(fit, ends[:, 0])])
    return _simplified(points, slack / 1.5)


def _simplified(points: Points, slack: float) -> Points:
    fewer = cv2.approxPolyDP(points.astype(np.float32), slack, closed=False)[:, 0].astype(float)
    return fewer if len(fewer) > 1 else points[[0, -1]]
