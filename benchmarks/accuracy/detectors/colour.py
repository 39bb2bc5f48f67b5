"""Scores the detector of text in colour.

`python -m benchmarks.accuracy.detectors.colour [PHOTOGRAPH...]` fits the weights of its traits.
Those in use had these of scikit-image's samples as further backgrounds: astronaut, coffee,
motorcycle_left, grass, hubble_deep_field and brick.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression

from benchmarks.accuracy.detectors.designs import Design, design
from benchmarks.accuracy.detectors.rows import Row
from gedi.assist.arrays import Floats
from gedi.assist.classic.colour.blobs import blobs_of
from gedi.assist.classic.colour.chains import candidates
from gedi.assist.classic.grouping import means, quantiles
from gedi.assist.detectors import Request, propose
from gedi.assist.proposals import likely
from gedi.imaging.scan import Scan
from gedi.model.raster import runs_of
from training.splits import Part

_SCORED, _FITTED = 40, 120  # designs
_TARGET = 90


def rows(data: Path, part: Part) -> Iterator[Row]:
    """The designs are rendered, and so need no data."""
    shared, both = np.transpose([_overlap(design(seed, part == "test")) for seed in range(_SCORED)])
    start = "colour-text", "clusters", "designs", _SCORED
    yield Row(*start, "pixel F", float(200 * shared.sum() / both.sum()), _TARGET)
    yield Row(
        *start, "pixel F, mean of pages", float(200 * np.mean(shared / both.clip(1))), _TARGET
    )


def _overlap(page: Design) -> tuple[int, int]:
    """The pixels that are both true and found, and the sum of those of either."""
    truth, window = page.lines > 0, (0, 0, page.lines.shape[1], page.lines.shape[0])
    found = np.zeros_like(truth)
    for proposal in likely(propose(Request("colour-text"), Scan(page.pixels))):
        found |= runs_of(proposal.shape, window).mask(window)
    return int((truth & found).sum()), int(truth.sum() + found.sum())


def fitted(pages: Iterable[Design]) -> dict[str, tuple[float, ...]]:
    """By two logistic regressions, in which a large chain counts for more."""
    examples = [example for page in pages for example in _examples(page)]
    traits = np.vstack([np.column_stack([*traits.values()]) for traits, _ in examples])
    areas, on_text, off_text, whole = np.hstack([labels for _, labels in examples])
    columns = []
    for wanted, used in ((on_text, on_text + off_text > 0), (whole, off_text == 0)):
        model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
        model.fit(traits[used], wanted[used], (areas[used] / 1000).clip(0.1, 30) ** 0.75)
        columns.append(model.coef_[0].round(1).tolist())
    return dict(zip(examples[0][0], zip(*columns, strict=True), strict=True))


def _examples(page: Design) -> Iterator[tuple[dict[str, Floats], Floats]]:
    blobs = blobs_of(Scan(page.pixels))
    row, start, end, owner = blobs.runs.T

    def pixels_within(reach: int) -> Floats:
        near = cv2.dilate(page.lines, np.ones((2 * reach + 1,) * 2, np.uint8)) > 0
        sums = np.pad(near.cumsum(axis=1), ((0, 0), (1, 0)))
        return np.bincount(owner, sums[row, end] - sums[row, start]).astype(float)

    counts = [pixels_within(reach) for reach in (0, 1, 8)]
    lines = quantiles(owner, page.lines[row, (start + end) // 2], 0.7)
    for some, chains, angles, _, traits in candidates(blobs, 1):
        areas = np.bincount(chains, blobs.areas[some])
        on, touching, near = (np.bincount(chains, count[some]) / areas for count in counts)
        line = quantiles(chains, lines[some])
        one_line = means(chains, lines[some] == line[chains], blobs.areas[some]) > 0.85
        on_text = (touching > 0.85) & (on > 0.55) & one_line & (line > 0)
        whole = on_text & (on * areas > 0.65 * np.bincount(page.lines.ravel())[line])
        kept, labels = np.isfinite(angles), np.array([areas, on_text, near < 0.5, whole])
        yield {name: trait[kept] for name, trait in traits.items()}, labels[:, kept]


if __name__ == "__main__":
    photographs = [None, *(np.asarray(Image.open(path).convert("RGB")) for path in sys.argv[1:])]
    pages = (design(seed, False, photographs[seed % len(photographs)]) for seed in range(_FITTED))
    for name, weights in fitted(pages).items():
        print(f'    "{name}": {weights},')
