"""Binarize, deskew, clean, thin or degrade images."""

import argparse

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from gedi.assist.enhancers import ENHANCERS
    from gedi.cli import methods

    methods.add_arguments(parser, "enhancer", ENHANCERS)


def run(options: argparse.Namespace) -> int:
    from gedi.assist.enhancement import enhance
    from gedi.assist.enhancers import enhancer

    # First, or a slip such as --set jobs=2 would be taken for an argument of ours.
    enhancer(options.name, options.method, parameters := dict(options.set))
    given = {"method": options.method, "overwrite": options.overwrite, **parameters}
    with batch.running(options) as running:
        report = enhance(options.name, options.images, options.out, **given | running)
    return batch.finish(report)
