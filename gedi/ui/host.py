"""Another process that does one thing at a time for the window, and can always be stopped."""

import contextlib
import os
import pickle
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from gedi.error_log import logged
from gedi.parallel.workers import ENVIRONMENT
from gedi.scripting.live.wire import DONE, HEAD, PART, PRINTED, PROGRESS, packed

# It is told where GEDI is, in case that runs from a checkout without being installed.
_START = """import sys
sys.path.append(sys.argv[1])
from gedi.scripting.live.host import main
main(int(sys.argv[2]))"""
DIED = "The process that did the work has ended: it crashed, or ran out of memory"


class Host(QObject):
    printed = Signal(str)
    progressed = Signal(int, int)
    failed = Signal(str, object)  # with the script's line, if it is known
    busy_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: QProcess | None = None
        self._done: Callable[[Any], object] | None = None
        self._part: Callable[[Any], object] = lambda _: None
        self._received = bytearray()

    @property
    def busy(self) -> bool:
        return self._done is not None

    def start(self) -> QProcess:
        if not self._process:
            self._process = process = QProcess(self)
            environment = QProcessEnvironment.systemEnvironment()
            for name, value in ENVIRONMENT.items():
                environment.insert(name, value)
            process.setProcessEnvironment(environment)
            process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
            process.readyReadStandardOutput.connect(self._read)
            process.finished.connect(self._note_death)
            process.errorOccurred.connect(self._note_death)
            process.start(
                sys.executable, ["-c", _START, str(Path(__file__).parents[2]), str(os.getpid())]
            )
        return self._process

    def call(
        self,
        function: str,
        *arguments: object,
        done: Callable[[Any], object],
        progress: bool = False,
        part: Callable[[Any], object] = lambda _: None,
    ) -> None:
        """`function` is "module.name" under gedi.scripting. Either `done` or `failed` follows.

        If it is a generator, `part` gets what it yields."""
        assert not self.busy
        self._done, self._part = done, part
        self.busy_changed.emit()
        self.start().write(packed(function, arguments, progress))

    def stop(self) -> None:
        """Nothing more is heard of the call. The next one starts a new process."""
        if process := self._process:
            self._process, self._received = None, bytearray()
            process.blockSignals(True)
            if sys.platform != "win32" and process.processId():
                with contextlib.suppress(OSError):
                    os.killpg(process.processId(), signal.SIGKILL)
            process.kill()
            process.waitForFinished(2000)
            process.deleteLater()
        self._finish()

    def _finish(self) -> Callable[[Any], object] | None:
        done, self._done = self._done, None
        if done:
            self.busy_changed.emit()
        return done

    def _read(self) -> None:
        assert self._process
        self._received += self._process.readAllStandardOutput().data()
        printed, last = [], None
        while len(self._received) >= (end := HEAD + int.from_bytes(self._received[:HEAD])):
            kind, *values = pickle.loads(self._received[HEAD:end])
            del self._received[:end]
            if kind == PRINTED:
                printed += values
            elif kind == PROGRESS:
                self.progressed.emit(*values)
            elif kind == PART:
                self._take(*values)
            else:
                last = kind, values
        if printed:
            self.printed.emit("".join(printed))
        if last and (done := self._finish()):
            done(*last[1]) if last[0] == DONE else self.failed.emit(*last[1])

    def _take(self, part: object) -> None:
        try:
            self._part(part)
        except Exception as error:  # the rest would go unread, and the call would never end
            self.stop()
            self.failed.emit(logged(error), None)

    def _note_death(self) -> None:
        busy, status = self.busy, self._process and self._process.exitCode()
        self.stop()
        if busy:
            self.failed.emit(f"{DIED} (status or signal {status}).", None)
