"""Two views of one piece of ink, as if it had been written, boxed and scanned twice."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.alike.sketches import CELL, COLUMNS, ROWS

Array = NDArray[Any]

MARGIN = 1 / 8  # of a piece's own sides, kept around it
SIZE = 240, 90  # of a piece with that margin
_WORK = 192, 72  # of a view, until it is reduced to a sketch
_GRID = np.stack(np.meshgrid(*(np.linspace(-1, 1, n) for n in (17, 7))), -1).astype(np.float32)


class Views:
    def __init__(self, folder: Path, rng: np.random.Generator) -> None:
        self._hand, self._print = (np.load(folder / f"{kind}.npy") for kind in ("hand", "print"))
        self._rng = rng
        self._noise = cv2.GaussianBlur(rng.standard_normal((900, 900), np.float32), (0, 0), 1) * 3.5

    def pair(self) -> list[tuple[Array, Array]]:
        """Each is a sketch, and for each of its cells the place in the piece that it shows."""
        rng, draw = self._rng, self._rng.random()
        if draw < 0.35:
            scribble = self._scribble()
            return [self._view(scribble(), 1) for _ in range(2)]
        pieces, freedom = (self._hand, 1.0) if draw < 0.72 else (self._print, 0.45)
        piece = pieces[rng.integers(len(pieces))]
        return [self._view(piece, freedom) for _ in range(2)]

    def _scribble(self) -> Callable[[], Array]:
        """A signature, as a pen that swings while it travels. Each call signs it anew."""
        rng = self._rng
        count = int(rng.integers(10, 46))
        swing = np.where(rng.random(count) < 0.27, rng.uniform(1.5, 4, count), 0.6)
        swing[0] *= 2
        down = swing * (np.arange(count) % 2 - rng.uniform(0.4, 0.9, count))
        across = rng.uniform(0.1, 0.7, count).cumsum() + rng.normal(0, 0.45, count) * swing
        across -= down * rng.normal(0.4, 0.45)
        across[-1] += rng.normal(0, count / 8)
        points = np.column_stack([across, down - across * rng.normal(0.03, 0.05)])
        lifts = rng.random(count) < 0.1
        low, span = points.min(axis=0), np.ptp(points, axis=0)

        def sign() -> Array:
            shaken = points + rng.normal(0, 0.09, points.shape) * np.sqrt(swing)[:, None]
            places = ((shaken - low) / span + MARGIN) / (1 + 2 * MARGIN) * SIZE
            strokes = np.split(places, np.flatnonzero(lifts ^ (rng.random(count) < 0.03)))
            curves = [
                (8 * cv2.resize(s, (2, 6 * len(s)), interpolation=cv2.INTER_CUBIC)).astype(np.int32)
                for s in strokes
                if len(s) > 1
            ]
            paper = np.zeros(SIZE[::-1], np.uint8)
            return cv2.polylines(paper, curves, False, 255, int(rng.integers(1, 3)), cv2.LINE_AA, 3)

        return sign

    def _view(self, piece: Array, freedom: float) -> tuple[Array, Array]:
        rng = self._rng
        freedom *= rng.uniform(0.4, 1.3)
        spread = np.array([[0.05, 0.03, 0.05], [0.14, 0.11, 0.11]]) * freedom
        affine = np.eye(2, 3) + rng.normal(0, spread)
        sway = cv2.resize(rng.normal(size=(2, 6, 2)), (17, 7), interpolation=cv2.INTER_CUBIC)
        wobble = (sway + 0.45 * rng.normal(size=_GRID.shape)) * (0.03, 0.06) * freedom**2
        places = (_GRID @ affine[:, :2].T + affine[:, 2] + wobble) / (1 + 2 * MARGIN)
        pixels = _spread(((places + 1) / 2 * SIZE).astype(np.float32), _WORK)
        ink = cv2.remap(piece, pixels, None, cv2.INTER_LINEAR) / np.float32(255)
        ink = self._cluttered(self._reinked(ink), freedom)
        cells = cv2.resize(pixels, (COLUMNS // CELL, ROWS // CELL))
        return cv2.resize(ink, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA), cells

    def _reinked(self, ink: Array) -> Array:
        """Bolder or thinner, with ragged and broken strokes."""
        rng = self._rng
        if rng.random() < 0.15:
            return ink
        soft: Array = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.4))
        soft *= 1 / max(0.1, soft.max()) * (1 + self._grain() * np.float32(rng.uniform(0, 0.25)))
        return np.asarray(((soft - rng.uniform(0.14, 0.55)) * 5 + 0.5).clip(0, 1) * (soft > 0.04))

    def _cluttered(self, ink: Array, freedom: float) -> Array:
        """With a typed name or a greeting across it, a rule, or specks."""
        rng, (width, height) = self._rng, _WORK
        for middle in (0.05, 0.88):
            if rng.random() < 0.35 * freedom**2:
                tall, left = int(rng.integers(9, 24)), int(rng.integers(width // 3))
                words = self._print[rng.integers(len(self._print), size=rng.integers(1, 4))]
                size = int(min(width - left, len(words) * tall * rng.uniform(2.5, 4.5))), tall
                line = cv2.resize(np.hstack(list(words)), size, interpolation=cv2.INTER_AREA)
                top = int(np.clip(rng.normal(middle, 0.12) * height - tall / 2, 0, height - tall))
                ink[top : top + tall, left : left + size[0]] += line / 255
        if rng.random() < 0.15 * freedom:
            left, right = (int(y) for y in rng.normal(rng.uniform(0.6, 1) * height, 2, 2))
            cv2.line(ink, (0, left), (width, right), 1, int(rng.integers(1, 3)))
        if rng.random() < 0.12:
            ink += self._grain() > rng.uniform(1.6, 3)
        return np.asarray(ink.clip(0, 1), np.float32)

    def _grain(self) -> Array:
        x, y = self._rng.integers(700, size=2)
        return self._noise[y : y + _WORK[1], x : x + _WORK[0]]


def _spread(grid: Array, size: tuple[int, int]) -> Array:
    """Enlarged, with its corners at the corners."""
    scale = np.subtract(grid.shape[1::-1], 1) / np.subtract(size, 1)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrix = np.eye(2, 3) * scale[:, None]
    return cv2.warpAffine(grid, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
