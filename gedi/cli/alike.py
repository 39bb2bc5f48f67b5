"""Find and label the look-alikes of a logo, stamp, word or signature."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from gedi.cli import batch, changing, surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("example", metavar="EXAMPLE", help="an image or its label file")
    surveying.add_arguments(parser)
    add = parser.add_argument_group("what to look for").add_argument
    add("--where", metavar="EXPR", help="its zone, as in 'type == \"DLLogo\"'")
    add("--box", type=_box, metavar="X,Y,W,H", help="or its place (default: the whole page)")
    add("--page", type=int, metavar="N", help="its page, from 1")
    add("--most", type=int, metavar="N", help="places to look at closely (default: 100)")
    add("--zones-only", action="store_true", help="look only where zones are, which is quicker")
    group = parser.add_argument_group("what to change")
    group.add_argument("--accept", type=float, metavar="LIKENESS", help="label those from there up")
    add_labelling(group, "as this type (default: the example's)")


def add_labelling(group: argparse._ActionsContainer, type_help: str) -> None:
    add = group.add_argument
    add("--type", metavar="NAME", help=type_help)
    batch.add_pairs(group, "--set", "KEY=VALUE", "with this attribute; repeat for more")
    add(
        "--overwrite", action="store_true", help="also over what is there, and on pages marked done"
    )
    changing.add_writing(group)


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.alikes import alike

    search = partial(alike, options.example)
    return carry_out(search, options, "box", "page", "most", "zones_only", "accept")


def carry_out(function: Callable[..., Any], options: argparse.Namespace, *names: str) -> int:
    """`names` are the options that only this function takes."""
    given = {
        n: getattr(options, n) for n in (*names, "where", "type", "overwrite", "dry_run", "user")
    }
    given = {name: value for name, value in given.items() if value is not None}

    def text(found: Any) -> str:
        return f"{found}{changing.last_word(found.changes, options)}"

    return surveying.carry_out(partial(function, set=dict(options.set), **given), options, text)


def _box(text: str) -> tuple[float, ...]:
    try:
        x, y, width, height = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write it as X,Y,WIDTH,HEIGHT, not as {text}") from None
    return x, y, width, height
