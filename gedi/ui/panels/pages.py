"""The list of pages, with a box that finds by name or jumps to a number."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from gedi.errors import counted
from gedi.ui import theme
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.panels.thumbnails import Thumbnails
from gedi.ui.session import Session

_THUMBNAIL = 52


class PagesPanel(QWidget):
    def __init__(self, session: Session, index: PageIndex, canvas: QWidget) -> None:
        super().__init__()
        self._session, self._index, self._canvas = session, index, canvas
        self.finder = QLineEdit(placeholderText="Name or number", clearButtonEnabled=True)
        self.finder.setObjectName("find")
        self.finder.setAccessibleName("Find a page by name or number")
        self.finder.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.list = PageList(session, index, canvas)
        self.total = QLabel()
        self.total.setForegroundRole(MUTED)
        self.total.setContentsMargins(6, 0, 0, 4)
        self.total.setMinimumWidth(1)
        margins = QVBoxLayout()
        margins.setContentsMargins(6, 0, 6, 0)
        margins.addWidget(self.finder)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(margins)
        layout.addWidget(self.list)
        layout.addWidget(self.total)
        self.finder.textChanged.connect(self._filter)
        self.finder.returnPressed.connect(self._jump)
        index.renumbered.connect(self._filter)
        index.counted.connect(self._show_total)
        session.collection_changed.connect(self.finder.clear)

    def sizeHint(self) -> QSize:
        return QSize(215, 400)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finder.clear()
            self._canvas.setFocus()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self._step_through_found(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            event.ignore()

    def _step_through_found(self, step: int) -> None:
        numbers = self.list.numbers
        row = bisect_left(numbers, self._index.current + max(step, 0)) + min(step, 0)
        if 0 <= row < len(numbers):
            self._session.go_to(*self._index.locate(numbers[row]))

    def _filter(self) -> None:
        text, collection = self.finder.text().strip().casefold(), self._session.collection
        numbers: Sequence[int] = range(len(self._index))
        if text and collection:
            named = [i for i, name in enumerate(collection.names) if text in name.casefold()]
            numbers = sorted({*self._index.numbers_of(named), *self._typed_number()})
        self.list.show_numbers(numbers)
        self._show_total()

    def _typed_number(self) -> list[int]:
        text = self.finder.text().strip()
        valid = text.isdecimal() and len(text) < 10 and 0 < int(text) <= len(self._index)
        return [int(text) - 1] if valid else []

    def _jump(self) -> None:
        numbers, current = self.list.numbers, self._index.current
        if found := self._typed_number() or ([current] if current in numbers else numbers[:1]):
            self._session.go_to(*self._index.locate(found[0]))
            self.finder.clear()
            self._canvas.setFocus()

    def _show_total(self) -> None:
        index, shown = self._index, len(self.list.numbers)
        pages = counted(len(index), "page")
        if shown != len(index):
            self.total.setText(f"{shown:,} of {pages}")
        else:
            zones = counted(index.zone_total, "zone") if index.complete else "counting…"
            self.total.setText(f"{pages} · {zones}")
        self.list.viewport().update()


class PageList(Rows):
    def __init__(self, session: Session, index: PageIndex, canvas: QWidget) -> None:
        super().__init__("pages", canvas, _THUMBNAIL + 10)
        self.numbers: Sequence[int] = ()
        self._session, self._index = session, index
        self.thumbnails = Thumbnails(self, index, session.pictures)
        self.thumbnails.made.connect(self.viewport().update)
        self.verticalScrollBar().valueChanged.connect(self._note_scroll)
        self.pressed.connect(lambda at: session.go_to(*index.locate(self.numbers[at.row()])))
        session.page_changed.connect(self._follow_page)

    def show_numbers(self, numbers: Sequence[int]) -> None:
        other_kind = type(numbers) is not type(self.numbers)
        self.numbers = numbers
        self.set_count(len(numbers))
        if other_kind:
            self._follow_page()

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
        picture = self.thumbnails.get(image, side) if image else None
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
        return name, details

    def _follow_page(self) -> None:
        row = bisect_left(self.numbers, self._index.current)
        if row < self.count and self.is_highlighted(row):
            self.reveal(row)
        self.viewport().update()

    def _note_scroll(self) -> None:
        self.thumbnails.forget_wishes()
        self.viewport().update()  # so that the rows still in sight ask again
