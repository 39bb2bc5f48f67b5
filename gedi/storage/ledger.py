"""The transactions on each path. They are in the user's own folder: a record that came with a
collection could overwrite any file."""

from __future__ import annotations

import contextlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from gedi.errors import GediError, SaveError
from gedi.locations import home
from gedi.storage import disk, own_files
from gedi.storage.transaction import (
    APPLIED,
    APPLYING,
    PLANNED,
    PLANNING,
    UNDOING,
    UNDONE,
    DamagedRecordError,
    Head,
    Transaction,
    remove,
)

KEPT = 20  # transactions on a path
_ENTERED, _PREVIEW = ".sqlite", ".preview"
_PREVIEW_LIFE = 7 * 24 * 3600  # seconds, after which its editor is taken to have died


class Entry(Transaction):
    """While it is unfinished it has a flag, so that others find it without opening every record."""

    def store(self, state: str) -> None:
        flag = _flag(self.file)
        if self.file.suffix == _ENTERED and state not in (APPLIED, UNDONE):
            _write_places(flag, self.head)
        super().store(state)
        if state in (APPLIED, UNDONE):
            flag.unlink(missing_ok=True)

    def set_extent(self, extent: Path) -> None:
        """The folder or file whose labels it changes, which need not lie in the path given."""
        self.head.extent = disk.identity(extent)
        _write_places(self.file.parent / "places", self.head)
        self.store(self.head.state)

    def discard(self) -> None:
        super().discard()
        _flag(self.file).unlink(missing_ok=True)


def begin(path: Path, title: str, signature: str, preview: bool = False) -> Entry:
    """A `preview` counts for nothing until it is entered."""
    head = Head(disk.identity(path), title, signature)
    _write_places(_folder(path) / "places", head)
    drop_dead_previews(path)
    return Entry(_new_file(_folder(path), _PREVIEW if preview else _ENTERED), head)


def enter(preview: Path) -> Path:
    with Entry(preview) as entry:
        make_way(entry)
    prune(preview.parent)
    return preview.rename(_new_file(preview.parent, _ENTERED))


def drop_dead_previews(path: Path) -> None:
    for file in _folder(path).glob(f"*{_PREVIEW}"):
        with contextlib.suppress(GediError, OSError), Entry(file) as entry:
            if entry.head.state == PLANNING or file.stat().st_mtime < time.time() - _PREVIEW_LIFE:
                entry.discard()


def prune(folder: Path) -> None:
    for file in _files([folder])[KEPT:]:
        remove(file)


def unfinished(places: list[str], but: Path | None = None) -> Iterator[tuple[Path, Head]]:
    """The runs on these files that were stopped. Raises InUseError for one that is at work."""
    for flag in sorted(_flags().glob("[!.]*")):
        file = _flags().parent / flag.name.replace("-", "/")
        if file != but and file.exists() and _overlap(_places_in(flag), places):
            head = _head(file)
            if head.state not in (APPLIED, UNDONE) and _is_there(head):
                yield file, head


def make_way(entry: Entry) -> None:
    """Raises GediError if another run on these files is at work, or was stopped halfway."""
    for file, head in unfinished(entry.head.places, but=entry.file):
        if head.state in (APPLYING, UNDOING):
            raise GediError(
                f"“{head.title}” was stopped halfway on {head.path}. "
                "First finish it with `gedi redo`, or take it back with `gedi undo`."
            )
        with Entry(file) as dead:
            dead.discard()


def same_but_unfinished(entry: Entry) -> Path | None:
    """An earlier try at this very run, which has files left to write."""
    ours = entry.head.signature, entry.head.extent
    for file, head in unfinished(entry.head.places, but=entry.file):
        if (head.signature, head.extent) == ours and head.state == APPLYING:
            return file
    for file in [file for file in _files([entry.file.parent]) if file != entry.file][:1]:
        with contextlib.suppress(DamagedRecordError), Entry(file) as last:
            if (last.head.signature, last.head.extent, last.head.state) == (*ours, APPLIED):
                return file if last.has_files_left() else None
    return None


def to_undo(path: Path) -> Path:
    """The last run that is in force, if only in a file that an undo had to skip."""
    for file, head in _history(path):
        with Entry(file) as entry:
            if head.state != UNDONE or entry.has_files_left():
                return file
    raise _nothing("undo", path)


