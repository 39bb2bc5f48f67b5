"""Score results against the truth."""

import argparse

from gedi.cli import batch, scoring
from gedi.parallel.garbage import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scoring.add_rules(parser)
    scoring.add_outputs(parser)
    parser.add_argument(
        "--mask-ap", action="store_true", help="COCO's AP of masks as well as of boxes; slower"
    )


def run(options: argparse.Namespace) -> int:
    given = {name: getattr(options, name) for name in ("images", "names", "mask_ap")}
    given |= scoring.rules_in(options)
    with lasting():
        from gedi.eval.scoring import score
    scoring.check_outputs(options)
    with lasting(), batch.running(options) as running:
        report = score(options.truth, *options.results, **given | running)
    return scoring.deliver(report, options)
