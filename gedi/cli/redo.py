"""Finish a relabel or run that was stopped, or make again one that was undone."""

import argparse

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="what the run was given, or a folder above it")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.transacting import redo

    with batch.progress_bar() as progress:
        report = redo(options.path, progress)
    return batch.finish(report)
