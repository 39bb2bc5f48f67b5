"""Between our shapes and shapely's geometries. shapely takes 80 ms, so import this on demand."""

from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from gedi.errors import EditError
from gedi.model.raster import filled
from gedi.model.runs import Runs
from gedi.model.shapes import DECIMALS, Box, Pixels, Points, Polygon, Shape, in_range

__all__ = ["Geometry", "area_of", "as_geometry", "closed", "from_geometry", "parts_of", "points_of"]


def as_geometry(shape: Shape) -> Geometry:
    """Always valid, even for an outline that crosses itself."""
    if isinstance(shape, Pixels):
        rows, lefts, rights = shape.runs.array.T
        return shapely.union_all(shapely.box(lefts, rows, rights, rows + 1)).simplify(0)
    return area_of(shape)


def area_of(shape: Shape) -> Geometry:
    """What lies within the outline, which for a pixel region is its frame."""
    geometry = shapely.Polygon(shape.outline)
    return (
        geometry if geometry.is_valid else shapely.union_all(parts_of(shapely.make_valid(geometry)))
    )


@np.errstate(divide="ignore", invalid="ignore")  # GEOS divides by zero at some corners, and copes
def closed(geometry: Geometry, reach: float) -> Geometry:
    """With the gaps filled that are narrower than twice the reach, and its corners still sharp."""
    return geometry.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")


def parts_of(geometry: Geometry) -> list[Any]:
    """Its polygons, the largest first."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(geometry)) if part.area]
    return sorted(parts, key=lambda part: -part.area)


def from_geometry(geometry: Geometry) -> Shape:
    """What has holes or several parts becomes a pixel region, the one shape that can hold them."""
    parts = parts_of(geometry)
    edges = shapely.total_bounds(parts or [None]).tolist()
    box = Box.between(*(round(edge, DECIMALS) for edge in edges))
    if not (parts and in_range(box)):
        raise EditError("The geometry has no area, or lies far off any page.")
    if len(parts) == 1 and not parts[0].interiors:
        upright = parts[0].equals(parts[0].envelope)
        return box if upright else Polygon(points_of(parts[0].exterior).round(DECIMALS))
    runs = Runs()
    for part in parts:
        inside = filled([points_of(part.exterior)], box.window)
        holes = list(map(points_of, part.interiors))
        runs |= inside - filled(holes, box.window) if holes else inside
    if not runs:
        raise EditError("The geometry covers no pixel.")
    return Pixels(runs)


def points_of(line: Any) -> Points:
    return np.asarray(line.coords)[:, :2]
