"""The rows of the page list."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from gedi.errors import counted
from gedi.ui import theme
from gedi.ui.finder import Finder
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.panels.thumbnails import Thumbnails
from gedi.ui.session import Session
from gedi.ui.widgets import draw_status

_THUMBNAIL = 52


class PageList(Rows):
    listed = Signal()

    def __init__(self, session: Session, index: PageIndex, canvas: QWidget, search: Finder) -> None:
        super().__init__("pages", canvas, _THUMBNAIL + 10)
        self.numbers: Sequence[int] = ()
        self._session, self._index, self._search = session, index, search
        self.thumbnails = Thumbnails(
            self, session.pictures, lambda: index.user_is_busy or session.pictures.working
        )
        self.thumbnails.made.connect(self.viewport().update)
        self.verticalScrollBar().valueChanged.connect(self._note_scroll)
        self.pressed.connect(lambda at: self.open_row(at.row()))
        session.page_changed.connect(self._follow_page)

    def show_numbers(self, numbers: Sequence[int]) -> None:
        other_kind = type(numbers) is not type(self.numbers)
        self.numbers = numbers
        self.set_count(len(numbers))
        if other_kind:
            self._follow_page()
        self.listed.emit()

    def open_row(self, row: int) -> None:
        document, page = self._index.locate(self.numbers[row])
        found = (self._search.hits or {}).get(document)
        self._session.go_to(document, page if not found or page in found else min(found))
        if found:
            self._search.select_on_page()

    def text(self, row: int, column: int) -> str:
        return "\n".join(self._lines(self.numbers[row]))

    def is_highlighted(self, row: int) -> bool:
        return self.numbers[row] == self._index.current

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        name, details = self._lines(self.numbers[row])
        document, page = self._index.locate(self.numbers[row])
        summary = self._index.summaries.get(document)
        if not summary:
            self._index.want(document)
        side = round(_THUMBNAIL * self.devicePixelRatioF())
        image = summary.images[page] if summary else None
        picture = self.thumbnails.of(image, side) if image else None
        frame = QRectF(0, 0, 0.77 * _THUMBNAIL, _THUMBNAIL)
        if picture:
            frame.setSize(picture.size().toSizeF() / self.devicePixelRatioF())
        frame.moveCenter(QRectF(rect.x(), rect.y(), _THUMBNAIL, rect.height()).center())
        frame = QRectF(frame.toRect())
        painter.fillRect(frame.adjusted(-1, -1, 1, 1), self.palette().mid())
        if picture:
            painter.drawImage(frame, picture)
        else:
            painter.fillRect(frame, self.palette().alternateBase())
        line = self.fontMetrics().height() + 2
        upper = QRect(rect.x() + _THUMBNAIL + 6, rect.center().y() - line, 0, line)
        upper.setRight(rect.right())
        self.write(painter, upper, name, elide=Qt.TextElideMode.ElideMiddle)
        self.write(painter, upper.translated(0, line), details, MUTED)
        self.write(painter, upper.translated(0, line), f"{self.numbers[row] + 1:,}", MUTED, RIGHT)
        if summary:
            draw_status(painter, frame.bottomRight(), summary.statuses[page])
        if summary and summary.fault:
            painter.fillRect(rect.x() - 6, rect.y(), 3, rect.height(), theme.DANGER)

    def _lines(self, number: int) -> tuple[str, str]:
        assert self._session.collection
        document, page = self._index.locate(number)
        name, details = self._session.collection.names[document], ""
        if summary := self._index.summaries.get(document):
            details = "unreadable" if summary.fault else counted(summary.zone_counts[page], "zone")
            if len(summary.zone_counts) > 1:
                name += f" ({page + 1}/{len(summary.zone_counts)})"
        if found := (self._search.hits or {}).get(document, {}).get(page):
            details = f"{found:,} found"
        return name, details

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Another panel may take most of its room."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self._follow_page()

    def _follow_page(self) -> None:
        row = bisect_left(self.numbers, self._index.current)
        if row < self.count and self.is_highlighted(row):
            self.reveal(row)
        self.viewport().update()

    def _note_scroll(self) -> None:
        self.thumbnails.forget_wishes()
        self.viewport().update()  # so that the rows still in sight ask again
