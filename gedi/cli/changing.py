"""What the commands that change labels have in common, and what `undo` and `redo` have."""

import argparse
import shlex
from collections.abc import Callable
from typing import Any

from gedi.cli import batch
from gedi.parallel.garbage import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_source(parser)
    add_writing(parser)
    batch.add_arguments(parser)


def add_writing(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--dry-run", action="store_true", help="show what would change, and write nothing")
    add("--user", metavar="NAME", help="the name recorded in saved files (default: your login)")


def carry_out(change: Callable[..., Any], options: argparse.Namespace) -> int:
    given = {name: getattr(options, name) for name in ("path", "dry_run", "images", "user")}
    with lasting(), batch.running(options) as running:
        report = change(**given | running)
    print(f"{report}{last_word(report, options)}")
    return int(report.failed)


def last_word(report: Any, options: argparse.Namespace) -> str:
    """A line to put after the report of a change, if there is one."""
    if options.dry_run:
        return "\nThis was a dry run: nothing was written."
    changed = report and report.changed
    return f"\nTo take it back: gedi undo {shlex.quote(options.path)}" if changed else ""


def add_path_of_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="what the run was given, or a folder above it")


def replay(undo_or_redo: Callable[..., Any], options: argparse.Namespace) -> int:
    with batch.progress_bar() as progress:
        report = undo_or_redo(options.path, progress=progress)
    return batch.finish(report)
