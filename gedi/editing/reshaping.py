"""Edits that give one zone another shape."""

from typing import Any

import numpy as np
import shapely

from gedi.errors import EditError, hint_among
from gedi.imaging.crop import slant, tightest
from gedi.imaging.marks import envelope, ink_in, own_ink
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.geometry import Geometry, area_of, from_geometry, parts_of, points_of
from gedi.model.notation import baseline_of
from gedi.model.raster import runs_of
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import (
    SHAPE_NAMES,
    Box,
    OrientedBox,
    Pixels,
    Points,
    Polygon,
    Shape,
    frame_of,
)
from gedi.model.zone import Key

_SLIVER = 0.01  # of the largest part


def shrunk(shape: Shape, ink: Mask, held: Runs | None = None) -> Shape:
    """The same kind of shape, close around its ink and what else it must hold."""
    runs = own_ink(shape, ink)
    if not (runs := runs | held if held else runs):
        return shape
    if isinstance(shape, Pixels):
        return shape.with_runs(runs)
    if isinstance(shape, OrientedBox):
        tight = box_along(runs.corners().astype(float), shape.angle)
        return tight if tight.area < shape.area else shape
    if isinstance(shape, Box):
        return Pixels(runs).bounds
    inside = parts_of(area_of(shape) & area_of(envelope(runs)))
    if len(inside) != 1:  # it bends more than an envelope can
        inside = parts_of(area_of(shape) & area_of(Pixels(runs).bounds))
    return Polygon(tidy(inside[0]).outline) if len(inside) == 1 else shape


def shrink(draft: Draft, key: Key, ink: Mask) -> None:
    """It still holds its children afterwards, as far as it did."""
    shape, held = draft[key].shape, Runs()
    if not is_group(draft, key):
        children = [draft[child].shape for child in draft.children(key)]
        if children and not isinstance(shape, Pixels):
            window = shape.bounds.window
            held = Runs(np.concatenate([runs_of(child, window).array for child in children]))
            held &= runs_of(shape, window)
        edits.reshape(draft, key, shrunk(shape, ink, held))


def convert(draft: Draft, key: Key, kind: str, ink: Mask | None) -> None:
    """A pixel region is the ink in the shape; where there is none, the zone stays as it is."""
    if kind not in SHAPE_NAMES.values():
        raise EditError(f"“{kind}” is no kind of shape.{hint_among(kind, SHAPE_NAMES.values())}")
    zone, shape = draft[key], draft[key].shape
    if kind == SHAPE_NAMES[type(shape)] or is_group(draft, key):
        return
    points = shape.runs.corners().astype(float) if isinstance(shape, Pixels) else shape.outline
    if kind == SHAPE_NAMES[Box]:
        shape = Box.between(*Box.around(points.round(3)).window)
    elif kind == SHAPE_NAMES[OrientedBox]:
        baseline = baseline_of(zone.attributes)
        angle = slant(shape, baseline) if baseline is not None else tightest(points)[0]
        turn = draft.page.view_turn if baseline is None else 0
        shape = box_along(points, round(angle + turn, 3))
    elif kind == SHAPE_NAMES[Polygon]:
        shape = envelope(shape.runs) if isinstance(shape, Pixels) else Polygon(points.round())
    elif ink is None:
        raise EditError("Pixel regions need the page's image.")
    elif runs := ink_in(shape, ink):
        shape = Pixels(runs)
    edits.reshape(draft, key, shape)


def simplify(draft: Draft, key: Key, tolerance: float | None = None) -> None:
    """With no tolerance in pixels, the least that takes a quarter of a polygon's vertices."""
    shape = draft[key].shape
    if tolerance is not None and not tolerance >= 0:
        raise EditError("A tolerance is 0 pixels or more.")
    if not isinstance(shape, Polygon):
        return
    whole: Any = shapely.Polygon(shape.outline)
    limit = max(1, min(shape.bounds[2:]) / 4)
    tries = [tolerance] if tolerance is not None else np.geomspace(1, limit, 8).tolist()
    for distance in tries:
        simple = whole.simplify(distance)
        if len(simple.exterior.coords) - 1 <= 0.75 * len(shape.outline):
            break
    if len(simple.exterior.coords) - 1 < len(shape.outline):
        edits.reshape(draft, key, Polygon(points_of(simple.exterior)))


def tidy(geometry: Geometry) -> Shape:
    """On whole pixels, without slivers and needless vertices. Raises EditError if none is left."""
    parts = parts_of(shapely.set_precision(geometry, 1).simplify(0))
    return from_geometry(
        shapely.multipolygons([p for p in parts if p.area >= _SLIVER * parts[0].area])
        if parts
        else geometry
    )


def box_along(points: Points, angle: float) -> OrientedBox:
    axes = OrientedBox(0, 0, 0, 0, angle).axes
    box = Box.around(points @ axes.T)
    x, y = np.array(box[:2]) @ axes
    return OrientedBox(x, y, box.width, box.height, angle).rounded()._replace(angle=angle)


def reading_frame(shape: Shape, turn: int) -> OrientedBox:
    """The box along whose width its text runs, on a page whose view is turned."""
    return (
        frame_of(shape)
        if isinstance(shape, OrientedBox) or not turn
        else box_along(shape.outline, turn)
    )


def is_group(draft: Draft, key: Key) -> bool:
    """A group's box follows its members."""
    return key in draft.page.ties.groups and bool(draft.page.members(key))
