"""Score images against images, pixel by pixel."""

import argparse

from gedi.cli import batch, scoring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scoring.add_sides(parser, "an image", "the original scans, to score what was removed from them")
    parser.add_argument("--pictures", metavar="DIR", help="write the differences there, in colour")
    scoring.add_outputs(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.eval.image_diff import diff

    scoring.check_outputs(options)
    given = {name: getattr(options, name) for name in ("images", "pictures")}
    with batch.running(options) as running:
        report = diff(options.truth, *options.results, **given | running)
    return scoring.deliver(report, options)
