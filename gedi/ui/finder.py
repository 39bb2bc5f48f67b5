"""Finds zones across the collection by an expression, as `gedi relabel --where` does."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.errors import GediError, counted
from gedi.storage.collection import Collection
from gedi.ui.session import Session

if TYPE_CHECKING:
    from gedi.scripting.query.query import Query
    from gedi.ui.host import Host

Hits = dict[int, dict[int, int]]  # the number of zones, by document and page

_EXPRESSION = re.compile(r"""[=<>"“\[]|'.*'|\w\(|^not\s|\s(and|or|is)\s""")
_PAUSE_MS = 500
_LARGE, _HEAD_START = 2000, 60  # documents


def start_search(
    host: "Host",
    collection: Collection,
    where: str,
    places: bool,
    take: Callable[[dict[int, dict[int, Any]]], object],
    end: Callable[[list[str]], object],
) -> None:
    """`take` gets what is found, by document and page, and `end` the notes."""

    def part(found: dict[str, dict[int, Any]]) -> None:
        take({indexes[name]: by_page for name, by_page in found.items() if name in indexes})

    indexes = dict(zip(collection.names, range(len(collection)), strict=True))
    head = range(_HEAD_START * (len(collection) > _LARGE))
    first = {collection.names[at]: collection[at] for at in head}
    arguments = collection.recipe, first, where, places
    host.call("live.surveys.find", *arguments, done=end, progress=True, part=part)


class Finder(QObject):
    changed = Signal()
    found_more = Signal()
    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.text = self.message = ""
        self.hits: Hits | None = None
        self._session = session
        self._found: Hits = {}
        self._query: Query | None = None
        self._host: Host | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.search)

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or bool(self._host and self._host.busy)

    def follow(self, text: str) -> None:
        """An expression is searched for once the typing pauses. No text ends the search."""
        if text != self.text:
            self.close(keep_host=True)
            self.text, self.hits, self.message = text, None, ""
            if _EXPRESSION.search(text):
                self._pause.start()
                self._started().start()
            elif text:
                self.message = "No page has that name. Enter takes it as an expression."

    def search(self) -> None:
        from gedi.scripting.query.query import query_for

        self.close(keep_host=True)
        try:
            self._query = query_for(self.text)
            self._session.save_for("a search")
        except GediError as error:
            self._tell(str(error))
            return
        assert self._session.collection
        self._found = {}
        start_search(
            self._started(), self._session.collection, self.text, False, self._take, self._end
        )
        self._tell("Searching…")

    def select_on_page(self) -> None:
        from gedi.scripting.query.fields import Place

        session = self._session
        if self._query and session.file and session.index in (self.hits or ()):
            place = Place(
                session.page,
                session.file.pair.labels.as_posix(),
                session.file.source,
                session.image,
            )
            try:
                keys = self._query.keys(place)
            except GediError as error:
                self._tell(str(error))
                return
            session.types.reveal({session.page[key].type for key in keys})
            session.select(keys)

    def close(self, keep_host: bool = False) -> None:
        self._pause.stop()
        if self._host and (self._host.busy or not keep_host):
            self._host.stop()

    def _started(self) -> "Host":
        from gedi.ui.host import Host

        if not self._host:
            self._host = Host(self)
            self._host.failed.connect(self._fail)
            self._host.progressed.connect(
                lambda done, total: self._tell(f"Searching… {done / total:.0%}")
            )
        return self._host

    def _take(self, counts: Hits) -> None:
        self._found |= counts
        self.hits = self._found
        self.found_more.emit()

    def _end(self, notes: list[str]) -> None:
        self.hits = self._found
        zones = sum(sum(by_page.values()) for by_page in self.hits.values())
        self._tell(" ".join([f"{counted(zones, 'zone')} found.", *notes]))
        self.finished.emit()

    def _fail(self, message: str, _line: object) -> None:
        self.hits = None
        self._tell(message)
        self.found_more.emit()

    def _tell(self, message: str) -> None:
        self.message = message
        self.changed.emit()
