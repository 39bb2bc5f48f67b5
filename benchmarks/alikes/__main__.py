"""Prints the figures for look-alikes, from signers and books that were not tuned on."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from gedi.parallel.workers import ONE_THREAD

_GROUPS = "descriptors", "signatures", "groups", "unlabelled", "planted", "words", "speed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of the public sets")
    add("--only", nargs="+", choices=_GROUPS, default=_GROUPS)
    add("--part", choices=("test", "tune"), default="test", help="use tune while changing things")
    add("--work", type=Path, help="a folder that keeps the indexes for the next run")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        os.environ.update(ONE_THREAD, GEDI_HOME=str(work))  # before OpenCV and numpy load
        from benchmarks.alikes import retrieval, speed, spotting
        from benchmarks.alikes.pages import Bench

        bench = Bench(options.data.resolve(), options.part, work)
        groups = {
            "descriptors": retrieval.descriptors,
            "signatures": retrieval.signatures,
            "groups": retrieval.groups,
            "unlabelled": spotting.unlabelled,
            "planted": spotting.planted,
            "words": spotting.words,
            "speed": speed.rows,
        }
        for name in options.only:
            print(f"\n| {name.capitalize()} | Result |\n|---|--:|")
            for measure, value in groups[name](bench):
                print(f"| {measure} | {round(value, 1):,} |", flush=True)


if __name__ == "__main__":
    main()
