"""Rules, clutter and skew: damage of known place and size, added to real pages."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from numpy.random import Generator

from benchmarks.accuracy.detectors.rows import Row, Tally
from gedi.assist.cleaning import degrading
from gedi.assist.cleaning.skew import skew_of
from gedi.assist.detectors import Request, propose
from gedi.assist.enhancers import enhanced
from gedi.assist.pictures import black_on_white
from gedi.assist.proposals import likely
from gedi.eval.matching import verdict
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.raster import filled
from gedi.model.runs import Mask
from gedi.model.shapes import Points, Shape
from gedi.model.zone import Zone
from training import splits, truth
from training.splits import Part

_HANDWRITING = "handwriting-latin", "handwriting-arabic"
_PRINT = "print-books", "print-dta", "typescripts"
_NEAR, _MOST = 3, 0.8  # a rule is found if one proposal is within so many pixels of so much of it


def rows(data: Path, part: Part) -> Iterator[Row]:
    def pages(*names: str, most: int = 30) -> list[Path]:
        found = [image for name in names for image in splits.images(data / name, part)]
        return found[:: -(-len(found) // most)]

    for name in _HANDWRITING:
        yield from _ruled_paper(name, pages(name))
    for name in ("newspapers", "layout-ocrd"):
        yield _separators(name, pages(name))
    for name, images in (("handwriting", pages(*_HANDWRITING)), ("print", pages(*_PRINT))):
        yield from _clutter(name, images)
    yield _logos(pages("tobacco800", most=60))
    yield from _skew("print", pages(*_PRINT, "layout-ocrd", most=25))
    yield from _skew("business", pages("tobacco800", "tables", most=25))
    yield from _skew("handwriting", pages(*_HANDWRITING, most=40))
    yield from _skew("born-digital", pages("layout-docbank", "layout-publaynet"), level=True)


def _ruled_paper(name: str, images: Sequence[Path]) -> Iterator[Row]:
    """Rules are drawn over the labelled lines alone, since many pages have some of their own."""
    lines, pixels, unruled = [], [], 0
    for image in images:
        ink = _writing(image)
        drawn, courses = degrading.ruling(ink.shape, _rng(image))
        found = _shapes("rules", scan := Scan(black_on_white(ink | drawn)))
        lines.append(Tally(len(courses), len(found), sum(_is_among(c, found) for c in courses)))
        own, removed = drawn & ~ink, scan.ink & (enhanced("rules", scan) > 0)
        pixels.append(Tally(*map(_count, (own, removed, own & removed))))
        unruled += len(_shapes("rules", Scan(black_on_white(ink))))
    total, start = Tally.total(lines), ("rules", "hmm", name, len(images))
    yield Row(*start, "lines found", 100 * total.paired / total.truth, 98)
    yield Row(*start, "proposals right", 100 * total.paired / max(1, total.found))
    yield Row(*start, "removal F", Tally.total(pixels).f, 95)
    yield Row(*start, "proposals a page, unruled", unruled / len(images))


def _is_among(course: Points, found: Sequence[Shape]) -> bool:
    line = shapely.LineString(course)
    near = shapely.buffer([shapely.Polygon(shape.outline) for shape in found], _NEAR)
    return bool((shapely.length(shapely.intersection(near, line)) >= _MOST * line.length).any())


def _separators(name: str, images: Sequence[Path]) -> Row:
    tallies = []
    for image in images:
        scan = Scan(PageImage(image))
        labelled = [zone.shape for zone in truth.zones_of(image) if zone.is_ruling]
        found = _shapes("rules", scan)
        paired = verdict(labelled, found, scan, 0.8).pairs.truth
        tallies.append(Tally(len(labelled), len(found), len(paired)))
    return Row("rules", "hmm", name, len(images), "separators, F at 0.8", Tally.total(tallies).f)


def _clutter(name: str, images: Sequence[Path]) -> Iterator[Row]:
    """It is painted on the scan as it is. The text is the ink of the labelled lines."""
    counts = np.zeros(4)
    for image in images:
        picture = Scan(PageImage(image)).pixels.copy()
        picture[added := degrading.clutter(picture.shape, _rng(image))] = 0
        left, text = enhanced("clutter", Scan(picture)) == 0, _writing(image) & ~added
        counts += [_count(mask) for mask in (added & ~left, added, text & left, text)]
    start = "clutter", "distance", name, len(images)
    yield Row(*start, "pixels removed", 100 * counts[0] / counts[1], 98)
    yield Row(*start, "text kept", 100 * counts[2] / counts[3])


def _logos(images: Sequence[Path]) -> Row:
    kept = []
    for image in images:
        scan = Scan(PageImage(image))
        if logos := [zone for zone in truth.zones_of(image) if zone.type == "DLLogo"]:
            ink = _ink_in(logos, scan.ink)
            kept.append(_count(ink & (enhanced("clutter", scan) == 0)) > 0.95 * _count(ink))
    return Row(
        "clutter", "distance", "tobacco800", len(kept), "logos kept", 100 * sum(kept) / len(kept)
    )


def _skew(name: str, images: Sequence[Path], level: bool = False) -> Iterator[Row]:
    """Unless the pages are known to be `level`, their own skew is taken as it is measured."""
    errors = []
    for at, image in enumerate(images):
        scan, turn = Scan(PageImage(image)), _rng(image).uniform(-1, 1) * (15 if at % 3 else 45)
        own = 0 if level else skew_of(scan).degrees
        found = skew_of(Scan(degrading.turned(scan.pixels, turn, grow=True))).degrees
        errors.append(abs((found - own - turn + 45) % 90 - 45))
    start = "deskew", "profile", name, len(images)
    yield Row(*start, "within 0.1°", 100 * sum(error <= 0.1 for error in errors) / len(errors))
    yield Row(*start, "median error, °", float(np.median(errors)))
    yield Row(*start, "worst error, °", max(errors))


def _rng(image: Path) -> Generator:
    return np.random.default_rng(zlib.crc32(image.name.encode()))


def _shapes(detector: str, scan: Scan) -> list[Shape]:
    return [proposal.shape for proposal in likely(propose(Request(detector), scan))]


def _writing(image: Path) -> Mask:
    return _ink_in(truth.lines(image), Scan(PageImage(image)).ink)


def _ink_in(zones: Sequence[Zone], ink: Mask) -> Mask:
    window = 0, 0, ink.shape[1], ink.shape[0]
    return ink & filled([zone.shape.outline for zone in zones], window).mask(window)


def _count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))
