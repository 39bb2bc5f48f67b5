"""Prints the figures of Pages Like This, from pages that it was not tuned on."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from gedi.parallel.workers import ONE_THREAD

_GROUPS = "ranking", "classes", "carrying", "speed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of the public sets")
    add("--only", nargs="+", choices=_GROUPS, default=_GROUPS)
    add("--part", choices=("test", "tune"), default="test", help="use tune while changing things")
    options = parser.parse_args()
    os.environ.update(ONE_THREAD)  # before OpenCV and numpy load
    from benchmarks.similar import carrying, speed
    from benchmarks.similar.ranking import Described
    from benchmarks.similar.sets import sets

    samples = sets(options.data.resolve(), options.part)
    letters = samples["letterheads"]
    if not {"ranking", "classes"} & set(options.only):
        samples = {"letterheads": letters}
    described = {name: Described(some) for name, some in samples.items()}
    looks = described["letterheads"].looks
    for name, pages in described.items():
        classes = len(set(pages.kinds) - {""})
        print(f"\n{name}: {len(pages.looks)} pages, {sum(pages.kinds != '')} in {classes} classes")
        _print([("Indexing a page", f"{1000 * pages.seconds:.0f} ms")])
        if "ranking" in options.only:
            _print(
                (m, f"mAP {mean:.1f}, first right {first:.1f}")
                for m, mean, first in pages.precisions()
            )
        for count, least in ((1, None), (3, None), (3, 0)) if "classes" in options.only else ():
            shares = "right {:.0f}, wrong {:.0f}, strangers {:.0f}".format(
                *pages.classes(count, least)
            )
            _print([(f"Classes from {count}{', --least 0' * (least == 0)}", shares)])
    if "carrying" in options.only:
        print("\ncarrying")
        _print(carrying.warped(letters))
        _print(carrying.real(letters, looks))
    if "speed" in options.only:
        print("\na search of 26,000 pages")
        _print(speed.timings(letters[0].image, looks))


def _print(rows: Iterable[tuple[str, str]]) -> None:
    for name, value in rows:
        print(f"  {name:50}{value}", flush=True)


if __name__ == "__main__":
    main()
