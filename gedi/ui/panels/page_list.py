"""The rows of the page list."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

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


class Ranking(NamedTuple):
    places: Sequence[tuple[int, int]]  # (document, page), since counting changes the numbers
    notes: Sequence[str]  # one for each, or none


class PageList(Rows):
    listed = Signal()

    def __init__(self, session: Session, index: PageIndex, canvas: QWidget, search: Finder) -> None:
        super().__init__("pages", canvas, _THUMBNAIL + 10)
        self.numbers: Sequence[int] = ()  # ascending, unless there is a ranking
        self.ranking: Ranking | None = None
        self._session, self._index, self._search = session, index, search
        self.thumbnails = Thumbnails(
            self, session.pictures, lambda: index.user_is_busy or session.pictures.working
        )
        self.thumbnails.made.connect(self.viewport().update)
        self.verticalScrollBar().valueChanged.connect(self._note_scroll)
        self.pressed.connect(lambda at: self.open_row(at.row()))
        session.page_changed.connect(self._follow_page)

    def show_numbers(self, numbers: Sequence[int], ranking: Ranking | None = None) -> None:
        """With a ranking they are its pages' numbers, and pages turn in that order."""
        other_kind = type(numbers) is not type(self.numbers) or ranking is not self.ranking
        self.numbers, self.ranking = numbers, ranking
        self._session.route = self._ranked_neighbour if ranking else None
        self.set_count(len(numbers))
        if other_kind:
            self._follow_page()
        self.listed.emit()

    def row_of(self, number: int) -> int | None:
        if self.ranking:
            return self.numbers.index(number) if number in self.numbers else None
        row = bisect_left(self.numbers, number)
        return row if number in self.numbers[row : row + 1] else None

    def row_from_here(self, step: int) -> int | None:
        """The next listed page, or the one before. A page outside a ranking leads to its first."""
        current = self._index.current
        if self.ranking:
            row = 0 if (here := self.row_of(current)) is None else here + step
        else:
            row = bisect_left(self.numbers, current + max(step, 0)) + min(step, 0)
        return row if 0 <= row < self.count else None

    def open_row(self, row: int) -> None:
        ranking = self.ranking
        document, page = ranking.places[row] if ranking else self._index.locate(self.numbers[row])
        found = (self._search.hits or {}).get(document)
        self._session.go_to(document, page if not found or page in found else min(found))
        if found:
            self._search.select_on_page()

    def text(self, row: int, column: int) -> str:
        return "\n".join(self._lines(row))

    def is_highlighted(self, row: int) -> bool:
        return self.numbers[row] == self._index.current

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        name, details = self._lines(row)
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
        lower, number = upper.translated(0, line), f"{self.numbers[row] + 1:,}"
        self.write(painter, lower, number, MUTED, RIGHT)
        lower.setRight(lower.right() - self.fontMetrics().horizontalAdvance(f" {number}"))
        self.write(painter, lower, details, MUTED)
        if summary:
            draw_status(painter, frame.bottomRight(), summary.statuses[page])
        if summary and summary.fault:
            painter.fillRect(rect.x() - 6, rect.y(), 3, rect.height(), theme.DANGER)

    def _lines(self, row: int) -> tuple[str, str]:
        assert self._session.collection
        document, page = self._index.locate(self.numbers[row])
        name, details = self._session.collection.names[document], ""
        if summary := self._index.summaries.get(document):
            details = "unreadable" if summary.fault else counted(summary.zone_counts[page], "zone")
            if len(summary.zone_counts) > 1:
                name += f" ({page + 1}/{len(summary.zone_counts)})"
        if found := (self._search.hits or {}).get(document, {}).get(page):
            details = f"{found:,} found"
        if self.ranking and self.ranking.notes:
            details = self.ranking.notes[row] or details
        return name, details

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Another panel may take most of its room."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self._follow_page()

    def _ranked_neighbour(self, step: int) -> tuple[int, int] | None:
        row = self.row_from_here(step)
        return self.ranking.places[row] if self.ranking and row is not None else None

    def _follow_page(self) -> None:
        if (row := self.row_of(self._index.current)) is not None:
            self.reveal(row)
        self.viewport().update()

    def _note_scroll(self) -> None:
        self.thumbnails.forget_wishes()
        self.viewport().update()  # so that the rows still in sight ask again
