"""List and plot the runs in a history file."""

import argparse
from pathlib import Path

from gedi.errors import ReadError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `gedi score --history`")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page with the plots")


def run(options: argparse.Namespace) -> int:
    from gedi.eval.output import history, html, report, terminal

    if not (runs := history.read(options.file)):
        raise ReadError(
            f"{options.file} {'has no runs' if options.file.exists() else 'does not exist'}."
        )
    if options.html:
        page = html.page_of([], [], [], runs)
        if str(options.html) == "-":
            print(page, end="")
            return 0
        report.write(options.html, page.encode(), "html")
    groups = history.by_settings(runs).items()
    print(terminal.as_text(history.table_of(*group) for group in groups).lstrip())
    return 0
