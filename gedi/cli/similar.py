"""Rank the pages of a collection by their likeness to one."""

import argparse
from functools import partial

from gedi.cli import surveying
from gedi.parallel.garbage import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_example(parser)
    surveying.add_arguments(parser)
    parser.add_argument("--top", type=int, default=20, metavar="N", help="pages to list (20)")
    parser.add_argument("--all", dest="top", action="store_const", const=None, help="list all")


def add_example(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("example", metavar="EXAMPLE", help="an image or its label file")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="of the example (1)")


def run(options: argparse.Namespace) -> int:
    with lasting():
        from gedi.scripting.batch.similar import similar
    search = partial(similar, options.example, page=options.page, top=options.top)
    return surveying.carry_out(search, options)
