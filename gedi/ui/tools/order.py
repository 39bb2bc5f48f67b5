"""Click zones in the order in which they are read."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gedi.model import ordering
from gedi.ui.canvas.drawing import draw_segments
from gedi.ui.canvas.order_layer import arrows, centres
from gedi.ui.theme import ACCENT, faded
from gedi.ui.tools.tool import Pointer, Tool


class OrderTool(Tool):
    hint = (
        "Click zones in reading order. Enter ends the chain. "
        "The right button takes a zone out of the order."
    )
    cursor = Qt.CursorShape.PointingHandCursor
    slop = 10_000  # there is nothing to drag, and quick clicks are made on the move
    shows_order = True

    def reset(self) -> None:
        self._started = False  # only a click starts a chain, not a selection left from before

    def click(self, pointer: Pointer) -> None:
        session, under = self.session, self.zones_under(pointer)
        last = session.only_selected if self._started else None
        if not under:
            self.confirm()
        elif pointer.secondary:
            session.edit("Take out of the order", lambda draft: ordering.remove(draft, under[:1]))
        else:
            if last is not None and last != under[0]:
                session.edit("Reading order", lambda draft: ordering.follow(draft, last, under[0]))
            session.select(under[:1])
            self._started = True

    def confirm(self) -> None:
        self.session.select(())

    def paint(self, painter: QPainter) -> None:
        if not self.pointer:
            return
        for key in self.zones_under(self.pointer)[:1]:
            self.highlight(painter, key)
        if self._started and (last := self.session.only_selected) is not None:
            start, end = centres(self.session.page, [last]), np.array([self.pointer.at])
            arrow = arrows(start, end, self.view.scale)
            draw_segments(painter, self.view, arrow, faded(ACCENT, 160), 1.5)
