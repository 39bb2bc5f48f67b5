"""What GEDI keeps for itself in the user's folders, about files that lie elsewhere."""

import contextlib
import os
import time
from pathlib import Path

from gedi.storage import disk


def name_for(path: Path) -> str:
    """The same for every way of naming one file or folder."""
    return disk.digest(os.fsencode(disk.identity(path)))[:24]


def size_and_time(path: Path) -> tuple[int, ...]:
    """Unlike a whole stamp, they outlast a new owner, another machine or a remounted drive."""
    return disk.stamp(path)[1:3]


def write(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Its folder is made if need be. Raises SaveError."""
    with contextlib.suppress(OSError):  # the write will say why
        path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_file(path, data, durable=durable)


def prune(folder: Path, days: int) -> None:
    """Delete the files that have not been written for so long."""
    with contextlib.suppress(OSError):
        for file in list(os.scandir(folder)):
            if file.stat().st_mtime < time.time() - days * 86_400:
                os.unlink(file)
