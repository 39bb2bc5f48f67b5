"""What the commands that score have in common: their options, and what they do with a report."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gedi.cli import batch
from gedi.errors import GediError

if TYPE_CHECKING:
    from gedi.eval.output.report import Report

_FILES = {
    "json": "all figures",
    "html": "a page with plots and the worst pages",
    "csv": "a row for each page",
}


def add_sides(parser: argparse.ArgumentParser, what: str, images: str) -> None:
    parser.add_argument("truth", type=Path, metavar="TRUTH", help=f"{what}, or a folder of them")
    parser.add_argument(
        "results", type=Path, nargs="+", metavar="RESULT", help="the same; several are compared"
    )
    parser.add_argument("--images", type=Path, metavar="DIR", help=images)


def add_rules(parser: argparse.ArgumentParser) -> None:
    add_sides(parser, "a label file", "where the images are, if not with the labels")
    add = parser.add_argument_group("what to score").add_argument
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add(
        "--threshold",
        type=float,
        default=0.8,
        metavar="T",
        help="the least score of a pair (default: 0.8)",
    )
    add("--area", action="store_true", help="count all pixels, and not only ink")
    add("--level", default="", help="region, line, word, glyph, outer, inner or all")
    add("--type", dest="types", metavar="NAME", help="only this type; repeat for more", **repeated)
    add("--without", metavar="NAME", help="leave this type out", **repeated)
    add(
        "--map",
        type=_renaming,
        metavar="RESULT=TRUTH",
        help="a result's type means this one",
        **repeated,
    )
    add("--ignore", metavar="NAME", help="don't care about this type, or results in it", **repeated)
    add("--untyped", action="store_true", help="take all zones to be of one type")
    add("--annotators", action="store_true", help="only the pages that both sides labelled")
    add(
        "--names",
        type=Path,
        metavar="FILE",
        help="the classes' numbers: a data.yaml, a list or a COCO file",
    )


def rules_in(options: argparse.Namespace) -> dict[str, Any]:
    names = ("threshold", "area", "level", "untyped", "annotators")
    sets = {name: frozenset(getattr(options, name)) for name in ("types", "without", "ignore")}
    return {name: getattr(options, name) for name in names} | sets | {"mapping": dict(options.map)}


def add_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reports; a FILE of - is standard output").add_argument
    for kind, what in _FILES.items():
        add(f"--{kind}", metavar="FILE", help=f"write {what}")
    add("--history", type=Path, metavar="FILE", help="add the main figures to this file")
    add("--label", default="", metavar="TEXT", help="the run's name in the history")
    limit: dict[str, Any] = {"type": _limit, "action": "append", "default": []}
    add(
        "--fail-under",
        metavar="[NAME=]RATE",
        help="exit with 1 if F, or this figure, is lower",
        **limit,
    )
    add(
        "--fail-over", metavar="NAME=RATE", help="the same if it is higher, as in cer=0.05", **limit
    )
    batch.add_arguments(parser)


def check_outputs(options: argparse.Namespace) -> None:
    """Before the work, which may be long."""
    from gedi.eval.output import history
    from gedi.eval.output.report import check_place, check_target
    from gedi.eval.output.tables import TITLES

    files = [
        name for name in (*(getattr(options, kind) for kind in _FILES), options.history) if name
    ]
    if len(set(map(os.path.realpath, files))) < len(files):
        raise GediError("Each report needs a file of its own.")
    for kind in _FILES:
        if getattr(options, kind) not in (None, "-"):
            check_target(Path(getattr(options, kind)), kind)
    if options.history:
        if str(options.history) == "-":
            raise GediError("A history is a file, and cannot go to standard output.")
        check_place(options.history)
        history.read(options.history)
    for name, value in (*options.fail_under, *options.fail_over):
        if name not in TITLES:
            raise GediError(f"“{name}” is no figure. There are {', '.join(TITLES)}.")
        if name != "psnr" and not 0 <= value <= 1:
            raise GediError(f"Rates are from 0 to 1, so {value:g} is no limit for {name}.")


def deliver(report: Report, options: argparse.Namespace) -> int:
    from gedi.eval.output import history
    from gedi.eval.output.report import write

    files = {kind: name for kind in _FILES if (name := getattr(options, kind))}
    if options.history:
        report.append_to(options.history, options.label)
    past = history.read(options.history) if options.history else []
    for kind, name in files.items():
        data = report.encoded(kind, past)
        print(data.decode("utf-8-sig"), end="") if name == "-" else write(Path(name), data, kind)
    if "-" not in files.values():
        print(report)
    sys.stdout.flush()
    breaches = _breaches(report, options)
    for breach in breaches:
        print(f"gedi: {breach}", file=sys.stderr)
    return int(bool(breaches) or report.failed)


def _breaches(report: Report, options: argparse.Namespace) -> list[str]:
    from gedi.eval.output.tables import headline

    found = []
    for run in report.runs:
        figures = headline(run)
        if "segmentation" not in run and run["pages"]:
            figures.setdefault("psnr", float("inf"))
        for word, sign, limits in (
            ("under", -1, options.fail_under),
            ("over", 1, options.fail_over),
        ):
            for name, limit in limits:
                if name not in figures:
                    found.append(f"{run['result']} has no {name} to hold against {limit:g}.")
                elif sign * (figures[name] - limit) > 0:
                    found.append(
                        f"{name} of {run['result']} is {figures[name]:.6g}, {word} {limit:g}."
                    )
    return found


def _renaming(text: str) -> tuple[str, str]:
    result, _, truth = text.partition("=")
    if not truth:
        raise argparse.ArgumentTypeError(f"write the two types as RESULT=TRUTH, not as {text}")
    return result, truth


def _limit(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    try:
        return name or "f1", float(number[:-1]) / 100 if number.endswith("%") else float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"write it as 0.9 or as recall=0.9, not as {text}"
        ) from None
