"""Find lines, zones and more on images, and write them as labels."""

import argparse
from pathlib import Path

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from gedi.assist.table import DETECTORS
    from gedi.cli import methods

    methods.add_arguments(parser, "detector", DETECTORS)
    add = parser.add_argument
    add("--model", metavar="FILE", help="your own model, for a method that takes one")
    add("--confidence", metavar="LEAST", help="leave out what is less sure (default: 0.5)")
    batch.add_pairs(parser, "--map", "FROM=TO", "give a type another name; repeat for more")


def run(options: argparse.Namespace) -> int:
    from gedi.assist.detection import detect
    from gedi.assist.detectors import Request

    # First, or a slip such as --set jobs=2 would be taken for an argument of ours.
    model, parameters = Path(options.model) if options.model else None, dict(options.set)
    Request(options.name, options.method, model, parameters).resolved()
    names = "method", "model", "confidence", "overwrite"
    given = {name: getattr(options, name) for name in names}
    given |= {"mapping": dict(options.map), **parameters}
    with batch.running(options) as running:
        report = detect(options.name, options.images, options.out, **given | running)
    return batch.finish(report)
