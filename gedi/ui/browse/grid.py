"""The listed pages as thumbnails, where many can be given a status at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from gedi.errors import counted
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.model.status import DONE, NEEDS_REVIEW, TO_DO, set_status
from gedi.storage.names import base
from gedi.storage.survey import summarise
from gedi.ui.browse.spread import Outcome
from gedi.ui.browse.tiles import Tile, Tiles
from gedi.ui.browse.view import BrowseView
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.page_list import PageList
from gedi.ui.session import Session
from gedi.ui.widgets import draw_status


class Grid(BrowseView):
    hint = "Double-click or Enter opens a page. Click or Space marks pages, to give them a status."

    def __init__(self, session: Session, index: PageIndex, pages: PageList) -> None:
        self._tiles = _PageTiles(session, index)
        super().__init__(session, index, self._tiles)
        self._pages = pages
        pages.listed.connect(self._follow_list)
        index.counted.connect(self.tiles.viewport().update)

    def enter(self) -> None:
        self.tiles.set_count(0, afresh=True)
        self._follow_list()
        self.tiles.go_to(self._pages.row_of(self.index.current) or 0)

    def open_tile(self, at: int) -> None:
        self.left.emit()
        self._pages.open_row(at)

    def show_title(self) -> None:
        marked = len(self.tiles.marked)
        self.title.setText(
            counted(self.tiles.count, "page") + f" · {marked:,} marked" * bool(marked)
        )

    def commands(self) -> dict[str, Callable[[], object]]:
        statuses = {"mark_done": DONE, "mark_for_review": NEEDS_REVIEW, "mark_to_do": TO_DO}
        return super().commands() | {name: partial(self._mark, s) for name, s in statuses.items()}

    def _follow_list(self) -> None:
        """Counting can put further pages in between. The marks stay with their pages."""
        if self.isHidden():
            return
        tiles = self._tiles
        marked = list(map(tiles.place, tiles.marked))
        current = [] if tiles.current is None else [tiles.place(tiles.current)]
        tiles.numbers, tiles.locate = self._pages.numbers, self.index.locator()
        tiles.current = next(iter(tiles.rows_of(current)), None)
        tiles.set_count(len(tiles.numbers))
        tiles.mark(set(tiles.rows_of(marked)))

    def _mark(self, status: str) -> None:
        def edit(pages: list[int], document: Document) -> Outcome:
            return Outcome(
                Change.joined(label, (set_status(document.pages[n], status) for n in pages))
            )

        by_document, chosen = defaultdict(list), self.tiles.chosen
        for document, page in map(self._tiles.place, chosen):
            by_document[document].append(page)
        label = f"Mark {counted(len(chosen), 'page')} {status}"
        self.spread.edit(label, {at: partial(edit, pages) for at, pages in by_document.items()})
        self.tiles.mark(set())


class _PageTiles(Tiles):
    def __init__(self, session: Session, index: PageIndex) -> None:
        super().__init__("page grid", session.pictures, QSize(150, 150))
        self.numbers: Sequence[int] = ()
        self.locate = index.locator()
        self._session, self._index = session, index

    def place(self, at: int) -> tuple[int, int]:
        return self.locate(self.numbers[at])

    def rows_of(self, places: list[tuple[int, int]]) -> list[int]:
        """Of those that are listed."""
        rows = {number: row for row, number in enumerate(self.numbers)} if places else {}
        return [rows[number] for number in self._index.numbers_in(places) if number in rows]

    def tile(self, at: int) -> Tile:
        collection, (document, page) = self._session.collection, self.place(at)
        assert collection
        name, side = collection.names[document], self.picture_size.height()
        if not (summary := self._index.summaries.get(document)):
            self._index.want(document)
        picture = self.thumbnails.get(
            (collection.folder, name, page, side),
            lambda: self.thumbnails.page(
                (summary or summarise(collection[document])).images[page], side
            ),
        )
        pages = len(summary.images) if summary else 1
        return Tile(picture, base(name) + f" ({page + 1}/{pages})" * (pages > 1))

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        document, page = self.place(at)
        if summary := self._index.summaries.get(document):
            draw_status(painter, frame.bottomRight(), summary.statuses[page])