def refuse_if_covered(entry: Entry) -> None:
    """An undo would skip the files that a later run has changed again."""
    folders = (f for f in _all_folders() if _overlap(_places_in(f / "places"), entry.head.places))
    for file in (file for file in _files(folders) if file.name > entry.file.name):
        with Entry(file) as later:
            in_force = later.head.state not in (PLANNING, PLANNED, UNDONE)
            if in_force and not set(entry.paths()).isdisjoint(later.paths()):
                raise GediError(
                    f"“{later.head.title}” on {later.head.path} has changed these files since. "
                    "Undo that first."
                )


def to_redo(path: Path) -> Path:
    """A run that was stopped, or else what was undone or written last."""
    history = list(_history(path))
    if history and history[0][1].state in (PLANNING, PLANNED):
        raise GediError("The last run was stopped before it changed anything. Start it again.")

    def urgency(at: int) -> tuple[bool, bool, int]:
        _, head = history[at]
        begun_since = (other for file, other in history[:at] if int(file.stem) > head.time)
        given_up = any(_overlap(other.places, head.places) for other in begun_since)
        wanting = head.state == UNDONE or head.left
        return head.state in (APPLYING, UNDOING), bool(wanting) and not given_up, head.time

    if not history:
        raise _nothing("redo", path)
    return history[max(range(len(history)), key=urgency)][0]


def _history(path: Path) -> Iterator[tuple[Path, Head]]:
    """Of a path and the paths in it, the newest first, but for runs whose folders are gone."""
    place = disk.identity(path)
    inside = (
        folder
        for folder in _all_folders()
        if any(Path(other).is_relative_to(place) for other in _places_in(folder / "places"))
    )
    for file in _files(inside):
        if _is_there(head := _head(file)):
            yield file, head


def _nothing(verb: str, path: Path) -> GediError:
    if not path.exists():
        return GediError(f"{path} does not exist.")
    message, ours = f"There is no run to {verb} on {path}.", {file for file, _ in _history(path)}
    for file in [file for file in _files(_all_folders()) if file not in ours][:1]:
        for place in _places_in(file.parent / "places")[:1]:
            message += f" The last one elsewhere was on {place}."
    return GediError(message)


def _is_there(head: Head) -> bool:
    return not head.root or os.path.isdir(head.root)


def _head(file: Path) -> Head:
    with Entry(file) as entry:
        return entry.head


def _overlap(ours: list[str], theirs: list[str]) -> bool:
    pairs = ((Path(a), Path(b)) for a in ours for b in theirs)
    return any(a.is_relative_to(b) or b.is_relative_to(a) for a, b in pairs)


def _new_file(folder: Path, suffix: str) -> Path:
    """Named by the time, but after all others even if the clock was set back."""
    last = max((int(file.stem) for file in _files([folder])), default=0)
    return folder / f"{max(time.time_ns(), last + 1):020}{suffix}"


def _files(folders: Iterable[Path]) -> list[Path]:
    """The newest first."""
    files = (file for folder in folders for file in folder.glob(f"[0-9]*{_ENTERED}"))
    return sorted(files, key=lambda file: file.name, reverse=True)


def _folder(path: Path) -> Path:
    return _flags().parent / own_files.name_for(path)


def _all_folders() -> Iterator[Path]:
    return _flags().parent.glob("[0-9a-f]*")


def _flag(file: Path) -> Path:
    return _flags() / f"{file.parent.name}-{file.name}"


def _flags() -> Path:
    return home() / "transactions" / "unfinished"


def _write_places(file: Path, head: Head) -> None:
    """Beside the record, since that cannot be read while its run is at work."""
    try:
        file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(exist_ok=True)
        if head.places != _places_in(file) and (head.extent or not file.exists()):
            disk.write_file(file, json.dumps(head.places).encode())
    except (OSError, SaveError) as error:
        reason = error.__cause__ if isinstance(error.__cause__, OSError) else error
        raise SaveError.of(f"The undo record in {file.parent.parent}", reason) from error


def _places_in(file: Path) -> list[str]:
    """A damaged file has none, so that it is not in the way of runs everywhere."""
    with contextlib.suppress(ValueError, msgspec.ValidationError):
        return msgspec.convert(json.loads(disk.read_file(file) or b"[]"), list[str])
    return []
