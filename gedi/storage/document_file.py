"""A document together with its file: opening, saving, and noticing what others did to it."""

import contextlib
import getpass
import os
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ConflictError, ReadError, SaveError
from gedi.formats import gedi_writer, gedi_xml, table
from gedi.formats.gedi_xml import Source
from gedi.formats.labels import PageLabels
from gedi.imaging.decode import Frame, probe
from gedi.model.change import Change
from gedi.storage import disk
from gedi.storage.origins import SOURCE, read_origin, source_attributes, source_of
from gedi.storage.pages import Pair, described, frames_of, lay_out
from gedi.storage.resting import Resting


class Snapshot(NamedTuple):
    """What a save writes. It is immutable, so editing can go on meanwhile."""

    edits: Change
    revision: int


class OnDisk(NamedTuple):
    """A state of the file: the digest of its bytes, and the revision of the document in it."""

    digest: str
    revision: int


def login_name() -> str:
    with contextlib.suppress(OSError, KeyError):  # containers run users that have no name
        return getpass.getuser()
    return "unknown"


class Opened(NamedTuple):
    data: bytes  # of the label file; if there is none yet, what it would begin as
    existed: bool
    frames: Sequence[Frame]
    oddities: Mapping[str, int] = {}  # of another program's file


def read_pair(pair: Pair) -> Opened:
    if (data := disk.read_file(pair.labels)) is not None:
        return Opened(data, True, frames_of(pair))
    if pair.origin:
        pages, notes, _ = read_origin(pair, frames := frames_of(pair))
        return Opened(gedi_writer.fresh(pages, source_attributes(pair)), False, frames, +notes.odd)
    if not pair.image:
        raise ReadError(f"{pair.labels.name} does not exist.")
    frames = probe(pair.image)
    pages = [PageLabels(dict(page)) for page in described(pair.image, frames)]
    return Opened(gedi_writer.fresh(pages), False, frames)


class DocumentFile:
    def __init__(self, pair: Pair, opened: Opened | None = None) -> None:
        data, existed, frames, self.oddities = opened or read_pair(pair)
        self.pair = pair
        self.existed = existed
        self.frames = frames
        markup = gedi_xml.parse(data, pair.labels.name)
        pages = lay_out(markup, pair, frames)
        if not pages:
            raise ReadError(f"{pair.labels.name} has no pages, and no image to take them from.")
        self.images = [image for _, image in pages]
        source, self.document = gedi_xml.read(markup, [source for source, _ in pages])
        self._source: Source | Resting = source
        self.on_disk = OnDisk(disk.digest(data if existed else None), 0)
        self._checked: tuple[int, ...] | None = None  # the stamp at which the disk last agreed
        self._users: dict[str, None] = {}  # who have saved it since it was opened
        self._saving = threading.RLock()

    @property
    def source(self) -> Source:
        return self._source.source if isinstance(self._source, Resting) else self._source

    def rest(self) -> None:
        """Take little memory until the document is read again."""
        self._source = resting = Resting(self.source)
        self.document.rest(resting.page)

    @property
    def unsaved(self) -> bool:
        return self.document.revision != self.on_disk.revision

    @property
    def origin(self) -> Path | None:
        """The other program's file that the labels were first read from."""
        return source_of(self.pair.labels, self.source.envelope.get(SOURCE, ""))

    def keep_file(self) -> None:
        """From now on, taking every edit back does not remove the file."""
        self.existed = True

    def snapshot(self) -> Snapshot:
        return Snapshot(self.document.since_opened(), self.document.revision)

    def changed_on_disk(self) -> bool:
        """Whether something else has changed the file. While we are saving, the save finds out."""
        if not self._saving.acquire(blocking=False):
            return False
        try:
            if (now := disk.stamp(self.pair.labels)) != self._checked:
                self._check_disk()
                self._checked = now
        except ConflictError:
            return True
        finally:
            self._saving.release()
        return False

    def save(self, snapshot: Snapshot, user: str) -> None:
        """Write a snapshot, from any thread. Raises SaveError, and then the old file is whole."""
        with self._saving:
            if snapshot.revision <= self.on_disk.revision:
                return
            self._check_disk()
            # A file that exists only for edits that were all taken back goes away again.
            wanted = snapshot.edits or self.existed
            data = self._written(snapshot.edits, user) if wanted else None
            state = OnDisk(disk.digest(data), snapshot.revision)
            if state.digest != self.on_disk.digest:
                self._about_to_save(state)
                self._put(data)
            self._saved(state)

    def save_as(self, path: Path, user: str) -> None:
        """Write to another file, which becomes the document's."""
        if path.suffix.lower() != ".xml":
            raise SaveError(f"{path.name} cannot hold labels: its name must end in .xml.")
        with self._saving:
            if (old := disk.read_file(path)) is not None:
                if (format := table.recognise(old)) and format.reader:
                    raise SaveError(
                        f"{path.name} is {format.title}. To replace it, use Export Back."
                    )
                gedi_xml.parse(old, path.name)  # damaged and foreign files are never overwritten
                if disk.digest(old) != self.on_disk.digest:
                    disk.back_up(path, old, "theirs")
            data = self._written(self.document.since_opened(), user)
            disk.write_file(path, data)
            self.pair, self.existed = self.pair._replace(labels=path), True
            self.on_disk = OnDisk(disk.digest(data), self.document.revision)

    def keep_ours(self) -> Path | None:
        """Settle a conflict: copy the other version aside, so that the next save may replace it."""
        with self._saving:
            theirs = disk.read_file(self.pair.labels)
            backup = None if theirs is None else disk.back_up(self.pair.labels, theirs, "theirs")
            self._saved(OnDisk(disk.digest(theirs), -1))
            return backup

    def set_ours_aside(self, user: str) -> Path:
        """Settle a conflict the other way: copy our version aside, before it is dropped."""
        edits = self.document.since_opened()
        return disk.back_up(self.pair.labels, self._written(edits, user), "mine")

    def _written(self, edits: Change, user: str) -> bytes:
        self._users[user] = None
        return gedi_writer.write(self.source, edits, *self._users)

    def _about_to_save(self, state: OnDisk) -> None:
        """For the journal."""

    def _saved(self, state: OnDisk) -> None:
        self.on_disk = state

    def _check_disk(self) -> None:
        labels = self.pair.labels
        try:
            now = disk.digest(disk.read_file(labels))
        except ReadError as error:
            raise ConflictError(str(error)) from error
        if now != self.on_disk.digest:
            what = "changed" if now else "removed"
            raise ConflictError(f"{labels.name} was {what} on disk by something else.")

    def _put(self, data: bytes | None) -> None:
        labels, anchor = self.pair.labels, self.pair.image or self.origin
        try:
            if data is None:
                os.remove(os.path.realpath(labels))
                return
            if anchor and anchor.exists():  # if that is gone too, so is the drive
                labels.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError.of(labels.name, error) from error
        disk.write_file(labels, data, self._check_disk)
