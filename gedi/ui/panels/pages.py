"""The list of pages, with a box that finds by name, number or expression."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from gedi.errors import counted
from gedi.ui.finder import Finder
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.fields import KeepsTyping
from gedi.ui.panels.page_list import PageList, Ranking
from gedi.ui.panels.progress import StatusProgress
from gedi.ui.panels.rows import MUTED
from gedi.ui.session import Session
from gedi.ui.widgets import button, plain_label, row_of, tip

USUAL_ORDER = "Back to the Usual Order"
_TIP = tip(
    "Part of a name, a page's number, or an expression that selects zones:\n"
    'type == "LOGO" and width > 300\n'
    'matches(text, "^Dear") or page.quality == "poor"'
)


class PagesPanel(QWidget):
    ranking_changed = Signal()

    def __init__(self, session: Session, index: PageIndex, canvas: QWidget) -> None:
        super().__init__()
        self._session, self._index, self._canvas = session, index, canvas
        self.finder = QLineEdit(
            placeholderText="Find a name, a number or width > 300", clearButtonEnabled=True
        )
        self.finder.setObjectName("find")
        self.finder.setAccessibleName("Find pages by name, number or expression")
        self.finder.setToolTip(_TIP)
        self.finder.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        KeepsTyping(self.finder)
        self.search = Finder(session)
        self.message = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.message.hide()
        self.message.setMinimumWidth(1)
        self._narrowed: tuple[list[int], str] | None = None
        self._ranking: Ranking | None = None
        self._ranked_in: object = None
        self.ranking_title = plain_label()
        self.ranking_title.setWordWrap(True)
        self.way_back = button("Back", self.unrank)
        self.way_back.setToolTip(USUAL_ORDER)
        self.way_back.setAccessibleName(USUAL_ORDER)
        self.way_back.setFixedWidth(self.fontMetrics().horizontalAdvance("Back") + 20)
        self._show_heading(False)
        self._jump_when_found = False
        self.list = PageList(session, index, canvas, self.search)
        self.total = QLabel()
        self.total.setForegroundRole(MUTED)
        self.total.setContentsMargins(6, 0, 0, 4)
        self.total.setMinimumWidth(1)
        self.progress = StatusProgress(index)
        margins = QVBoxLayout()
        margins.setContentsMargins(6, 4, 6, 0)
        margins.addWidget(self.finder)
        margins.addWidget(self.message)
        heading = row_of(self.ranking_title, self.way_back, stretch=self.ranking_title, margin=0)
        margins.addLayout(heading)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(margins)
        layout.addWidget(self.list)
        layout.addWidget(self.total)
        layout.addWidget(self.progress)
        self.finder.textChanged.connect(self._filter)
        self.finder.textEdited.connect(lambda: setattr(self, "_jump_when_found", False))
        self.finder.returnPressed.connect(self._jump)
        self.search.changed.connect(self._show_message)
        self.search.found_more.connect(self._filter)
        self.search.finished.connect(self._show_found)
        index.renumbered.connect(self._filter)
        index.counted.connect(self._show_total)
        session.collection_changed.connect(self.finder.clear)

    def sizeHint(self) -> QSize:
        return QSize(280, 400)

    def narrow(self, documents: list[int] | None, message: str = "") -> None:
        """List only these, while nothing is typed."""
        self._narrowed = None if documents is None else (documents, message)
        if documents:
            self.finder.clear()
        self._filter()

    @property
    def is_ranked(self) -> bool:
        return self._ranking is not None

    def rank(
        self, title: str, places: Sequence[tuple[int, int]], notes: Sequence[str] = ()
    ) -> None:
        """List only these (document, page), in this order, which page turns follow too. Each may
        have a short note. A search or a script's preview takes the list while it lasts."""
        if not self._ranking:
            self.finder.clear()
        self._ranking, self._ranked_in = Ranking(places, notes), self._documents()
        self.ranking_title.setText(title)
        self._filter()
        self.ranking_changed.emit()

    def unrank(self) -> None:
        self._ranking = None
        self._filter()
        self.ranking_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finder.clear()
            self._canvas.setFocus()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.step_through_found(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            event.ignore()

    def step_through_found(self, step: int) -> None:
        if (row := self.list.row_from_here(step)) is not None:
            self.list.open_row(row)
        else:
            self._session.said.emit(f"No {'later' if step > 0 else 'earlier'} page is listed.")

    def _filter(self) -> None:
        text, collection, index = self.finder.text().strip(), self._session.collection, self._index
        numbers: Sequence[int] = range(len(index))
        named, part, ranking = [], text.casefold(), None
        if self._ranking and self._ranked_in != self._documents():
            self.unrank()  # its places are those of another collection
        if text and collection:
            named = [i for i, name in enumerate(collection.names) if part in name.casefold()]
            numbers = sorted({*index.numbers_of(named), *self._typed_number()})
        elif self._narrowed:
            numbers = index.numbers_of(self._narrowed[0])
        elif ranking := self._ranking:
            numbers = index.numbers_in(ranking.places)
        self.search.follow("" if named or text.isdecimal() else text)
        if hits := self.search.hits:
            numbers = sorted(set(index.numbers_in((d, page) for d in hits for page in hits[d])))
        self.list.show_numbers(numbers, ranking)
        self._show_heading(ranking is not None)
        self._show_message()
        self._show_total()

    def _documents(self) -> object:
        """The same after a run, though that lists the collection again."""
        collection = self._session.collection
        return collection and (collection.folder, collection.names)

    def _show_heading(self, ranked: bool) -> None:
        self.ranking_title.setVisible(ranked)
        self.way_back.setVisible(ranked)

    def _show_message(self) -> None:
        narrowed = self._narrowed and not self.finder.text().strip()
        self.message.setText(
            self._narrowed[1] if self._narrowed and narrowed else self.search.message
        )
        self.message.setVisible(bool(self.message.text()))

    def _show_found(self) -> None:
        self._filter()
        jump, self._jump_when_found = self._jump_when_found, False
        if jump and self.list.numbers:
            self.list.open_row(self.list.row_of(self._index.current) or 0)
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
