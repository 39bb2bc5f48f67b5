"""When Python's garbage collector may run."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
Result = TypeVar("Result")


def in_one_go(read: Callable[P, Result]) -> Callable[P, Result]:
    """`without_collection` for what is called so often that entering it would count."""
    guarded = without_collection()(read)

    @wraps(read)
    def call(*arguments: P.args, **options: P.kwargs) -> Result:
        return (guarded if gc.isenabled() else read)(*arguments, **options)

    return call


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
