"""Groups lines into regions, and finds figures and tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from gedi.assist import proposals
from gedi.assist.layout import channels
from gedi.assist.layout.bands import groups, linked
from gedi.assist.layout.lines import Line, numbered
from gedi.assist.layout.maps import COARSE_STEP, PageMaps
from gedi.assist.networks import likelihood
from gedi.model.geometry import as_geometry
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Polygon, Shape, box_around

_FARTHEST = 3.5  # heights between two lines of a region
_LEAST_THING = 12  # coarse cells


class Region(NamedTuple):
    type: str
    shape: Shape
    confidence: float
    lines: list[Line]


def find_regions(maps: PageMaps, ink: Mask, lines: Sequence[Line], grouping: float) -> list[Region]:
    things = list(_things(maps, ink, lines))
    taken = {
        line for thing in things if thing.confidence >= proposals.LIKELY for line in thing.lines
    }
    free = [line for line in lines if line not in taken]
    ties = _ties(maps, free)
    doubts = np.zeros(len(free))
    for pair, strength in ties.items():
        doubts[list(pair)] = np.maximum(doubts[list(pair)], min(strength, 1 - strength))
    outlines = np.array([as_geometry(line.outline) for line in free])
    others, regions = shapely.STRtree(outlines), []
    for members in linked(len(free), [pair for pair, tie in ties.items() if tie > 1 - grouping]):
        own = [free[at] for at in members]
        confidence = max(line.confidence for line in own)
        confidence -= max(0, confidence - proposals.LIKELY) * 2 * doubts[members].max()
        regions.append(Region(proposals.REGION, _outline(own, members, others), confidence, own))
    return [
        t if t.confidence >= proposals.LIKELY else t._replace(lines=[]) for t in things
    ] + regions


def _ties(maps: PageMaps, lines: Sequence[Line]) -> dict[tuple[int, int], float]:
    """How likely two neighbours are in one region: the least of the zone map between them."""
    numbers, last = (
        numbered(maps, [line.band for line in lines]),
        np.array(maps.fine.shape[:0:-1]) - 1,
    )
    ties = {}
    for at, band in enumerate(line.band for line in lines):
        along, across = (band.middle @ band.axes.T).T
        inset = min(0.6 * band.height, band.length / 2)
        places = np.linspace(
            along[0] + inset, along[-1] - inset, 1 + int(1.5 * band.length / band.height)
        )
        starts = np.column_stack([places, np.interp(places, along, across)]) @ band.axes
        steps = np.arange(0, _FARTHEST * band.height, 0.7)[:, None]
        paths = np.concatenate(
            [
                starts[:, None] + steps * band.axes[1],
                [band.middle[-1] + (steps - inset) * band.axes[0]],
            ]
        )
        x, y = np.rint(paths).astype(int).clip(0, last).transpose(2, 0, 1)
        met = np.where(numbers[y, x] == at + 1, 0, numbers[y, x])
        rows, ends = np.arange(len(paths)), (met > 0).argmax(axis=1)
        lows = likelihood(np.minimum.accumulate(maps.fine[channels.ZONE, y, x], axis=1)[rows, ends])
        for other in set(met[rows, ends].tolist()) - {0}:
            ties[at, other - 1] = float(np.quantile(lows[met[rows, ends] == other], QUANTILE))
    return ties


QUANTILE = 0.5


def _outline(lines: Sequence[Line], members: list[int], all_lines: shapely.STRtree) -> Shape:
    """The simplest that takes in no other line."""
    own = shapely.GeometryCollection(list(all_lines.geometries[members]))
    near = all_lines.geometries[np.setdiff1d(all_lines.query(own), members)]
    box, height = box_around(line.outline for line in lines), lines[0].height

    def is_clear(shape: shapely.Geometry) -> bool:
        return not near.size or bool(
            (
                shapely.area(shapely.intersection(shape, near))
                < 0.12 * np.minimum(shapely.area(near), own.area)
            ).all()
        )

    if box.area < 2 * own.convex_hull.area and is_clear(own.envelope):
        return box
    shape = own.convex_hull
    if not is_clear(shape):
        closed = own.buffer(2 * height, join_style="mitre").buffer(-2 * height, join_style="mitre")
        shape = closed if isinstance(closed, shapely.Polygon) and closed.area else shape
    return (
        Polygon(np.rint(shape.exterior.simplify(0.05 * height).coords))
        if isinstance(shape, shapely.Polygon)
        else box
    )


def _things(maps: PageMaps, ink: Mask, lines: Sequence[Line]) -> Iterator[Region]:
    middles = np.array([line.outline.outline.mean(axis=0) for line in lines]).reshape(-1, 2)
    free = np.ones(len(lines), bool)
    for thing, type in (("table", proposals.TABLE), ("figure", proposals.FIGURE)):
        logits = maps.coarse[channels.FIRST_THING + channels.THINGS.index(thing)]
        _, labels = cv2.connectedComponents((logits > 0).view(np.uint8), connectivity=4)
        y, x = np.nonzero(labels)
        for cells in groups(labels[y, x] - 1, np.column_stack([x, y])):
            if len(cells) >= _LEAST_THING:
                box = Box.around(
                    np.rint(np.concatenate([cells, cells + 1]) * COARSE_STEP * maps.cell)
                )
                inside = free & ((middles > box[:2]) & (middles < (box.right, box.bottom))).all(
                    axis=1
                )
                own = [lines[at] for at in np.flatnonzero(inside).tolist()]
                strength = likelihood(logits[cells[:, 1], cells[:, 0]]).mean()
                confidence = float(np.interp(strength, (0.5, THING_CUT, 1), (0.05, 0.5, 0.99)))
                free &= ~inside | (confidence < proposals.LIKELY)
                yield Region(
                    type,
                    box_around([_fitted(box, ink, maps), *(line.outline for line in own)]),
                    confidence,
                    own,
                )


THING_CUT = 0.75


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
