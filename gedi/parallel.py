"""Runs a job for each item of a batch, on all cores once that pays."""

import gc
import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, TypeVar

from gedi.errors import GediError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]  # steps done, of how many; it may stop the run by raising

# Left alone, these libraries start threads that compete with the workers and rule out forking.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
ONE_THREAD = ONE_BLAS_THREAD | {"OPENCV_FOR_THREADS_NUM": "1"}
# Or a new process hands each page's buffers back to the system, and faults them in again.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(64 << 20), "MALLOC_MMAP_THRESHOLD_": str(16 << 20)}
_WORKER = "GEDI_WORKER"
_TRIAL = 0.02  # seconds of work alone, to see how long the rest will take
_WORTH_FORKING, _WORTH_STARTING = 0.15, 1.5  # seconds of work left
_BATCH = 0.04  # seconds of work sent to a worker at a time


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], total: int, jobs: int
) -> Generator[Result, None, None]:
    """The results, in order. Items are made only as they are needed."""
    items, start = iter(items), time.perf_counter()
    for done, item in enumerate(items, 1):
        yield from _run(job, [item])
        spent = time.perf_counter() - start
        left = spent / done * (total - done) if jobs > 1 and spent > _TRIAL else 0
        if left > _WORTH_STARTING or (left > _WORTH_FORKING and _is_alone()):
            with closing(Workers(min(jobs, total - done))) as workers:
                yield from workers.map(job, items)


def jobs_for(wanted: int | None) -> int:
    """One for each core, unless a number is wanted."""
    if wanted is not None and wanted < 1:
        raise GediError("The number of jobs must be 1 or more.")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return wanted or cores or 1


def in_worker() -> bool:
    return os.environ.get(_WORKER) == str(os.getpid())


class Workers:
    """Processes. They are forked where that is safe, since they then start with all imported."""

    def __init__(self, count: int) -> None:
        self._count, self._forked = count, _is_alone()
        self._pool: Any
        if self._forked:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(
                count, get_context("fork"), _start_worker, (os.getpid(),)
            )
        else:
            import loky  # unlike multiprocessing, it does not run the user's script again

            self._pool = loky.ProcessPoolExecutor(
                count,
                initializer=_start_worker,
                initargs=(os.getpid(),),
                env=ONE_THREAD | _KEEP_MEMORY,
            )

    def map(self, job: Callable[[Item], Result], items: Iterator[Item]) -> Iterator[Result]:
        from concurrent.futures import BrokenExecutor

        size = 1
        # Pickled here, since loky's own pickler asks Python code about every object.
        parcels = (pickle.dumps((job, b)) for b in iter(lambda: list(islice(items, size)), []))
        sent = (self._pool.submit(_run_parcel, parcel) for parcel in parcels)
        try:
            waiting = deque(islice(sent, 3 * self._count))
            while waiting:
                seconds_each, results = waiting.popleft().result()
                size = max(1, min(4 * size, int(_BATCH / seconds_each)))
                waiting.extend(islice(sent, 1))
                yield from pickle.loads(results)
        except BrokenExecutor:
            raise GediError("A worker process died, perhaps for want of memory.") from None

    def close(self) -> None:
        """Drop the work that is left. Any thread may call this."""
        self._pool.shutdown(**{"cancel_futures" if self._forked else "kill_workers": True})


@contextmanager
def without_collection() -> Iterator[None]:
    """Reading makes many objects and no garbage; collecting meanwhile would double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For a command: what is made here lives to the end, and is not scanned even on the way out."""
    with without_collection():
        yield
        gc.freeze()


def _is_alone() -> bool:
    """Whether this process has one thread. Only Linux tells, and only there is forking sound."""
    return os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) == 1


def _start_worker(parent: int) -> None:
    """A worker goes quietly on Ctrl+C, and does not outlive a parent that was killed."""
    from threading import Thread

    def watch() -> None:
        while os.getppid() == parent or os.name == "nt":
            time.sleep(0.5)
        os._exit(1)

    os.environ[_WORKER] = str(os.getpid())
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()


def _run(job: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    with without_collection():
        results = list(map(job, items))
    gc.collect(0)  # only what the jobs left; the caller may have switched collecting off
    return results


def _run_parcel(parcel: bytes) -> tuple[float, bytes]:
    start = time.perf_counter()
    results = _run(*pickle.loads(parcel))
    return (time.perf_counter() - start) / len(results), pickle.dumps(results)
