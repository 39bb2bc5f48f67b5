"""Finds where a form lies on another scan of it: shifted, scaled and slightly turned."""

from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.similar.sketch import Landmarks, Sketch
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

_STEP, _LANDMARKS = 2, 2500
_DISTINCT = 0.9  # a match's distance over the next one's
_TOLERANCE = 3.0  # pixels of the sketch
_FEWEST = 12  # matches that agree
_MOST_SCALE, _MOST_TURN = 1.5, np.radians(12)


class Alignment(NamedTuple):
    matrix: Points  # (2, 3), from the form's pixels to the page's
    matches: int

    def moved(self, points: Points) -> Points:
        return np.asarray(points @ self.matrix[:, :2].T + self.matrix[:, 2])

    @property
    def confidence(self) -> float:
        return self.matches / (self.matches + _FEWEST)


class Pattern(NamedTuple):
    """What is needed of a page to align it."""

    landmarks: Landmarks
    scale: Points

    @classmethod
    def of(cls, scan: Scan) -> "Pattern":
        sketch = scan.once(Sketch.of)
        return cls(sketch.landmarks(_STEP, _LANDMARKS), sketch.scale)


def align(form: Pattern, page: Pattern) -> Alignment | None:
    """None if too little of the form is found in one arrangement."""
    ours, theirs = _matches(form.landmarks, page.landmarks)
    if len(ours) < _FEWEST:
        return None
    matrix, agreeing = cv2.estimateAffinePartial2D(
        ours, theirs, ransacReprojThreshold=_TOLERANCE, maxIters=20_000, confidence=0.9999
    )
    if (matches := int(agreeing.sum())) < _FEWEST:
        return None
    scale, turn = np.hypot(*matrix[:, 0]), np.arctan2(matrix[1, 0], matrix[0, 0])
    if not 1 / _MOST_SCALE < scale < _MOST_SCALE or abs(turn) > _MOST_TURN:
        return None
    return Alignment(matrix * np.append(form.scale, 1) / page.scale[:, None], matches)


def _matches(ours: Landmarks, theirs: Landmarks) -> tuple[Points, Points]:
    """The places of landmarks that are each other's nearest, and clearly so."""
    if min(len(ours.points), len(theirs.points)) < _FEWEST:
        return ours.points[:0], theirs.points[:0]
    distances = np.maximum(2 - 2 * ours.traits @ theirs.traits.T, 0)  # squared
    nearest, (first, second) = distances.argmin(axis=1), np.partition(distances, 1)[:, :2].T
    mutual = distances.min(axis=0)[nearest] == first
    kept = mutual & (first < _DISTINCT**2 * second)
    return ours.points[kept], theirs.points[nearest[kept]]
