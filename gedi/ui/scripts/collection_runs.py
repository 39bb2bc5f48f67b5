"""A script on the whole collection: its preview, and the one undo step that it becomes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gedi.errors import GediError
from gedi.model.change import Change
from gedi.scripting.batch.report import Report
from gedi.storage import ledger
from gedi.storage.collection import Collection
from gedi.storage.journaled_file import JournaledFile
from gedi.storage.transaction import remove
from gedi.ui.host import Host
from gedi.ui.scripts.log import Log
from gedi.ui.scripts.preview_layer import PreviewLayer

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_WRITING = "A run is writing to this collection. Wait for it, or choose Scripts > Cancel."


@dataclass
class _Step:
    record: Path
    # The edited documents on its far side. They come back with their histories when it is crossed.
    beyond: dict[str, JournaledFile] = field(default_factory=dict)
    revisions: int = 0  # of all documents, when it was last crossed


class CollectionRuns(QObject):
    changed = Signal()
    script_failed = Signal(str)  # with the first traceback

    def __init__(self, window: MainWindow, log: Log) -> None:
        super().__init__(window)
        self.host, self._reader = Host(self), Host(self)
        self._window, self._session, self._log = window, window.session, log
        self._folder: Path | None = None  # of the labels that the steps are about
        self._planned: tuple[Path, dict[str, str]] | None = None
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._aside: dict[str, JournaledFile] = {}
        self._on_cancel: Callable[[], object] | None = None
        self.host.failed.connect(self._end_writing)
        self._reader.failed.connect(lambda message, _: log.error(message))
        self._session.collection_changed.connect(self._follow_collection)
        self._session.page_changed.connect(self._preview_document)
        self._session.edited.connect(self._drop_document)

    @property
    def busy(self) -> bool:
        return self.host.busy

    @property
    def previewing(self) -> bool:
        return self._planned is not None

    def plan(self, path: Path, source: str) -> None:
        session, recipe = self._session, self._prepare().recipe
        assert session.config
        self.host.stop()  # each run starts afresh, as in the shell
        given = path, source, recipe, session.config.path, session.saver.user
        self.host.call("live.collection.plan", *given, done=self._show, progress=True)

    def discard(self) -> None:
        if self._planned:
            remove(self._end_preview())

    def apply(self) -> None:
        if self._planned and not self.busy:
            self._session.refuse_if_read_only()
            self._prepare()
            self._reader.stop()
            self._undone = [_Step(ledger.enter(self._planned[0]))]
            self._end_preview()
            self.travel(back=False)

    def is_next(self, back: bool) -> bool:
        """Whether a run is the nearest step, with no edit in between."""
        documents = self._session.saver.documents
        if self.busy or self._window.comparer.view or not (self._done if back else self._undone):
            return False
        if back:
            return not any(document.undo_stack for document in documents)
        return self._undone[-1].revisions == sum(document.revision for document in documents)

    def travel(self, back: bool) -> None:
        source, target = (self._done, self._undone) if back else (self._undone, self._done)
        functions = ["batch.transacting.made", "batch.transacting.taken_back"]
        step, saver = source[-1], self._session.saver

        def done(report: Report) -> None:
            target.append(source.pop())
            self._end_writing(restore=[files, step.beyond] if back else [step.beyond])
            step.beyond, step.revisions = files, sum(d.revision for d in saver.documents)
            self._report(report)

        def go_back() -> None:
            self._log.note("Cancelled. What was written is being put back.")
            self.host.call(functions[not back], step.record, done=went_back, progress=True)

        def went_back(report: Report) -> None:
            self._undone = [kept for kept in self._undone if kept.record.exists()]
            self._end_writing()
            self._report(report) if report.failed else self._log.note("All is as it was.")

        with self._window.troubles.reported():
            files = self._begin_writing()
            self.discard()
            self._on_cancel = go_back
            self.host.call(functions[back], step.record, done=done, progress=True)

    def travel_in_ledger(self, back: bool, path: Path | None) -> None:
        """As `gedi undo` and `gedi redo` do, so also for runs from the shell or from other days."""
        record = (ledger.to_undo if back else ledger.to_redo)(path or self._prepare().root)
        steps = self._done if back else self._undone
        if not (steps and steps[-1].record == record):
            self._done, self._undone = ([_Step(record)], []) if back else ([], [_Step(record)])
        self.travel(back)

    def cancel(self) -> None:
        self.host.stop()
        on_cancel, self._on_cancel = self._on_cancel, None
        if on_cancel:
            on_cancel()
        elif self._session.frozen:
            self._end_writing()
            self._log.error("Stopped halfway. The Scripts menu can finish the run or take it back.")
        else:
            self._log.note("Cancelled. Nothing was changed.")
            self._drop_dead_previews()

    def close(self) -> None:
        self.host.stop()
        self._reader.stop()
        self.discard()
        self._drop_dead_previews()

    def _drop_dead_previews(self) -> None:
        if self._folder and self._session.collection:
            ledger.drop_dead_previews(self._session.collection.root)

    def _prepare(self) -> Collection:
        if self._window.comparer.view:
            raise GediError("Leave the compare view before you work on the whole collection.")
        self._session.save_for("a run")
        assert self._session.collection
        for error in self._session.saver.failures.values():
            raise GediError(f"{error} Settle that first.")
        self._folder = self._session.collection.xml_dir
        return self._session.collection

    def _show(self, outcome: tuple[Path, Report, dict[str, str]]) -> None:
        (record, report, files), session = outcome, self._session
        self._log.note(str(report))
        session.said.emit(str(report).partition("\n")[0])
        assert session.collection
        self.script_failed.emit(next(iter(report.failures.values()), ""))
        if not files:
            remove(record)
            return
        self._planned = record, files
        changing = [index for index, name in enumerate(session.collection.names) if name in files]
        self._window.pages.narrow(changing, "These would change. Ctrl+J shows the next.")
        self.changed.emit()
        self._preview_document() if session.index in changing else session.go_to(changing[0])

    def _preview_document(self) -> None:
        def show(change: Change) -> None:
            if self._planned and session.file is file:
                self._window.canvas.use_overlay(PreviewLayer(session, change).draw)
            else:
                self._preview_document()

        session, file = self._session, self._session.file
        if self._planned and session.collection:
            self._window.canvas.use_overlay(None)
            record, files = self._planned
            name = files.get(session.collection.names[session.index])
            if name and file and not (self._reader.busy or self.busy):
                self._reader.call("live.collection.preview", record, name, file.pair, done=show)

    def _drop_document(self) -> None:
        """Its planned change rests on bytes that it will no longer have."""
        session = self._session
        if self._planned and session.collection:
            name = session.collection.names[session.index]
            if self._planned[1].pop(name, None):
                self._window.canvas.use_overlay(None)
                self._log.note(f"{name} was edited, so Apply will skip it.")

    def _end_preview(self) -> Path:
        assert self._planned
        (record, _), self._planned = self._planned, None
        self._reader.stop()
        self._window.canvas.use_overlay(None)
        self._window.pages.narrow(None)
        self.changed.emit()
        return record

    def _begin_writing(self) -> dict[str, JournaledFile]:
        """The documents are let go of, since a run skips those that an editor is at work on."""
        session = self._session
        session.refuse_if_read_only()
        self._prepare()
        self._window.scripter.show()
        self._aside, session.frozen = session.saver.set_aside(), _WRITING
        session.revisit()
        return self._aside

    def _end_writing(
        self, *_: object, restore: list[dict[str, JournaledFile]] | None = None
    ) -> None:
        session, self._on_cancel = self._session, None
        if session.frozen and session.collection:
            session.frozen = ""
            session.saver.set_aside()
            for files in restore or [self._aside]:
                session.saver.restore(files)
            with self._window.troubles.reported():
                session.reopen()

    def _report(self, report: Report) -> None:
        self._log.error(str(report)) if report.failed else self._log.note(str(report))
        self._session.said.emit(report.headline)
        self.changed.emit()

    def _follow_collection(self) -> None:
        collection = self._session.collection
        if self.busy and not self._session.frozen:
            self.cancel()
        self.discard()
        if collection and collection.xml_dir != self._folder:
            self._done, self._undone = [], []
