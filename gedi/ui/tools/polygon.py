"""Click the vertices, or draw freehand."""

import math

import cv2
import numpy as np
from PySide6.QtGui import QPainter

from gedi.model.shapes import Polygon
from gedi.ui.canvas.drawing import draw_segments, segments_of
from gedi.ui.theme import faded
from gedi.ui.tools.handles import draw_handles
from gedi.ui.tools.tool import Pointer, Tool

_FREEHAND_FROM = 12  # screen pixels. A shorter drag is a click made on the move.


class PolygonTool(Tool):
    hint = (
        "Click the vertices, or drag to draw freehand. "
        "Enter or a double click closes; Backspace takes a vertex back."
    )
    slop = _FREEHAND_FROM

    def reset(self) -> None:
        self._vertices: list[tuple[int, int]] = []
        self._stroke: list[tuple[int, int]] = []

    @property
    def busy(self) -> bool:
        return bool(self._vertices or self._stroke)

    def click(self, pointer: Pointer) -> None:
        if pointer.secondary or self._closes(pointer):
            self.finish()
        elif self._vertices[-1:] != [self.snapped(pointer)]:
            self._vertices.append(self.snapped(pointer))

    def double_click(self, pointer: Pointer) -> None:
        if self._vertices and math.dist(self._vertices[-1], pointer.at) > self.reach + 1:
            self.click(pointer)
        self.finish()

    def begin(self, pointer: Pointer) -> None:
        self._stroke = [self.snapped(pointer)]

    def drag(self, pointer: Pointer) -> None:
        if self._stroke:
            self._stroke.append(self.snapped(pointer))

    def end(self, pointer: Pointer) -> None:
        if stroke := self._stroke:
            lasso, self._stroke = not self._vertices, []
            simple = cv2.approxPolyDP(np.array(stroke, np.int32), 1 / self.view.scale, False)
            self._vertices += [(int(x), int(y)) for x, y in simple.reshape(-1, 2).tolist()]
            if lasso or self._closes(pointer):
                self.finish()

    def take_back(self) -> bool:
        del self._vertices[-1:]
        return bool(self._vertices) and not self._stroke

    def finish(self) -> None:
        vertices = self._vertices
        if len(vertices) >= 3 and cv2.contourArea(cv2.convexHull(np.array(vertices, np.int32))):
            self.reset()
            self.create(Polygon(vertices))

    def paint(self, painter: QPainter) -> None:
        if self.busy:
            ahead = [self.snapped(self.pointer)] if self.pointer else []
            points = np.array([*self._vertices, *self._stroke, *ahead], float)
            segments = segments_of([points])
            draw_segments(painter, self.view, segments[:-1], self.colour, 1.5 * (len(points) < 500))
            draw_segments(painter, self.view, segments[-1:], faded(self.colour, 90))
            draw_handles(painter, self.view, points[: len(self._vertices)][:200], self.colour)

    def _closes(self, pointer: Pointer) -> bool:
        return len(self._vertices) >= 3 and math.dist(self._vertices[0], pointer.at) <= self.reach
