"""Worker processes on this machine."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gedi.parallel.pool import WorkerDied

# Left alone, these libraries start threads that compete with the workers and rule out forking.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
ONE_THREAD = ONE_BLAS_THREAD | {"OPENCV_FOR_THREADS_NUM": "1"}
ENVIRONMENT = ONE_THREAD | {
    # Or a new process hands each page's buffers back to the system, and faults them in again.
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    # Or it would import from the current folder, which may be someone's collection.
    "PYTHONSAFEPATH": "1",
}
_WORKER = "GEDI_WORKER"
_SET_PARENT_DEATH_SIGNAL = 1


class Workers:
    """They are forked where that is safe, since they then start with all imported."""

    task_seconds = 0.04

    def __init__(self, count: int) -> None:
        self.width = count
        self._pool: Any = self._start()

    def submit(self, function: Callable[[bytes], Any], parcel: bytes) -> Any:
        from concurrent.futures import BrokenExecutor

        try:
            return self._pool.submit(function, parcel)
        except BrokenExecutor:
            return None

    def result(self, ticket: Any, seconds: float) -> Any:
        from concurrent.futures import BrokenExecutor

        try:
            if ticket:
                return ticket.result(seconds)
        except BrokenExecutor:
            pass
        raise WorkerDied

    def revive(self) -> None:
        self.close()
        self._pool = self._start()

    def close(self) -> None:
        # A job may never end, and only Python 3.14 has a public way to stop one.
        for process in list((self._pool._processes or {}).values()):
            with suppress(OSError, ValueError):  # it may have gone by itself
                if process.is_alive():
                    os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._pool.shutdown()

    def _start(self) -> Any:
        if can_fork():
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            return ProcessPoolExecutor(self.width, get_context("fork"), serve, (os.getpid(),))
        import loky  # unlike multiprocessing, it does not run the user's script again

        return loky.ProcessPoolExecutor(
            self.width, initializer=serve, initargs=(os.getpid(),), env=ENVIRONMENT
        )


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


def can_fork() -> bool:
    """Whether this process has one thread. Only Linux tells, and only there is forking sound."""
    return os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) == 1


def in_worker() -> bool:
    return os.environ.get(_WORKER) == str(os.getpid())


def serve(parent: int) -> None:
    """A worker goes quietly on Ctrl+C, and does not outlive a parent that was killed."""
    os.environ[_WORKER] = str(os.getpid())
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":  # this works even in a loop that never lets another thread run
        import ctypes

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif sys.platform != "win32":
        from threading import Thread

        Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
