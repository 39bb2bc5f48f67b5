"""What the commands whose report can be JSON have in common."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_source(parser)
    parser.add_argument("--json", metavar="FILE", help="write it all there; - is standard output")
    batch.add_arguments(parser)


def carry_out(
    survey: Callable[..., Any], options: argparse.Namespace, text: Callable[[Any], str] = str
) -> int:
    return report_on(
        lambda **running: survey(options.path, images=options.images, **running), options, text
    )


def report_on(
    work: Callable[..., Any], options: argparse.Namespace, text: Callable[[Any], str] = str
) -> int:
    """Print the report of a batch function, or give it as `--json` asks."""
    if to_file := options.json not in (None, "-"):
        from gedi.eval.output.report import check_target, write

        check_target(Path(options.json), "json")  # before the work, which may be long
    with batch.running(options) as running:
        report = work(**running)
    data = json.dumps(report.as_json(), indent=1) if options.json else ""
    if to_file:
        write(Path(options.json), f"{data}\n".encode(), "json")
    print(data if options.json == "-" else text(report), flush=True)
    return int(report.failed)
