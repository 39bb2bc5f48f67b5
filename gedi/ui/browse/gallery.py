"""The zones of one type across the collection, as crops that a type's key retypes."""

from collections import Counter
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from gedi.errors import GediError
from gedi.scripting.query.query import query_for
from gedi.ui.browse.sightings import ZoneTiles
from gedi.ui.browse.zone_view import ZoneView
from gedi.ui.finder import start_search
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.fields import KeepsTyping
from gedi.ui.panels.thumbnails import tile_size
from gedi.ui.session import Session
from gedi.ui.widgets import button

MOST_ZONES = 200_000


class Gallery(ZoneView):
    hint = (
        "Click or Space marks the wrong ones; a type's key, or a click on a type, retypes them. "
        "Double-click or Enter shows one on its page."
    )

    def __init__(
        self, session: Session, index: PageIndex, tiles: ZoneTiles | None = None, *controls: QWidget
    ) -> None:
        self.kind = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.setAccessibleName("Type")
        self.where = QLineEdit(placeholderText="Only where width > 300")
        self.where.setAccessibleName("Expression")
        self.where.setMinimumWidth(200)
        controls = self.kind, self.where, button("Search Again", self.search), *controls
        super().__init__(session, index, tiles or ZoneTiles(session), *controls)
        for control in (self.kind, self.where):
            KeepsTyping(control)
        self._searched: object = None
        self.kind.activated.connect(self.search)
        self.where.returnPressed.connect(self.search)
        session.types.changed.connect(self._list_types)

    def enter(self) -> None:
        """On the type of the selection. Coming back from a look at a page, all is as it was."""
        session, page = self.session, self.session.page
        self._host.start()
        self._list_types()
        if session.selection:
            self.kind.setCurrentText(page[min(session.selection)].type)
        elif self._searched is None:
            met = (name for summary in self.index.summaries.values() for name in summary.types)
            counts, current = Counter(page.type_counts() or met), session.types.current.name
            self.kind.setCurrentText(
                current if current in counts or not counts else counts.most_common()[0][0]
            )
        if self._searched != self._state:
            self.search()

    def search(self) -> None:
        session, narrowing = self.session, self.where.text().strip()
        session.work.finish()
        self._clear()
        where = f"type == {self.kind.currentText()!r}" + f" and ({narrowing})" * bool(narrowing)
        try:
            query_for(narrowing or where)
            session.save_for("the gallery")
        except GediError as error:
            self._tell(str(error))
            return
        self._searched = self._state
        self._start(where)
        self._tell("searching…")
        self.tiles.setFocus()

    def forget(self) -> None:
        self._clear()
        self.kind.clear()
        self.where.clear()

    @property
    def _state(self) -> object:
        session = self.session
        # Its own edits do not outdate it.
        edited = (
            sum(document.revision for document in session.saver.documents) - self.spread.revisions
        )
        return self.kind.currentText(), self.where.text(), edited, session.saver.handovers

    def _start(self, where: str) -> None:
        assert self.session.collection
        start_search(self._host, self.session.collection, where, True, self._take, self._end)

    def _clear(self) -> None:
        super()._clear()
        self._searched = None

    def _list_types(self) -> None:
        listed = {self.kind.itemText(at) for at in range(self.kind.count())}
        self.kind.addItems(
            [k.name for k in self.session.types.all.zone_types if k.name not in listed]
        )

    def _take(self, found: dict[int, dict[int, list[Any]]]) -> None:
        sightings = self._tiles.sightings
        first = not sightings
        sightings += (
            (document, page, *zone)
            for document, pages in found.items()
            for page, zones in pages.items()
            for zone in zones
        )
        if first:
            self.tiles.usual_size = tile_size(
                [self._tiles.seen(at).box for at in range(len(sightings))[:200]]
            )
        self.tiles.set_count(len(sightings))
        if len(sightings) >= MOST_ZONES:
            self._host.stop()
            self._tell("there are more; narrow them down")
        self.show_title()

    def _end(self, notes: list[str]) -> None:
        self._tell(" ".join(notes))
