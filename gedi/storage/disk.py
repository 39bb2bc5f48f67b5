"""Reading a label file, and replacing one so that it is never half written."""

import contextlib
import errno
import hashlib
import io
import os
import shutil
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from gedi.errors import ReadError, SaveError, cause
from gedi.locations import home

MAX_FILE_BYTES = 256 * 2**20
MAX_JSON_BYTES = 2 * 2**30  # one COCO file holds a whole collection
_TEMPORARY = ".gedi-tmp-"


def read_file(path: Path | str) -> bytes | None:
    """The contents, or None if there is no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            _check_size(path, os.fstat(file.fileno()).st_size, ReadError, "is")
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ReadError(f"{os.path.basename(path)} cannot be read: {cause(error)}.") from error


def read_existing(path: Path) -> bytes:
    if (data := read_file(path)) is None:
        raise ReadError(f"{path} does not exist.")
    return data


def read_head(path: Path | str, size: int) -> bytes | None:
    """The first bytes, or None if they cannot be read."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(size)
    except OSError:
        return None


def digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def identity(path: Path) -> str:
    """The same for every way of naming one file."""
    return os.path.normcase(os.path.realpath(path))


def stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file may have, and costs next to nothing."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def write_file(
    path: Path | str,
    data: bytes,
    last_check: Callable[[], None] = lambda: None,
    *,
    durable: bool = True,
) -> None:
    """Replace a file in one step. `last_check` may call it off by raising. A file that can be made
    again need not be `durable`, which waits for the drive."""
    if durable:
        check_saveable(path, data)
    target = _target(path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, _temporary_prefix(name) + os.urandom(4).hex())
    try:
        exists = os.access(target, os.W_OK)
        if not exists and os.path.exists(target):  # a rename would not ask
            raise PermissionError(errno.EACCES, "the file is read-only")
        with open(temporary, "xb", io.DEFAULT_BUFFER_SIZE) as file:
            if exists:
                _copy_access(target, temporary)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        last_check()
        os.replace(temporary, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(temporary)
        if isinstance(error, OSError):
            raise SaveError.of(os.path.basename(path), error) from error
        raise


def check_saveable(path: Path | str, data: bytes) -> None:
    """Refuse what could not be opened again."""
    _check_size(path, len(data), SaveError, "would be")


def remove_leftovers(paths: Iterable[Path | str]) -> None:
    """Remove what a save that was killed left beside these files."""
    in_folder: dict[str, list[Path]] = {}
    for folder, name in (os.path.split(_target(path)) for path in paths):
        with contextlib.suppress(OSError):
            if folder not in in_folder:
                in_folder[folder] = list(Path(folder).glob(f"{_TEMPORARY}*"))
            for leftover in in_folder[folder]:
                if leftover.name.startswith(_temporary_prefix(name)):
                    leftover.unlink()


def remove_all_leftovers(folder: Path) -> None:
    with contextlib.suppress(OSError):
        for leftover in folder.rglob(f"{_TEMPORARY}*"):
            leftover.unlink()


def back_up(path: Path, data: bytes, whose: str) -> Path:
    """Beside the file, or in the user's own folder if that cannot be written."""
    name = f"{path.name}.{whose}-{datetime.now():%Y%m%d-%H%M%S}-{digest(data)[:4]}.bak"
    try:
        write_file(backup := path.with_name(name), data)
    except SaveError:
        write_file(backup := home() / name, data)
    return backup


def _check_size(path: Path | str, size: int, error: type[Exception], verb: str) -> None:
    if size > MAX_FILE_BYTES:
        name = os.path.basename(path)
        if size > (limit := MAX_JSON_BYTES if ".json" in name.lower() else MAX_FILE_BYTES):
            raise error(f"{name} {verb} over the limit of {limit >> 20} MB.")


def _target(path: Path | str) -> str:
    """A save goes through a link, and not over it."""
    return os.path.realpath(path) if os.path.islink(path) else str(path)


def _temporary_prefix(name: str) -> str:
    return f"{_TEMPORARY}{digest(os.fsencode(name))[:12]}-"


def _copy_access(source: str, target: str) -> None:
    with contextlib.suppress(OSError):  # some drives have no permissions, and not all may be given
        old, new = os.stat(source), os.stat(target)
        if old.st_mode != new.st_mode or _has_extended_attributes(source):
            shutil.copystat(source, target)
        if old.st_gid != new.st_gid:
            os.chown(target, -1, old.st_gid)
        if old.st_uid != new.st_uid:
            os.chown(target, old.st_uid, -1)


def _has_extended_attributes(path: str) -> bool:
    """Access control lists are among them."""
    with contextlib.suppress(OSError, AttributeError):  # only Linux tells
        return bool(os.listxattr(path))
    return False
