"""Fits figures and tables to the page's marks and lines, and finds more by them."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from gedi.assist import proposals
from gedi.assist.arrays import linked_sets
from gedi.assist.boxes import share_inside
from gedi.assist.content.things import Thing
from gedi.assist.layout import channels
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import COARSE_STEP, PageMaps
from gedi.assist.layout.ruled_tables import ruled_tables
from gedi.assist.networks import likelihood
from gedi.assist.pictures import grey, resized
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Box, box_around

# In heights of the writing: of a figure, between its panels, of a line of prose, of a table's rule.
_LEAST_SIDE, _NEAR, _PROSE, _RULE = 2.2, 2.5, 9, 12
_HALF_SEEN = -2.5  # a logit
_BUSY = 0.05  # the share of cells with an edge that makes a figure as likely as not
_EDGE, _MOST_MARKS = 20, 200

Candidates = list[tuple[Box, float]]  # each with its confidence


def figures_and_tables(
    scan: Scan, maps: PageMaps, lines: Sequence[Line], things: Sequence[Thing]
) -> list[Thing]:
    """Those among the things, then ruled tables, and large marks that are half seen as figures."""
    sure = [line for line in lines if line.confidence >= proposals.LIKELY]
    height = float(
        np.median([line.height for line in sure] or [channels.LINE_HEIGHT * maps.cell[1] / 2])
    )
    tables, figures = (
        [(_fitted(t.box, scan.ink, maps), t.confidence) for t in things if t.type == type]
        for type in (proposals.TABLE, proposals.FIGURE)
    )
    stray = _stray(scan, maps, sure)
    marks = _marks(stray, maps)
    taken = [(b, c) for type, b, c in things if type != proposals.FIGURE and c >= proposals.LIKELY]
    ruled = [table for table in _ruled(marks, sure, height) if _is_plausible(table[0], taken)]
    tables = [table for table in tables if _is_clear_of(table[0], ruled)] + ruled
    marks = [mark for mark in marks if _is_clear_of(mark, taken + ruled)]
    figures += _large(marks, maps, sure, height)
    figures = [(box, min(c, 0.5 * _busyness(box, stray, maps) / _BUSY)) for box, c in figures]
    figures = [(box, max(c, _as_panels(box, figures, sure))) for box, c in figures]
    for _ in range(3):
        figures = _joined(figures, sure, height)
    return [Thing(proposals.TABLE, *table) for table in tables] + [
        Thing(proposals.FIGURE, *figure) for figure in figures
    ]


def _is_plausible(ruled: Box, seen: Candidates) -> bool:
    """Rules give a table's edges exactly, but those of a page's head and foot are far apart."""
    return _is_clear_of(ruled, seen) or sum(share_inside(ruled, box) for box, _ in seen) > 0.5


def _as_panels(box: Box, figures: Candidates, lines: Sequence[Line]) -> float:
    """A doubtful figure is as sure as the second surest of those in it."""
    inside = sorted(c for panel, c in figures if panel != box and share_inside(panel, box) > 0.5)
    return inside[-2] if inside[1:] and not _has_prose(box, lines) else 0


def _is_clear_of(box: Box, others: Candidates) -> bool:
    return not any(_near(box, other, 0) for other, _ in others)


def holds(box: Box, line: Line) -> bool:
    return bool(box.x <= line.centre[0] <= box.right and box.y <= line.centre[1] <= box.bottom)


def _stray(scan: Scan, maps: PageMaps, lines: Sequence[Line]) -> Picture:
    """The fine cells with an edge that is not writing. Pale pictures have no ink to go by."""
    rows, columns = maps.fine.shape[1:]
    shades = resized(scan.once(grey), [columns, rows])
    stray = (cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE).view(
        np.uint8
    )
    for line in lines:
        corners = np.rint(line.outline.outline / maps.cell).astype(np.int32)
        cv2.fillPoly(stray, [corners], 0)
    return stray


def _busyness(box: Box, stray: Picture, maps: PageMaps) -> float:
    """Inside its rim, where the corner of a sheet or a stain has nothing."""
    left, top, right, bottom = Box.around(
        box.grown(-0.15 * min(box[2:])).outline / maps.cell
    ).window
    return float(stray[top:bottom, left:right].mean())


def _marks(stray: Picture, maps: PageMaps) -> list[Box]:
    """But not the scan's border."""
    rows, columns = stray.shape
    boxes = cv2.connectedComponentsWithStats(stray)[2][1:, :4]
    inner = (boxes[:, :2] > 1).all(axis=1) & (boxes[:, :2] + boxes[:, 2:] < (columns, rows)).all(
        axis=1
    )
    return [_on_page(box, maps) for box in boxes[inner & (boxes[:, 2] > 8)].tolist()]


