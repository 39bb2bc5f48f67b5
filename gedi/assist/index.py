"""Rows of numbers for each page of a collection, kept in the user's cache.

An index is one SQLite file, so processes can share it and a record is whole or absent. It is opened
afresh for each read and write, and whatever is missing, outdated or damaged is made again.
"""

import os
import sqlite3
import time
import zlib
from collections import Counter, deque
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gedi.errors import GediError, ReadError, cause
from gedi.imaging.decode import PageImage, probe
from gedi.imaging.scan import Scan
from gedi.locations import cache
from gedi.model.zone import Zone
from gedi.parallel.runner import Failure, Runner
from gedi.storage import disk, own_files
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile
from gedi.storage.labelled import labels_of
from gedi.storage.pages import Pair

Rows = NDArray[Any]  # one-dimensional, of a describer's `row`
_WRITE_EVERY = 1.0  # seconds, and so the most work that a killed process loses
_PATIENCE = 30.0  # seconds, for another process that is writing
_ATTEMPTS = 3  # since the file may be deleted while it is built
_KEPT_DAYS = 180
_SCHEMA = """PRAGMA page_size=65536; PRAGMA synchronous=OFF;
CREATE TABLE IF NOT EXISTS pages
    (name, page, pages, stamp, edition, checksum, rows, PRIMARY KEY (name, page))"""


class Describer(NamedTuple):
    name: str  # of its index
    version: int | str  # a new one has all pages described again
    row: np.dtype[Any]  # structured, such as [("box", "i4", 4), ("look", "i1", 64)]
    describe: Callable[[Scan, Sequence[Zone]], Rows]  # any number of rows; workers import it
    follows_labels: bool = False  # or else it gets no zones. They come parents first


class Indexed(NamedTuple):
    """The rows of all pages in one array, where those of a page are together."""

    places: NDArray[np.intp]  # (page, 2): the document in the collection, and the page in that
    starts: NDArray[np.intp]  # each page's first row, then the number of rows
    rows: Rows  # read-only
    missing: list[int]  # the documents that lack a page

    def places_of(self, rows: Any) -> NDArray[np.intp]:
        """The document and page of rows with these numbers."""
        places: NDArray[np.intp] = self.places[self.starts.searchsorted(rows, "right") - 1]
        return places

    def rows_of(self, document: int, page: int) -> Rows | None:
        at = np.flatnonzero((self.places == (document, page)).all(axis=1))
        return self.rows[self.starts[at[0]] : self.starts[at[0] + 1]] if len(at) else None


class _Entry(NamedTuple):
    name: str  # of the document
    page: int
    pages: int
    stamp: str


class _Subject(NamedTuple):
    entry: _Entry
    image: PageImage | None
    zones: Sequence[Zone]


