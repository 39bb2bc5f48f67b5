"""List the zones whose type is likely to be a mistake."""

import argparse

from gedi.cli import surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    surveying.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.learning import disputes

    return surveying.carry_out(disputes, options)
