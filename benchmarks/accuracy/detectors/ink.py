"""Binarisation against the DIBCO masks."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.accuracy.detectors.rows import Row
from gedi.assist.enhancers import ENHANCERS, enhanced
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from training import splits
from training.sheets import read_grey


def rows(data: Path, part: splits.Part) -> Iterator[Row]:
    images = splits.images(data / "binarisation", part)
    for at, method in enumerate(ENHANCERS["binarize"].methods):
        scores = []
        for image in images:
            true = read_grey(splits.labels_of(image)) < 128
            found = enhanced("binarize", Scan(PageImage(image)), method.name) < 128
            scores.append(200 * (true & found).sum() / (true.sum() + found.sum()))
        measure, target = "pixel F, mean of pages", None if at else 90
        yield Row(
            "binarize",
            method.name,
            "binarisation",
            len(images),
            measure,
            float(np.mean(scores)),
            target,
        )
