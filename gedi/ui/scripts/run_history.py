"""Writes runs to the collection and takes them back, each as one step among the user's edits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gedi.errors import GediError
from gedi.scripting.batch.report import Report
from gedi.storage import ledger
from gedi.storage.collection import Collection
from gedi.storage.journaled_file import JournaledFile
from gedi.ui.host import Host
from gedi.ui.scripts.log import Log

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_WRITING = "A run is writing to this collection. Wait for it, or choose Scripts > Cancel."
_PASSES = {False: "batch.transacting.made", True: "batch.transacting.taken_back"}  # by `back`

_Files = dict[str, JournaledFile]


@dataclass
class _Step:
    record: Path
    whole: bool = True  # all its files are on one side, so a cancelled pass can be reversed
    scripted: bool = True  # so the script panel shows how it goes
    # The edited documents on its far side. They come back with their histories when it is crossed.
    beyond: _Files = field(default_factory=dict)
    revisions: int = 0  # of all documents, when it was last crossed


class RunHistory(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow, log: Log) -> None:
        super().__init__(window)
        self.host = Host(self)
        self._window, self._session, self._log = window, window.session, log
        self._folder: Path | None = None  # of the labels that the steps are about
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._aside: _Files = {}
        self._reverse: Callable[[], object] | None = None
        self.host.failed.connect(lambda *_: self._end_writing(self._aside))
        self._session.collection_changed.connect(self._follow_collection)

    def saved_collection(self) -> Collection:
        """Ready for work on its files. Raises GediError."""
        session = self._session
        if self._window.comparer.view:
            raise GediError("Leave the compare view before you work on the whole collection.")
        session.save_for("a run")
        for error in session.saver.failures.values():
            raise GediError(f"{error} Settle that first.")
        assert session.collection
        return session.collection

    def add(self, record: Path, scripted: bool = True) -> None:
        self._undone = [_Step(record, scripted=scripted)]
        self.travel(back=False)

    def is_next(self, back: bool) -> bool:
        """Whether a run is the nearest step, with no edit in between."""
        steps = self._done if back else self._undone
        if self.host.busy or self._window.comparer.view or not steps:
            return False
        if back:
            return not any(document.undo_stack for document in self._session.saver.documents)
        return steps[-1].revisions == self._revisions

    def travel(self, back: bool) -> None:
        """Raises GediError."""
        source, target = (self._done, self._undone) if back else (self._undone, self._done)
        step = source[-1]

        def done(report: Report) -> None:
            target.append(source.pop())
            self._end_writing(self._aside if back else {}, step.beyond)
            step.whole, step.beyond, step.revisions = True, self._aside, self._revisions
            self._report(report)

        def reverse() -> None:
            self._log.note("Cancelled. What was written is being put back.")
            self.host.call(_PASSES[not back], step.record, done=reversed_, progress=True)

        def reversed_(report: Report) -> None:
            self._undone = [kept for kept in self._undone if kept.record.exists()]
            self._end_writing(self._aside)
            self._report(report) if report.failed else self._log.note("All is as it was.")

        self._begin_writing()
        self._window.scripter.show() if step.scripted else self._session.said.emit("Writing…")
        self._reverse = reverse if step.whole else None
        self.host.call(_PASSES[back], step.record, done=done, progress=True)

    def travel_in_ledger(self, back: bool, path: Path | None) -> None:
        """As `gedi undo` and `gedi redo` do, so also for runs from the shell or from other days."""
        record = (ledger.to_undo if back else ledger.to_redo)(path or self.saved_collection().root)
        steps = self._done if back else self._undone
        if not (steps and steps[-1].record == record):
            steps = [_Step(record, whole=False)]
            self._done, self._undone = (steps, []) if back else ([], steps)
        self.travel(back)

    def cancel(self) -> None:
        self.host.stop()
        reverse, self._reverse = self._reverse, None
        if reverse:
            reverse()
        else:
            self._end_writing(self._aside)
            self._log.note("Cancelled.")

    @property
    def _revisions(self) -> int:
        return sum(document.revision for document in self._session.saver.documents)

    def _begin_writing(self) -> None:
        """The documents are let go of, since a run skips those that an editor is at work on."""
        session = self._session
        session.refuse_if_read_only()
        self._folder = self.saved_collection().xml_dir
        self._aside, session.frozen = session.saver.set_aside(), _WRITING
        session.revisit()

    def _end_writing(self, *returning: _Files) -> None:
        session = self._session
        self._reverse, session.frozen = None, ""
        session.saver.set_aside()
        for files in returning:
            session.saver.restore(files)
        try:
            session.reopen()
        except GediError as error:
            session.revisit()  # or the open document would be one that nobody saves
            self._window.troubles.warn(str(error))

    def _report(self, report: Report) -> None:
        self._log.error(str(report)) if report.failed else self._log.note(str(report))
        if report.failed:
            self._window.scripter.show()
        self._session.said.emit(report.headline)
        self.changed.emit()

    def _follow_collection(self) -> None:
        if self._session.collection and self._session.collection.xml_dir != self._folder:
            self._done, self._undone = [], []
