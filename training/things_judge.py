"""Fits the judge of things, which turns the network's boxes into chances of being right."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression

from gedi.assist.boxes import share_inside
from gedi.assist.content.thing_candidates import TYPES, Candidate, candidates
from gedi.assist.layout.channels import THINGS
from gedi.assist.proposals import STAMP
from gedi.eval.matching import box_verdict
from gedi.imaging.decode import PageImage, Picture
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points
from training import devices, gather, splits, truth
from training.arguments import parser_for

_WEIGHTS = {"train": 0.5, "tune": 2}  # the network is too sure of the pages that it has seen
_STAMPED = 2  # on a page in colour
# The optical densities of stamp inks in red, green and blue: red, crimson, violet, blue, black.
_INKS = (0.15, 1, 1), (0.25, 1, 0.6), (0.65, 1, 0.3), (1, 0.7, 0.2), (1, 1, 0.95)


def examples(name: str, image: Path, fonts: Path, rng: Generator) -> Iterator[tuple[Points, bool]]:
    """Of the types that the page's labels are complete for, and of stamps that are added."""
    scan, known = Scan(PageImage(image)), gather.known_on(name, image)
    if scan.pixels.ndim == 3 and not truth.boxes(image, "stamp"):
        known.append("stamp")  # a few bear one all the same, but the others show what is none
    found = candidates(scan)
    for thing, type in zip(THINGS, TYPES, strict=True):
        if thing in known:
            yield from _judged([c for c in found if c.type == type], truth.boxes(image, thing))
    if scan.pixels.ndim == 3:
        picture, boxes = scan.pixels.copy(), []
        for _ in range(rng.integers(_STAMPED) + 1):
            boxes.append(_stamp(picture, devices.stamp(fonts, rng), rng))
        stamps = (c for c in candidates(Scan(picture)) if c.type == STAMP)
        yield from _judged([c for c in stamps if any(share_inside(c.box, b) for b in boxes)], boxes)


def _judged(found: list[Candidate], true: list[Box]) -> Iterator[tuple[Points, bool]]:
    """Each alone, since the network and the colour may both find one stamp."""
    for candidate in found:
        yield candidate.traits, bool(len(box_verdict(true, [candidate.box]).pairs.result))


def _stamp(page: Picture, ink: Picture, rng: Generator) -> Box:
    size = np.array(page.shape[1::-1])
    scale = np.exp(rng.uniform(-3, -1.8)) * (size.prod() / ink.size) ** 0.5
    width, height = own = np.minimum(size // 2, scale * np.array(ink.shape[::-1]) + 1).astype(int)
    x, y = (rng.uniform(0.08, 0.92, 2) * (size - own)).astype(int)
    density = rng.uniform(0.6, 1.6) * np.abs(rng.normal(_INKS[rng.integers(len(_INKS))], 0.08))
    pressed = cv2.resize(ink, own.tolist(), interpolation=cv2.INTER_AREA)[..., None] / 255
    part = page[y : y + height, x : x + width]
    part[:] = part * np.exp(-pressed * density)
    return Box(*map(int, (x, y, width, height)))


def main() -> None:
    options = parser_for(__doc__, ["train", "tune"]).parse_args()
    rng = np.random.default_rng(0)
    rows = (
        (*row, _WEIGHTS[part])
        for part in options.parts
        for name in gather.SETS
        for image in splits.images(options.data / name, part)
        for row in examples(name, image, options.pack / "fonts", rng)
    )
    judge = LogisticRegression(fit_intercept=False, max_iter=1000).fit(*zip(*rows, strict=True))
    np.savez_compressed(options.out / "things.npz", np.append(judge.coef_, 0)[:, None])


if __name__ == "__main__":
    main()
