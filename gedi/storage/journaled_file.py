"""A document file whose every edit is journaled before it is applied, to survive a crash."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from gedi.errors import GediError, InUseError, ReadError
from gedi.formats import gedi_writer
from gedi.formats.records import change_record, read_change
from gedi.imaging.decode import Frame
from gedi.model.change import Change
from gedi.storage import disk
from gedi.storage.document_file import DocumentFile, OnDisk, Opened, read_pair
from gedi.storage.journal import (
    DamagedJournalError,
    Journal,
    JournalError,
    Record,
    all_journals,
    journal_path,
)
from gedi.storage.pages import Pair

_RESTART_AFTER = 50_000_000  # characters, so that replaying a journal never takes long


class JournaledFile(DocumentFile):
    def __init__(self, pair: Pair, opened: Opened) -> None:
        super().__init__(pair, opened)
        self.document.journal = self._record_change
        self.journal_fault = ""  # why the latest edits are in memory only
        self._journal: Journal | None = None
        self._attempt: OnDisk | None = None  # a save under way, which a restart must not forget
        self._recording = threading.Lock()

    @classmethod
    def open(cls, pair: Pair) -> JournaledFile:
        """The document, with any edits that an editor which died left unsaved."""
        path = journal_path(pair.labels)
        with contextlib.suppress(InUseError, JournalError):  # then an edit will say why not
            if path.exists() and (file := cls.recover(path, pair)):
                return file
        return cls(pair, read_pair(pair))

    @classmethod
    def recover(cls, path: Path, pair: Pair | None = None) -> JournaledFile | None:
        """The document that a journal describes, or None if the journal has nothing to add."""
        journal = Journal(path)
        try:
            records, data = journal.read()
            file = cls._replay(records, data, pair) if records else None
        except JournalError:
            journal.close()
            raise
        except Exception as error:  # a damaged record can fail in any way
            journal.close()
            raise DamagedJournalError(f"The journal {path} cannot be replayed: {error}.") from error
        if file:
            file._journal = journal
            disk.remove_leftovers([file.pair.labels])
        else:
            journal.discard()
        return file

    def release(self) -> None:
        """Give up the lock. The journal stays only if it holds something that the file does not."""
        with self._saving:
            if self._journal:
                self._journal.close() if self.unsaved else self._journal.discard()
            self._journal = None

    def abandon(self) -> None:
        """Drop the journal, because its edits are safe elsewhere."""
        with self._saving:
            if self._journal:
                self._journal.discard()
            self._journal, self.journal_fault = None, ""

    def save_as(self, path: Path, user: str) -> None:
        own = disk.identity(path) == disk.identity(self.pair.labels)
        with contextlib.nullcontext() if own else locked(path):
            super().save_as(path, user)
        self.abandon()

    def keep_file(self) -> None:
        super().keep_file()
        with self._recording:
            self._record({"existed": True})

    def _record_change(self, change: Change) -> None:
        """Raises InUseError. Any other failure must not cost the edit, so it is only noted."""
        try:
            journal = self._journal
            if not journal or self.journal_fault or journal.growth > _RESTART_AFTER:
                with self._recording:
                    journal = self._begin()
            journal.append(
                {"change": change_record(change), "revision": self.document.revision + 1}
            )
        except JournalError as error:
            self.journal_fault = str(error)

    def _begin(self) -> Journal:
        """Take the lock, and write down all that is needed to rebuild the document as it is now."""
        if not self._journal:
            journal = Journal(journal_path(self.pair.labels))
            try:
                if journal.read()[0]:
                    raise InUseError("Another GEDI window left edits to this document unsaved.")
            except GediError:
                journal.close()
                raise
            self._journal = journal
        labels, image, folders, _ = self.pair
        opening = {
            "labels": str(labels),
            "image": image and str(image),
            "folders": list(map(str, folders)),
            "existed": self.existed,
            "frames": self.frames,
            "saved": self.on_disk,
            "saving": self._attempt,
            "change": change_record(self.document.since_opened()),
            "revision": self.document.revision,
        }
        self._journal.restart(opening, self.source.markup.data)
        self.journal_fault = ""
        return self._journal

    def _about_to_save(self, state: OnDisk) -> None:
        with self._recording:
            self._attempt = state
            self._record({"saving": state})

    def _saved(self, state: OnDisk) -> None:
        with self._recording:
            self.on_disk, self._attempt = state, None
            self._record({"saved": state})

    def _record(self, record: Record) -> None:
        try:
            if self._journal and not self.journal_fault:
                self._journal.append(record)
        except JournalError as error:
            self.journal_fault = str(error)

    @classmethod
    def _replay(cls, records: list[Record], data: bytes, pair: Pair | None) -> JournaledFile | None:
        opening = records[0]
        image, folders = opening["image"], tuple(map(Path, opening["folders"]))
        stored = Pair(Path(opening["labels"]), image and Path(image), folders)
        # Only the pair that the journal was written for gives the same pages.
        pair = stored._replace(labels=pair.labels) if pair else stored
        frames = [Frame(*frame) for frame in opening["frames"]]
        file = cls(pair, Opened(data, opening["existed"], frames))
        states: list[OnDisk] = []  # the last state known to be saved, then those attempted since
        for record in records:
            if "change" in record:
                if change := read_change(record["change"], file.document):
                    file.document.replay(change)
                file.document.revision = record["revision"]
            file.existed |= record.get("existed", False)
            if "saved" in record:
                states = [OnDisk(*record["saved"])]
            if record.get("saving"):
                states.append(OnDisk(*record["saving"]))
        gedi_writer.write(file.source, file.document.since_opened())  # or it could never be saved
        now = None
        with contextlib.suppress(ReadError):
            now = disk.digest(disk.read_file(pair.labels))
        file.on_disk = next((state for state in reversed(states) if state.digest == now), states[0])
        superseded = not file.unsaved and file.on_disk.digest != now
        return None if superseded else file


@contextlib.contextmanager
def locked(labels: Path) -> Iterator[None]:
    """Keep editors off a file for a moment. Raises InUseError if one is at work on it."""
    try:
        journal = Journal(journal_path(labels))
    except JournalError:  # with nowhere to keep journals there are no locks, and no editor has one
        yield
        return
    try:
        yield
    finally:
        journal.close() if journal.read()[0] else journal.discard()


def refuse_if_being_edited(labels: str) -> None:
    """Raises InUseError if an editor is at work on a file, or died with edits to it unsaved."""
    path = journal_path(Path(labels))
    with contextlib.suppress(JournalError):  # a damaged journal brings nothing back
        if path.exists() and (file := JournaledFile.recover(path)):
            file.release()
            if file.unsaved:
                raise InUseError("It has unsaved edits. Start the editor, which recovers them.")


def recover_all() -> tuple[list[JournaledFile], list[str]]:
    """The documents that dead editors were working on, and a message for each bad journal."""
    files, faults = [], []
    for path in all_journals():
        try:
            if file := JournaledFile.recover(path):
                files.append(file)
        except InUseError:
            pass
        except DamagedJournalError as error:
            kept = path.with_suffix(f".{time.time_ns()}.unreadable")
            with contextlib.suppress(OSError):
                path.rename(kept)
                path.with_name(f"{path.name}-wal").rename(f"{kept}-wal")
            faults.append(f"{error} It was kept as {kept.name}.")
        except JournalError as error:
            faults.append(f"{error} Its edits come back at a start when it can be read.")
    return files, faults
