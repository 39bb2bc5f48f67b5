"""Score results against the truth."""

import argparse

from gedi.cli import scoring
from gedi.cli.progress import progress_bar
from gedi.parallel import lasting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scoring.add_rules(parser)
    scoring.add_outputs(parser)
    parser.add_argument(
        "--mask-ap", action="store_true", help="COCO's AP of masks as well as of boxes; slower"
    )


def run(options: argparse.Namespace) -> int:
    given = {name: getattr(options, name) for name in ("images", "names", "mask_ap", "jobs")}
    given |= scoring.rules_in(options)
    with lasting():
        from gedi.eval.scoring import score
    scoring.check_outputs(options)
    with lasting(), progress_bar() as progress:
        report = score(options.truth, *options.results, **given, progress=progress)
    return scoring.deliver(report, options)
