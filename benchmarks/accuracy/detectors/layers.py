"""Print, handwriting and noise, on pages composed from real print and real handwriting."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.accuracy.detectors.rows import Row
from gedi.assist.cleaning import degrading
from gedi.assist.detectors import Request, propose
from gedi.assist.pictures import black_on_white
from gedi.assist.proposals import CLUTTER, HANDWRITING, PRINT, likely
from gedi.imaging.decode import PageImage, Picture
from gedi.imaging.scan import Scan
from gedi.model.raster import runs_of
from gedi.model.runs import Mask
from gedi.model.shapes import Shape
from gedi.model.zone import Zone
from training import splits, truth

_LAYERS = PRINT, HANDWRITING, CLUTTER  # numbered from 1
NOISE = len(_LAYERS)
_PRINT = "typescripts", "print-books", "print-dta"
_HANDS = "handwriting-latin", "handwriting-arabic"
_PAGES, _NOTES, _CROSSING = 20, 14, 0.2


def rows(data: Path, part: splits.Part) -> Iterator[Row]:
    blocks, pixels = np.zeros((2, 4, 4))  # by the true layer and the one found; 0 is none
    pages = list(composed(data, part))
    for layers in pages:
        scan = Scan(black_on_white(layers > 0))
        for block in likely(propose(Request("layers"), scan)):
            counts = np.bincount(_under(block.shape, layers), minlength=4)
            blocks[1 + counts[1:].argmax(), 1 + _LAYERS.index(block.type)] += 1
        pixels[1:, 0] += np.bincount(layers.ravel(), minlength=4)[1:]
        for layer in propose(Request("layers", settings={"form": "pixels"}), scan):
            counts = np.bincount(_under(layer.shape, layers), minlength=4)[1:]
            pixels[1:, 1 + _LAYERS.index(layer.type)] += counts
            pixels[1:, 0] -= counts
    start = "layers", "network", "composed from real ink", len(pages)
    for unit, table, targets in (("blocks", blocks, (98, 90)), ("pixels", pixels, (None, None))):
        yield Row(*start, f"{unit} right", 100 * table.trace() / table.sum(), targets[0])
        precision = 100 * table[2, 2] / table[:, 2].sum()
        yield Row(*start, f"{unit}: precision on handwriting", precision, targets[1])
        for at, name in enumerate(_LAYERS, 1):
            measure = f"{unit}: recall of {table[at].sum():,.0f} {name}"
            yield Row(*start, measure, 100 * table[at, at] / table[at].sum())


def composed(data: Path, part: splits.Part) -> Iterator[Picture]:
    """The number of each pixel's layer. A fifth of the notes fall anywhere, also on the print."""
    prints, hands = (
        [image for name in names for image in splits.images(data / name, part)]
        for names in (_PRINT, _HANDS)
    )
    for seed, image in enumerate(prints[:: -(-len(prints) // _PAGES)]):
        rng, lines = np.random.default_rng(seed), truth.lines(image)
        ink, first = Scan(PageImage(image)).ink, rng.integers(len(lines))
        height = float(np.median([_height(line) for line in lines]))
        layers = np.zeros(ink.shape, np.uint8)
        for line in lines[:first] + lines[first + len(lines) // 3 :]:  # which leaves room
            _lay(layers, _ink_of(line, ink), 1, *line.shape.bounds.window_on(*ink.shape[::-1])[:2])
        for note in _notes(hands[rng.integers(len(hands))], height, rng):
            _place(layers, note, round(height / 3), rng)
        specks = degrading.noisy(np.full(ink.shape, 255, np.uint8), rng, 0.03) < 128
        layers[(degrading.clutter(ink.shape, rng, 0.5) | specks) & (layers == 0)] = NOISE
        yield layers


def _notes(image: Path, height: float, rng: Generator) -> Iterator[Mask]:
    ink = Scan(PageImage(image)).ink
    lines = [line for line in truth.lines(image) if line.type != "printed" and line.shape.area > 20]
    size = rng.uniform(1, 1.8) * height / float(np.median([_height(line) for line in lines]))
    for at in rng.integers(len(lines), size=_NOTES):
        note = cv2.resize(_ink_of(lines[at], ink) * np.float32(1), None, fx=size, fy=size) > 0.4
        yield note[:, : round(rng.uniform(5, 18) * height)]


def _place(layers: Picture, note: Mask, margin: int, rng: Generator) -> None:
    anywhere = rng.random() < _CROSSING
    for top, left in rng.integers(np.subtract(layers.shape, note.shape).clip(1), size=(60, 2)):
        rows = slice(max(0, top - margin), top + len(note) + margin)
        columns = slice(max(0, left - margin), left + note.shape[1] + margin)
        if anywhere or not layers[rows, columns].any():
            _lay(layers, note, 2, left, top)
            return


def _lay(layers: Picture, ink: Mask, layer: int, left: int, top: int) -> None:
    part = layers[top:, left:][: len(ink), : ink.shape[1]]
    part[ink[: len(part), : part.shape[1]]] = layer


def _height(line: Zone) -> float:
    return line.shape.area / max(1, *line.shape.bounds[2:])


def _ink_of(line: Zone, ink: Mask) -> Mask:
    left, top, right, bottom = window = line.shape.bounds.window_on(*ink.shape[::-1])
    return runs_of(line.shape, window).mask(window) & ink[top:bottom, left:right]


def _under(shape: Shape, layers: Picture) -> Picture:
    left, top, right, bottom = window = shape.bounds.window_on(*layers.shape[::-1])
    return np.asarray(layers[top:bottom, left:right][runs_of(shape, window).mask(window)])
