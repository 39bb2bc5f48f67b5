"""Prints the detectors' figures as Markdown, from books that were neither trained nor tuned on."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from benchmarks.detectors.rows import Row
from gedi.parallel.workers import ONE_THREAD

_GROUPS = (
    *("layout", "orientation", "ink", "cleaning", "colour"),
    *("things", "layers", "kinds", "script", "speed"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of the public sets")
    add("--only", nargs="+", choices=_GROUPS, default=_GROUPS)
    add("--part", choices=("test", "tune"), default="test", help="use tune while changing things")
    add("--model", type=Path, help="a PP-OCR text detector, to score and time beside ours")
    add("--pack", type=Path, help="the fonts and photographs that image-kind is scored with")
    add("--alone", action="store_true", help="only the default methods, and no peers")
    options = parser.parse_args()
    os.environ.update(ONE_THREAD)  # before OpenCV and numpy load
    from benchmarks.detectors import (
        cleaning,
        colour,
        ink,
        kinds,
        layers,
        layout,
        script,
        speed,
        things,
    )

    pages = options.data.resolve(), options.part
    rows = {
        "layout": layout.rows(*pages, options.model, not options.alone),
        "orientation": layout.orientation_rows(*pages),
        "ink": ink.rows(*pages),
        "cleaning": cleaning.rows(*pages),
        "colour": colour.rows(*pages),
        "things": things.rows(*pages),
        "layers": layers.rows(*pages),
        "kinds": kinds.rows(*pages, options.pack),
        "script": script.rows(*pages),
    }
    if scored := [group for name, group in rows.items() if name in options.only]:
        _print(row for group in scored for row in group)
    if "speed" in options.only:
        speed.report(*pages, options.model)


def _print(rows: Iterable[Row]) -> None:
    print("| Job | Method | Set | Pages | Measure | Result | Target | Corrections |")
    print("|---|---|---|--:|---|--:|--:|---|")
    for *names, value, target, corrections in rows:
        parts = " + ".join(f"{share:.2f}" for share in corrections)
        cells = [
            *names,
            f"{value:.{3 if value < 1 else 1}f}",
            target or "",
            parts and f"{parts} = {sum(corrections):.2f}",
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
