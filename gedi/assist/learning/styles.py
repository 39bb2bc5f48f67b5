"""How loosely a user draws each type: the margins that they leave around what was found."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gedi.assist.boxes import edges_of
from gedi.assist.learning.candidates import Candidate
from gedi.assist.learning.lessons import RIGHT, Label, Lesson
from gedi.model.shapes import Box, Points

Styles = dict[tuple[str, str], list[float]]  # margins, by source and type
Matches = Sequence[tuple[Candidate, Label]]

_TOLERANCE = 0.01  # of the ink IoU, which may be lost to have the user's kind of shape


def styles_of(lessons: Sequence[Lesson], each: Sequence[Matches], level: int) -> Styles:
    """Only where a box with the usual margins does better than the shape that was found."""
    margins = defaultdict(list)
    for lesson, matches in zip(lessons, each, strict=True):
        for found, label in matches:
            ours, theirs = edges_of([found.shape, label.shape])
            margins[found.source, label.type].append((theirs - ours) / lesson.measures.unit)
    styles = {key: _agreed(np.array(some)) for key, some in margins.items()}
    gains = dict.fromkeys(styles, 0.0)
    for lesson, matches in zip(lessons, each, strict=True):
        shapes = [lesson.boxed(c.shape, styles[c.source, label.type]) for c, label in matches]
        shapes += (found.shape for found, _ in matches)
        boxed, plain = lesson.nearest(shapes, level)[1][:, 0].clip(0, RIGHT + 0.1).reshape(2, -1)
        for (found, label), gain in zip(matches, boxed - plain, strict=True):
            liking = _TOLERANCE if type(label.shape) is Box else -_TOLERANCE
            gains[found.source, label.type] += gain + liking
    return {key: own for key, own in styles.items() if gains[key] > 0}


def _agreed(margins: Points) -> list[float]:
    """As much as most zones have. A few zones are trusted less."""
    low, high = np.quantile(margins, (0.3, 0.7), axis=0)
    return list((np.clip(0, low, high) * len(margins) / (len(margins) + 1)).tolist())
