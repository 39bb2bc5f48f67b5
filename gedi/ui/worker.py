"""Runs jobs off the UI thread, and brings their outcome back to it."""

import queue
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Result = TypeVar("Result")


class Worker(QObject):
    """One thread, taking jobs in order."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._closed = False
        self._pending = 0
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._pending > 0

    def submit(
        self, job: Callable[[], Result], done: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Run `job`, then `done` on the UI thread. What the job raises is raised there instead."""

        def work() -> None:
            try:
                self._finished.emit(_Outcome(done, job()))
            except Exception as error:
                self._finished.emit(_Outcome(_raise, error))

        if self._closed:
            return
        self._pending += 1
        self._jobs.put(work)
        if not self._thread:
            self._thread = threading.Thread(target=self._serve, name="gedi worker", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Wait for the running job, and drop the rest."""
        self._closed = True
        self._jobs.put(None)
        if self._thread:
            self._thread.join()

    def _serve(self) -> None:
        while (work := self._jobs.get()) and not self._closed:
            work()
            del work  # or it would hold a whole page until the next job

    def _deliver(self, outcome: "_Outcome") -> None:
        self._pending -= 1
        if not self._closed:
            outcome.done(outcome.value)


class _Outcome:
    """Not a tuple, which Qt would convert on its way through a signal."""

    def __init__(self, done: Callable[[Any], object], value: object) -> None:
        self.done, self.value = done, value


def _raise(error: Exception) -> None:
    raise error
