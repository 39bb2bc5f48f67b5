"""Long work on the UI thread, in slices, so that the window answers and the user can cancel."""

import gc
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.errors import GediError
from gedi.parallel.garbage import without_collection

Steps = Generator[object, None, None]
WAITING = object()  # a step that got nothing done, since another thread must finish first

_SLICE = 0.008  # seconds
_BULK = 30_000  # objects
_FEW, _AT_ONCE = 20, 0.1  # so few steps may take this long, rather than flash a progress bar


@contextmanager
def in_bulk() -> Iterator[None]:
    """Reading or editing a whole page makes many objects and no cycles. Scanning them for garbage
    would slow that, and then hold up some later frame three times over."""
    with without_collection():
        yield
        if gc.get_count()[0] > _BULK:
            gc.freeze()  # they are still freed when the last reference goes


def apart(job: Callable[[], object]) -> Steps:
    """For what has no steps of its own. It must only read, since it cannot be stopped."""
    pool = ThreadPoolExecutor(1, "gedi work")
    future = pool.submit(job)
    pool.shutdown(wait=False)
    while not wait([future], _SLICE).done:
        yield WAITING
    future.result()


class Work(QObject):
    changed = Signal()
    failed = Signal(str)
    cancelled = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title, self.done, self.total = "", 0, 0
        self.hurried = False  # so a step should wait for what it needs, and not yield WAITING
        self._steps: Steps | None = None
        self._is_edit = self._running = False
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(lambda: self._run(_SLICE))

    @property
    def busy(self) -> bool:
        return self._steps is not None

    def start(self, title: str, steps: Steps, total: int, is_edit: bool = True) -> None:
        self.finish()
        self.title, self.done, self.total = title, 0, total
        self._steps, self._is_edit = steps, is_edit
        self._timer.start()
        self._run(_AT_ONCE if total <= _FEW else _SLICE)

    def finish(self) -> None:
        """The user is moving on. An edit is completed first, and anything else is dropped."""
        self.hurried = True
        while self._steps and self._is_edit and not self._running:
            self._run(_SLICE)
        self.hurried = False
        self._stop()

    def cancel(self) -> None:
        if self._steps:
            self.cancelled.emit(f"Cancelled: {self.title}.")
            self._stop()

    def _run(self, seconds: float) -> None:
        if not self._steps or self._running:
            return
        end, more, self._running = time.perf_counter() + seconds, False, True
        try:
            for step in self._steps:
                self.done += step is not WAITING
                if more := step is WAITING or time.perf_counter() > end:
                    break
        except GediError as error:
            self.failed.emit(str(error))
        finally:
            self._running = False
            self.changed.emit() if more else self._stop()

    def _stop(self) -> None:
        if (steps := self._steps) and not self._running:
            self._steps = None
            self._timer.stop()
            steps.close()
            self.changed.emit()
