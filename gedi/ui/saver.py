"""Holds the open documents, saves them in the background, and watches their files."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.error_log import logged
from gedi.errors import ConflictError, GediError, SaveError
from gedi.model.document import Document
from gedi.storage.disk import identity
from gedi.storage.document_file import Snapshot
from gedi.storage.journaled_file import JournaledFile, recover_all
from gedi.storage.pages import Pair
from gedi.ui.worker import Worker

_DELAY_MS = 500
_WATCH_MS = 1500  # also how often a failed save is tried again


class Saver(QObject):
    changed = Signal()  # what is saved, or why not
    outdated = Signal()  # the current document has no edits, and its file has changed

    def __init__(self, parent: QObject, user: str) -> None:
        super().__init__(parent)
        self.user = user
        self.handovers = 0  # times that the files were left to a run on the collection
        self.paused = False  # while read-only
        self.current: JournaledFile | None = None
        self.failures: dict[JournaledFile, SaveError] = {}
        # Edited documents stay, for the sake of their history. They go by their first label file.
        self._files: dict[str, JournaledFile] = {}
        self._held: set[JournaledFile] = set()  # those that may be unsaved, or hold a lock
        self._in_flight: set[JournaledFile] = set()
        self._worker = Worker(self)
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._delay.timeout.connect(self.save_in_background)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_at_disk)
        self._watch.start()

    @property
    def unsaved(self) -> list[JournaledFile]:
        return sorted((file for file in self._held if file.unsaved), key=lambda f: f.pair.labels)

    @property
    def documents(self) -> list[Document]:
        return [file.document for file in self._files.values()]

    def recover(self) -> tuple[list[JournaledFile], list[str]]:
        files, faults = recover_all()
        for file in files:
            self._files[identity(file.pair.labels)] = file
            self._held.add(file)
        self.save_now()
        return files, faults

    def open(self, pair: Pair) -> JournaledFile:
        """Make a document the current one. Raises ReadError."""
        self.leave()
        self.current = self.hold(pair)
        return self.current

    def hold(self, pair: Pair) -> JournaledFile:
        """Get a document ready for edits. Raises ReadError."""
        key = identity(pair.labels)
        if (file := self._files.get(key)) and not file.unsaved and file.pair.image != pair.image:
            self.forget(file)  # it was opened with other images
        if not (file := self._files.get(key)):
            file = self._files[key] = JournaledFile.open(pair)
        elif file is not self.current:
            self._note_disk(file, file.changed_on_disk())
        self._held.add(file)
        return file

    def edited(self, pair: Pair) -> JournaledFile | None:
        """The document, if it has edits that its file lacks."""
        file = self._files.get(identity(pair.labels))
        return file if file and file.unsaved else None

    def set_aside(self) -> dict[str, JournaledFile]:
        """Let go of all documents, which must be saved. Returns those that have a history."""
        self.handovers += 1
        for file in [file for file in self._files.values() if not file.document.revision]:
            self.forget(file)
        for file in self._held:
            file.release()
        files = self._files
        self._files, self._held, self.current, self.failures = {}, set(), None, {}
        return files

    def restore(self, files: dict[str, JournaledFile]) -> None:
        """Take back those whose files are as they left them."""
        self._files |= {key: file for key, file in files.items() if not file.changed_on_disk()}

    def leave(self) -> None:
        if file := self.current:
            self.current = None
            if not file.document.revision:
                self.forget(file)
        self.save_in_background()

    def forget(self, file: JournaledFile) -> None:
        file.abandon()
        self._files = {key: kept for key, kept in self._files.items() if kept is not file}
        self._held.discard(file)
        self.failures.pop(file, None)
        file.document.journal = lambda _: None  # the two hold each other
        if file is self.current:
            self.current = None

    def end_redirections(self) -> None:
        """Until this is called, a document's name from before Save As leads to the new file."""
        self._files = {identity(file.pair.labels): file for file in self._files.values()}

    def note_edit(self) -> None:
        if not self._delay.isActive():
            self._delay.start()
        self.changed.emit()

    def save_in_background(self) -> None:
        for file in self._held - self._in_flight:
            if file.unsaved and not self.paused:
                self._start(file, file.snapshot())
            elif not file.unsaved and file is not self.current:
                file.release()
                file.rest()
                self._held.discard(file)
                self.failures.pop(file, None)

    def save_now(self) -> None:
        for file in [] if self.paused else self.unsaved:
            self._settle(file, self._save(file, file.snapshot()))

    def save_as(self, file: JournaledFile, path: Path) -> None:
        """Raises GediError."""
        other = self._files.get(identity(path))
        if other and other is not file:
            raise GediError(f"{path.name} holds the labels of another open document.")
        file.save_as(path, self.user)
        self._files[identity(path)] = file
        self._settle(file, None)

    def keep_file(self, labels: Path) -> None:
        if file := self._files.get(identity(labels)):
            file.keep_file()

    def keep_ours(self, file: JournaledFile) -> Path | None:
        backup = file.keep_ours()
        self._held.add(file)
        self.save_now()
        return backup

    def close(self) -> None:
        self._watch.stop()
        self._delay.stop()
        self._worker.close()
        self.save_now()
        for file in self._held:
            file.release()

    def _start(self, file: JournaledFile, snapshot: Snapshot) -> None:
        def done(error: SaveError | None) -> None:
            self._in_flight.discard(file)
            self._settle(file, error)
            if not error:
                self.save_in_background() if not file.unsaved else self.note_edit()

        self._in_flight.add(file)
        self._worker.submit(lambda: self._save(file, snapshot), done)

    def _save(self, file: JournaledFile, snapshot: Snapshot) -> SaveError | None:
        try:
            file.save(snapshot, self.user)
        except SaveError as error:
            return error.with_traceback(None)
        except Exception as error:  # whatever it was, the user must learn that nothing was saved
            return SaveError(f"{file.pair.labels.name} could not be saved. {logged(error)}")
        return None

    def _settle(self, file: JournaledFile, error: SaveError | None) -> None:
        if error and file.unsaved and file in self._held:
            self.failures[file] = error
        else:
            self.failures.pop(file, None)
        if file.journal_fault and not file.unsaved:
            file.abandon()  # it has fallen behind the file, and would only bring back older work
        self.changed.emit()

    def _look_at_disk(self) -> None:
        self.save_in_background()
        if (file := self.current) and not file.unsaved and file not in self._in_flight:
            state = file.on_disk

            def done(changed: bool) -> None:
                if file is self.current and file.on_disk is state:
                    self._note_disk(file, changed)

            self._worker.submit(file.changed_on_disk, done)

    def _note_disk(self, file: JournaledFile, changed: bool) -> None:
        if changed and not file.document.revision:
            self.outdated.emit()
        elif not file.unsaved and changed != (file in self.failures):
            # The other version may lack what was done here, so the user chooses.
            if changed:
                name = file.pair.labels.name
                self.failures[file] = ConflictError(
                    f"{name} was changed on disk by something else."
                )
            else:
                del self.failures[file]
            self.changed.emit()
