"""Drag to read off a length and an angle."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gedi.imaging.decode import resolution
from gedi.ui.canvas.drawing import TAG_HEIGHT, draw_segments, draw_tag
from gedi.ui.canvas.label_layer import tag_width
from gedi.ui.theme import ACCENT
from gedi.ui.tools.handles import draw_handles
from gedi.ui.tools.tool import Pointer, Tool


class MeasureTool(Tool):
    hint = "Drag to measure. Shift keeps the line level or upright."
    uses_selection = True
    slop = 1

    def reset(self) -> None:
        self._ends: list[tuple[int, int]] = []

    @property
    def reading(self) -> str:
        if not self._ends:
            return ""
        (dx, dy), dpi = (
            np.subtract(self._ends[1], self._ends[0]).tolist(),
            resolution(self.session.image),
        )
        across, down = dpi or (1, 1)
        parts = [f"{math.hypot(dx, dy):.1f} px", f"{abs(dx)} × {abs(dy)}"]
        parts += [f"{25.4 * math.hypot(dx / across, dy / down):.1f} mm"] * bool(dpi)
        angle = (math.degrees(math.atan2(-dy / down, dx / across)) + 90) % -180 + 90
        return " · ".join([*parts, f"{angle + 0:.1f}°"])

    def click(self, pointer: Pointer) -> None:
        self.reset()

    def begin(self, pointer: Pointer) -> None:
        self._ends = [self.snapped(pointer)] * 2

    def drag(self, pointer: Pointer) -> None:
        if self._ends:
            (x, y), (first_x, first_y) = self.snapped(pointer), self._ends[0]
            level = abs(x - first_x) > abs(y - first_y)
            self._ends[1] = (x, y) if not pointer.shift else (x, first_y) if level else (first_x, y)

    def end(self, pointer: Pointer) -> None:
        self.session.said.emit(self.reading)

    def paint(self, painter: QPainter) -> None:
        if self._ends:
            ends, text = np.array(self._ends, float), self.reading
            draw_segments(painter, self.view, ends.reshape(1, 4), ACCENT, 1.5)
            draw_handles(painter, self.view, ends, ACCENT)
            tag = QRectF(0, 0, tag_width(painter.fontMetrics(), text), TAG_HEIGHT + 4)
            tag.moveCenter(self.view.to_widget(*ends.mean(axis=0)) - QPointF(0, 16))
            tag.moveLeft(max(0, min(tag.left(), self.view.size.width() - tag.width())))
            draw_tag(painter, tag, text, ACCENT)
