"""The transactions on each path. They are in the user's own folder: a record that came with a
collection could overwrite any file."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

from gedi.errors import GediError, SaveError
from gedi.locations import home
from gedi.storage import disk
from gedi.storage.transaction import (
    APPLYING,
    PLANNED,
    PLANNING,
    UNDOING,
    UNDONE,
    Head,
    Transaction,
    remove,
)

KEPT = 20  # transactions on a path
_ENTERED, _PREVIEW = ".sqlite", ".preview"
_PREVIEW_LIFE = 7 * 24 * 3600  # seconds, after which its editor is taken to have died


def begin(path: Path, title: str, signature: str, preview: bool = False) -> Transaction:
    """A `preview` counts for nothing until it is entered."""
    folder, place = _folder(path), disk.identity(path)
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        disk.write_file(folder / "path", os.fsencode(place))
        for file in folder.glob(f"*{_PREVIEW}"):
            if file.stat().st_mtime < time.time() - _PREVIEW_LIFE:
                remove(file)
    except OSError as error:
        raise SaveError.of(f"The undo record in {folder.parent}", error) from error
    return Transaction(
        _new_file(folder, _PREVIEW if preview else _ENTERED), Head(place, title, signature)
    )


def enter(preview: Path) -> Transaction:
    with Transaction(preview) as transaction:
        path = Path(transaction.head.path)
    stopped(path, None)
    return Transaction(preview.rename(_new_file(preview.parent, _ENTERED)))


def stopped(path: Path, signature: str | None) -> Transaction | None:
    """The run with this signature that was stopped halfway. Raises GediError if another run on
    these files is at work, or was stopped halfway."""
    for folder in {*map(_folder, Path(disk.identity(path)).parents), *_folders_within(path)}:
        for file in _files([folder])[:1]:
            with Transaction(file) as transaction:
                head = transaction.head
            if head.state in (PLANNING, PLANNED):
                remove(file)
            elif (head.state, head.signature, head.path) == (
                APPLYING,
                signature,
                disk.identity(path),
            ):
                return Transaction(file)
            elif head.state in (APPLYING, UNDOING):
                raise GediError(
                    f"“{head.title}” was stopped halfway on {head.path}. "
                    "First finish it with `gedi redo`, or take it back with `gedi undo`."
                )
    return None


def settle(transaction: Transaction) -> None:
    """After a new run, those that were undone cannot be made again, and the oldest go."""
    others = [file for file in _files([transaction.file.parent]) if file != transaction.file]
    for file in others[KEPT - 1 :]:
        remove(file)
    for file in others[: KEPT - 1]:
        with contextlib.suppress(GediError), Transaction(file) as other:
            if _is_undone(other):
                other.discard()


def to_undo(path: Path) -> Transaction:
    for file in _files(_folders_within(path)):
        with Transaction(file) as transaction:
            undone = _is_undone(transaction)
        if not undone:
            return Transaction(file)
    raise _nothing("undo", path)


def to_redo(path: Path) -> Transaction:
    """A run that is unfinished, or else the one that was undone last."""
    wanted = None
    for file in _files(_folders_within(path)):
        with Transaction(file) as transaction:
            head = transaction.head
        if head.state in (PLANNING, PLANNED) and not wanted:
            raise GediError("The last run was stopped before it changed anything. Start it again.")
        if head.state in (UNDONE, UNDOING):
            wanted = file
        if head.state != UNDONE:
            wanted = wanted or file
            break
    if not wanted:
        raise _nothing("redo", path)
    return Transaction(wanted)


def _is_undone(transaction: Transaction) -> bool:
    return transaction.head.state == UNDONE and not transaction.head.left


def _nothing(verb: str, path: Path) -> GediError:
    message = f"There is no run to {verb} on {path}."
    ours = _folders_within(path)
    for file in _files([folder for folder in _all_folders() if folder not in ours])[:1]:
        message += f" The last one elsewhere was on {_path_of(file.parent)}."
    return GediError(message)


def _new_file(folder: Path, suffix: str) -> Path:
    """Named by the time, but after all others even if the clock was set back."""
    last = max((int(file.stem) for file in _files([folder])), default=0)
    return folder / f"{max(time.time_ns(), last + 1):020}{suffix}"


def _files(folders: list[Path]) -> list[Path]:
    """The newest first."""
    files = (file for folder in folders for file in folder.glob(f"[0-9]*{_ENTERED}"))
    return sorted(files, key=lambda file: file.name, reverse=True)


def _folder(path: Path) -> Path:
    return home() / "transactions" / disk.digest(os.fsencode(disk.identity(path)))[:24]


def _folders_within(path: Path) -> list[Path]:
    """Those of a path, and of the paths in it."""
    if not path.is_dir():
        return [_folder(path)]
    place = disk.identity(path)
    return [folder for folder in _all_folders() if _path_of(folder).is_relative_to(place)]


def _all_folders() -> Iterator[Path]:
    return (home() / "transactions").glob("*")


def _path_of(folder: Path) -> Path:
    return Path(os.fsdecode(disk.read_file(folder / "path") or b""))
