"""Look for faults in labels. Hints alone leave the exit status at 0."""

import argparse
from functools import partial

from gedi.cli import surveying


def add_arguments(parser: argparse.ArgumentParser) -> None:
    surveying.add_arguments(parser)
    add = parser.add_argument
    add("--config", metavar="FILE", help="the zone types (default: GEDIConfig.xml)")
    add("--hints", action="store_true", help="list every hint, not three of each kind")
    add("--no-ink", action="store_true", help="skip the hints that decode the images")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.checking import check

    survey = partial(check, config=options.config, ink=not options.no_ink)
    return surveying.carry_out(survey, options, lambda report: report.text(options.hints))
