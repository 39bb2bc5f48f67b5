"""Runs a job for each item of a batch, on all cores once that pays."""

import gc
import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_TRIAL = 0.1  # seconds of work alone, to see how long the rest will take
_WORTH_IT = 1.5  # seconds of work left; starting the workers takes about half a second
_BATCH = 0.1  # seconds of work sent to a worker at a time


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], total: int, jobs: int | None = None
) -> Iterator[Result]:
    """The results, in order. Items are made only as they are needed."""
    items, start = iter(items), time.perf_counter()
    for done, item in enumerate(items, 1):
        yield from _run(job, [item])
        spent = time.perf_counter() - start
        if jobs != 1 and spent > _TRIAL and spent / done * (total - done) > _WORTH_IT:
            break
    else:
        return
    # Unlike multiprocessing, joblib does not run the user's script again in each worker.
    from joblib import Parallel, delayed

    size = max(1, int(_BATCH * done / spent))
    batches = iter(lambda: list(islice(items, size)), [])
    workers = Parallel(jobs or -1, return_as="generator", batch_size=1, max_nbytes=None)
    # Pickled here, since joblib's own pickler asks Python code about every object.
    parcels = (pickle.dumps((job, batch)) for batch in batches)
    for results in workers(map(delayed(_run_parcel), parcels)):
        yield from pickle.loads(results)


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


def _run(job: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    with without_collection():
        results = list(map(job, items))
    gc.collect(0)  # only what the jobs left; the caller may have switched collecting off
    return results


def _run_parcel(parcel: bytes) -> bytes:
    return pickle.dumps(_run(*pickle.loads(parcel)))
