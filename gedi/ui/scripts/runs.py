"""Runs scripts for the window, one at a time, and holds the preview of the last."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gedi.errors import GediError
from gedi.scripting import library
from gedi.scripting.live.view import COLLECTION, PAGE, SELECTION
from gedi.ui.scripts.collection_runs import CollectionRuns
from gedi.ui.scripts.log import Log
from gedi.ui.scripts.page_runs import PageRuns
from gedi.ui.scripts.run_history import RunHistory

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


class Runs(QObject):
    changed = Signal()
    progressed = Signal(int, int)
    failed_at = Signal(Path, int)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.log = log = Log(self)
        self.pages, self.collection = PageRuns(window, log), CollectionRuns(window, log)
        self.history = RunHistory(window, log)
        self._parts = self.pages, self.collection, self.history
        self._window, self._session = window, window.session
        self._script: Path | None = None  # that is running
        self.collection.script_failed.connect(self._point_at_line)
        for part in self._parts:
            part.changed.connect(self.changed)
            part.host.busy_changed.connect(self.changed)
            part.host.printed.connect(log.printed)
            part.host.progressed.connect(self.progressed)
            part.host.failed.connect(self._report)

    @property
    def busy(self) -> bool:
        return any(part.host.busy for part in self._parts)

    @property
    def previewing(self) -> bool:
        return self.pages.previewing or self.collection.previewing

    def run(self, path: Path, source: str, scope: str, at_once: bool = False) -> None:
        """To a preview, unless `at_once`."""
        with self._window.troubles.reported():
            self._make_way()
            self._script, program = path, path.suffix == library.PROGRAM_SUFFIX
            self.log.heading(f"{path.stem} on the {PAGE if program else scope}")
            self._session.said.emit(f"Running {path.stem}… Ctrl+. cancels it.")
            if program:
                self.pages.run_program(path, source)
            elif scope == COLLECTION:
                self.collection.plan(path, source, self.history.saved_collection())
            else:
                self.pages.run_script(path, source, scope, at_once)

    def run_at_once(self, name: str) -> None:
        """For a key: on the selection, or else the page."""
        with self._window.troubles.reported():
            path, scope = library.locate(name), SELECTION if self._session.selection else PAGE
            self.run(path, library.text_in(path), scope, at_once=True)

    def run_input(self, source: str) -> bool:
        try:
            self._make_way()
            self._script = None
            self.pages.run_input(source)
        except GediError as error:
            self.log.error(str(error))
            return False
        return True

    def apply(self) -> None:
        with self._window.troubles.reported():
            self._window.canvas.setFocus()  # so that Ctrl+Z means this, and not the typing
            if self.pages.previewing:
                self.pages.apply()
            elif self.collection.previewing:
                self._session.refuse_if_read_only()
                self.history.saved_collection()
                self.history.add(self.collection.enter())

    def travel(self, back: bool) -> None:
        with self._window.troubles.reported():
            self._make_way()
            self.history.travel(back)

    def travel_in_ledger(self, back: bool, path: Path | None = None) -> None:
        with self._window.troubles.reported():
            self._make_way()
            self.history.travel_in_ledger(back, path)

    def cancel(self) -> None:
        """Stop what is running, or else drop the preview."""
        self._session.said.emit("")
        if self.pages.host.busy:
            self.pages.host.stop()
            self.log.note("Cancelled. Nothing was changed, and the console's variables are gone.")
        elif self.history.host.busy:
            self.history.cancel()
        elif self.collection.host.busy:
            self.collection.cancel()
        elif self.previewing:
            self._make_way()
            self.log.note("Discarded.")

    def close(self) -> None:
        self.collection.cancel()
        for part in self._parts:
            part.host.stop()

    def _make_way(self) -> None:
        if self.busy:
            raise GediError("A script is still running. Wait for it, or choose Scripts > Cancel.")
        self._session.typing_ends.emit()
        self._window.troubles.warn("")
        self.pages.discard()
        self.collection.discard()

    def _point_at_line(self, line: int) -> None:
        self.failed_at.emit(self._script, line)

    def _report(self, message: str, line: int | None) -> None:
        self.log.error(message)
        self._session.said.emit("It failed.")
        if self._script and line:
            self.failed_at.emit(self._script, line)
        if not ((panel := self._window.scripter.panel) and panel.isVisible()):
            where = f"{self._script.name}, line {line}: " if self._script and line else ""
            self._window.troubles.warn(where + message.rpartition("\n")[2])
