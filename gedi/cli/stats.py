"""Count pages and zones by type, attribute, status and annotator."""

import argparse

from gedi.cli import surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    surveying.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.counting import stats

    return surveying.carry_out(stats, options)
