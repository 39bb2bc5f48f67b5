"""The one runner of all batch commands: progress, workers, bounded memory and errors by item."""

import gc
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from gedi.error_log import logged
from gedi.errors import GediError
from gedi.parallel.garbage import without_collection
from gedi.parallel.pool import Pool, WorkerDied
from gedi.parallel.workers import Workers, can_fork, cores

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]  # steps done, of how many; it may stop the run by raising

_TRIAL = 0.02  # seconds of work alone, to see how long the rest will take
_WORTH_FORKING, _WORTH_STARTING = 0.15, 1.5  # seconds of work left
_PULSE = 0.05  # seconds between calls of `progress` while waiting
_MOST_DEATHS = 20
_DIED = "The process that worked on it died: it crashed, or ran out of memory."


class Failure(NamedTuple):
    """In place of a result."""

    message: str


def quiet(done: int, total: int) -> None:
    """No progress is shown."""


class Runner:
    def __init__(
        self, jobs: int | None = None, scheduler: str | None = None, progress: Progress = quiet
    ) -> None:
        """By default there is a job for each core. A `scheduler` is a Dask cluster's address."""
        if jobs is not None and jobs < 1:
            raise GediError("The number of jobs must be 1 or more.")
        self._jobs, self._scheduler, self.progress = jobs or cores(), scheduler, progress
        self._done = self._total = self._deaths = 0

    def each(
        self,
        job: Callable[[Item], Result],
        items: Iterable[Item],
        total: int,
        *,
        then: int = 0,
        apart: bool = False,
    ) -> Generator[tuple[Item, Result | Failure], None, None]:
        """The results, in order. Items are made only as they are needed. A job may be repeated,
        so it must not write. `then` counts the steps of later calls, and a job `apart` never
        runs in this process."""
        self._total = self._done + total + then
        with closing(self._results(job, iter(items), total, apart)) as results:
            for result in results:
                yield result
                self._done += 1
                self.progress(self._done, self._total)

    def _results(
        self, job: Callable[[Any], Any], items: Iterator[Any], left: int, apart: bool
    ) -> Generator[tuple[Any, Any], None, None]:
        start = time.perf_counter()
        for done, item in enumerate(() if apart or self._scheduler else items, 1):
            yield item, _run(job, [item])[0]
            spent, left = time.perf_counter() - start, left - 1
            ahead = spent / done * left if self._jobs > 1 and spent > _TRIAL else 0
            if ahead > _WORTH_STARTING or (ahead > _WORTH_FORKING and can_fork()):
                apart = True
                break
        if left > 0 and (apart or self._scheduler):
            with closing(self._pool(left)) as pool:
                yield from self._spread(pool, job, items)

    def _pool(self, items: int) -> Pool:
        if self._scheduler:
            from gedi.parallel.cluster import Cluster

            return Cluster(self._scheduler)
        return Workers(min(self._jobs, items))

    def _spread(
        self, pool: Pool, job: Callable[[Any], Any], items: Iterator[Any]
    ) -> Iterator[tuple[Any, Any]]:
        waiting, size, sound = deque[tuple[list[Any], Any]](), 1, True
        while True:
            # After a death nothing new starts until the suspects have been tried one by one.
            sound = sound or not waiting
            while sound and len(waiting) < 3 * pool.width and (batch := list(islice(items, size))):
                waiting.append((batch, _send(pool, job, batch)))
            if not waiting:
                return
            batch, ticket = waiting.popleft()
            try:
                seconds_each, results = self._wait(pool, ticket)
                size = max(1, min(4 * size, int(pool.task_seconds / seconds_each)))
            except WorkerDied:
                if sound:
                    pool.revive()
                sound, results = False, [self._alone(pool, job, item) for item in batch]
            yield from zip(batch, results, strict=True)

    def _alone(self, pool: Pool, job: Callable[[Any], Any], item: object) -> Any:
        try:
            return self._wait(pool, _send(pool, job, [item]))[1][0]
        except WorkerDied:
            self._deaths += 1
            if self._deaths == _MOST_DEATHS:
                raise GediError(f"The work was stopped: {_MOST_DEATHS} processes died.") from None
            pool.revive()
            return Failure(_DIED)

    def _wait(self, pool: Pool, ticket: object) -> tuple[float, list[Any]]:
        while True:
            with suppress(TimeoutError):
                seconds_each, results = pool.result(ticket, _PULSE)
                return seconds_each, pickle.loads(results)
            self.progress(self._done, self._total)


def _send(pool: Pool, job: Callable[[Any], Any], batch: list[Any]) -> Any:
    """Pickled here, since the pools' own picklers ask Python code about every object."""
    return pool.submit(_run_parcel, pickle.dumps((job, batch)))


def _run_parcel(parcel: bytes) -> tuple[float, bytes]:
    start = time.perf_counter()
    results = _run(*pickle.loads(parcel))
    return (time.perf_counter() - start) / len(results), pickle.dumps(results)


def _run(job: Callable[[Item], Result], items: list[Item]) -> list[Result | Failure]:
    results: list[Result | Failure] = []
    with without_collection():
        for item in items:
            try:
                results.append(job(item))
            except GediError as error:
                results.append(Failure(str(error)))
            except Exception as error:  # one file must not stop the rest
                results.append(Failure(logged(error)))
    gc.collect(0)  # only what the jobs left; the caller may have switched collecting off
    return results
