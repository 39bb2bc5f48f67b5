"""Carry the zones of a labelled form to its similar pages, aligned."""

import argparse
from functools import partial

from gedi.cli import classify, similar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    similar.add_example(parser)
    classify.add_change(parser, "try only pages with this likeness (0.35); 0 tries all")
    add = partial(parser.add_argument, action="append", default=[])
    add("--type", metavar="NAME", help="carry only zones of this type; repeat for more")
    add("--without", metavar="KEY", help="leave this attribute behind too; repeat for more")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.similar import carry

    choice = {"page": options.page, "types": options.type, "without": options.without}
    return classify.carry_out(partial(carry, options.example, **choice), options)
