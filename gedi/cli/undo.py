"""Take back the last relabel or run on a path."""

import argparse

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="what the run was given, or a folder above it")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.transacting import undo

    with batch.progress_bar() as progress:
        report = undo(options.path, progress)
    return batch.finish(report)
