"""What a long run has done so far. It outlasts only a run that was stopped."""

from __future__ import annotations

import contextlib
import sqlite3
import time
from functools import cached_property
from typing import Any

import msgspec

from gedi.locations import home
from gedi.storage import disk

_INTERVAL = 0.1  # seconds of work that a kill may cost
_MISHAPS = (OSError, sqlite3.Error, OverflowError, UnicodeError)  # they only cost time later


class Checkpoint:
    def __init__(self, run: str) -> None:
        """`run` spells out all that the run's output depends on."""
        self._path = home() / "checkpoints" / f"{disk.digest(ascii(run).encode())[:32]}.sqlite"
        self.exists = self._path.exists()
        self._pending: list[tuple[str, bytes]] = []
        self._due = time.monotonic() + _INTERVAL

    def __enter__(self) -> Checkpoint:
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        if stopped and self._pending:
            self._flush()
        if "_db" in vars(self):
            self._db.close()
        if not stopped:
            with contextlib.suppress(OSError):
                self._path.unlink()

    def get(self, key: str) -> Any:
        with contextlib.suppress(*_MISHAPS):
            for (record,) in self._db.execute(
                "SELECT record FROM done WHERE key = ?", (ascii(key),)
            ):
                return msgspec.msgpack.decode(record)
        return None

    def add(self, key: str, record: object) -> None:
        with contextlib.suppress(*_MISHAPS):
            self._pending.append((ascii(key), msgspec.msgpack.encode(record)))
        if time.monotonic() > self._due:
            self._flush()

    def _flush(self) -> None:
        with contextlib.suppress(*_MISHAPS), self._db:
            self._db.executemany("REPLACE INTO done VALUES (?, ?)", self._pending)
        self._pending, self._due = [], time.monotonic() + _INTERVAL

    @cached_property
    def _db(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(self._path)
        db.executescript(
            "PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS done (key PRIMARY KEY, record);"
        )
        return db
