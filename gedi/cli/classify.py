"""Give pages the layout class that similar pages have."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from gedi.cli import changing, surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_change(parser, "below this likeness a page gets no class (default: by the examples)")
    about = "the page attribute that names the class (layout)"
    parser.add_argument("--attribute", default="layout", metavar="KEY", help=about)


def add_change(parser: argparse.ArgumentParser, least: str) -> None:
    changing.add_arguments(parser)
    parser.add_argument("--least", type=float, metavar="0..1", help=least)
    parser.add_argument("--json", metavar="FILE", help="each page's outcome; - is standard output")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.similar import classify

    return carry_out(partial(classify, attribute=options.attribute), options)


def carry_out(change: Callable[..., Any], options: argparse.Namespace) -> int:
    def text(report: Any) -> str:
        return f"{report}{changing.last_word(report, options)}"

    given = {name: getattr(options, name) for name in ("least", "dry_run", "user")}
    return surveying.carry_out(partial(change, **given), options, text)
