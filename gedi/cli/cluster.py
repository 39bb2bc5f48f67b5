"""Sort zones into groups that look alike, and label a group at once."""

import argparse

from gedi.cli import alike, surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    surveying.add_arguments(parser)
    add = parser.add_argument_group("what to group").add_argument
    add("--where", required=True, metavar="EXPR", help="which zones, as in 'type == \"DLLogo\"'")
    add("--least", type=float, metavar="LIKENESS", help="that joins two zones (default: 0.72)")
    group = parser.add_argument_group("what to change")
    group.add_argument("--number", metavar="KEY", help="write each zone's group in this attribute")
    group.add_argument("--group", type=int, metavar="N", help="label the zones of this group")
    alike.add_labelling(group, "as this type")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.alikes import cluster

    return alike.carry_out(cluster, options, "least", "number", "group")
