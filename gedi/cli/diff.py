"""Score images against images, pixel by pixel."""

import argparse

from gedi.cli import scoring
from gedi.cli.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scoring.add_sides(parser, "an image", "the original scans, to score what was removed from them")
    parser.add_argument("--pictures", metavar="DIR", help="write the differences there, in colour")
    scoring.add_outputs(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.eval.image_diff import diff

    scoring.check_outputs(options)
    given = {name: getattr(options, name) for name in ("images", "pictures", "jobs")}
    with progress_bar() as progress:
        report = diff(options.truth, *options.results, **given, progress=progress)
    return scoring.deliver(report, options)
