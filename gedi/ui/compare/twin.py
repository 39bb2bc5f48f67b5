"""The second picture of the side-by-side view. It shares the canvas's viewport, and so its zoom."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gedi.ui import theme
from gedi.ui.canvas.backdrop import Backdrop
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.canvas.drawing import use_tag_font
from gedi.ui.canvas.zone_layer import ZoneLayer
from gedi.ui.session import Session


class Twin(QWidget):
    clicked = Signal(float, float)  # on the page

    def __init__(self, session: Session, canvas: Canvas, layer: ZoneLayer) -> None:
        super().__init__()
        self.setObjectName("result canvas")
        self.setAccessibleName("Result")
        self.setBackgroundRole(theme.Role.Dark)
        self.setAutoFillBackground(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(canvas)
        self.setMinimumSize(canvas.minimumSize())
        self._canvas, self._backdrop = canvas, Backdrop(session, canvas.view, layer)
        self._options = session.options
        self._pressed = self._last = QPointF()
        self.hide()
        canvas.view_changed.connect(self.update)
        canvas.invalidated.connect(self.redraw)

    def redraw(self) -> None:
        self._backdrop.invalidate()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._backdrop.paint(painter):
                self._canvas.sharpen_soon()
            use_tag_font(painter)
            self._backdrop.layer.draw_over(painter, self._canvas.view, self._options["labels"])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._canvas.wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            shift, self._last = event.position() - self._last, event.position()
            self._canvas.scroll_by(shift.x(), shift.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (event.position() - self._pressed).manhattanLength() < 4:
            self.clicked.emit(*self._canvas.view.to_page(event.position()))