def _ruled(marks: list[Box], lines: Sequence[Line], height: float) -> Iterator[tuple[Box, float]]:
    rules = [mark.window for mark in marks if mark.width > _RULE * height][:_MOST_MARKS]
    if rules and lines:
        cells = np.array([line.outline.bounds.window for line in lines], float)
        prose = cells[:, 2] - cells[:, 0] > 2 * _PROSE * height
        for edges in ruled_tables(np.array(rules, float), 0.6 * height, cells, prose):
            box = Box.between(*edges.tolist())
            if sum(holds(box, line) for line in lines) >= 6:
                yield box, 0.8


def _large(
    marks: list[Box], maps: PageMaps, lines: Sequence[Line], height: float
) -> Iterator[tuple[Box, float]]:
    for box in (mark for mark in marks if min(mark[2:]) > _LEAST_SIDE * height):
        left, top, right, bottom = Box.around(box.outline / maps.cell / COARSE_STEP).window
        seen = np.quantile(maps.coarse[channels.FIGURE, top:bottom, left:right], 0.8)
        if seen > _HALF_SEEN - 2 and not _has_prose(box, lines):
            yield box, float(likelihood(seen - _HALF_SEEN))


def _has_prose(box: Box, lines: Sequence[Line]) -> bool:
    long = (line for line in lines if line.end - line.start > _PROSE * line.height)
    return sum(line.outline.area for line in long if holds(box, line)) > 0.08 * box.area


def _joined(found: Candidates, lines: Sequence[Line], height: float) -> Candidates:
    """The panels of a figure are one, with their short labels."""
    likely = [(box, confidence) for box, confidence in found if confidence >= proposals.LIKELY][
        :200
    ]
    labels = [
        line.outline.bounds for line in lines if line.end - line.start < 0.6 * _PROSE * height
    ]
    boxes = [
        box_around(
            [
                box,
                *(
                    label
                    for label in labels
                    if min(box[2:]) > 8 * height and _near(box, label, 2 * height)
                ),
            ]
        )
        for box, _ in likely
    ]
    links = [
        (at, other)
        for at, box in enumerate(boxes)
        for other in range(at)
        if _near(box, boxes[other], 0)
        or (
            _near(box, boxes[other], _NEAR * height)
            and not _has_prose(box_around([box, boxes[other]]), lines)
        )
    ]
    whole = [
        (box_around(boxes[at] for at in some), max(likely[at][1] for at in some))
        for some in linked_sets(len(boxes), links)
    ]
    doubtful = ((box, c) for box, c in found if c < proposals.LIKELY)
    return whole + [(box, c) for box, c in doubtful if _is_clear_of(box, whole)]


def _near(one: Box, other: Box, gap: float) -> bool:
    return (
        max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom)
        < gap
    )


def _on_page(box: list[int], maps: PageMaps) -> Box:
    return Box.around(np.rint(Box(*box).outline * maps.cell))


def _fitted(box: Box, ink: Mask, maps: PageMaps) -> Box:
    """The coarse map's edges are vague, so each goes to the nearest edge of the ink."""
    slack = round(1.5 * COARSE_STEP * maps.cell.max())
    left, top, right, bottom = box.grown(slack).window_on(*ink.shape[::-1])
    edges = []
    for axis, origin, start, end in ((0, left, box.x, box.right), (1, top, box.y, box.bottom)):
        inked = np.pad(ink[top:bottom, left:right].any(axis=axis), 1)
        inked[[0, -1]] = inked[[1, -2]]
        changes = np.diff(inked.view(np.int8))
        for wanted, sign in ((start, 1), (end, -1)):
            found = np.flatnonzero(changes == sign) + origin
            found = found[abs(found - wanted) <= slack]
            edges.append(found[abs(found - wanted).argmin()] if found.size else wanted)
    left, right, top, bottom = map(int, edges)
    return Box.between(left, top, right, bottom) if left < right and top < bottom else box
