"""Builds the index of look-alikes in the background, and then has it follow the edits."""

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.errors import counted
from gedi.ui.host import Host
from gedi.ui.session import Session

_PAUSE_MS = 3000  # after the last save


class Indexer(QObject):
    changed = Signal()
    finished = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.note = ""
        self._session, self._host = session, Host(self)
        self._followed: object = None  # the edits that it has taken in; None while it is off
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._follow_edits)
        session.saver.changed.connect(self._pause.start)
        self._host.progressed.connect(lambda done, of: self._tell(f"indexing… {done / of:.0%}"))
        self._host.failed.connect(lambda message, _: self._tell(message))

    @property
    def busy(self) -> bool:
        return self._host.busy

    @property
    def is_on(self) -> bool:
        return self._followed is not None

    def build(self, zones_only: bool = False) -> None:
        if (collection := self._session.collection) and not self.busy:
            self._followed = self._edits
            arguments = "live.alikes.build", collection.recipe, zones_only
            self._host.call(*arguments, done=self._finish, progress=True)

    def stop(self) -> None:
        self._host.stop()
        self._followed = None
        self._tell("")

    @property
    def _edits(self) -> object:
        saver = self._session.saver
        return sum(document.revision for document in saver.documents), saver.handovers

    def _follow_edits(self) -> None:
        if self.is_on and self._followed != self._edits and not self._session.saver.unsaved:
            self.build(zones_only=True)

    def _finish(self, failures: dict[str, str]) -> None:
        self._host.stop()  # it has the whole index in memory
        self._pause.start()
        first = next((f"{name}: {why}" for name, why in failures.items()), "")
        self._tell(first and f"{counted(len(failures), 'document')} not indexed. {first}")
        self.finished.emit()

    def _tell(self, note: str) -> None:
        self.note = note
        self.changed.emit()
