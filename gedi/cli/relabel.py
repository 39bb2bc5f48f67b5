"""Retype, describe or delete the zones that an expression selects."""

import argparse
from functools import partial

from gedi.cli import batch, changing
from gedi.errors import GediError
from gedi.parallel.garbage import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    changing.add_arguments(parser)
    example = 'type == "DLLogo" and width > 300'
    group = parser.add_argument_group("what to change")
    add = group.add_argument
    add("--where", action="append", metavar="EXPR", help=f"which zones, as in '{example}'")
    add("--type", metavar="NAME", help="give them this type")
    batch.add_pairs(group, "--set", "KEY=VALUE", "set an attribute; repeat for more")
    batch.add_pairs(group, "--rename", "OLD=NEW", "rename an attribute")
    add("--unset", action="append", default=[], metavar="KEY", help="remove an attribute")
    add("--delete", action="store_true", help="delete them, with the zones that they hold")
    add("--map", metavar="FILE", help="a CSV table of old and new types or values")


def run(options: argparse.Namespace) -> int:
    with lasting():
        from gedi.scripting.batch.relabelling import relabel
    if len(options.where or ()) > 1:
        raise GediError("Give --where once. Join conditions with `and` or `or`.")
    for pairs in (options.set, options.rename):
        if len(dict(pairs)) < len(set(pairs)):
            raise GediError("An attribute cannot be changed in two ways at once.")
    change = partial(
        relabel,
        where=options.where and options.where[0],
        type=options.type,
        set=dict(options.set),
        rename=dict(options.rename),
        unset=options.unset,
        delete=options.delete,
        mapping=options.map,
    )
    return changing.carry_out(change, options)
