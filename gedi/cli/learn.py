"""Learn from labelled pages, for `gedi detect learned --model`."""

import argparse

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_source(parser)
    parser.add_argument("--out", metavar="FILE", required=True, help="the model to write")
    batch.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.learning import learn

    with batch.running(options) as running:
        report = learn(options.path, options.out, images=options.images, **running)
    return batch.finish(report)
