"""The host process: it calls the functions that the editor asks for, one at a time."""

import contextlib
import io
import os
import pickle
import sys
import time
from collections.abc import Generator
from importlib import import_module
from typing import BinaryIO

from gedi.error_log import logged
from gedi.errors import GediError
from gedi.parallel.workers import serve
from gedi.scripting.live.wire import DONE, FAILED, HEAD, PART, PRINTED, PROGRESS, packed

_MOST_WRITES, _MOST_PRINTED = 4000, 100_000  # of one call; the second counts characters
_PULSE = 0.05  # seconds


class _Channel(io.TextIOBase):
    """It stands in for standard output, and stops listening to a script that goes on and on."""

    encoding = "utf-8"

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._owner = pipe, os.getpid()
        self.listen()

    def listen(self) -> None:
        self._writes, self._room, self._due = _MOST_WRITES, _MOST_PRINTED, 0.0

    def send(self, *message: object) -> None:
        if os.getpid() == self._owner:
            self._pipe.write(packed(*message))
            self._pipe.flush()

    def write(self, text: str) -> int:
        if self._writes and self._room > 0:
            self.send(PRINTED, str(text[: self._room]))
            self._writes, self._room = self._writes - 1, self._room - len(text)
            if not (self._writes and self._room > 0):
                self.send(PRINTED, "\n(Further output is not shown.)\n")
        return len(text)

    def relay(self, parts: Generator[object, None, object]) -> object:
        """Send what a function yields, and give what it returns."""
        try:
            while True:
                self.send(PART, next(parts))
        except StopIteration as end:
            return end.value

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() > self._due:
            self._due = time.monotonic() + _PULSE
            self.send(PROGRESS, done, total)


def main(editor: int) -> None:
    # The pipes get numbers of their own, out of reach of input() and of other programs' output.
    requests, channel = open(os.dup(0), "rb"), _Channel(open(os.dup(1), "wb"))  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    serve(editor)
    _keep_from_harming_the_editor()
    import_module("gedi.scripting.live.mirror")  # so that a key's script starts at once
    while head := requests.read(HEAD):
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), channel, channel
        channel.listen()
        try:
            name, arguments, with_progress = pickle.loads(requests.read(int.from_bytes(head)))
            module, _, function = f"gedi.scripting.{name}".rpartition(".")
            options = {"progress": channel.progress} if with_progress else {}
            result = getattr(import_module(module), function)(*arguments, **options)
            channel.send(DONE, channel.relay(result) if isinstance(result, Generator) else result)
        except GediError as error:
            channel.send(FAILED, str(error), getattr(error, "line", None))
        except BaseException as error:
            channel.send(FAILED, logged(error), None)


def _keep_from_harming_the_editor() -> None:
    """A runaway script gets a MemoryError before the machine runs out, and yields the cores."""
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError, ValueError):
            os.setsid()  # so that all it starts can be stopped with it
        with contextlib.suppress(OSError, ValueError):
            os.nice(5)
            half = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2
            resource.setrlimit(
                resource.RLIMIT_DATA, (half, resource.getrlimit(resource.RLIMIT_DATA)[1])
            )
