"""Groups lines into regions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from gedi.assist import proposals
from gedi.assist.arrays import linked_sets
from gedi.assist.layout import neighbours
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import PageMaps
from gedi.assist.networks import likelihood
from gedi.assist.perceptrons import judged
from gedi.model.geometry import as_geometry, closed
from gedi.model.shapes import Box, Polygon, Shape

_SEEN = 0.3  # how much the network's zone map counts beside the judge


class Region(NamedTuple):
    type: str
    shape: Shape
    confidence: float
    lines: list[Line]

    @property
    def handwritten(self) -> bool:
        return self.type in (proposals.REGION, proposals.HANDWRITING) and mostly_by_hand(self.lines)


def mostly_by_hand(lines: Sequence[Line]) -> bool:
    return sum((n.end - n.start) * n.confidence * (n.band.handwritten - 0.5) for n in lines) > 0


def find_regions(maps: PageMaps, lines: Sequence[Line], grouping: float) -> list[Region]:
    # Doubtful lines come last, and join nothing.
    free = sorted(lines, key=lambda line: -line.confidence)
    ties = ties_of(maps, [line for line in free if line.confidence >= proposals.LIKELY])
    doubts = np.zeros(len(free))
    for pair, strength in ties.items():
        doubts[list(pair)] = np.maximum(doubts[list(pair)], min(strength, 1 - strength))
    outlines = np.array([as_geometry(line.outline) for line in free])
    others, regions = shapely.STRtree(outlines), []
    for members in linked_sets(
        len(free), [pair for pair, tie in ties.items() if tie > 1 - grouping]
    ):
        own = [free[at] for at in members]
        confidence = max(line.confidence for line in own)
        confidence -= max(0, confidence - proposals.LIKELY) * 2 * doubts[members].max()
        shape = outline_around(members, others, own[0].height)
        regions.append(Region(proposals.REGION, shape, confidence, own))
    return regions


def ties_of(maps: PageMaps, lines: Sequence[Line]) -> dict[tuple[int, int], float]:
    """How likely two neighbours are in one region."""
    if not (pairs := list(neighbours.pairs_of(maps, lines))):
        return {}
    odds = judged("regions", neighbours.traits(lines, pairs, maps.leftwards))
    odds += _SEEN * np.clip([pair.seen for pair in pairs], -6, 6)
    return {pair[:2]: tie for pair, tie in zip(pairs, likelihood(odds).tolist(), strict=True)}


def outline_around(members: Sequence[int], all_lines: shapely.STRtree, height: float) -> Shape:
    """The simplest that takes in no other line."""
    own = shapely.GeometryCollection(list(all_lines.geometries[[*members]]))
    near = all_lines.geometries[np.setdiff1d(all_lines.query(own), members)]
    box = Box.between(*own.bounds)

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
        filled = closed(own, 2 * height)
        shape = filled if isinstance(filled, shapely.Polygon) and filled.area else shape
    return (
        Polygon(np.rint(shape.exterior.simplify(0.05 * height).coords))
        if isinstance(shape, shapely.Polygon)
        else box
    )
