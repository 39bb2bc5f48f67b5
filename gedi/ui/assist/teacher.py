"""Learns from the done pages in the background, whenever they have changed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox

from gedi.assist.learning.figures import Standing
from gedi.assist.type_mapping import Naming
from gedi.model.status import DONE, status_of
from gedi.storage import disk
from gedi.ui.assist.choices import Choices
from gedi.ui.host import Host

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_PAUSE = 700  # milliseconds, in which an edit is saved
_FILES = "Learned models (*.gedimodel);;All files (*)"


class Teacher(QObject):
    changed = Signal()
    improved = Signal()  # the collection may have another model

    def __init__(self, window: MainWindow, choices: Choices) -> None:
        super().__init__(window)
        self.host, self.state = Host(self), str(Standing())
        self._window, self._session, self._choices = window, window.session, choices
        self._active, self._edits = False, 0  # of done pages
        self._taught: object = None  # what was done when it last learned
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._learn)
        self.host.busy_changed.connect(self.changed)
        self.host.failed.connect(self._fail)
        self._session.edited.connect(self._follow_edit)
        self._session.collection_changed.connect(self._restart)
        for signal in (window.index.counted, window.index.renumbered):
            signal.connect(lambda: None if self._pause.isActive() else self._pause.start())

    @property
    def busy(self) -> bool:
        return self.host.busy or (self._active and self._pause.isActive())

    @property
    def has_model(self) -> bool:
        return self._choices.own_model.is_file()

    def set_active(self, active: bool) -> None:
        self._active = active
        self._pause.start()
        if not active and self.host.busy:
            self._restart()

    def choose_learning(self, wanted: bool) -> None:
        self._choices.choose_learning(wanted)
        self._restart()

    def save_model(self) -> None:
        name, _ = QFileDialog.getSaveFileName(
            self._window, "Save the Model", "zones.gedimodel", _FILES
        )
        with self._window.troubles.reported():
            if name:
                disk.write_file(name, disk.read_existing(self._choices.own_model))

    def adopt_model(self) -> None:
        """It stays until one that is learned here beats it."""
        name = QFileDialog.getOpenFileName(self._window, "Use a Model", "", _FILES)[0]
        if name and (not self.has_model or self._may_replace()):
            self.host.stop()
            paths = Path(name), self._choices.own_model
            self.host.call("live.learning.adopt", *paths, done=self._report)

    def _may_replace(self) -> bool:
        question = (
            "Replace the model that this collection has now?\n"
            "To keep a copy of it, cancel and choose Save the Model As."
        )
        yes, cancel = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.Cancel
        return (
            QMessageBox.question(self._window, "Use a Model", question, yes | cancel, cancel) == yes
        )

    def _restart(self) -> None:
        self.host.stop()
        self._taught = None
        self._tell("A learned model is in use." if self.has_model else str(Standing()))

    def _follow_edit(self) -> None:
        if status_of(self._session.page.attributes) == DONE:
            self._edits += 1
            self._pause.start()

    def _learn(self) -> None:
        session, collection = self._session, self._session.collection
        if not (self._active and self._choices.learns and collection) or self.host.busy:
            return
        if session.saver.unsaved and not (session.saver.failures or session.read_only):
            self._pause.start()
            return
        summaries = self._window.index.summaries.items()
        done = {collection.names[at]: s.statuses for at, s in summaries if DONE in s.statuses}
        if (state := (done, self._edits, session.saver.handovers)) != self._taught:
            self._taught, choices = state, self._choices
            if self.has_model or sum(pages.count(DONE) for pages in done.values()) > 1:
                naming = Naming(session.types.all, choices.types)
                given = collection.recipe, [*done], choices.own_model, naming
                self.host.call("live.learning.relearn", *given, done=self._report)

    def _report(self, standing: Standing) -> None:
        if standing.in_use and not standing.beaten:
            self._session.said.emit(str(standing.in_use))
        self._tell(str(standing))
        self.improved.emit()

    def _fail(self, message: str, _line: object) -> None:
        """It is tried again when the done pages change."""
        cause = message.strip().splitlines()[-1]
        self._session.refused.emit(f"The model is as it was. {cause}")
        self._tell(self.state)

    def _tell(self, state: str) -> None:
        self.state = state
        self._pause.start()
        self.changed.emit()
