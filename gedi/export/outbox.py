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
from gedi.storage import disk, own_files
from gedi.storage.names import folded, folder, stem

Content = bytes | Path  # a path is an image to copy
States = dict[str, list[object]]  # of files, by name


class Outbox:
    """A file is replaced only if an earlier conversion wrote it and nobody has changed it since."""

    def __init__(
        self, out: Path, source: Path, sources: Iterable[Path], overwrite: bool, maker: str = ""
    ) -> None:
        """`sources` are all the files of the `source`. They are listed only if need be.
        A `maker`, such as a detector, replaces only its own output for this source."""
        self.folder, self._list_sources, self._overwrite = out, sources, overwrite
        self._maker, self._source = maker, own_files.name_for(source)[:8] + maker
        self._written: States = {}
        self._taken: set[str] = set()
        self._made: set[str] = set()

    @property
    def count(self) -> int:
        return len(self._taken)

    def put(self, files: Mapping[str, Content], part: str = "", shared: bool = False) -> States:
        """All of a document's files, or none. A `shared` file is about all of its source's
        documents, so one that was written for another source stays."""
        stale = self._left_in_other_parts(files, part) if part else []
        files = {posixpath.join(part, name): content for name, content in files.items()}
        if clash := next((name for name in files if folded(name) in self._taken), None):
            raise SaveError(f"{clash} would also be written for something else.")
        try:
            present = [name for name in files if os.path.lexists(f"{self.folder}/{name}")]
            same = {name for name in present if self._holds(name, files[name])}
            for name in (*stale, *(name for name in present if name not in same)):
                self._check_replaceable(name, shared)
            for name in stale:
                os.remove(self.folder / name)
            for name, content in files.items():
                if name not in same:
                    self._write(name, content)
                self._taken.add(folded(name))
            states = {name: self._state(name) for name in files}
            self._written |= {
                n: state for n, state in states.items() if n not in same or self._is_ours(n, False)
            }
        except OSError as error:
            raise SaveError.of(os.path.basename(error.filename or "A file"), error) from error
        return states

    def recall(self, states: States, keep: bool) -> bool:
        """Own what a run that was stopped put here. True if it is all there, and is kept."""
        self._earlier.update(states)
        try:
            keep = keep and all(self._is_ours(name, True) for name in states)
        except OSError:
            return False
        if keep:
            self._written |= states
            self._taken.update(map(folded, states))
        return keep

    def close(self) -> None:
        with contextlib.suppress(GediError):  # then the next run needs --overwrite
            if self._written:
                record = json.dumps(self._earlier | self._written).encode()
                own_files.write(self._record, record, durable=True)

    def _left_in_other_parts(self, names: Iterable[str], part: str) -> list[str]:
        """From a split with another seed. They would put a page on both sides."""
        others = [f"{other}/{name}" for other in PARTS if other != part for name in names]
        others += [name for other in others for name in self._earlier_by_stem.get(stem(other), ())]
        unused = (name for name in dict.fromkeys(others) if folded(name) not in self._taken)
        return [name for name in unused if os.path.lexists(f"{self.folder}/{name}")]

    def _write(self, name: str, content: Content) -> None:
        path = self.folder / name
        if folder(name) not in self._made:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(folder(name))
        disk.write_file(path, _bytes(content), durable=False)

    def _holds(self, name: str, content: Content) -> bool:
        path = self.folder / name
        return path.is_file() and path.read_bytes() == _bytes(content)

    def _check_replaceable(self, name: str, shared: bool) -> None:
        status = os.stat(self.folder / name)
        if (status.st_dev, status.st_ino) in self._sources:
            raise SaveError(
                f"{name} is part of the source, and is never replaced. Choose another folder."
            )
        if not (self._overwrite or self._is_ours(name, shared)):
            raise SaveError(
                f"{name} is in the way and may hold work. Choose another folder, or overwrite."
            )
        if self._maker and not self._is_ours(name, shared):  # it may be the truth
            disk.back_up(self.folder / name, _bytes(self.folder / name), "theirs")

    def _is_ours(self, name: str, of_this_source: bool) -> bool:
        told = 3 if of_this_source or self._maker else 2
        return self._earlier.get(name, [])[:told] == self._state(name)[:told]

    def _state(self, name: str) -> list[object]:
        status = os.stat(f"{self.folder}/{name}")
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
        return home() / "conversions" / f"{own_files.name_for(self.folder)}.json"

    @cached_property
    def _earlier(self) -> States:
        with contextlib.suppress(OSError, ValueError):
            return dict(json.loads(self._record.read_bytes()))
        return {}


def check_folder(out: Path) -> None:
    """Before any source is read."""
    if os.path.isfile(out):
        raise GediError(f"{out} is a file, and the output must be a folder.")
    there = next(path for path in (out, *out.parents) if os.path.exists(path))
    if not (there.is_dir() and os.access(there, os.W_OK | os.X_OK)):
        why = "read-only" if there.is_dir() else "a file"
        raise GediError(f"Nothing can be written to {out}: {there} is {why}.")


def _bytes(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()
