"""The canvas with its scroll bars."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QScrollBar, QWidget

from gedi.ui import theme
from gedi.ui.canvas.canvas import Canvas


class ScrolledCanvas(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._bars = _Bar(Qt.Orientation.Horizontal), _Bar(Qt.Orientation.Vertical)
        self.setBackgroundRole(theme.Role.Dark)
        self.setAutoFillBackground(True)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(canvas, 0, 0)
        grid.addWidget(self._bars[0], 1, 0, 1, 3)
        grid.addWidget(self._bars[1], 0, 3)
        grid.setColumnStretch(0, 1)
        for bar in self._bars:
            bar.setSingleStep(40)
            bar.valueChanged.connect(self._follow_bars)
        canvas.view_changed.connect(self._follow_view)

    def put_beside(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, 0, 2)

    def share(self, shared: bool) -> None:
        """Give half of the room to what is beside the canvas, or none."""
        self._grid.setColumnMinimumWidth(1, 4 * shared)
        self._grid.setColumnStretch(2, int(shared))
        self._grid.activate()  # so that the canvas has its new size at once

    def _follow_view(self) -> None:
        view = self._canvas.view
        lengths = view.size.width(), view.size.height()
        for bar, (back, forth), length in zip(self._bars, view.slack(), lengths, strict=True):
            if not bar.isSliderDown():
                with QSignalBlocker(bar):
                    bar.setRange(0, round(forth - back))
                    bar.setPageStep(length)
                    bar.setValue(round(forth))

    def _follow_bars(self) -> None:
        slack = self._canvas.view.slack()
        dx, dy = (forth - bar.value() for bar, (_, forth) in zip(self._bars, slack, strict=True))
        self._canvas.scroll_by(dx, dy)


class _Bar(QScrollBar):
    """Unseen when there is nothing to scroll. It keeps its room, or the page would jump."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.maximum():
            super().paintEvent(event)
        else:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), self.palette().dark())
