"""The places where a selected shape can be grabbed, and what dragging each one does."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gedi.model.shapes import Box, OrientedBox, Points, Polygon, Shape, edge_distances, frame_of
from gedi.ui.canvas.drawing import draw_segments
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.tools.tool import REACH, Pointer

Cursor = Qt.CursorShape

_SIZE = 6
_STALK = 22  # screen pixels from an oriented box to the knob that turns it
_ROOMY = 36  # a side this long on screen has a handle in its middle too
_MOST_SHOWN = 200
_RESIZE_CURSORS = (
    Cursor.SizeHorCursor, Cursor.SizeFDiagCursor, Cursor.SizeVerCursor, Cursor.SizeBDiagCursor,
)  # fmt: skip


class Grip(NamedTuple):
    label: str
    cursor: Cursor
    dragged: Callable[[Pointer, tuple[int, int]], Shape]  # also given the pointer, snapped
    vertex: int | None = None  # of a polygon; None on its edge


def grip_at(shape: Shape, pointer: Pointer, view: Viewport) -> Grip | None:
    reach = (REACH + 1) / view.scale
    if isinstance(shape, Polygon):
        return _polygon_grip(shape, pointer, reach)
    if isinstance(shape, OrientedBox) and math.dist(_knob(shape, view), pointer.at) <= 1.3 * reach:
        return Grip("Turn", Cursor.PointingHandCursor, lambda to, _: _turned(shape, to))
    if isinstance(shape, Box | OrientedBox):
        return _side_grip(shape, pointer, view, reach)
    return None


def draw_grips(
    painter: QPainter, view: Viewport, shape: Shape, colour: QColor, pointer: Pointer | None
) -> None:
    points = shape.outline
    if isinstance(shape, Polygon):
        left, top, right, bottom = view.visible.window
        points = points[((points >= (left, top)) & (points <= (right, bottom))).all(axis=1)]
        if len(points) > _MOST_SHOWN:  # then only those at the pointer
            away = np.hypot(*(points - pointer.at).T) if pointer else np.zeros(0)
            points = points[np.argsort(away)[:12]]
    elif isinstance(shape, Box | OrientedBox):
        following = np.roll(points, -1, axis=0)
        roomy = np.hypot(*(following - points).T) * view.scale >= _ROOMY
        if isinstance(shape, OrientedBox):
            knob = _knob(shape, view)
            draw_segments(painter, view, np.hstack([points[:2].mean(axis=0), knob])[None], colour)
            draw_handles(painter, view, knob[None], colour, radius=_SIZE)
        points = np.concatenate([points, ((points + following) / 2)[roomy]])
    else:
        return  # a pixel region is reshaped with the brush
    draw_handles(painter, view, points, colour)


def draw_handles(
    painter: QPainter, view: Viewport, points: Points, colour: QColor, radius: float = 0
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(radius))
    painter.setPen(QPen(colour, 1))
    painter.setBrush(Qt.GlobalColor.white)
    for x, y in view.points_on_widget(points).round().tolist():
        if radius:
            painter.drawEllipse(QPointF(x, y), radius - 1, radius - 1)
        else:
            painter.drawRect(QRectF(x - _SIZE / 2, y - _SIZE / 2, _SIZE, _SIZE))


def _polygon_grip(polygon: Polygon, pointer: Pointer, reach: float) -> Grip | None:
    points = polygon.outline
    reach = min(reach, max(polygon.bounds[2:]) / 3)  # a tiny polygon must stay movable
    to_vertex, to_edge = np.hypot(*(points - pointer.at).T), edge_distances(points, pointer.at)
    vertex, edge = int(to_vertex.argmin()), int(to_edge.argmin())

    def spliced(start: int, stop: int) -> Callable[[Pointer, tuple[int, int]], Shape]:
        return lambda _, to: Polygon(np.concatenate([points[:start], [to], points[stop:]]))

    if to_vertex[vertex] <= reach:
        return Grip("Move vertex", Cursor.CrossCursor, spliced(vertex, vertex + 1), vertex)
    if to_edge[edge] <= reach * 0.7:
        return Grip("Add vertex", Cursor.DragCopyCursor, spliced(edge + 1, edge + 1))
    return None


def _side_grip(
    shape: Box | OrientedBox, pointer: Pointer, view: Viewport, reach: float
) -> Grip | None:
    """A box can be grabbed anywhere along its sides. An upright one is one turned by 0."""
    box = frame_of(shape)
    size = np.array([box.width, box.height], float)
    local = box.axes @ np.subtract(pointer.at, (box.x, box.y))
    inward = np.minimum(reach, size / 4)  # the middle of a small box is for moving it
    far = local >= size - inward
    near = (local <= inward) & ~far
    if (local < -reach).any() or (local > size + reach).any() or not (near | far).any():
        return None

    def dragged(to: Pointer, snapped: tuple[int, int]) -> Shape:
        target = snapped if isinstance(shape, Box) else to.at
        at = box.axes @ np.subtract(target, (box.x, box.y))
        sides = Box.around([np.where(near, at, 0), np.where(far, at, size)])
        x, y = np.array(sides[:2]) @ box.axes + (box.x, box.y)
        if isinstance(shape, OrientedBox):
            return (
                OrientedBox(x, y, sides.width, sides.height, 0).rounded()._replace(angle=box.angle)
            )
        return Box(round(float(x), 6), round(float(y), 6), sides.width or 1, sides.height or 1)

    dx, dy = (far.astype(int) - near) @ box.axes
    heading = math.degrees(math.atan2(dy, dx)) + view.state.turn
    return Grip("Resize", _RESIZE_CURSORS[round(heading / 45) % 4], dragged)


def _knob(box: OrientedBox, view: Viewport) -> Points:
    return np.asarray(np.array([box.width / 2, -_STALK / view.scale]) @ box.axes + (box.x, box.y))


def _turned(box: OrientedBox, to: Pointer) -> OrientedBox:
    """About its middle, with the knob towards the pointer. Shift turns in steps of 15 degrees."""
    middle = box.outline.mean(axis=0)
    angle = math.degrees(math.atan2(middle[0] - to.x, middle[1] - to.y))
    turned = box._replace(angle=round(angle / 15) * 15 if to.shift else round(angle, 3))
    x, y = middle - np.array([box.width / 2, box.height / 2]) @ turned.axes
    return turned._replace(x=round(x), y=round(y))
