"""A script on the whole collection, as far as its preview."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gedi.model.change import Change
from gedi.scripting.batch.report import Report
from gedi.storage import ledger
from gedi.storage.collection import Collection
from gedi.storage.transaction import remove
from gedi.ui.host import Host
from gedi.ui.scripts.log import Log
from gedi.ui.scripts.preview_layer import PreviewLayer

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


class CollectionRuns(QObject):
    changed = Signal()
    script_failed = Signal(int)  # at this line

    def __init__(self, window: MainWindow, log: Log) -> None:
        super().__init__(window)
        self.host, self._reader = Host(self), Host(self)
        self._window, self._session, self._log = window, window.session, log
        self._root = Path()
        self._record: Path | None = None
        self._files: dict[str, str] = {}  # their names in the record, by document
        self._reader.failed.connect(lambda message, _: log.error(message))
        self._session.collection_leaving.connect(self.cancel)
        self._session.page_changed.connect(self._preview_document)
        self._session.edited.connect(self._drop_document)

    @property
    def previewing(self) -> bool:
        return self._record is not None

    def plan(self, path: Path, source: str, collection: Collection) -> None:
        session, self._root = self._session, collection.root
        assert session.config
        self.host.stop()  # each run starts afresh, as in the shell
        given = path, source, collection.recipe, session.config.path, session.saver.user
        self.host.call("live.collection.plan", *given, done=self._show, progress=True)

    def enter(self) -> Path:
        """End the preview, and give the record to apply. Raises GediError."""
        assert self._record
        self._reader.stop()
        record = ledger.enter(self._record)
        self.discard()
        return record

    def discard(self) -> None:
        if self._record:
            self._reader.stop()
            remove(self._record)
            self._record, self._files = None, {}
            self._window.canvas.use_overlay(None)
            self._window.pages.narrow(None)
            self.changed.emit()

    def cancel(self) -> None:
        if self.host.busy:
            self.host.stop()
            ledger.drop_dead_previews(self._root)
            self._log.note("Cancelled. Nothing was changed.")
        self.discard()

    @property
    def _document(self) -> str:
        assert self._session.collection
        return self._session.collection.names[self._session.index]

    def _show(self, outcome: tuple[Path, Report, dict[str, str]]) -> None:
        (record, report, files), session = outcome, self._session
        self._log.note(str(report))
        session.said.emit(str(report).partition("\n")[0])
        if report.failed_line:
            self.script_failed.emit(report.failed_line)
        if not files:
            remove(record)
            return
        assert session.collection
        self._record, self._files = record, files
        changing = [index for index, name in enumerate(session.collection.names) if name in files]
        self._window.pages.narrow(changing, "These would change. Ctrl+J shows the next.")
        self.changed.emit()
        if changing and session.index not in changing:
            session.go_to(changing[0])
        else:
            self._preview_document()

    def _preview_document(self) -> None:
        def show(change: Change) -> None:
            if session.file is file and self._document in self._files:
                self._window.canvas.use_overlay(PreviewLayer(session, change).draw)
            else:
                self._preview_document()

        session, file = self._session, self._session.file
        if self._record:
            self._window.canvas.use_overlay(None)
            name = self._files.get(self._document)
            if name and file and not self._reader.busy:
                self._reader.call(
                    "live.collection.preview", self._record, name, file.pair, done=show
                )

    def _drop_document(self) -> None:
        """Its planned change rests on bytes that it will no longer have."""
        if self._record and self._files.pop(self._document, None):
            self._window.canvas.use_overlay(None)
            self._log.note(f"{self._document} was edited, so Apply will skip it.")
