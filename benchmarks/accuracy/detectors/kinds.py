"""The types of true zones, and the kinds of images."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.accuracy.detectors.rows import Row
from gedi.assist.content import image_kind
from gedi.assist.content.zone_types import kinds_of
from gedi.imaging.decode import PageImage, Picture, decode
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box
from training import splits
from training.kinds import images
from training.kinds.labels import LAYOUT_SETS, OTHER_SETS, labelled
from training.kinds.photographs import WITH_TEXT, WITHOUT_TEXT

_BANDS = 0, 0.7, 0.9, 0.99, 1.01
_VIEWS = 6  # of a photograph


class Answer(NamedTuple):
    true: str
    given: str
    confidence: float
    page: object


def rows(data: Path, part: splits.Part, pack: Path | None = None) -> Iterator[Row]:
    """`pack` has the fonts and the photographs. Without it, the only images are documents."""
    each = {name: [*_zones(data / name, part)] for name in LAYOUT_SETS + OTHER_SETS}
    layouts, others = (
        [a for name in sets for a in each[name]] for sets in (LAYOUT_SETS, OTHER_SETS)
    )
    yield from _scored("types", "layout sets, real", layouts, 97, 80)
    yield from (_right("types", f"{name}, real", each[name], "zones") for name in LAYOUT_SETS)
    yield from _scored("types", "other sets, real", others)
    yield from _calibration("types", "all sets, real", layouts + others)
    yield from _image_rows(data, part, pack)
    yield from _speed(splits.images(data / "tables", part)[:10])


def _zones(folder: Path, part: splits.Part) -> Iterator[Answer]:
    for image in splits.images(folder, part):
        if zones := [zone for zone in labelled(image) if len(zone.types) == 1]:
            kinds = kinds_of(Scan(PageImage(image)), [zone.shape for zone in zones])
            for zone, kind in zip(zones, kinds, strict=True):
                yield Answer(zone.types[0], *kind, image)


def _image_rows(data: Path, part: splits.Part, pack: Path | None) -> Iterator[Row]:
    real = {"documents": (image_kind.DOCUMENT, [*images.pages(data, part)])}
    if pack:
        real["photographs"] = image_kind.PICTURE, splits.images(pack / WITHOUT_TEXT, part)
        real["scene text"] = image_kind.PICTURE_WITH_TEXT, sorted((pack / WITH_TEXT).glob("*.jpg"))
    for name, (kind, paths) in real.items():
        answers = [_answer(decode(PageImage(path)), kind, path) for path in paths]
        yield _right("image-kind", f"{name}, real", answers, "images")
    if pack:
        samples = *images.documents(data, [part], 1), *images.pictures(pack, [part], _VIEWS, seed=2)
        answers = [_answer(sample.pixels, sample.kind, at) for at, sample in enumerate(samples)]
        name = "real images spoilt alike, with rendered text"
        yield from _scored("image-kind", name, answers, None, 90)
        yield from _calibration("image-kind", name, answers)


def _answer(pixels: Picture, kind: str, page: object) -> Answer:
    (found,) = image_kind.detect(Scan(pixels))
    return Answer(kind, found.attributes[image_kind.IMAGE_KIND], found.confidence, page)


def _right(job: str, name: str, answers: Sequence[Answer], what: str) -> Row:
    pages, right = len({a.page for a in answers}), np.mean([a.true == a.given for a in answers])
    return Row(
        job, "perceptron", name, pages, f"right, of {len(answers)} {what}", 100 * float(right)
    )


def _scored(
    job: str,
    name: str,
    answers: Sequence[Answer],
    target: float | None = None,
    mean_target: float | None = None,
) -> Iterator[Row]:
    classes = sorted({answer.true for answer in answers})
    each = [_right(job, name, [a for a in answers if a.true == one], one) for one in classes]
    yield (overall := _right(job, name, answers, "in all")._replace(target=target))
    mean = float(np.mean([row.value for row in each]))
    yield overall._replace(measure="mean over classes", value=mean, target=mean_target)
    yield from each


def _calibration(job: str, name: str, answers: Sequence[Answer]) -> Iterator[Row]:
    for least, most in pairwise(_BANDS):
        if some := [answer for answer in answers if least <= answer.confidence < most]:
            stated = np.mean([answer.confidence for answer in some])
            yield _right(job, name, some, f"with a mean confidence of {stated:.1%}")


def _speed(pages: Sequence[Path]) -> Iterator[Row]:
    """Thirty zones that cover a page at 300 dpi."""
    zones = [Box(250 + 1030 * x, 300 + 180 * y, 1020, 170) for x in range(2) for y in range(15)]
    jobs: dict[str, tuple[Callable[[Scan], object], float]] = {
        "types": (lambda scan: kinds_of(scan, zones), 0.12),
        "image-kind": (image_kind.detect, 0.05),
    }
    for job, (run, target) in jobs.items():
        seconds = []
        for scan in (Scan(decode(PageImage(page))) for page in pages):
            start = time.process_time()
            run(scan)
            seconds.append(time.process_time() - start)
        yield Row(
            job,
            "perceptron",
            "tables, real",
            len(pages),
            "processor seconds",
            median(seconds),
            target,
        )
