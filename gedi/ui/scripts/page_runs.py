"""Scripts, console lines and programs on the open document. Each gives one change."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from gedi.errors import EditError, GediError
from gedi.model.change import Change
from gedi.scripting.batch.summary import summary_of
from gedi.scripting.live.view import SELECTION, View
from gedi.storage.document_file import DocumentFile, Opened
from gedi.ui.host import Host
from gedi.ui.scripts.log import Log
from gedi.ui.scripts.preview_layer import PreviewLayer

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


class PageRuns(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow, log: Log) -> None:
        super().__init__(window)
        self.host = Host(self)
        self._window, self._session, self._log = window, window.session, log
        self._preview: tuple[View, Change] | None = None
        self._session.edited.connect(self._drop_if_outdated)
        self._session.page_changed.connect(self._drop_if_outdated)

    @property
    def previewing(self) -> bool:
        return self._preview is not None

    def run_script(self, path: Path, source: str, scope: str, at_once: bool) -> None:
        if scope == SELECTION and not self._session.selection:
            raise GediError("No zone is selected.")
        if at_once:
            self._session.refuse_if_read_only()
        then = self._commit if at_once else self._show
        self._call("live.mirror.run_script", path, source, scope, then=then)

    def run_input(self, source: str) -> None:
        def commit(view: View, change: Change) -> None:
            if change:
                self._commit(view, change)

        self._call("live.mirror.run_input", source, then=commit)

    def run_program(self, path: Path, source: str) -> None:
        self._call("live.programs.run", path, source, then=self._take_result)

    def apply(self) -> None:
        if preview := self._preview:
            self._session.typing_ends.emit()
            self._session.refuse_if_read_only()
            self.discard()
            self._commit(*preview, told=True)

    def discard(self) -> None:
        if self._preview:
            self._preview = None
            self._window.canvas.use_overlay(None)
            self.changed.emit()

    def _call(self, function: str, *arguments: object, then: Callable[[View, Any], object]) -> None:
        session = self._session
        if not (file := session.file):
            raise GediError("This page's file cannot be read, so nothing can run on it.")
        opened = Opened(file.source.markup.data, file.existed, file.frames)
        edits, types = file.document.since_opened(), session.types.all
        view = View(file.pair, opened, edits, session.page.index, session.selection, types)

        def done(result: object) -> None:
            try:
                then(view, result)
            except GediError as error:
                self.host.failed.emit(str(error), None)

        self.host.call(function, view, *arguments, done=done)

    def _show(self, view: View, change: Change) -> None:
        if not change:
            self._say("Nothing to change.")
        elif not self._is_shown(view):
            raise GediError("The document was edited or left while the script ran. Run it again.")
        else:
            self._preview, summary = (view, change), summary_of(change)
            self._log.note("\n".join([f"Would change {summary.extent}:", *summary.count_lines()]))
            self._session.said.emit("This is a preview. Ctrl+Shift+Enter applies it.")
            self._window.canvas.use_overlay(PreviewLayer(self._session, change).draw)
            self._window.scripter.show()
            self.changed.emit()

    def _commit(self, view: View, change: Change, told: bool = False) -> None:
        """Also if the user has turned the page meanwhile."""
        if not change:
            self._say("Nothing to change.")
            return
        session, summary = self._session, summary_of(change)
        session.typing_ends.emit()
        session.refuse_if_read_only()
        file = session.saver.hold(view.pair)
        if not _is_as_seen(file, view):
            raise EditError("The document was edited while the script ran. Run it again.")
        file.document.commit(change)
        session.saver.note_edit()
        way_back = (
            ". Ctrl+Z takes it back" if file is session.file else f" in {view.pair.labels.name}"
        )
        self._say(f"Changed {summary.extent}{way_back}.")
        if not told:
            self._log.note("\n".join(summary.count_lines()))

    def _take_result(self, view: View, outcome: tuple[Path, Change]) -> None:
        (result, change), session = outcome, self._session
        self._log.note(f"The result is in {result}.")
        if not (session.file and (session.file.pair, session.page.index) == (view.pair, view.page)):
            self._say(
                "The program has finished, but its page was left. Run it there to see the result."
            )
        elif len(session.page):
            self._window.comparer.compare([result])
        else:  # there is nothing to compare it with, so offer it as it is
            self._show(view, change)

    def _is_shown(self, view: View) -> bool:
        file = self._session.file
        return bool(file and file.pair == view.pair and _is_as_seen(file, view))

    def _drop_if_outdated(self) -> None:
        if self._preview and not self._is_shown(self._preview[0]):
            self.discard()
            self._log.note("The preview was dropped, since the document was edited or left.")

    def _say(self, text: str) -> None:
        self._log.note(text)
        self._session.said.emit(text)


def _is_as_seen(file: DocumentFile, view: View) -> bool:
    return (
        file.source.markup.data == view.opened.data and file.document.since_opened() == view.edits
    )
