"""What a long run has done so far. It outlasts only a run that was stopped."""

from __future__ import annotations

import contextlib
import os
from typing import Any, BinaryIO

import msgspec

from gedi.locations import home
from gedi.storage import disk

_HEAD = 4  # bytes, that give a record's length
_MISHAPS = (OSError, OverflowError, UnicodeError, msgspec.MsgspecError)  # they only cost time later


class Checkpoint:
    """A log, with one write for each record. A kill can only cut the last one short."""

    def __init__(self, run: str) -> None:
        """`run` spells out all that the run's output depends on."""
        self._path = home() / "checkpoints" / disk.digest(ascii(run).encode())[:32]
        self.exists = self._path.exists()
        self._file: BinaryIO | None = None
        self._places: dict[str, int] = {}
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = open(self._path, "a+b", buffering=0)  # noqa: SIM115
            end = 0
            while record := self._read(end):
                self._places[record[0]], end = end, self._file.tell()
            self._file.truncate(end)

    def __enter__(self) -> Checkpoint:
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        with contextlib.suppress(OSError):
            if self._file:
                self._file.close()
            if not stopped:
                os.remove(self._path)

    def get(self, key: str) -> Any:
        record = self._read(self._places[key]) if key in self._places else None
        return record and record[1]

    def add(self, key: str, value: object) -> None:
        if self._file:
            with contextlib.suppress(*_MISHAPS):
                data = msgspec.msgpack.encode([key, value])
                self._file.write(len(data).to_bytes(_HEAD) + data)

    def _read(self, place: int) -> Any:
        assert self._file
        with contextlib.suppress(*_MISHAPS):
            self._file.seek(place)
            return msgspec.msgpack.decode(self._file.read(int.from_bytes(self._file.read(_HEAD))))
        return None
