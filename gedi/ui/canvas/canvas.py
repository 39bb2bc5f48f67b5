"""The widget that shows the page, moves the view, and hands gestures to the current tool."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from gedi.imaging.decode import pixel_aspect
from gedi.model.shapes import Box, extent
from gedi.model.zone import Key
from gedi.ui import commands, theme
from gedi.ui.canvas.backdrop import Backdrop, Underlay
from gedi.ui.canvas.foreground import Foreground, Overlay
from gedi.ui.canvas.page_layer import draw_page
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.canvas.zone_layer import ZoneLayer
from gedi.ui.keys import latin_equivalent
from gedi.ui.session import Session
from gedi.ui.tools import Toolbox
from gedi.ui.tools.gesture import Gesture

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier

ZOOM_STEP = 2**0.25  # a notch of the wheel; four double the zoom
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(QWidget):
    view_changed = Signal()
    resized = Signal()
    painted = Signal()
    invalidated = Signal()
    typing_wanted = Signal()
    escaped = Signal()
    clicked = Signal(float, float)  # with the select tool
    pointer_moved = Signal(float, float)  # on the page

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName("Page")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 200)
        self.view = Viewport()
        self.tools = Toolbox(session, self.view, self)
        self.peeking = False  # at the page without its zones
        self._session = session
        self._foreground = Foreground(session, self.view)
        self._backdrop = Backdrop(session, self.view, ZoneLayer(session))
        self._gesture = Gesture(self.tools, self.view)
        self._selected: frozenset[Key] = frozenset()
        self._space_held = False
        self._panning_from: QPointF | None = None
        self._sharpen = QTimer(self, singleShot=True, interval=120)
        self._sharpen.timeout.connect(self.redraw)
        self._edge_scroll = QTimer(self, interval=16)
        self._edge_scroll.timeout.connect(self._scroll_towards_pointer)
        session.page_changed.connect(self._show_page)
        session.edited.connect(self._show_edit)
        session.selection_changed.connect(self._show_selection)
        session.attention.connect(self._reveal_change)
        session.order_wanted.connect(self.update)
        session.spotlight.connect(self.frame)
        session.options.changed.connect(self._follow_option)
        session.pictures.changed.connect(self.redraw)
        session.types.look_changed.connect(self.redraw)
        session.types.changed.connect(self.update)
        self.tools.changed.connect(self._show_tool)

    def redraw(self) -> None:
        self._backdrop.invalidate()
        self.update()
        self.invalidated.emit()

    def redraw_boxes(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            self._backdrop.invalidate(box)
        self.update()
        self.invalidated.emit()

    def sharpen_soon(self) -> None:
        """Only a move of the view puts this off, since repaints may never pause."""
        if not self._sharpen.isActive():
            self._sharpen.start()

    def use_layer(self, layer: ZoneLayer) -> None:
        self._backdrop.layer = layer
        self.redraw()

    def use_proposals(self, layer: Underlay | None) -> None:
        self._backdrop.proposals = layer
        self.redraw()

    def use_overlay(self, draw: Overlay | None) -> None:
        """For what is not in the document, such as a script's preview."""
        self._foreground.overlay = draw
        self.update()

    def frame(self, box: Box) -> None:
        """Show a box large enough to judge, with some of what is around it."""
        self.view.frame(box)
        self._view_moved()

    def fit(self, turn: int | None = None) -> None:
        self.view.fit(turn)
        self._view_moved()

    def zoom_to(self, zoom: float, anchor: QPointF | None = None) -> None:
        """With no anchor, hold the selection still if it is in sight, or else the middle."""
        if anchor is None:
            held = QRectF(self.rect())
            if selection := self._session.selection:
                seen = self.view.rect_of(self._session.page.bounds_of(selection)).intersected(held)
                held = held if seen.isEmpty() else seen
            anchor = held.center()
        self.view.zoom_to(zoom, anchor)
        self._view_moved()

    def scroll_by(self, dx: float, dy: float) -> None:
        self.view.scroll(dx, dy)
        self._view_moved()

    def reveal(self, box: Box, below: int = 0) -> None:
        self.view.reveal(box, below)
        self._view_moved()

    def reveal_selection(self) -> None:
        if selection := self._session.selection:
            self.reveal(self._session.page.bounds_of(selection))

    def point_out(self, box: Box | None) -> None:
        """Mark a place that has no zone, until the next edit or click."""
        self._foreground.pointed_out = box
        self.update()

    def peek(self, peeking: bool = True) -> None:
        """Until a key is let go."""
        if peeking != self.peeking:
            self.peeking = peeking
            if peeking:
                self.setFocus()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view.density != self.devicePixelRatioF():  # moved to another screen
            self._measure()
        with QPainter(self) as painter:
            if self.peeking:
                painter.fillRect(self.rect(), theme.colour(theme.Role.Dark))
                draw_page(painter, self.view, self._session, self.view.visible)
            else:
                if not (sharp := self._backdrop.paint(painter)):
                    self.sharpen_soon()
                typing = not self.hasFocus() and self.focusWidget() not in (None, self)
                layer, tool = self._backdrop.layer, self.tools.current
                self._foreground.paint(painter, layer, tool, typing, sharp)
                if self._backdrop.proposals:
                    self._backdrop.proposals.draw_over(painter, self.view)
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        self.resized.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self._foreground.pointed_out = None
        if self._space_held or event.button() == Button.MiddleButton:
            self._panning_from = event.position()
        else:
            self._session.work.finish()
            self._gesture.press(event)
        self._show_tool()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._panning_from is not None:
            shift, self._panning_from = at - self._panning_from, at
            self.scroll_by(shift.x(), shift.y())
        else:
            self._gesture.move(at, event.modifiers())
            if self._gesture.dragging and not self.rect().contains(at.toPoint()):
                self._edge_scroll.start()
        self.pointer_moved.emit(*self.view.to_page(at))
        self._show_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        click = self._panning_from is None and not self._gesture.dragging
        self._panning_from = None
        self._gesture.release(event)
        if click and self.tools.name == "select" and event.button() == Button.LeftButton:
            self.clicked.emit(*self.view.to_page(event.position()))
        self._show_tool()

    def leaveEvent(self, event: QEvent) -> None:
        self._gesture.leave()
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches, pixels = event.angleDelta().toPointF() / 120, event.pixelDelta().toPointF()
        if event.modifiers() & Modifier.ControlModifier:
            self.zoom_to(self.view.zoom * ZOOM_STEP ** notches.y(), event.position())
            return
        shift = notches * 90 if pixels.isNull() else pixels
        if event.modifiers() & Modifier.ShiftModifier and not shift.x():
            shift = QPointF(shift.y(), 0)
        self.scroll_by(shift.x(), shift.y())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_to(self.view.zoom * (1 + event.value()), event.position())
        elif event.type() == QEvent.Type.PaletteChange:
            self.redraw()
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # In mid-gesture these keys are the tool's, and not the menu's.
            event.setAccepted(self.tools.current.busy and _takes_back(event))
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tool = Qt.Key(event.key()), self.tools.current
        if key == Qt.Key.Key_Space:
            self._space_held = True
        elif key == Qt.Key.Key_Escape and self._session.work.busy:
            self._session.work.cancel()
        elif key == Qt.Key.Key_Escape:
            self._session.select(()) if not tool.busy else self._gesture.cancel()
            self.escaped.emit()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._session.work.finish()
            if not tool.confirm():
                self.typing_wanted.emit()
        elif tool.busy and _takes_back(event):
            if not tool.take_back():
                self._gesture.cancel()
        elif key in _ARROWS:
            self._arrow(*_ARROWS[key], far=bool(event.modifiers() & Modifier.ShiftModifier))
        else:
            event.ignore()
        self._show_tool()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and event.key() != Qt.Key.Key_Space:
            self.peek(False)
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self._show_tool()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        self.peek(False)

    def _arrow(self, dx: int, dy: int, far: bool) -> None:
        self._session.work.finish()
        if not (self._session.selection and self._session.reshapable):
            self.scroll_by(-60 * dx, -60 * dy)
            return
        for _ in range(self.view.state.turn // 90):  # the arrows mean directions on the screen
            dx, dy = dy, -dx
        step = 10 if far else 1
        commands.move(self._session, dx * step, dy * step)

    def _scroll_towards_pointer(self) -> None:
        at = self._gesture.position
        if at is None or not self._gesture.dragging or self.rect().contains(at.toPoint()):
            self._edge_scroll.stop()
        else:
            inside = min(max(at.x(), 0), self.width()), min(max(at.y(), 0), self.height())
            self.scroll_by((inside[0] - at.x()) / 3, (inside[1] - at.y()) / 3)

    def _measure(self) -> None:
        self.view.size, self.view.density = self.size(), self.devicePixelRatioF()
        self._backdrop.invalidate()
        self.fit() if self.view.fitted else self._view_moved()

    def _view_moved(self) -> None:
        self._sharpen.stop()
        if self._panning_from is None:
            self._gesture.repeat()
        self.view_changed.emit()
        self.update()

    def _show_page(self) -> None:
        self._gesture.cancel()
        self._selected = frozenset()
        self.view.page_size = self._session.size
        self._fit_afresh(self._session.page.view_turn)

    def _fit_afresh(self, turn: int | None = None) -> None:
        session = self._session
        self.view.aspect = pixel_aspect(session.image) if session.options["true_proportions"] else 1
        self._backdrop.invalidate()
        self.fit(turn)

    def _follow_option(self, name: str) -> None:
        if name == "true_proportions":
            self._fit_afresh()
        self.redraw()

    def _show_edit(self) -> None:
        change, page = self._session.last_change, self._session.page
        self._foreground.pointed_out = None
        if (
            len(change.zones) > 200 or self._session.options["colour_by"]
        ):  # the scale may have shifted
            self._backdrop.invalidate()
        else:
            for _, _, *zones in (entry for entry in change.zones if entry.page == page.index):
                for zone in filter(None, zones):
                    self._backdrop.invalidate(extent(zone.shape))
        if change.pages and page.view_turn != self.view.state.turn:
            self._backdrop.invalidate()
            self.fit(page.view_turn)
        self.update()

    def _reveal_change(self) -> None:
        """Scroll to the last change, if none of it is in sight."""
        session = self._session
        here = (e for e in session.last_change.zones[:50] if e.page == session.page.index)
        boxes = [zone.shape.bounds for e in here if (zone := e.after or e.before)]
        seen = QRectF(self.rect())
        if boxes and not any(self.view.rect_of(box.grown(1)).intersects(seen) for box in boxes):
            self.reveal(boxes[0])

    def _show_selection(self) -> None:
        page, selection = self._session.page, self._session.selection
        if len(selection) + len(self._selected) > 50:
            self._backdrop.invalidate()
        else:
            # Those that stay selected too: one zone alone looks different from one among several.
            for zone in filter(None, map(page.get, selection | self._selected)):
                self._backdrop.invalidate(extent(zone.shape))
        self._selected = selection
        self.update()

    def _show_tool(self) -> None:
        cursor = self.tools.current.cursor
        if self._panning_from is not None:
            cursor = Qt.CursorShape.ClosedHandCursor
        elif self._space_held:
            cursor = Qt.CursorShape.OpenHandCursor
        if cursor != self.cursor().shape():
            self.setCursor(cursor)
        self.update()


def _takes_back(event: QKeyEvent) -> bool:
    undo = (latin_equivalent(event) or QKeySequence(event.keyCombination())).toString() == "Ctrl+Z"
    return undo or event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
