"""Puts files into the output folder, without costing anyone their work."""

import contextlib
import json
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from gedi.errors import GediError, SaveError
from gedi.export.split import PARTS
from gedi.locations import home
from gedi.storage import disk
from gedi.storage.names import folded, folder, stem

Content = bytes | Path  # a path is an image to copy


class Outbox:
    """A file is replaced only if an earlier conversion wrote it and nobody has changed it since."""

    def __init__(self, out: Path, source: Path, sources: Iterable[Path], overwrite: bool) -> None:
        """`sources` are all the files of the `source`. They are listed only if need be."""
        self._folder, self._list_sources, self._overwrite = out, sources, overwrite
        self._source = _mark(source)[:8]
        self._written: dict[str, list[object]] = {}
        self._taken: set[str] = set()
        self._made: set[str] = set()

    @property
    def count(self) -> int:
        return len(self._taken)

    def put(self, files: Mapping[str, Content], part: str = "", shared: bool = False) -> None:
        """All of a document's files, or none. A `shared` file is about all of its source's
        documents, so one that was written for another source stays."""
        stale = self._left_in_other_parts(files, part) if part else []
        files = {posixpath.join(part, name): content for name, content in files.items()}
        if clash := next((name for name in files if folded(name) in self._taken), None):
            raise SaveError(f"{clash} would also be written for something else.")
        try:
            present = [name for name in files if os.path.lexists(f"{self._folder}/{name}")]
            same = {name for name in present if self._holds(name, files[name])}
            for name in (*stale, *(name for name in present if name not in same)):
                self._check_replaceable(name, shared)
            for name in stale:
                os.remove(self._folder / name)
            for name, content in files.items():
                if name not in same:
                    self._write(name, content)
                self._taken.add(folded(name))
                if name not in same or self._is_ours(name, False):
                    self._written[name] = self._state(name)
        except OSError as error:
            raise SaveError.of(os.path.basename(error.filename or "A file"), error) from error

    def close(self) -> None:
        with contextlib.suppress(GediError, OSError):  # then the next run needs --overwrite
            if self._written:
                self._record.parent.mkdir(parents=True, exist_ok=True)
                disk.write_file(self._record, json.dumps(self._earlier | self._written).encode())

    def _left_in_other_parts(self, names: Iterable[str], part: str) -> list[str]:
        """From a split with another seed. They would put a page on both sides."""
        others = [f"{other}/{name}" for other in PARTS if other != part for name in names]
        others += [name for other in others for name in self._earlier_by_stem.get(stem(other), ())]
        unused = (name for name in dict.fromkeys(others) if folded(name) not in self._taken)
        return [name for name in unused if os.path.lexists(f"{self._folder}/{name}")]

    def _write(self, name: str, content: Content) -> None:
        path = self._folder / name
        if folder(name) not in self._made:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(folder(name))
        disk.write_file(path, _bytes(content), durable=False)

    def _holds(self, name: str, content: Content) -> bool:
        path = self._folder / name
        return path.is_file() and path.read_bytes() == _bytes(content)

    def _check_replaceable(self, name: str, shared: bool) -> None:
        status = os.stat(self._folder / name)
        if (status.st_dev, status.st_ino) in self._sources:
            raise SaveError(
                f"{name} is part of the source, and is never replaced. Choose another folder."
            )
        if not (self._overwrite or self._is_ours(name, shared)):
            raise SaveError(
                f"{name} is in the way and may hold work. Choose another folder, or overwrite."
            )

    def _is_ours(self, name: str, of_this_source: bool) -> bool:
        told = 3 if of_this_source else 2
        return self._earlier.get(name, [])[:told] == self._state(name)[:told]

    def _state(self, name: str) -> list[object]:
        status = os.stat(f"{self._folder}/{name}")
        return [status.st_size, status.st_mtime_ns, self._source]

    @cached_property
    def _earlier_by_stem(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for name in self._earlier:
            groups[stem(name)].append(name)
        return groups

    @cached_property
    def _sources(self) -> set[tuple[int, int]]:
        found = (os.stat(path) for path in self._list_sources if os.path.exists(path))
        return {(status.st_dev, status.st_ino) for status in found}

    @cached_property
    def _record(self) -> Path:
        return home() / "conversions" / f"{_mark(self._folder)[:24]}.json"

    @cached_property
    def _earlier(self) -> dict[str, list[object]]:
        with contextlib.suppress(OSError, ValueError):
            return dict(json.loads(self._record.read_bytes()))
        return {}


def _mark(path: Path) -> str:
    return disk.digest(os.fsencode(disk.identity(path)))


def _bytes(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()
