"""Drag from corner to corner."""

import numpy as np
from PySide6.QtGui import QPainter

from gedi.model.shapes import Box
from gedi.ui.canvas.drawing import draw_segments
from gedi.ui.theme import faded
from gedi.ui.tools.tool import Pointer, Tool


class RectangleTool(Tool):
    hint = "Drag from corner to corner. A digit or F key chooses the type of the next zone."

    def reset(self) -> None:
        self._corner: tuple[int, int] | None = None

    @property
    def busy(self) -> bool:
        return self._corner is not None

    def begin(self, pointer: Pointer) -> None:
        self._corner = None if pointer.secondary else self.snapped(pointer)

    def end(self, pointer: Pointer) -> None:
        box = self._box(pointer)
        self.reset()
        if box and box.area:
            self.create(box)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and (box := self._box(self.pointer)):
            self.preview(painter, box)
        elif self.pointer:  # guides, to find a corner where there is no ink
            (x, y), (width, height) = self.snapped(self.pointer), self.session.size
            guides = np.array([(0, y, width, y), (x, 0, x, height)], float)
            draw_segments(painter, self.view, guides, faded(self.colour, 120), 0, smooth=False)

    def _box(self, pointer: Pointer) -> Box | None:
        return Box.around([self._corner, self.snapped(pointer)]) if self._corner else None
