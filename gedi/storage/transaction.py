"""A change to many files. It is written down whole before the first file is touched, so it can be
finished, taken back or made again, whatever stops it."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from gedi.errors import ConflictError, GediError, InUseError, SaveError, cause
from gedi.parallel.runner import Progress
from gedi.storage import disk
from gedi.storage.journal import journal_folder
from gedi.storage.journaled_file import refuse_if_being_edited

VERSION = 1
PLANNING, PLANNED = "planning", "planned"
APPLYING, APPLIED, UNDOING, UNDONE = "applying", "applied", "undoing", "undone"
_WORTH_PACKING = 4096  # bytes
_RAW, _PACKED = b"r", b"z"
_PASSING = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


class DamagedRecordError(GediError):
    """Its run can be neither finished nor taken back."""


class Rewrite(NamedTuple):
    name: bytes  # relative to the root
    old: bytes | None  # both are packed; None is no file
    new: bytes

    @classmethod
    def of(cls, name: str, old: bytes | None, new: bytes) -> Rewrite:
        disk.check_saveable(name, new)
        return cls(os.fsencode(name), None if old is None else _packed(old), _packed(new))


@dataclass
class Head:
    path: str  # that the user gave
    title: str
    signature: str  # equal for runs that are meant to do the same
    extent: str = ""  # the folder or file whose labels it changes
    root: str = ""  # from which the files' names count
    state: str = PLANNING
    time: int = 0  # of the last change of state, in nanoseconds
    was_applied: bool = False  # to the end, at least once
    left: int = 0  # files that the last pass could not write, though nobody had edited them
    folders: list[str] = field(default_factory=list)  # that it creates
    version: int = VERSION

    @property
    def places(self) -> list[str]:
        return [self.path, self.extent or self.path]


@dataclass
class Pass:
    """What became of the files."""

    written: int = 0
    skipped: dict[str, str] = field(default_factory=dict)  # and why
    edited: set[str] = field(default_factory=set)  # of those skipped


class Transaction:
    """It is an SQLite file, and holding it open is the lock."""

    def __init__(self, file: Path, head: Head | None = None) -> None:
        """With a `head` it is new. Raises InUseError if another process has it."""
        self.file = file
        if not (head or file.exists()):
            raise GediError("The record of that run is gone.")
        with self._access():
            self._db = sqlite3.connect(file, timeout=0)
            try:
                self._db.executescript(
                    "PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=OFF; BEGIN EXCLUSIVE;"
                    "CREATE TABLE IF NOT EXISTS head (record);"
                    "CREATE TABLE IF NOT EXISTS files (name, old, new);"
                    "CREATE TABLE IF NOT EXISTS skipped (name, undoing); COMMIT;"
                )
                self.head = head or self._read_head()
                if head:
                    self.store(PLANNING)
                self._db.execute("PRAGMA synchronous=FULL")
            except BaseException:
                self._db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def __len__(self) -> int:
        with self._access():
            return int(self._db.execute("SELECT max(rowid) FROM files").fetchone()[0] or 0)

    def plan(self, root: Path, rewrites: Iterable[Rewrite]) -> None:
        self.head.root = str(root)
        with self._access():
            self._db.executemany("INSERT INTO files VALUES (?, ?, ?)", rewrites)
            created = self._db.execute("SELECT name FROM files WHERE old IS NULL")
            folders = {os.path.dirname(self._path_of(name)) for (name,) in created}
            above = {path for folder in map(Path, folders) for path in (folder, *folder.parents)}
            self.head.folders = sorted(str(path) for path in above if not path.exists())
            self.store(PLANNED)

    def contents(self, name: str) -> tuple[bytes | None, bytes | None]:
        """A file before and after."""
        with self._access():
            found = self._db.execute(
                "SELECT old, new FROM files WHERE name = ?", (os.fsencode(name),)
            )
            old, new = found.fetchone() or (None, None)
            return _unpacked(old), _unpacked(new)

    def paths(self) -> Iterator[str]:
        with self._access():
            yield from (
                self._path_of(name) for (name,) in self._db.execute("SELECT name FROM files")
            )

    def has_files_left(self) -> bool:
        """Whether one that the last pass skipped is now as that pass wanted to find it."""
        undoing = self.head.state == UNDONE
        with self._access():
            rows = self._db.execute(
                f"SELECT name, {'new' if undoing else 'old'} FROM files "
                "WHERE name IN (SELECT name FROM skipped WHERE undoing = ?)",
                (undoing,),
            )
            for name, expected in rows:
                with contextlib.suppress(GediError):
                    if disk.read_file(self._path_of(name)) == _unpacked(expected):
                        return True
        return False

    def apply(self, progress: Progress) -> Pass:
        with self._access():
            complete, never = self.head.state == APPLIED, self._skipped(undoing=False)
            result = self._pass(APPLYING, "old, new", progress)
            for name in result.edited - never if complete else ():  # edited after it was written
                del result.skipped[name]
            self._note_skipped(
                False,
                never.intersection(result.skipped) if self.head.was_applied else result.skipped,
            )
            self.head.was_applied = True
            self.store(APPLIED)
        return result

    def undo(self, progress: Progress) -> Pass:
        with self._access():
            again, left = self.head.state == UNDONE, self._skipped(undoing=True)
            result = self._pass(UNDOING, "new, old", progress)
            # Nothing of the run is in those that it never wrote, or that an undo has restored.
            never_written = result.edited & self._skipped(undoing=False)
            restored = result.edited - left if again else set()
            for name in never_written | restored:
                del result.skipped[name]
            self._note_skipped(True, result.skipped)
            for folder in reversed(self.head.folders):
                with contextlib.suppress(OSError):  # it may have other files by now
                    os.rmdir(folder)
            self.store(UNDONE)
        return result

    def store(self, state: str) -> None:
        self.head.state, self.head.time = state, time.time_ns()
        with self._access(), self._db:
            self._db.execute("DELETE FROM head")
            self._db.execute("INSERT INTO head VALUES (?)", (json.dumps(asdict(self.head)),))

    def discard(self) -> None:
        self._db.close()
        remove(self.file)

    def _pass(self, state: str, columns: str, progress: Progress) -> Pass:
        if self.head.state in (APPLYING, UNDOING):
            disk.remove_leftovers(self.paths())
        self.store(state)
        for folder in self.head.folders if state == APPLYING else ():
            with contextlib.suppress(OSError):  # writing its files will say why
                os.mkdir(folder)
        result, total, journals = Pass(), len(self), str(journal_folder())
        rows = self._db.execute(f"SELECT name, {columns} FROM files")
        for count, (name, expected, wanted) in enumerate(rows, 1):
            try:
                path = self._path_of(name)
                result.written += _swap(path, _unpacked(expected), _unpacked(wanted), journals)
            except GediError as error:
                result.skipped[os.fsdecode(name)] = str(error)
                if isinstance(error, ConflictError):
                    result.edited.add(os.fsdecode(name))
            progress(count, total)
        self.head.left = len(result.skipped) - len(result.edited)
        return result

    def _skipped(self, undoing: bool) -> set[str]:
        rows = self._db.execute("SELECT name FROM skipped WHERE undoing = ?", (undoing,))
        return {os.fsdecode(name) for (name,) in rows}

    def _note_skipped(self, undoing: bool, names: Iterable[str]) -> None:
        self._db.execute("DELETE FROM skipped WHERE undoing = ?", (undoing,))
        rows = ((os.fsencode(name), undoing) for name in names)
        self._db.executemany("INSERT INTO skipped VALUES (?, ?)", rows)

    def _path_of(self, name: bytes) -> str:
        if not isinstance(name, bytes) or b"\0" in name:
            raise sqlite3.DatabaseError("a file's name is unreadable")
        return f"{self.head.root}/{os.fsdecode(name)}"

    def _read_head(self) -> Head:
        (text,) = self._db.execute("SELECT max(record) FROM head").fetchone()
        if text is None:  # it was killed at once
            return Head("", "", "")
        try:
            if (record := json.loads(text))["version"] > VERSION:
                raise GediError(f"A newer version of GEDI wrote {self.file}.")
            return msgspec.convert(record, Head)
        except (LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
            raise sqlite3.DatabaseError(error) from error

    @contextlib.contextmanager
    def _access(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite quotes what is damaged
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise InUseError("Another run is at work on these files.") from None
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
                raise SaveError(f"The undo record {self.file} failed: {cause(error)}.") from error
            raise DamagedRecordError(
                f"The undo record {self.file} is damaged: {cause(error)}. "
                "Delete it to go on without it."
            ) from error


def remove(file: Path) -> None:
    for path in (file, file.with_name(f"{file.name}-journal")):
        with contextlib.suppress(OSError):
            path.unlink()


def _swap(path: str, expected: bytes | None, wanted: bytes | None, journals: str) -> bool:
    """The files need not wait for the drive, since the record has. A power cut can leave one
    empty, and an empty file holds nobody's work."""
    if (now := disk.read_file(path)) == wanted:
        return False
    if now not in (expected, b""):
        raise ConflictError(f"It has been {'removed' if now is None else 'edited'} since.")
    if os.access(journals, os.R_OK) and os.listdir(journals):
        refuse_if_being_edited(path)
    if wanted is not None:
        disk.write_file(path, wanted, durable=False)
        return True
    try:
        os.remove(path)
    except OSError as error:
        raise SaveError(f"It could not be removed: {cause(error)}.") from error
    return True


def _packed(data: bytes) -> bytes:
    return _RAW + data if len(data) < _WORTH_PACKING else _PACKED + zlib.compress(data, 1)


def _unpacked(data: bytes | None) -> bytes | None:
    with contextlib.suppress(TypeError, zlib.error):
        if data is None or data[:1] == _RAW:
            return data and data[1:]
        return zlib.decompress(data[1:])
    raise sqlite3.DatabaseError("a file's contents are unreadable")
