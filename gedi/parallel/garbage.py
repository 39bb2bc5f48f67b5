"""When Python's garbage collector may run."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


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
