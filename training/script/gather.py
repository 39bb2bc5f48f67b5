"""Renders strips of lines, and cuts others from real pages. Each kind goes to a file of its own."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from gedi.assist import pictures
from gedi.assist.content.script import pieces_of
from gedi.assist.content.script_pieces import CODES, LINE_HEIGHT, Piece
from gedi.assist.layout.orientation import upright
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from training import splits
from training.script import fonts
from training.script.rendering import Pen
from training.sheets import Grey

_ROWS, _COLUMNS = 48, 224  # room to shift, turn and stretch a piece in
_RENDERED, _OF_A_PAGE = 3000, 90
# The script of each set, and how many of its pages to take.
_SETS = {
    "handwriting-arabic": ("Arab", 15),
    "layout-japanese": ("Jpan", 4),
    "handwriting-latin": ("Latn", 48),
    **dict.fromkeys(("typescripts", "print-books", "print-dta", "tobacco800"), ("Latn", 14)),
}


def rendered(script: str, rng: Generator) -> Iterator[Grey]:
    """With no script, numbers."""
    families = fonts.families(script or "Latn", "train")
    for _ in range(_RENDERED // 4):
        family = families[rng.integers(len(families))]
        pen = Pen.of(script or "Latn", "train", family[rng.integers(len(family))], 36, rng)
        ink = pen.drawn(pen.text(36 if pen.vertical else 80) if script else _numbers(rng))
        shares = ink.sum(axis=1).cumsum() / max(1, ink.sum())
        top, middle, bottom = np.searchsorted(shares, (0.002, 0.5, 0.998))
        height = max(18, 1.1 * float(bottom - top))
        length, page = height * _COLUMNS / LINE_HEIGHT, 255 - np.pad(ink, 1)
        for x in np.linspace(0, max(0, ink.shape[1] - length), 4):
            start = np.array([x, middle + 1.5])
            yield _strip(page, start + np.array([length / 2, 0]), np.array([1, 0]), height)


def bare(rng: Generator) -> Iterator[Grey]:
    """Paper with a worn rule, or with only grain. The page network takes some of it for lines."""
    for _ in range(_RENDERED):
        grain = rng.normal(
            215, rng.uniform(0, 30), np.array([_ROWS, _COLUMNS]) * rng.integers(2, 5) // 4
        )
        strip, top = cv2.resize(grain, (_COLUMNS, _ROWS)), int(rng.normal(_ROWS / 2, 2))
        wear = np.interp(np.linspace(0, rng.uniform(8, 90), _COLUMNS), range(91), rng.random(91))
        strip[top : top + rng.integers(-3, 6), wear > rng.uniform(0, 0.7)] = 0
        yield strip.clip(0, 255).astype(np.uint8)


def real(scan: Scan, rng: Generator) -> tuple[list[Grey], list[Grey]]:
    """Strips of lines, and of no line: those lie anywhere, and are far too large or too small."""
    grey, lines = scan.once(pictures.grey), upright(scan)[1]
    pieces = [
        p for n in lines if n.confidence > 0.8 for p in pieces_of(n, columns=_COLUMNS * 2 // 3)
    ]
    if not (pieces := [piece for piece in pieces if piece.columns > _COLUMNS / 2]):
        return [], []
    chosen = (pieces[at] for at in rng.permutation(len(pieces))[:_OF_A_PAGE])
    writing = [_strip(grey, (a + b) / 2, b - a, height) for a, b, height in chosen]
    others = [
        _strip(grey, rng.random(2) * grey.shape[::-1], way, pieces[0].height * scale)
        for way in (*np.eye(2), *rng.normal(size=(2, 2)))
        for scale in (0.15, 0.25, 6, 12)
    ]
    return writing, others


def _strip(grey: Grey, middle: np.ndarray, way: np.ndarray, height: float) -> Grey:
    half = way / np.hypot(*way) * height * _COLUMNS / LINE_HEIGHT / 2
    return Piece(middle - half, middle + half, height).picture(grey, _ROWS)


def _numbers(rng: Generator) -> str:
    stops = [" ", " ", "   ", ".", ",", "-", "/", ". ", " . . . . . . ", " ______ ", "% ", " * "]
    return "".join(
        f"{rng.integers(10 ** rng.integers(1, 5))}{rng.choice(stops)}" for _ in range(20)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("out", type=Path)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    cv2.setNumThreads(1)
    options.out.mkdir(parents=True, exist_ok=True)
    for script in (*CODES, ""):
        np.save(options.out / f"{script or 'none'}.rendered.npy", [*rendered(script, rng)])
    np.save(options.out / "none.rendered-bare.npy", [*bare(rng)])
    for name, (script, most) in _SETS.items():
        images = splits.images(options.data / name, "train")
        found = [
            real(Scan(PageImage(images[at])), rng) for at in rng.permutation(len(images))[:most]
        ]
        for label, strips in zip((script, "none"), zip(*found, strict=True), strict=True):
            np.save(options.out / f"{label}.{name}.npy", [s for some in strips for s in some])


if __name__ == "__main__":
    main()
