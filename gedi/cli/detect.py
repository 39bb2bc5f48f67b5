"""Find zones on images, with a detector from a plug-in."""

import argparse

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="the detector")
    add("images", metavar="IMAGES", help="an image, or a folder that is searched to any depth")
    add("--out", required=True, metavar="DIR", help="the folder for the label files")
    add("--overwrite", action="store_true", help="replace files in DIR that may be someone's work")
    batch.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.assist.detection import detect

    with batch.running(options) as running:
        report = detect(
            options.name, options.images, options.out, overwrite=options.overwrite, **running
        )
    return batch.finish(report)
