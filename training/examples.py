"""What the judges learn from: the network's lines on labelled pages, with the right answers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from benchmarks.accuracy.detectors.layers import NOISE, composed
from gedi.assist.cleaning import degrading
from gedi.assist.layout import lines, neighbours, orientation
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import page_maps
from gedi.assist.layout.words import Gaps
from gedi.assist.pictures import black_on_white
from gedi.eval.matching import verdict
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points, Polygon
from training import splits, truth
from training.typesetting import rendered

_WITH_LINES = (
    "handwriting-latin handwriting-arabic typescripts print-books print-dta words-modern"
    " layout-japanese"
)
_WITH_REGIONS = "layout-ocrd layout-publaynet newspapers"
_NOT_TEXT = truth.THING_TYPES["figure"] + truth.THING_TYPES["table"]
_REAL_WEIGHT = 3
_LIKE_A_LINE = 0.3  # ink IoU. A line that is only cut wrongly is still worth showing.


class Examples(NamedTuple):
    judge: str
    traits: Points
    answers: Points  # 1 or 0, and -1 where the labels do not say
    weight: float = 1


def real(data: Path, parts: Sequence[splits.Part]) -> Iterator[Examples]:
    for name in (*_WITH_LINES.split(), *_WITH_REGIONS.split()):
        for image in splits.images(data / name, *parts):
            if not image.name.startswith(truth.PARTLY_LABELLED):
                regions = truth.regions(image) if name in _WITH_REGIONS else ()
                zones = [z for z in regions if z.type not in _NOT_TEXT]
                kinds = {"zones": zones, "lines": truth.lines(image), "words": truth.words(image)}
                areas = {kind: [z.shape.outline for z in some] for kind, some in kinds.items()}
                for examples in _on_page(Scan(PageImage(image)), areas):
                    yield examples._replace(weight=_REAL_WEIGHT)


def annotated(data: Path, parts: Sequence[splits.Part]) -> Iterator[Examples]:
    """A note by hand is unlike the print around it, and yet a line."""
    for layers in (page for part in parts for page in composed(data, part)):
        scan = Scan(black_on_white(layers > 0))
        found = lines.traced(scan, maps := scan.once(page_maps, 0), 1.0)
        inks = (layers[line.runs[:, 0], line.runs[:, 1]] for line in found)
        right = [2 * (ink < NOISE).sum() > len(ink) for ink in inks]
        yield Examples("lines", lines.traits(maps, found), np.array(right, float), _REAL_WEIGHT)


def blank(count: int) -> Iterator[Examples]:
    """Where a page has no writing, its best stain must not pass for the usual line."""
    rng = np.random.default_rng([1, 1])
    for _ in range(count):
        paper = np.full((int(rng.integers(900, 1700)), 1000), rng.integers(150, 256), np.uint8)
        paper[degrading.ruling(paper.shape, rng)[0] & (rng.random() < 0.6)] = rng.integers(150)
        paper[degrading.clutter(paper.shape, rng) & (rng.random() < 0.6)] = 0
        scan = Scan(degrading.noisy(degrading.blurred(paper, rng), rng, rng.uniform(0, 1.5)))
        if found := lines.traced(scan, maps := scan.once(page_maps, 0), 1.0):
            yield Examples("lines", lines.traits(maps, found), np.zeros(len(found)), _REAL_WEIGHT)


def made(fonts: Path, count: int) -> Iterator[Examples]:
    rng = np.random.default_rng(0)
    for _ in range(count):
        sheet, scale = rendered(fonts, rng), rng.choice([1, 1.5])
        picture = cv2.resize(255 - sheet.picture, None, fx=scale, fy=scale)
        sheet.areas["lines"] = [line.outline for line in sheet.lines]
        areas = {kind: [outline * scale for outline in some] for kind, some in sheet.areas.items()}
        yield from _on_page(Scan(np.asarray(picture, np.uint8)), areas)


def _on_page(scan: Scan, areas: dict[str, list[Points]]) -> Iterator[Examples]:
    found = lines.traced(scan, maps := scan.once(page_maps, 0), 1.0)
    if found and areas["lines"]:
        true = [*map(Polygon, areas["lines"])]
        links = verdict(true, [line.outline for line in found], scan, 1).contest.links
        right = np.isin(np.arange(len(found)), links.result[links.scores > _LIKE_A_LINE])
        yield Examples("lines", lines.traits(maps, found), right.astype(float))
        found = [line for line, is_right in zip(found, right, strict=True) if is_right]
        level = (line for line in found if line.axes[0, 0] > 0.9)
        if voters := orientation.voters(list(level)):
            for way in (1, -1):
                yield Examples(
                    "upright", orientation.traits(voters, way), np.full(len(voters), float(way > 0))
                )
    if areas["zones"] and (pairs := list(neighbours.pairs_of(maps, found))):
        middles = np.array([line.centre for line in found])
        holders = _holders(areas["zones"], middles)
        holders[_holders(areas.get("table", []), middles) >= 0] = -1
        first, second = holders[np.array([pair[:2] for pair in pairs])].T
        answers = np.where((first < 0) | (second < 0), -1.0, first == second)
        yield Examples("regions", neighbours.traits(found, pairs, maps.leftwards), answers)
    if areas.get("words") or areas.get("spaces"):
        yield from _gaps(found, areas)


def _gaps(found: Sequence[Line], areas: dict[str, list[Points]]) -> Iterator[Examples]:
    step = 3 if "spaces" in areas else 1  # rendered words are many, and much alike
    all_gaps = [Gaps(line) for line in found[::step] if len(line.runs)]
    if not (all_gaps := [gaps for gaps in all_gaps if len(gaps.widths)]):
        return
    if "spaces" in areas:
        places = np.concatenate([gaps.line.on_page(gaps.places, 0) for gaps in all_gaps])
        answers = (_holders(areas["spaces"], places) >= 0).astype(float)
    else:
        sides = [gaps.line.on_page(gaps.middles, gaps.depths) for gaps in all_gaps]
        left = _holders(areas["words"], np.concatenate([points[:-1] for points in sides]))
        right = _holders(areas["words"], np.concatenate([points[1:] for points in sides]))
        answers = np.where((left < 0) | (right < 0), -1.0, left != right)
    yield Examples("words", np.concatenate([gaps.traits for gaps in all_gaps]), answers)


def _holders(outlines: list[Points], points: Points) -> Points:
    """The number of the outline around each point, or -1."""
    holders, tree = np.full(len(points), -1.0), shapely.STRtree([*map(shapely.Polygon, outlines)])
    inside, around = tree.query(shapely.points(points), "intersects")
    holders[inside] = around
    return holders
