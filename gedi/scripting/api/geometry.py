"""Between our shapes and shapely's geometries. shapely is imported only for those who use it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Union

import numpy as np

from gedi.errors import EditError
from gedi.model.raster import filled
from gedi.model.runs import Runs
from gedi.model.shapes import DECIMALS, Box, Pixels, Polygon, Shape, in_range

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Geometry

ShapeLike = Union[Shape, tuple[float, float, float, float], "Geometry"]


def as_geometry(shape: Shape) -> Geometry:
    """Always valid, even for an outline that crosses itself."""
    import shapely

    if isinstance(shape, Pixels):
        rows, lefts, rights = shape.runs.array.T
        return shapely.union_all(shapely.box(lefts, rows, rights, rows + 1)).simplify(0)
    return shapely.make_valid(shapely.Polygon(shape.outline))


def as_shape(given: Any) -> Shape:
    if (
        type(given) in (tuple, list, np.ndarray, Box)
        and len(given) == 4
        and all(map(np.isscalar, given))
    ):
        return Box(
            *(number.item() if isinstance(number, np.generic) else number for number in given)
        )
    if isinstance(given, Shape):
        return given
    if not hasattr(given, "geom_type"):
        raise EditError(
            "A shape is a Box, an OrientedBox, a Polygon, Pixels or a shapely geometry, "
            f"and not a {type(given).__name__}."
        )
    return _from_geometry(given)


def _from_geometry(geometry: Geometry) -> Shape:
    """What has holes or several parts becomes a pixel region, the one shape that can hold them."""
    import shapely

    parts = [part for part in shapely.get_parts(shapely.get_parts(geometry)) if part.area]
    box = Box.between(
        *(round(edge, DECIMALS) for edge in shapely.total_bounds(parts or [None]).tolist())
    )
    if not (parts and in_range(box)):
        raise EditError("The geometry has no area, or lies far off any page.")
    if len(parts) == 1 and not parts[0].interiors:
        upright = parts[0].equals(parts[0].envelope)
        return box if upright else Polygon(_points(parts[0].exterior).round(DECIMALS))
    runs = Runs()
    for part in parts:
        inside = filled([_points(part.exterior)], box.window)
        holes = list(map(_points, part.interiors))
        runs |= inside - filled(holes, box.window) if holes else inside
    if not runs:
        raise EditError("The geometry covers no pixel.")
    return Pixels(runs)


def _points(ring: Any) -> Any:
    return np.asarray(ring.coords)[:, :2]
