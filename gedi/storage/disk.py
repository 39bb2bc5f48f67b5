"""Reading a label file, and replacing one so that it is never half written."""

import contextlib
import errno
import hashlib
import os
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from gedi.errors import ReadError, SaveError, cause
from gedi.locations import home

MAX_FILE_BYTES = 256 * 2**20
MAX_JSON_BYTES = 2 * 2**30  # one COCO file holds a whole collection


def read_file(path: Path) -> bytes | None:
    """The contents, or None if there is no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > _limit(path):
                raise ReadError(f"{path.name} is over the limit of {_limit(path) >> 20} MB.")
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read: {cause(error)}.") from error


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
    path: Path, data: bytes, last_check: Callable[[], None] = lambda: None, *, durable: bool = True
) -> None:
    """Replace a file in one step. `last_check` may call it off by raising. A file that can be made
    again need not be `durable`, which waits for the drive."""
    if durable and len(data) > _limit(path):
        raise SaveError(f"{path.name} would be over the limit of {_limit(path) >> 20} MB.")
    target = os.path.realpath(path) if os.path.islink(path) else str(path)  # not over a link
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, _temporary_prefix(name) + os.urandom(4).hex())
    try:
        exists = os.path.exists(target)
        if exists and not os.access(target, os.W_OK):  # a rename would not ask
            raise PermissionError(errno.EACCES, "the file is read-only")
        with open(temporary, "xb") as file:
            if exists:
                _copy_access(Path(target), Path(temporary))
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
            raise SaveError.of(path.name, error) from error
        raise


def remove_leftovers(path: Path) -> None:
    """Remove what a save that was killed left beside this file."""
    target = Path(os.path.realpath(path))
    with contextlib.suppress(OSError):
        for leftover in target.parent.glob(f"{_temporary_prefix(target.name)}*"):
            leftover.unlink()


def back_up(path: Path, data: bytes, whose: str) -> Path:
    """Beside the file, or in the user's own folder if that cannot be written."""
    name = f"{path.name}.{whose}-{datetime.now():%Y%m%d-%H%M%S}-{digest(data)[:4]}.bak"
    try:
        write_file(backup := path.with_name(name), data)
    except SaveError:
        write_file(backup := home() / name, data)
    return backup


def _limit(path: Path) -> int:
    return MAX_JSON_BYTES if ".json" in path.name.lower() else MAX_FILE_BYTES


def _temporary_prefix(name: str) -> str:
    return f".gedi-tmp-{digest(os.fsencode(name))[:12]}-"


def _copy_access(source: Path, target: Path) -> None:
    with contextlib.suppress(OSError):  # some drives have no permissions, and not all may be given
        shutil.copystat(source, target)
        if hasattr(os, "chown"):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
