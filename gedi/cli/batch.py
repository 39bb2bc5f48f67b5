"""What all batch commands share: where they run, and their progress."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("where to run").add_argument
    add("--jobs", type=int, metavar="N", help="processes (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="a Dask cluster that sees the same files")


def add_source(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", help="a document, or a folder that is searched to any depth")
    add("--images", metavar="DIR", help="where the images are, if not with the labels")


def add_pairs(parser: argparse._ActionsContainer, flag: str, form: str, help: str) -> None:
    """An option such as `--set KEY=VALUE`, which gives a list of pairs."""

    def pair(text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if not equals:
            raise argparse.ArgumentTypeError(f"write it with an =, as in {form}, not as {text}")
        return name.strip(), value

    parser.add_argument(flag, type=pair, action="append", default=[], metavar=form, help=help)


@contextmanager
def running(options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """The arguments that every batch function takes."""
    with progress_bar() as progress:
        yield {"jobs": options.jobs, "scheduler": options.scheduler, "progress": progress}


def finish(report: Any) -> int:
    """Print a report, and give the exit status."""
    print(report, flush=True)
    return int(report.failed)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """On standard error, and only on a terminal."""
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
