"""Handwriting, pen strokes and rubber stamps: the marks that never come out the same twice."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from .ink import Ink, Point, path, union
from .noise import Array, clouds, noise, ramp
from .typeset import Face, Text


@dataclass(frozen=True)
class Hand:
    face: Face
    rng: Generator
    slant: float = 0.2

    def write(self, contents: str, x: float, baseline: float, degrees: float = 0) -> Text:
        start, words = (x, baseline), []
        for word in contents.split():
            wide, tall = self.rng.normal(1, 0.05, 2)
            lean, climb = self.rng.normal(self.slant, 0.05), self.rng.normal(0, 0.015)
            affine = np.array([[wide, -lean, x], [climb, tall, self.rng.normal(baseline, 1.3)]])
            words.append(self.face.line(word, 0, 0).ink.mapped(affine))
            x += self.face.width(word) * wide + self.face.size * self.rng.uniform(0.4, 0.62)
        return Text(contents, self._unsteady(union(words).turned(degrees, start)))

    def stroke(self, points: Sequence[Point], width: float = 2.4) -> Ink:
        """A smooth (Catmull-Rom) curve through the points."""
        knots = np.array([points[0], *points, points[-1]], dtype=float)
        basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
        weights = np.vander(np.linspace(0, 1, 16), 4, increasing=True) @ basis
        curve = np.vstack([weights @ knots[n : n + 4] for n in range(len(points) - 1)])
        # Drawn twice, a little apart, so that the line swells and thins like a nib's.
        return self._unsteady(union(path(curve + nib, width * 0.7) for nib in (0, width * 0.3)))

    def _unsteady(self, ink: Ink) -> Ink:
        """Bends the shapes and varies the pressure, so that no two letters are alike."""
        ink = ink.padded(6)
        shape = ink.coverage.shape
        grid: Array = np.indices(shape, dtype=np.float32)
        columns = grid[1] + 1.3 * noise(self.rng, shape, 22)
        rows = grid[0] + 1.6 * noise(self.rng, shape, 26)
        bent = cv2.remap(ink.coverage, columns, rows, cv2.INTER_CUBIC).clip(0, 1)
        pressure = noise(self.rng, shape, 16)
        swollen = bent ** np.exp(-0.25 * pressure)
        return ink.covering((swollen * (0.92 + 0.06 * pressure)).clip(0, 1))


def stamped(die: Ink, rng: Generator) -> Ink:
    """The patchy print of a rubber die, pressed harder on its left."""
    shape = die.coverage.shape
    pressure = np.linspace(1.8, 0.9, shape[1]) + 0.5 * clouds(rng, shape, 70)
    return die.covering(die.coverage * ramp(pressure + 0.6 * noise(rng, shape, 2), -0.6, 2.0))
