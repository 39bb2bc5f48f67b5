"""Scores the collection in the background, and keeps its pages in order from the worst."""

import time
from collections import deque
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gedi.errors import GediError, with_name
from gedi.eval.remarks import Remarks
from gedi.eval.standings import Entry, PageId, Standings, entries_of
from gedi.eval.sweep import Ints
from gedi.parallel.runner import Failure, Runner
from gedi.parallel.workers import cores
from gedi.ui.compare.comparison import Comparison
from gedi.ui.session import Session
from gedi.ui.worker import Worker

_QUICK = 0.008  # seconds. A recount that takes longer waits until the user pauses.
_FEW = 10  # documents, which a thread has scored before a process would have started


class Ranking(QObject):
    changed = Signal()
    completed = Signal()
    failed = Signal(str)

    def __init__(self, comparison: Comparison, session: Session) -> None:
        super().__init__(comparison)
        self.standings: Standings | None = None  # of the result that is shown
        self.order: list[int] = []  # places in the standings
        self.counts: Ints = np.zeros((0, 4), np.int64)  # of the outcomes that pass the sieve
        self.documents_done = 0
        self.complete = False
        self._comparison, self._session = comparison, session
        self._entries: dict[PageId, Entry] = {}
        self._edited: dict[PageId, float] = {}  # when; a worker may have read the page before
        self._standings: dict[int, Standings] = {}
        self._rows: dict[PageId, int] = {}
        self._sort = True
        self._cost = 0.0
        self._arrived: deque[list[Entry]] = deque()
        self._pass: object = None  # the scoring that is under way
        self._worker, self._rereader = Worker(self), Worker(self)
        self._fetch = QTimer(self, interval=300)
        self._fetch.timeout.connect(self._take_arrived)
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self.recount)
        comparison.scope_changed.connect(self._restart)
        comparison.edited.connect(self._take_open_page)
        comparison.outdated.connect(self._reread, Qt.ConnectionType.QueuedConnection)
        comparison.scored.connect(self._check_open_page)
        comparison.controls_changed.connect(self._sort_soon)

    @property
    def row(self) -> int | None:
        """Of the open page."""
        return self._rows.get(self._comparison.page_id)

    @property
    def remarks(self) -> Remarks:
        at = self._comparison.result
        of_pages = (remark for entry in self._entries.values() for remark in entry.remarks[at])
        return Remarks([*self._comparison.partners.remarks[at], *of_pages])

    def entry(self, row: int) -> Entry:
        assert self.standings
        return self.standings.entries[self.order[row]]

    def standings_of(self, result: int) -> Standings | None:
        if result not in self._standings:
            entries = [self._entries[page] for page in sorted(self._entries)]
            if not any(entry.contests[result] for entry in entries):
                return None
            self._standings[result] = Standings(entries, result)
        self._standings[result].judge(self._comparison.rules.threshold)
        return self._standings[result]

    def settle(self) -> None:
        """Do now what was put off."""
        if self._later.isActive():
            self.recount()

    def recount(self) -> None:
        """An edit moves no page, or a walk down the list would skip some and repeat others."""
        start = time.perf_counter()
        self._later.stop()
        self.standings = standings = self.standings_of(self._comparison.result)
        self.order = []
        if standings:
            order, self.counts = standings.ranked(self._comparison.sieve)
            self.order = order.tolist()
            if not self._sort:
                self.order.sort(key=lambda at: self._rows.get(standings.entries[at].id, len(order)))
            self._rows = {standings.entries[at].id: row for row, at in enumerate(self.order)}
        else:
            self._rows = {}
        self._sort = False
        self.changed.emit()
        self._cost = time.perf_counter() - start

    def close(self) -> None:
        self._stop()
        self._later.stop()
        self._worker.close()
        self._rereader.close()

    def _stop(self) -> None:
        self._fetch.stop()
        self._pass = None

    def _restart(self) -> None:
        self._stop()
        self._entries, self._edited, self._standings = {}, {}, {}
        self.documents_done, self.complete = 0, False
        self.recount()
        partners, scope = self._comparison.partners, self._comparison.scope
        if not scope:
            return
        self._pass = self._arrived = arrived = deque[list[Entry]]()

        def stop_if_called_off(done: int, total: int) -> None:
            if arrived is not self._pass:
                raise GediError("It was called off.")

        def score() -> str:
            total, faults = len(partners.indexes), []
            jobs = max(1, min(cores() - 1, total // 20))  # one core is left for the window
            runner = Runner(jobs, progress=stop_if_called_off)
            cases = map(partners.case, partners.indexes)
            try:
                for case, entries in runner.each(
                    partial(entries_of, scope), cases, total, apart=total > _FEW
                ):
                    if isinstance(entries, Failure):
                        faults.append(with_name(case.name, entries.message))
                    else:
                        arrived.append(entries)
            except GediError as error:
                return str(error)
            return " ".join(faults[:3])

        def done(fault: str) -> None:
            if arrived is self._pass:
                self._stop()
                self._take_arrived()
                self.complete = not fault
                self.recount()
                self.failed.emit(f"Not all was scored. {fault}") if fault else self.completed.emit()

        self._worker.submit(score, done)
        self._fetch.start()

    def _take_arrived(self) -> None:
        for _ in range(len(self._arrived)):
            self.documents_done += 1
            for entry in self._arrived.popleft():
                if entry.id not in self._edited:
                    self._put(entry)
        self._fetch.setInterval(max(300, round(20_000 * self._cost)))
        self._sort = True
        self.recount()

    def _reread(self, document: int) -> None:
        partners, scope = self._comparison.partners, self._comparison.scope
        if not (scope and document in partners.truth.labels):
            return
        self._session.save()
        asked = time.monotonic()

        def done(entries: list[Entry]) -> None:
            for entry in entries if scope is self._comparison.scope else ():
                if self._edited.get(entry.id, 0) <= asked:
                    self._edited[entry.id] = asked
                    self._put(entry)
            self._later.start(0)

        self._rereader.submit(lambda: entries_of(scope, partners.case(document)), done)

    def _check_open_page(self) -> None:
        """Its file may have been changed by something else."""
        if self._comparison.page_id in self._entries:
            self._take_open_page()

    def _take_open_page(self) -> None:
        if entry := self._comparison.entry:
            known = self._entries.get(entry.id)
            self._edited[entry.id] = time.monotonic()
            self._put(entry._replace(name=known.name, remarks=known.remarks) if known else entry)
            self._later.start(150)

    def _put(self, entry: Entry) -> None:
        self._entries[entry.id] = entry.numbered_as(self._comparison.numbers)
        self._standings.clear()

    def _sort_soon(self) -> None:
        self._sort = True
        self.recount() if self._cost < _QUICK else self._later.start(80)
