"""What the grid and the gallery share: a heading, the tiles, and the keys that they take over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gedi.ui.browse.spread import Spread
from gedi.ui.browse.tiles import Tiles
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.widgets import column_of, cross_button, plain_label, row_of


class BrowseView(QWidget):
    hint = ""
    title_apart = False  # in a row of its own, where the controls leave no room
    left = Signal()

    def __init__(
        self, session: Session, index: PageIndex, tiles: Tiles, *controls: QWidget
    ) -> None:
        super().__init__()
        self.session, self.index, self.tiles = session, index, tiles
        self.spread = Spread(session, index, tiles.viewport().update)
        self.title = plain_label()
        cross = cross_button("Back to the page")
        beside = QWidget() if self.title_apart else self.title
        below = [row_of(self.title)] if self.title_apart else []
        column_of(self, row_of(*controls, beside, cross, stretch=beside), *below, tiles)
        self.setFocusProxy(tiles)
        cross.clicked.connect(self.left)
        tiles.opened.connect(self.open_tile)
        tiles.marked_changed.connect(self.show_title)
        session.collection_leaving.connect(self.forget)

    def enter(self) -> None:
        """It has been put on screen."""

    def forget(self) -> None:
        """The collection is being left."""
        self.spread.clear()
        self.tiles.set_count(0, afresh=True)

    def open_tile(self, at: int) -> None: ...

    def show_title(self) -> None: ...

    def shut_down(self) -> None:
        self.tiles.thumbnails.close()

    def commands(self) -> dict[str, Callable[[], object]]:
        """What actions do here, by their ids."""
        tiles = self.tiles
        return {
            "undo": partial(self.spread.travel, True),
            "redo": partial(self.spread.travel, False),
            "select_all": lambda: tiles.mark(set(range(tiles.count))),
            "next_page": partial(tiles.turn, 1),
            "previous_page": partial(tiles.turn, -1),
            "first_page": partial(tiles.go_to, 0),
            "last_page": lambda: tiles.go_to(tiles.count),
            "zoom_in": partial(tiles.zoom, 1),
            "zoom_out": partial(tiles.zoom, -1),
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.session.work.busy:
            self.session.work.cancel()
        elif not self.tiles.hasFocus():
            self.tiles.setFocus()
        elif self.tiles.marked:
            self.tiles.mark(set())
        else:
            self.left.emit()
