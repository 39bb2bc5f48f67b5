"""What a script may give as a shape."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, Union

import numpy as np
from numpy.typing import ArrayLike

from gedi.errors import EditError
from gedi.model.shapes import Box, Points, Shape, in_range

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Geometry

ShapeLike = Union[Shape, tuple[float, float, float, float], "Geometry"]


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
    from gedi.model.geometry import from_geometry

    return from_geometry(given)


def as_points(given: ArrayLike) -> Points:
    with suppress(TypeError, ValueError):
        points = np.array(given, float)
        if points.shape[1:] == (2,) and len(points) > 1 and in_range(Box.around(points)):
            return points
    raise EditError("A line is two or more points (x, y), on or near the page.")
