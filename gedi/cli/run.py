"""Call a script's edit(doc) on each document."""

import argparse
from functools import partial

from gedi.cli import changing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "script", metavar="SCRIPT", help="a .py file, or a name from `gedi scripts`"
    )
    changing.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch import running

    return changing.carry_out(partial(running.run, options.script), options)
