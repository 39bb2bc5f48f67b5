"""All that learning needs of a page's image. No model and no label has any part in it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist import pictures
from gedi.assist.boxes import Edges, edges_of
from gedi.assist.content.thing_candidates import thing_maps
from gedi.assist.layout import channels, detectors, neighbours
from gedi.assist.layout.line import Line
from gedi.assist.layout.maps import COARSE_STEP, PageMaps
from gedi.assist.layout.order import frame_of
from gedi.assist.layout.orientation import upright
from gedi.assist.layout.regions import ties_of
from gedi.assist.layout.words import words_of
from gedi.assist.networks import likelihood
from gedi.assist.proposals import LIKELY, Proposal
from gedi.assist.reading_order import reads_leftwards
from gedi.imaging.bits import Bits, packed
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

_HOPELESS = 0.1  # a line's confidence
_FAR = 10  # heights: some users take all of a page's writing for one zone
INK_SIDE = 2000  # pixels, at most
_MOST_MARKS = 40
PAIR_TRAITS = 34


class Analysis(NamedTuple):
    usual: list[Proposal]  # what `page` proposes
    lines: list[Proposal]
    size: Points  # the page's width and height
    frame: Points  # see `order.frame_of`
    looks: Points  # a row for each line, which begins with the logarithm of its height
    pairs: NDArray[np.intp]  # of lines that are neighbours
    pair_traits: Points
    ties: Points  # the bundled judge's chance that a pair is in one zone
    words: Points  # edges, and a confidence
    marks: Edges  # of the ink that is in no line
    maps: NDArray[np.uint8]  # (row, column, channel) over the page
    ink: Bits  # of every so many pixels


def analyse(scan: Scan) -> Analysis:
    usual = detectors.page(scan, depth="lines", direction="auto", grouping=0.5, reach=1.0)
    maps, every = upright(scan)
    lines = [line for line in every if line.confidence > _HOPELESS]
    leftwards = reads_leftwards(scan, "auto")
    words = [word for line in lines for word in words_of(line, maps, 1)]
    step = pictures.step_for(scan.ink.shape, INK_SIDE)
    return Analysis(
        usual,
        [detectors.as_line(line) for line in lines],
        np.array(scan.ink.shape[::-1], float),
        frame_of(lines, leftwards),
        np.array([_looks(line) for line in lines]).reshape(-1, 7),
        *_pairs(maps, lines),
        np.column_stack([edges_of(w.shape for w in words), [w.confidence for w in words]]),
        _marks(scan, maps, lines),
        _stack(scan, maps),
        packed(scan.ink[::step, ::step]),
    )


def _looks(line: Line) -> list[float]:
    sizes = np.log([*neighbours.looks_of(line), line.lengths.sum() + 1])
    return [*sizes, line.band.handwritten, line.confidence]


def _pairs(maps: PageMaps, lines: Sequence[Line]) -> tuple[NDArray[np.intp], Points, Points]:
    """Those that the bundled judge knows, and the nearest beyond where a line has none."""
    likely = [at for at, line in enumerate(lines) if line.confidence >= LIKELY]
    judged = ties_of(maps, [lines[at] for at in likely])
    ties = {(likely[first], likely[second]): tie for (first, second), tie in judged.items()}
    found = list(neighbours.pairs_of(maps, lines))
    ends = {end for pair in found if not pair.beside for end in enumerate(pair[:2])}
    near = {pair[:2] for pair in found}
    for pair in neighbours.pairs_of(maps, lines, _FAR):
        if pair[:2] not in near and (pair.beside or not ends.issuperset(enumerate(pair[:2]))):
            found.append(pair)
    if not found:
        return np.zeros((0, 2), np.intp), np.zeros((0, PAIR_TRAITS)), np.zeros(0)
    own = [(pair.share, np.clip(pair.seen, -6, 6)) for pair in found]
    pairs = np.array([pair[:2] for pair in found])
    traits = np.hstack([neighbours.traits(lines, found, maps.leftwards), own])
    return pairs, traits, np.array([ties.get(pair[:2], 0) for pair in found])


def _marks(scan: Scan, maps: PageMaps, lines: Sequence[Line]) -> Edges:
    """Such as ornaments, symbols and drop capitals. The largest first."""
    rows, columns = maps.fine.shape[1:]
    stray = (_shrunk(scan.ink.view(np.uint8) * np.uint8(255), (columns, rows)) > 40).view(np.uint8)
    for line in (line for line in lines if line.confidence >= LIKELY):
        cv2.fillPoly(stray, [np.rint(line.outline.outline / maps.cell).astype(np.int32)], 0)
    joined = cv2.morphologyEx(stray, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:]
    stats = stats[(stats[:, 2:4].min(axis=1) > 3) & (stats[:, 2:4].prod(axis=1) < stray.size / 2)]
    boxes = stats[np.argsort(-stats[:, 4])[:_MOST_MARKS], :4]
    corners = np.hstack([boxes[:, :2] - 0.5, boxes[:, :2] + boxes[:, 2:] + 0.5])
    return np.asarray((corners * np.tile(maps.cell, 2)).round().clip(0, scan.ink.shape[::-1] * 2))


def _stack(scan: Scan, maps: PageMaps) -> NDArray[np.uint8]:
    """The networks' outputs, whose meaning outlasts their weights; then shades and textures."""
    rows, columns = maps.coarse.shape[1:]
    fine = maps.fine[[channels.BAND, channels.ZONE, channels.SPACE, channels.BY_HAND]]
    seen = *fine, maps.coarse[channels.FIGURE], *scan.once(thing_maps)[: len(channels.THINGS)]
    colours = _shrunk(scan.pixels, (2 * COARSE_STEP * columns, 2 * COARSE_STEP * rows))
    shades = np.atleast_3d(colours).astype(np.float32) / 255
    red, green, blue = (shades[..., min(at, shades.shape[2] - 1)] for at in range(3))
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    layers = [
        scan.ink.view(np.uint8) * np.uint8(255),
        *(255 * likelihood(logits) for logits in seen),
        *(255 * abs(green - np.roll(green, step, (0, 1))) for step in steps),
        *(255 * green, 128 + 255 * (red - green), 128 + 255 * (green - blue)),
    ]
    shrunk = [_shrunk(layer, (columns, rows)) for layer in layers]
    return np.asarray(np.dstack(shrunk).clip(0, 255).round(), np.uint8)


def _shrunk(picture: NDArray[Any], size: tuple[int, int]) -> NDArray[Any]:
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
