"""Print figures from real pages that were neither trained nor tuned on."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tables import show
from gedi.parallel.workers import ONE_THREAD


def main() -> None:
    os.environ.update(ONE_THREAD)  # before OpenCV and numpy load
    from benchmarks.accuracy.groups import GROUPS, Setup

    parser = argparse.ArgumentParser("python -m benchmarks.accuracy", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="the folder of the public sets")
    add("groups", nargs="*", metavar="GROUP", help=f"default: {' '.join(GROUPS)}")
    add("--part", choices=("test", "tune"), default="test", help="use tune while changing things")
    add("--model", type=Path, help="a PP-OCR text detector, to score and time beside ours")
    add("--pack", type=Path, help="the fonts and photographs that image-kind is scored with")
    add("--alone", action="store_true", help="only the default methods, and no peers")
    add("--work", type=Path, help="a folder that keeps indexes and analyses for the next run")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    with TemporaryDirectory() as scratch:
        os.environ["GEDI_HOME"] = str(work := (options.work or Path(scratch)).resolve())
        given = options.part, work, options.model, options.pack, not options.alone
        setup = Setup(options.data.resolve(), *given)
        for name in options.groups or GROUPS:
            print(f"\n## {name}")
            show(GROUPS[name](setup))


main()
