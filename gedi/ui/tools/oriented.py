"""Drag along a slanted line, then give the box its height."""

import math

import numpy as np
from PySide6.QtGui import QPainter

from gedi.model.shapes import OrientedBox
from gedi.ui.canvas.drawing import draw_segments
from gedi.ui.tools.tool import Pointer, Tool


class OrientedTool(Tool):
    hint = "Drag along the top or bottom of a slanted line, then click on its other side."

    def reset(self) -> None:
        self._line: list[tuple[int, int]] = []  # its start, then its end too

    @property
    def busy(self) -> bool:
        return bool(self._line)

    def begin(self, pointer: Pointer) -> None:
        if not self._line and not pointer.secondary:
            self._line = [self.snapped(pointer)]

    def end(self, pointer: Pointer) -> None:
        self.click(pointer)

    def click(self, pointer: Pointer) -> None:
        if pointer.secondary or self._line == [self.snapped(pointer)]:
            self.reset()
        elif len(self._line) == 1:
            self._line.append(self.snapped(pointer))
        elif box := self._box(pointer):
            self.reset()
            self.create(box)

    def confirm(self) -> bool:
        busy = self.busy
        if self.pointer and len(self._line) == 2:
            self.click(self.pointer)
        return busy

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (box := self._box(self.pointer)):
            self.preview(painter, box)
        elif self.pointer and self._line:
            line = np.array([*self._line, self.snapped(self.pointer)][:2], float).reshape(1, 4)
            draw_segments(painter, self.view, line, self.colour, 1.5)

    def _box(self, pointer: Pointer) -> OrientedBox | None:
        if len(self._line) < 2:
            return None
        # A line drawn from right to left, as Arabic is read, must not give an upside-down box.
        start, end = sorted(self._line, key=lambda point: self.view.to_widget(*point).x())
        angle = math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))
        down = OrientedBox(0, 0, 0, 0, angle).axes[1]
        height = float(np.subtract(pointer.at, start) @ down)
        if abs(height) < max(1, 2 / self.view.scale):
            return None
        x, y = start + min(height, 0) * down
        return OrientedBox(x, y, math.dist(start, end), abs(height), angle).rounded()