class Index:
    """Of the collection's chosen documents."""

    def __init__(self, collection: Collection, describer: Describer) -> None:
        self.collection, self.describer = collection, describer
        self.failures: dict[str, str] = {}  # by document; the next Index tries those again
        self.added = 0  # pages
        folders = "\0".join(map(disk.identity, (collection.folder, collection.xml_dir)))
        self.path = _folder() / f"{describer.name}-{disk.digest(os.fsencode(folders))[:24]}.index"
        self._edition = f"{describer.version} {describer.row}"
        self._prefix = f"{collection.folder}/"  # 26,000 Paths would take too long

    def load(self) -> Indexed:
        """What is indexed and still holds. Nothing is described."""
        names = self.collection.names
        stamps = {names[at]: (at, self._stamp(at)) for at in self.collection.chosen}
        stored = _read(self.path, disk.stamp(self.path), self._edition, self.describer.row)
        entries, sizes, rows = stored
        holds = [stamps.get(entry.name, (0, None))[1] == entry.stamp for entry in entries]
        if not all(holds):
            entries = [entry for entry, good in zip(entries, holds, strict=True) if good]
            sizes, rows = sizes[holds], rows[np.repeat(holds, sizes)]
        present = Counter(entry.name for entry in entries)
        whole = {entry.name for entry in entries if present[entry.name] == entry.pages}
        places = np.array([[stamps[e.name][0] for e in entries], [e.page for e in entries]], int).T
        missing = [at for name, (at, _) in stamps.items() if name not in whole]
        return Indexed(places, np.concatenate([[0], sizes.cumsum()]), rows, missing)

    def update(self, runner: Runner) -> Indexed:
        """Describe what is missing, and load. The runner's progress may stop it by raising."""
        indexed = self.load()
        for _ in range(_ATTEMPTS):
            before = self.added
            if self._wanted(indexed):
                deque(self.build(runner, indexed), maxlen=0)
            if self.added == before:
                break
            indexed = self.load()
        return indexed

    def build(self, runner: Runner, indexed: Indexed) -> Iterator[None]:
        """Describe what `indexed` lacks. It yields each time that there is more to load."""
        waiting, due = list[tuple[_Entry, bytes]](), time.monotonic() + _WRITE_EVERY
        self._prune()
        try:
            for described in self._described(runner, indexed):
                waiting.append(described)
                if time.monotonic() > due:
                    self._write(waiting)
                    yield
                    due = time.monotonic() + _WRITE_EVERY
        finally:
            self._write(waiting)

    def _wanted(self, indexed: Indexed) -> list[int]:
        return [at for at in indexed.missing if self.collection.names[at] not in self.failures]

    def _stamp(self, document: int) -> str:
        collection = self.collection
        images = collection.image_names(document)
        # A document that goes by its label file finds its images through that.
        if images == [collection.names[document]] and not self.describer.follows_labels:
            return _file_stamp(self._prefix + images[0])
        pair = collection[document]
        files = [collection.folder / name for name in images]
        files += [pair.labels, pair.origin.path] if pair.origin else [pair.labels]
        return " ".join(map(_file_stamp, files))

    def _described(self, runner: Runner, indexed: Indexed) -> Iterator[tuple[_Entry, bytes]]:
        """The pages of longer documents come last, as jobs of their own."""
        collection, wanted = self.collection, self._wanted(indexed)
        present = {(collection.names[at], page) for at, page in indexed.places.tolist()}
        documents = ((collection.names[at], self._stamp(at), collection[at]) for at in wanted)
        further: list[_Subject] = []
        with closing(runner.each(partial(_open, self.describer), documents, len(wanted))) as opened:
            for (name, stamp, _), result in opened:
                if isinstance(result, Failure):
                    self.failures[name] = result.message
                elif isinstance(result, bytes):
                    yield _Entry(name, 0, 1, stamp), result
                else:
                    further += [page for page in result if page.entry[:2] not in present]
        with closing(runner.each(partial(_rows, self.describer), further, len(further))) as pages:
            for (entry, _, _), rows in pages:
                if isinstance(rows, Failure):
                    self.failures.setdefault(entry.name, f"Page {entry.page + 1}: {rows.message}")
                else:
                    yield entry, rows

    def _write(self, waiting: list[tuple[_Entry, bytes]]) -> None:
        """It empties the list."""
        records = [
            (os.fsencode(entry.name), *entry[1:], self._edition, _checksum(entry, rows), rows)
            for entry, rows in waiting
        ]
        stamps = [(os.fsencode(entry.name), entry.stamp) for entry, _ in waiting]
        self.added += len(waiting)
        waiting.clear()
        for attempt in range(1, _ATTEMPTS + 1) if records else ():
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with closing(sqlite3.connect(self.path, _PATIENCE)) as db, db:
                    db.executescript(_SCHEMA)
                    db.executemany("DELETE FROM pages WHERE name = ? AND stamp != ?", stamps)
                    db.executemany("REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", records)
                break
            except (OSError, sqlite3.Error) as error:
                if attempt == _ATTEMPTS:
                    where = f"The index cannot be kept in {self.path.parent}"
                    raise GediError(f"{where}: {cause(error)}.") from error
                _discard_if_damaged(self.path, error)
        _read.cache_clear()  # two writes can fall within one tick of the file's clock

    def _prune(self) -> None:
        """Drop the documents that are gone, and the indexes that nothing has been added to."""
        own_files.prune(_folder(), _KEPT_DAYS)
        with suppress(sqlite3.Error), closing(_existing(self.path)) as db, db:
            names = db.execute("SELECT DISTINCT name FROM pages").fetchall()
            listed = set(self.collection.names)
            db.executemany(
                "DELETE FROM pages WHERE name = ?",
                [name for name in names if self._is_gone(os.fsdecode(*name), listed)],
            )

    def _is_gone(self, name: str, listed: Container[str]) -> bool:
        """A collection that was opened at one file does not list its sub-folders."""
        folders = self.collection.folder, self.collection.xml_dir
        return name not in listed and not any(os.path.exists(f / name) for f in folders)


