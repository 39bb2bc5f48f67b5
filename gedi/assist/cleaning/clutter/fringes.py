"""The ink around a body of clutter that is no writing."""

import cv2
import numpy as np

from gedi.assist.arrays import Floats
from gedi.assist.cleaning.clutter.bodies import Bodies, distances, within
from gedi.assist.pictures import grown
from gedi.assist.sizes import marks_in
from gedi.model.runs import Mask, Window

# In letter sizes.
REACH = 8.0  # nothing further from a body matters
_RAGGED, _LOOSE = 0.6, 3.0  # how far from it attached bits and loose ones go with it

_GRAINY = 0.13 * 255  # writing has far fewer specks and pinholes
_TOUCHING = 3  # pixels


def fringe(bodies: Bodies, window: Window, body: Mask, rest: Mask) -> Mask:
    """Which of the `rest` of the ink in a window belongs to the body."""
    letter, body = bodies.letter, _with_grain(bodies, window, body)
    away = distances(body)
    marks = marks_in(rest := rest & (away > 1.5))
    count, places = len(marks.areas), np.flatnonzero(rest)
    numbers, spans = marks.labels.ravel()[places], away.ravel()[places]

    def share(mask: Mask) -> Floats:
        return np.asarray(np.bincount(numbers, mask.ravel()[places], count) / marks.areas.clip(1))

    nearest, farthest = np.full(count, np.inf, np.float32), np.zeros(count, np.float32)
    np.minimum.at(nearest, numbers, spans)
    if bodies.is_whole:  # the thin end of a border clings to the page's edge
        y, x = np.divmod(places, rest.shape[1]) + np.array([[window[1]], [window[0]]])
        height, width = bodies.ink.shape
        spans = np.min([spans, x, y, width - x, height - y], axis=0).astype(np.float32)
    np.maximum.at(farthest, numbers, spans)
    ragged = (nearest < _TOUCHING) & (farthest < _RAGGED * letter)
    small = marks.areas < (letter / 2.5) ** 2
    thick = (share(within(bodies.marks.labels, window) > 0) > 0.75) & (farthest < REACH * letter)
    letters = (~small & ~thick & ~ragged & (nearest >= _TOUCHING)).take(marks.labels)
    dots = share(grown(letters, round(letter / 2), round(letter / 2))) > 0
    loose = ((small & ~dots) | thick) & (nearest < _LOOSE * letter)
    return np.asarray((ragged | loose).take(marks.labels) | (away <= 1.5))


def _with_grain(bodies: Bodies, window: Window, body: Mask) -> Mask:
    """A shadow that fades out becomes a spray of specks."""
    size = round(bodies.letter) | 1
    grainy = cv2.blur(within(bodies.grain, window), (size, size)) > _GRAINY
    if not grainy.any():
        return body
    labels = marks_in(grainy | body).labels
    return np.asarray(labels == labels.flat[body.argmax()])
