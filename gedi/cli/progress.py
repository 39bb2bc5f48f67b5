"""Progress of a batch, on standard error and only on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    shown, terminal = time.monotonic(), sys.stderr.isatty()

    def show(done: int, total: int) -> None:
        nonlocal shown
        if terminal and time.monotonic() - shown > 0.2:
            shown = time.monotonic()
            print(
                f"\r[{'#' * (30 * done // total):30}] {done / total:4.0%}", end="", file=sys.stderr
            )

    try:
        yield show
    finally:
        if terminal:
            print("\r" + " " * 38, end="\r", file=sys.stderr)
