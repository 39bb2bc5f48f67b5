"""The list of pages, with a box that finds by name, number or expression."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from gedi.errors import counted
from gedi.ui import theme
from gedi.ui.finder import Finder
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.panels.thumbnails import Thumbnails
from gedi.ui.session import Session
from gedi.ui.widgets import tip

_THUMBNAIL = 52
_TIP = tip(
    "Part of a name, a page's number, or an expression that selects zones:\n"
    'type == "LOGO" and width > 300\n'
    'matches(text, "^Dear") or page.quality == "poor"'
)


class PagesPanel(QWidget):
    def __init__(self, session: Session, index: PageIndex, canvas: QWidget) -> None:
        super().__init__()
        self._session, self._index, self._canvas = session, index, canvas
        self.finder = QLineEdit(
            placeholderText="Name, number or width > 300", clearButtonEnabled=True
        )
        self.finder.setObjectName("find")
        self.finder.setAccessibleName("Find pages by name, number or expression")
        self.finder.setToolTip(_TIP)
        self.finder.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search = Finder(session)
        self.message = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.message.hide()
        self.message.setMinimumWidth(1)
        self._narrowed: tuple[list[int], str] | None = None
        self._jump_when_found = False
        self.list = PageList(session, index, canvas, self.search)
        self.total = QLabel()
        self.total.setForegroundRole(MUTED)
        self.total.setContentsMargins(6, 0, 0, 4)
        self.total.setMinimumWidth(1)
        margins = QVBoxLayout()
        margins.setContentsMargins(6, 0, 6, 0)
        margins.addWidget(self.finder)
        margins.addWidget(self.message)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(margins)
        layout.addWidget(self.list)
        layout.addWidget(self.total)
        self.finder.textChanged.connect(self._filter)
        self.finder.textEdited.connect(lambda: setattr(self, "_jump_when_found", False))
        self.finder.returnPressed.connect(self._jump)
        self.search.changed.connect(self._show_message)
        self.search.finished.connect(self._show_found)
        index.renumbered.connect(self._filter)
        index.counted.connect(self._show_total)
        session.collection_changed.connect(self.finder.clear)

    def sizeHint(self) -> QSize:
        return QSize(215, 400)

    def narrow(self, documents: list[int] | None, message: str = "") -> None:
        """List only these, while nothing is typed."""
        self._narrowed = None if documents is None else (documents, message)
        if documents:
            self.finder.clear()
        self._filter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finder.clear()
            self._canvas.setFocus()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.step_through_found(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            event.ignore()

    def step_through_found(self, step: int) -> None:
        numbers = self.list.numbers
        row = bisect_left(numbers, self._index.current + max(step, 0)) + min(step, 0)
        if 0 <= row < len(numbers):
            self.list.open_row(row)
        else:
            self._session.said.emit(f"No {'later' if step > 0 else 'earlier'} page is listed.")

    def _filter(self) -> None:
        text, collection, index = self.finder.text().strip(), self._session.collection, self._index
        numbers: Sequence[int] = range(len(index))
        named, part = [], text.casefold()
        if text and collection:
            named = [i for i, name in enumerate(collection.names) if part in name.casefold()]
            numbers = sorted({*index.numbers_of(named), *self._typed_number()})
        elif self._narrowed:
            numbers = index.numbers_of(self._narrowed[0])
        self.search.follow("" if named or text.isdecimal() else text)
        if hits := self.search.hits:
            numbers = sorted({index.number_of(d, page) for d in hits for page in hits[d]})
        self.list.show_numbers(numbers)
        self._show_message()
        self._show_total()

    def _show_message(self) -> None:
        narrowed = self._narrowed and not self.finder.text().strip()
        self.message.setText(
            self._narrowed[1] if self._narrowed and narrowed else self.search.message
        )
        self.message.setVisible(bool(self.message.text()))

    def _show_found(self) -> None:
        self._filter()
        jump, self._jump_when_found = self._jump_when_found, False
        if jump and (numbers := self.list.numbers):
            current = self._index.current
            self.list.open_row(numbers.index(current) if current in numbers else 0)
            self._canvas.setFocus()

    def _typed_number(self) -> list[int]:
        text = self.finder.text().strip()
        valid = text.isdecimal() and len(text) < 10 and 0 < int(text) <= len(self._index)
        return [int(text) - 1] if valid else []

    def _jump(self) -> None:
        if self.search.text:  # afresh, since there may have been edits
            self._jump_when_found = True
            self.search.search()
            return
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
    def __init__(self, session: Session, index: PageIndex, canvas: QWidget, search: Finder) -> None:
        super().__init__("pages", canvas, _THUMBNAIL + 10)
        self.numbers: Sequence[int] = ()
        self._session, self._index, self._search = session, index, search
        self.thumbnails = Thumbnails(self, index, session.pictures)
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
        if found := (self._search.hits or {}).get(document, {}).get(page):
            details = f"{found:,} found"
        return name, details

    def _follow_page(self) -> None:
        row = bisect_left(self.numbers, self._index.current)
        if row < self.count and self.is_highlighted(row):
            self.reveal(row)
        self.viewport().update()

    def _note_scroll(self) -> None:
        self.thumbnails.forget_wishes()
        self.viewport().update()  # so that the rows still in sight ask again
