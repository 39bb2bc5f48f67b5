"""Click zones in the order in which they are read."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gedi.model import ordering
from gedi.model.change import Change
from gedi.model.zone import Key
from gedi.ui import commands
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
        # The zones clicked so far, each with the edit that its click made, if any.
        self._trail: list[tuple[Key, Change | None]] = []

    @property
    def busy(self) -> bool:
        return self._last is not None

    def click(self, pointer: Pointer) -> None:
        session, under, last = self.session, self.zones_under(pointer), self._last
        if not under:
            self.confirm()
        elif pointer.secondary:
            session.edit("Take out of the order", lambda draft: ordering.remove(draft, under[:1]))
        elif last != under[0]:
            before = session.last_change
            if last is None:
                self.reset()
            else:
                session.edit("Reading order", lambda draft: ordering.follow(draft, last, under[0]))
            made = None if session.last_change is before else session.last_change
            self._trail.append((under[0], made))
            session.select(under[:1])

    def take_back(self) -> bool:
        """Undo the last link, and go on from the zone before it."""
        _, made = self._trail.pop()
        if made and self.session.file and self.session.file.document.undo_stack[-1:] == [made]:
            commands.undo(self.session)
        self.session.select(key for key, _ in self._trail[-1:] if key in self.session.page)
        return True

    def confirm(self) -> bool:
        self.reset()
        self.session.select(())
        return True

    @property
    def _last(self) -> Key | None:
        """Only a click starts a chain, and not a selection left from before."""
        return self.session.only_selected if self._trail else None

    def paint(self, painter: QPainter) -> None:
        if not self.pointer:
            return
        for key in self.zones_under(self.pointer)[:1]:
            self.highlight(painter, key)
        if (last := self._last) is not None:
            start, end = centres(self.session.page, [last]), np.array([self.pointer.at])
            arrow = arrows(start, end, self.view.scale)
            draw_segments(painter, self.view, arrow, faded(ACCENT, 160), 1.5)
