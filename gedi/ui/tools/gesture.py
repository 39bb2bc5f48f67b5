"""Turns mouse events into a tool's hovers, clicks and drags."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from gedi.ui.canvas.viewport import Viewport
from gedi.ui.tools import Toolbox
from gedi.ui.tools.tool import Pointer, Tool

Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier


class Gesture:
    def __init__(self, tools: Toolbox, view: Viewport) -> None:
        self.position: QPointF | None = None
        self.dragging = False
        self._tools, self._view = tools, view
        self._modifiers = Modifier.NoModifier
        self._held: tuple[Tool, Button, Pointer] | None = None
        self._double = False

    def press(self, event: QMouseEvent) -> None:
        if not self._held and event.button() in (Button.LeftButton, Button.RightButton):
            self.move(event.position(), event.modifiers())
            self._held = self._tools.current, event.button(), self._pointer(event.button())
            self._double = event.type() == QEvent.Type.MouseButtonDblClick

    def move(self, position: QPointF, modifiers: Modifier) -> None:
        self.position, self._modifiers = position, modifiers
        if self._held and self._held[0] is not self._tools.current:
            self._held, self.dragging = None, False
        tool = self._tools.current
        tool.pointer = pointer = self._pointer(self._held[1] if self._held else Button.NoButton)
        if not self._held:
            tool.hover(pointer)
            return
        start = self._held[2]
        travelled = (position - self._view.to_widget(start.x, start.y)).manhattanLength()
        if not self.dragging and travelled >= tool.slop:
            self.dragging = True
            tool.begin(start)
        if self.dragging:
            tool.drag(pointer)

    def release(self, event: QMouseEvent) -> None:
        if self._held and event.button() == self._held[1]:
            self.move(event.position(), event.modifiers())
        if self._held and event.button() == self._held[1]:
            (tool, button, start), dragged = self._held, self.dragging
            self._held, self.dragging = None, False
            if dragged:
                tool.end(self._pointer(button))
            else:
                (tool.double_click if self._double else tool.click)(start)
            self.repeat()

    def repeat(self) -> None:
        """The page has moved or changed under a still pointer."""
        if self.position is not None:
            self.move(self.position, self._modifiers)

    def leave(self) -> None:
        if not self._held:
            self.position = self._tools.current.pointer = None

    def cancel(self) -> None:
        self._held, self.dragging = None, False
        self._tools.current.reset()

    def _pointer(self, button: Button) -> Pointer:
        assert self.position is not None
        shift = bool(self._modifiers & Modifier.ShiftModifier)
        control = bool(self._modifiers & Modifier.ControlModifier)
        x, y = self._view.to_page(self.position)
        return Pointer(x, y, shift, control, secondary=button == Button.RightButton)
