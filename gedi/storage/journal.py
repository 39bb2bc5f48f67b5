"""The log of one document's edits, which outlives a crash. Holding it is the lock on the document.

It is an SQLite file in the user's own folder: records are whole or absent, it can be written when
the collection cannot, and the system drops the lock the moment the process dies.
"""

import contextlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gedi.errors import GediError, InUseError, cause
from gedi.locations import home
from gedi.storage.disk import digest, identity

VERSION = 1
Record = dict[str, Any]


class JournalError(GediError):
    """The journal cannot be written or read."""


class DamagedJournalError(JournalError):
    """It never will be, unlike one on a full disk."""


def journal_folder() -> Path:
    return home() / "journals"


def journal_path(labels: Path) -> Path:
    name = digest(os.fsencode(identity(labels)))[:32]
    return journal_folder() / f"{name}.journal"


def all_journals() -> list[Path]:
    return sorted(journal_folder().glob("*.journal"))


class Journal:
    def __init__(self, path: Path) -> None:
        """Open or create a journal, and lock it. Raises InUseError if another editor has it."""
        self.path = path
        self.growth = 0  # characters appended since the first record
        self._turn = threading.Lock()  # the thread that saves writes here too
        with self._access():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
            try:
                # No waiting for the disk: the system finishes the write if the process is killed.
                self._db.executescript(
                    "PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=OFF;"
                    "PRAGMA journal_mode=WAL;"
                    "BEGIN EXCLUSIVE; CREATE TABLE IF NOT EXISTS log (record, data); COMMIT;"
                )
            except sqlite3.Error:
                self._db.close()
                raise

    def append(self, record: Record) -> None:
        text = json.dumps(record, separators=(",", ":"))
        with self._access():
            self._db.execute("INSERT INTO log VALUES (?, NULL)", (text,))
            self.growth += len(text)

    def restart(self, record: Record, data: bytes) -> None:
        """Replace the whole log with a first record, in one step."""
        text = json.dumps({"version": VERSION, **record}, separators=(",", ":"))
        with self._access(), self._db:
            self._db.execute("BEGIN")
            self._db.execute("DELETE FROM log")
            self._db.execute("INSERT INTO log VALUES (?, ?)", (text, data))
        self.growth = 0

    def read(self) -> tuple[list[Record], bytes]:
        """The records, and the data of the first."""
        with self._access():
            rows = self._db.execute("SELECT record, data FROM log ORDER BY rowid").fetchall()
            records = [json.loads(text) for text, _ in rows]
            if records and records[0]["version"] > VERSION:
                raise ValueError("a newer version of GEDI wrote it")
        return records, rows[0][1] if rows else b""

    def close(self) -> None:
        with self._turn:
            self._db.close()

    def discard(self) -> None:
        # Where the file cannot be removed, its records would pass for another editor's.
        with contextlib.suppress(JournalError), self._access():
            self._db.execute("DELETE FROM log")
        self.close()
        for path in (self.path, self.path.with_name(self.path.name + "-wal")):
            with contextlib.suppress(OSError):
                path.unlink()

    @contextlib.contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self._turn:
                yield
        except (OSError, LookupError, TypeError, ValueError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise InUseError("The document is being edited in another GEDI window.") from None
            passing = isinstance(error, OSError | sqlite3.OperationalError)
            kind = JournalError if passing else DamagedJournalError
            raise kind(f"The journal {self.path} failed: {cause(error)}.") from error
