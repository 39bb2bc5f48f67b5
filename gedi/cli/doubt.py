"""List the unfinished pages, the most doubtful first."""

import argparse
from functools import partial

from gedi.cli import surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    surveying.add_arguments(parser)
    parser.add_argument("--model", metavar="FILE", help="from `gedi learn` (default: the bundled)")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.learning import doubt

    return surveying.carry_out(partial(doubt, model=options.model), options)
