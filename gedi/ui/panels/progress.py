"""How many pages are done. It stays out of sight until one is."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gedi.model.status import DONE, NEEDS_REVIEW
from gedi.ui import theme
from gedi.ui.page_index import PageIndex


class StatusProgress(QWidget):
    def __init__(self, index: PageIndex) -> None:
        super().__init__()
        self._index = index
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self.hide()
        index.counted.connect(self._follow)
        index.renumbered.connect(self._follow)

    @property
    def text(self) -> str:
        done, doubtful = self._index.statuses[DONE], self._index.statuses[NEEDS_REVIEW]
        share = 100 * done // max(1, len(self._index))
        return f"{done:,} done ({share}%)" + f" · {doubtful:,} to review" * bool(doubtful)

    def paintEvent(self, event: QPaintEvent) -> None:
        bar = QRect(6, self.height() - 9, self.width() - 12, 5)
        with QPainter(self) as painter:
            painter.setPen(theme.colour(theme.Role.PlaceholderText))
            painter.drawText(self.rect().adjusted(6, 0, 0, 0), Qt.AlignmentFlag.AlignTop, self.text)
            painter.fillRect(bar, self.palette().mid())
            left = bar.x()
            for status, colour in theme.STATUS_COLOURS.items():
                width = -(-bar.width() * self._index.statuses[status] // max(1, len(self._index)))
                painter.fillRect(QRect(left, bar.y(), width, bar.height()) & bar, colour)
                left += width

    def _follow(self) -> None:
        self.setVisible(any(self._index.statuses[status] for status in theme.STATUS_COLOURS))
        self.setAccessibleName(self.text)
        self.update()
