"""Numbers the pages of a collection, and counts their zones whenever the user pauses."""

import gc
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QTimer, Signal

from gedi.model.status import TO_DO
from gedi.storage.collection import Collection
from gedi.storage.survey import Summary, summarise, summary_of
from gedi.ui.session import Session
from gedi.ui.worker import Worker

_PAUSE = 0.2  # seconds without a repaint, after which background work will not be felt
_BATCH = 0.25  # seconds of counting between updates of the list
_MANY = 5000  # documents


class PageIndex(QObject):
    """Until a document has been looked at, it counts as one page."""

    renumbered = Signal()
    counted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.summaries: dict[int, Summary] = {}
        self.zone_total = 0
        self.statuses = Counter[str]()  # of the pages counted so far
        self._session = session
        self._starts = np.zeros(1, np.intp)  # each document's first page, then the total
        self._next = 0
        self._on_screen: deque[int] = deque(maxlen=40)  # documents to look at first
        self._busy_until = 0.0
        self._working = False
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=round(1000 * _PAUSE))
        self._timer.timeout.connect(self._count_more)
        session.collection_changed.connect(self._restart)
        session.page_changed.connect(self._count_current)
        session.edited.connect(self._count_current)

    def __len__(self) -> int:
        return int(self._starts[-1])

    @property
    def complete(self) -> bool:
        return len(self.summaries) == len(self._starts) - 1

    @property
    def current(self) -> int:
        return int(self._starts[self._session.index]) + self._session.page.index

    @property
    def user_is_busy(self) -> bool:
        return time.monotonic() < self._busy_until

    def note_activity(self) -> None:
        self._busy_until = time.monotonic() + _PAUSE

    def want(self, document: int) -> None:
        self._on_screen.append(document)

    def locate(self, number: int) -> tuple[int, int]:
        """The document and page that a number, counted from 0, stands for."""
        return _locate(self._starts, number)

    def locator(self) -> Callable[[int], tuple[int, int]]:
        """For the numbers as they are now."""
        return partial(_locate, self._starts.copy())

    def numbers_of(self, documents: list[int]) -> list[int]:
        firsts = self._starts[chosen := np.array(documents, np.intp)]
        counts = self._starts[chosen + 1] - firsts
        numbers = (firsts - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())
        return list(numbers.tolist())

    def numbers_in(self, places: Iterable[tuple[int, int]]) -> list[int]:
        """Of (document, page). A page not yet counted stands for its document's last known one."""
        documents, pages = np.array(list(places), np.intp).reshape(-1, 2).T
        return list(
            np.minimum(self._starts[documents] + pages, self._starts[documents + 1] - 1).tolist()
        )

    def close(self) -> None:
        self._timer.stop()
        self.note_activity()
        self._worker.close()

    def _restart(self) -> None:
        assert self._session.collection
        self.summaries, self.zone_total, self._next = {}, 0, 0
        self.statuses.clear()
        self._on_screen.clear()
        self._starts = np.arange(len(self._session.collection) + 1)
        self.renumbered.emit()
        self._timer.start()

    def _count_current(self) -> None:
        session = self._session
        self.note_activity()
        if file := session.file:
            summary = summary_of(file)
        else:
            summary = Summary([0], [session.image], [TO_DO], fault=str(session.fault))
        if summary != self.summaries.get(session.index):
            self.take({session.index: summary})

    def _count_more(self) -> None:
        collection = self._session.collection
        if self._working or self.complete or not collection:
            return
        if self.user_is_busy:
            self._timer.start()
            return
        while self._next in self.summaries:
            self._next += 1
        wanted = sorted(set(self._on_screen) - self.summaries.keys())
        rest = range(self._next, min(len(collection), self._next + 2000))
        wanted = wanted or [document for document in rest if document not in self.summaries]

        def done(found: dict[int, Summary]) -> None:
            self._working = False
            if collection is self._session.collection:
                self.take({d: found[d] for d in found.keys() - self.summaries.keys()})
                self._session.types.meet(set().union(*(s.types for s in found.values())))
            self._count_more()

        self._working = True
        self._worker.submit(lambda: self._survey(collection, wanted), done)

    def _survey(self, collection: Collection, documents: list[int]) -> dict[int, Summary]:
        found, end = {}, time.monotonic() + _BATCH
        for document in documents:
            if self.user_is_busy or time.monotonic() > end:
                break
            found[document] = summarise(collection[document])
        return found

    def take(self, found: dict[int, Summary]) -> None:
        gained: dict[int, int] = {}  # pages
        known = len(self.summaries)
        for document, summary in found.items():
            old = self.summaries.get(document)
            self.summaries[document] = summary
            self.statuses.update(summary.statuses)
            self.statuses.subtract(old.statuses if old else ())
            self.zone_total += sum(summary.zone_counts) - (sum(old.zone_counts) if old else 0)
            if more := len(summary.zone_counts) - (len(old.zone_counts) if old else 1):
                gained[document] = more
        if gained:
            shifts = np.zeros(len(self._starts) - 1, np.intp)
            shifts[list(gained)] = list(gained.values())
            self._starts[1:] += shifts.cumsum()
        if len(self.summaries) // _MANY > known // _MANY:
            gc.collect()
            gc.freeze()  # they last, and scanning them all again would stop the window each time
        (self.renumbered if gained else self.counted).emit()


def _locate(starts: NDArray[np.intp], number: int) -> tuple[int, int]:
    document = int(starts.searchsorted(number, "right")) - 1
    return document, number - int(starts[document])
