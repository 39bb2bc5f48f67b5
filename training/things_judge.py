"""Fits the judge of things, which turns the network's boxes into chances of being right."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.detectors.matching import box_verdict
from gedi.assist.content.things import TYPES, candidates
from gedi.assist.layout.channels import THINGS
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points
from training import gather, splits, truth


def examples(name: str, image: Path) -> Iterator[tuple[Points, bool]]:
    """Of the types that the page's labels are complete for."""
    found, known = list(candidates(Scan(PageImage(image)))), gather.known_on(name, image)
    for thing, type in zip(THINGS, TYPES, strict=True):
        own = [candidate for candidate in found if candidate.type == type]
        right = box_verdict(truth.boxes(image, thing), [c.box for c in own]).pairs.result
        yield from ((c.traits, at in right) for at, c in enumerate(own) if thing in known)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder of the public sets")
    add("out", type=Path, help="the folder of the models")
    add("--parts", nargs="+", default=["train", "tune"], choices=["train", "tune"])
    options = parser.parse_args()
    rows = (
        row
        for name in gather.SETS
        for image in splits.images(options.data.resolve() / name, *options.parts)
        for row in examples(name, image)
    )
    judge = LogisticRegression(fit_intercept=False, max_iter=1000).fit(*zip(*rows, strict=True))
    np.savez_compressed(options.out / "things.npz", np.append(judge.coef_, 0)[:, None])


if __name__ == "__main__":
    main()