def _folder() -> Path:
    return cache() / "indexes"


def _existing(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", _PATIENCE, uri=True)


def _file_stamp(path: Path | str) -> str:
    """Not `disk.stamp`: a change of owner or a remounted drive must not cost hours."""
    try:
        status = os.stat(path)
    except OSError:
        return "-"
    return f"{status.st_size}:{status.st_mtime_ns}"


def _checksum(entry: _Entry, rows: bytes) -> int:
    return zlib.crc32(rows, zlib.crc32(b"%r %r" % (entry.page, entry.pages)))


@lru_cache(maxsize=2)
def _read(
    path: Path, _stamp: object, edition: str, row: np.dtype[Any]
) -> tuple[list[_Entry], NDArray[np.intp], Rows]:
    """The entries, how many rows each has, and the rows."""
    entries, sizes, data = [], [], bytearray()
    query = "SELECT name, page, pages, stamp, checksum, rows FROM pages WHERE edition = ?"
    try:
        with closing(_existing(path)) as db:
            for name, page, pages, stamp, checksum, rows in db.execute(query, (edition,)):
                entry = _Entry(os.fsdecode(name), page, pages, stamp)
                if _checksum(entry, rows) == checksum:
                    entries.append(entry)
                    sizes.append(len(rows) // row.itemsize)
                    data += rows
    except (sqlite3.Error, TypeError, UnicodeError) as error:
        _discard_if_damaged(path, error)
        entries, sizes, data = [], [], bytearray()
    return entries, np.array(sizes, np.intp), np.frombuffer(memoryview(data).toreadonly(), row)


def _discard_if_damaged(path: Path, error: Exception) -> None:
    """Or else it is missing, or another process is at work on it, or the disk is full."""
    sound = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL
    fresh = "no such table" in str(error)
    if not (fresh or getattr(error, "sqlite_errorcode", 0) in sound):
        with suppress(OSError):
            path.unlink()


def _open(describer: Describer, document: tuple[str, str, Pair]) -> bytes | list[_Subject]:
    """The rows of a single page, or else the pages."""
    name, stamp, pair = document
    pages = pages_of(pair, describer.follows_labels)
    subjects = [
        _Subject(_Entry(name, at, len(pages), stamp), *page) for at, page in enumerate(pages)
    ]
    return _rows(describer, subjects[0]) if len(subjects) == 1 else subjects


def pages_of(pair: Pair, with_zones: bool) -> list[tuple[PageImage | None, Sequence[Zone]]]:
    """The images need no labels that can be read. Raises ReadError."""
    try:
        file = DocumentFile(pair)
    except ReadError:
        if with_zones or not pair.image:
            raise
        return [(PageImage(pair.image, at + 1), ()) for at in range(len(probe(pair.image)))]
    pages = zip(file.images, file.document.pages, strict=True)
    return [(image, labels_of(page).zones if with_zones else ()) for image, page in pages]


def _rows(describer: Describer, subject: _Subject) -> bytes:
    """A page without an image has none."""
    if not subject.image:
        return b""
    rows = describer.describe(Scan(subject.image), subject.zones)
    return np.asarray(rows, describer.row).tobytes()
