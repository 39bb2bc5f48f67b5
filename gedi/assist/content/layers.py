"""Parts a page's ink into print, handwriting and noise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from gedi.assist import pictures
from gedi.assist.arrays import members
from gedi.assist.boxes import share_inside
from gedi.assist.content.things import likely_things
from gedi.assist.layout import channels
from gedi.assist.layout.maps import PageMaps
from gedi.assist.layout.orientation import upright
from gedi.assist.layout.words import words_of
from gedi.assist.networks import likelihood
from gedi.assist.proposals import CLUTTER, HANDWRITING, LIKELY, PRINT, SIGNATURE, TABLE, Proposal
from gedi.imaging.scan import Scan
from gedi.model.raster import filled
from gedi.model.runs import Runs
from gedi.model.shapes import Box, Pixels, Points, Shape

_SURE, _LEANING = 6, 0.6  # logits; the network is shy of handwriting amid print
_PULL, _ROUNDS = 0.8, 5  # of each neighbour, in logits
_NEAR = 0.8  # heights
_OF_ITS_WORD = 0.4  # how much a word's class counts for a piece of its ink
_GRAIN = 15  # shades: fainter ink is only the grain of blank paper
_LARGE_NOISE = 8  # heights: a box around more would cover writing


class Block(NamedTuple):
    shape: Shape
    runs: NDArray[np.int32]
    by_hand: Points  # a logit for each run
    height: float
    confidence: float  # that it is writing


def detect(scan: Scan, *, form: str) -> list[Proposal]:
    maps, blocks = upright(scan)[0], scan.once(_blocks)
    odds = _smoothed(blocks)
    noise = _rest(scan, blocks, [t.box for t in likely_things(scan) if t.type != TABLE])
    if form == "pixels":
        return _as_pixels(blocks, odds, noise)
    writing = [
        Proposal(HANDWRITING if odd > 0 else PRINT, block.shape, min(block.confidence, sure))
        for block, odd, sure in zip(blocks, odds, likelihood(abs(odds)).tolist(), strict=True)
    ]
    return writing + list(_noise_blocks(noise, maps))


def _blocks(scan: Scan) -> list[Block]:
    """The words, and each signature as one more, less the print that it crosses."""
    maps, lines = upright(scan)
    words = [
        Block(
            word.shape,
            runs := line.runs[word.runs],
            _by_hand(runs, maps),
            line.height,
            line.confidence,
        )
        for line in lines
        if line.confidence >= LIKELY
        for word in words_of(line, maps, 1)
    ]
    for _, box, confidence in (t for t in likely_things(scan) if t.type == SIGNATURE):
        words = [
            w for w in words if w.by_hand.mean() < 0 or share_inside(w.shape.bounds, box) < 0.5
        ]
        if ink := _ink_in(scan, box) - Runs(_runs_of(words)):
            sure = np.full(len(ink), float(_SURE))
            words.append(Block(box, ink.array, sure, 0, confidence))
    return words


def _runs_of(blocks: Sequence[Block]) -> NDArray[np.int32]:
    return np.concatenate([np.zeros((0, 3), np.int32), *(block.runs for block in blocks)])


def _ink_in(scan: Scan, box: Box) -> Runs:
    left, top, right, bottom = box.window_on(*scan.ink.shape[::-1])
    return Runs.from_mask(scan.ink[top:bottom, left:right], left, top)


def _middles(runs: NDArray[np.int32], maps: PageMaps) -> NDArray[np.intp]:
    """The columns and the rows of their cells."""
    places = np.column_stack([runs[:, 1:].mean(axis=1), runs[:, 0] + 0.5])
    return maps.cells_at(places / maps.cell - 0.5)


def _by_hand(runs: NDArray[np.int32], maps: PageMaps) -> Points:
    x, y = _middles(runs, maps)
    return np.asarray((maps.fine[channels.BY_HAND, y, x] + _LEANING).clip(-_SURE, _SURE), float)


def _smoothed(blocks: Sequence[Block]) -> Points:
    """A Markov random field over neighbouring words, solved by its mean field."""
    own = np.array([np.average(b.by_hand, weights=b.runs[:, 2] - b.runs[:, 1]) for b in blocks])
    edges = np.reshape([block.shape.bounds.window for block in blocks], (-1, 4))
    reach = _NEAR * np.outer([block.height for block in blocks], (-1, -1, 1, 1))
    one, other = shapely.STRtree(shapely.box(*edges.T)).query(shapely.box(*(edges + reach).T))
    one, other, odds = one[one != other], other[one != other], own
    for _ in range(_ROUNDS):
        pulls = np.bincount(one, np.tanh(odds[other] / 2), len(own))
        odds = own + _PULL * pulls / np.sqrt(np.bincount(one, minlength=len(own)).clip(1))
    return odds


def _rest(scan: Scan, blocks: Sequence[Block], things: Sequence[Box]) -> Runs:
    """Dots and accents that no line took still lie in their word."""
    shades, inked = scan.once(pictures.grey)[::3, ::3], scan.ink[::3, ::3]
    if inked.any() and np.quantile(shades, 0.9) - shades[inked].mean() < _GRAIN:
        return Runs()
    outlines = [block.shape.outline for block in blocks] + [box.outline for box in things]
    rest = Runs.from_mask(scan.ink) - Runs(_runs_of(blocks))
    return rest - filled(outlines, rest.window) if outlines else rest


def _as_pixels(blocks: Sequence[Block], odds: Points, noise: Runs) -> list[Proposal]:
    """Where a pen crosses a printed word, each keeps its own strokes."""
    runs = _runs_of(blocks)
    pieces = (b.by_hand + _OF_ITS_WORD * odd for b, odd in zip(blocks, odds, strict=True))
    by_hand = np.concatenate([[], *pieces]) > 0
    layers = {PRINT: Runs(runs[~by_hand]), HANDWRITING: Runs(runs[by_hand]), CLUTTER: noise}
    return [Proposal(type, Pixels(ink)) for type, ink in layers.items() if ink]


def _noise_blocks(noise: Runs, maps: PageMaps) -> Iterator[Proposal]:
    """Specks that lie close together are one."""
    height = float(np.median(maps.heights[::8, ::8]))
    x, y = _middles(noise.array, maps)
    taken = np.zeros(maps.fine.shape[1:], np.uint8)
    taken[y, x] = 1
    reach = np.ones((max(2, round(height)),) * 2, np.uint8)
    numbers = cv2.connectedComponents(cv2.dilate(taken, reach))[1][y, x] - 1
    doubts = likelihood(maps.fine[channels.INSIDE, y, x])
    for own in members(numbers):
        shape = Pixels(Runs(noise.array[own]))
        is_large = max(shape.bounds[2:]) > _LARGE_NOISE * height * maps.cell[0]
        yield Proposal(CLUTTER, shape if is_large else shape.bounds, 1 - float(doubts[own].mean()))
