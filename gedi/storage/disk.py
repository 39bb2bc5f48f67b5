"""Reading a label file, and replacing one so that it is never half written."""

import contextlib
import errno
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from gedi.errors import ReadError, SaveError, cause

MAX_FILE_BYTES = 256 * 2**20


def read_file(path: Path) -> bytes | None:
    """The contents, or None if there is no such file."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ReadError(f"{path.name} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read: {cause(error)}.") from error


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


def write_file(path: Path, data: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    """Replace a file in one step. `last_check` may call it off by raising."""
    if len(data) > MAX_FILE_BYTES:
        raise SaveError(f"{path.name} would be over the limit of {MAX_FILE_BYTES >> 20} MB.")
    target = Path(os.path.realpath(path))  # through a link, not over it
    temporary = target.with_name(f"{_temporary_prefix(target)}{os.urandom(4).hex()}")
    try:
        exists = target.exists()
        if exists and not os.access(target, os.W_OK):  # a rename would not ask
            raise PermissionError(errno.EACCES, "the file is read-only")
        with temporary.open("xb") as file:
            if exists:
                _copy_access(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        last_check()
        os.replace(temporary, target)
    except OSError as error:
        raise SaveError.of(path.name, error) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def remove_leftovers(path: Path) -> None:
    """Remove what a save that was killed left beside this file."""
    target = Path(os.path.realpath(path))
    with contextlib.suppress(OSError):
        for leftover in target.parent.glob(f"{_temporary_prefix(target)}*"):
            leftover.unlink()


def _temporary_prefix(target: Path) -> str:
    return f".gedi-tmp-{digest(os.fsencode(target.name))[:12]}-"


def _copy_access(source: Path, target: Path) -> None:
    with contextlib.suppress(OSError):  # some drives have no permissions, and not all may be given
        shutil.copystat(source, target)
        if hasattr(os, "chown"):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
