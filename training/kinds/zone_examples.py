"""What the classifier of zones learns from: the traits of real and of rendered zones."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from gedi.assist.content.zone_page import standard_page
from gedi.assist.content.zone_traits import traits_of
from gedi.assist.likeness import shares
from gedi.assist.proposals import FIGURE, REGION, TABLE
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points, Polygon
from training import splits, truth
from training.kinds.articles import article, printed
from training.kinds.labels import LAYOUT_SETS, OTHER_SETS, WRITING, Labelled, labelled
from training.kinds.photographs import WITHOUT_TEXT
from training.sheets import read_grey
from training.typesetting import rendered

_WITHOUT_TEXT_LABELS = "tables", "tobacco800"
_SOME = 3  # of a page's lines, or of its unlabelled blocks


class Example(NamedTuple):
    traits: Points
    types: tuple[str, ...]  # it is one of these
    set: str
    book: int
    true: bool  # a zone as the set has it


def real(data: Path, parts: Sequence[splits.Part]) -> Iterator[Example]:
    rng = np.random.default_rng(0)
    for name in (*LAYOUT_SETS, *OTHER_SETS, "handwriting-arabic"):
        for image in splits.images(data / name, *parts):
            scan, zones = Scan(PageImage(image)), labelled(image)
            book = zlib.crc32(
                image.stem.partition("_")[0][: 8 if name == "tobacco800" else 30].encode()
            )
            yield from _examples(scan, zones, name, book, True)
            yield from _examples(scan, [*_others(image, scan, zones, rng)], name, book)
            if name == "layout-japanese" or (name.startswith("hand") and rng.random() < 0.3):
                yield from _examples(*_vertical(image, scan), name, book)
            if name in LAYOUT_SETS:
                loose = [_loosened(zone, scan, rng) for zone in zones]
                yield from _examples(_rescanned(scan, rng), loose, name, book)


def made(pack: Path, count: int) -> Iterator[Example]:
    rng = np.random.default_rng(1)
    photographs = splits.images(pack / WITHOUT_TEXT, "train", "tune")
    for number in range(count):
        ink, zones = (article if number % 3 else _any_page)(pack / "fonts", rng)
        for box in (z.shape.bounds for z in zones if z.types == (FIGURE,) and rng.random() < 0.3):
            left, top, right, bottom = box.window_on(*ink.shape[::-1])
            if (part := ink[top:bottom, left:right]).size:
                photograph = read_grey(photographs[rng.integers(len(photographs))])
                part[:] = cv2.resize(~photograph, part.shape[::-1], interpolation=cv2.INTER_AREA)
        picture, scale = printed(ink, rng)
        # Plain paragraphs are many, and teach little.
        zones = [zone for zone in zones if REGION not in zone.types or rng.random() < 0.35]
        zones = [
            zone._replace(shape=Box.around(zone.shape.outline * scale).grown(1)) for zone in zones
        ]
        yield from _examples(Scan(picture), zones, "rendered", number)


def _examples(
    scan: Scan, zones: Sequence[Labelled], name: str, book: int, true: bool = False
) -> Iterator[Example]:
    for zone, traits in zip(zones, traits_of(scan, [zone.shape for zone in zones]), strict=True):
        if traits is not None:
            yield Example(traits, zone.types, name, book, true)


def _others(
    image: Path, scan: Scan, zones: Sequence[Labelled], rng: Generator
) -> Iterator[Labelled]:
    """Zones that someone might draw as well: parts of figures, single lines, and unlabelled text,
    without which all that is on a fax would pass for a signature."""
    for box in (zone.shape.bounds for zone in zones for _ in range(3) if zone.types == (FIGURE,)):
        cuts = rng.uniform(0, 0.25, 4) * [box.width, box.height, -box.width, -box.height]
        yield Labelled(Box.around(cuts + box.window), (FIGURE,))
    name = image.parent.parent.name if image.parent.name == "images" else image.parent.name
    if name in _WITHOUT_TEXT_LABELS:
        free = [b for b in _blocks(scan) if all(max(shares(b, z.shape)) < 0.05 for z in zones)]
        yield from (Labelled(free[at], WRITING) for at in rng.permutation(len(free))[:_SOME])
    elif name not in ("layout-docbank", "layout-japanese"):
        sizes = Counter(line.parent for line in truth.lines(image))
        prose = [line.shape for line in truth.lines(image) if sizes[line.parent] > 4]
        for at in rng.permutation(len(prose))[:_SOME]:
            yield Labelled(prose[at].bounds if at % 2 else prose[at], (REGION,))


def _blocks(scan: Scan) -> list[Box]:
    """Runs of letters of the usual size, roughly grouped."""
    page = scan.once(standard_page)
    heights, unit = page.edges[:, 3] - page.edges[:, 1], round(page.unit)
    letters = (page.letters & (heights < 3 * unit)).view(np.uint8)[page.labels]
    smeared = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((unit, 3 * unit), np.uint8))
    stats = cv2.connectedComponentsWithStats(smeared)[2][1:, :4] / np.tile(page.scale, 2)
    return [Box(*box) for box in stats.tolist() if box[2] * page.scale[0] > 3 * unit]


def _loosened(zone: Labelled, scan: Scan, rng: Generator) -> Labelled:
    reach = rng.uniform(-0.001, 0.004, 4) * len(scan.pixels) * [-1, -1, 1, 1]
    return zone._replace(shape=Box.around(reach + zone.shape.bounds.window))


def _vertical(image: Path, scan: Scan) -> tuple[Scan, list[Labelled]]:
    """Lines turned on end, for want of enough vertical writing."""
    boxes = (Box.around(line.shape.outline[:, ::-1]) for line in truth.lines(image)[::4])
    return Scan(scan.pixels.swapaxes(0, 1).copy()), [Labelled(box, (REGION,)) for box in boxes]


def _rescanned(scan: Scan, rng: Generator) -> Scan:
    blurred = cv2.GaussianBlur(scan.pixels, (0, 0), rng.uniform(0.3, 0.7) * len(scan.pixels) / 1200)
    return Scan(np.asarray(255 * (blurred / np.float32(255)) ** rng.uniform(0.7, 2.2), np.uint8))


def _any_page(fonts: Path, rng: Generator) -> tuple[np.ndarray, list[Labelled]]:
    """A page in any script. Its headings are not told from its text."""
    sheet = rendered(fonts, rng)
    areas = {kind: [*map(Polygon, outlines)] for kind, outlines in sheet.areas.items()}
    things = [
        Labelled(shape, (type,))
        for kind, type in (("figure", FIGURE), ("table", TABLE))
        for shape in areas.get(kind, ())
    ]
    taken = [thing.shape for thing in things]
    texts = [Labelled(shape, WRITING) for shape in areas.get("zones", ()) if shape not in taken]
    prose = [Polygon(line.outline) for line in sheet.lines if line.height == sheet.height]
    lines = [Labelled(prose[at], (REGION,)) for at in rng.permutation(len(prose))[: 5 * _SOME]]
    return sheet.picture, things + texts + lines
