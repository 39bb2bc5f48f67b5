"""Clutter is ink that is far thicker than writing: borders, blobs, punch holes and streaks.

The distance transform gives the thickness. What is too thick for a stroke forms a body, whose shape
and place tell it from a logo or a headline. Its ragged edge and the specks around it go with it,
while strokes that lead away from it stay."""

from collections.abc import Iterator

import cv2
import numpy as np

from gedi.assist.cleaning.clutter.bodies import bodies_of, dark_of, within
from gedi.assist.cleaning.clutter.fringes import REACH, fringe
from gedi.assist.cleaning.clutter.judging import strengths
from gedi.assist.cleaning.confidence import DOUBTFUL, confidence
from gedi.assist.cleaning.removing import without
from gedi.assist.pictures import grown
from gedi.assist.proposals import CLUTTER, LIKELY, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask, Runs, Window
from gedi.model.shapes import Pixels

_HALO = 3  # pixels


def detect(scan: Scan, *, sensitivity: float) -> list[Proposal]:
    return [
        Proposal(CLUTTER, Pixels(runs), sure)
        for window, mask, sure in _pieces(scan, sensitivity, DOUBTFUL)
        if (runs := Runs.from_mask(mask, *window[:2]))
    ]


def remove(scan: Scan, *, sensitivity: float, output: str) -> Picture:
    clutter = np.zeros(scan.ink.shape, bool)
    for window, mask, _ in _pieces(scan, sensitivity, LIKELY):
        within(clutter, window)[:] |= mask
    # The soft edge of a shadow would be left as an outline.
    halo = grown(clutter, _HALO, _HALO) > scan.once(dark_of)
    return without(scan, np.logical_or(clutter, halo, out=clutter), output)


def _pieces(scan: Scan, sensitivity: float, least: float) -> Iterator[tuple[Window, Mask, float]]:
    """With their confidences, the surest first. No pixel is in two of them."""
    bodies = scan.once(bodies_of)
    free, step = bodies.ink.copy(), bodies.step
    for number, strength in scan.once(strengths):
        if (sure := confidence(strength, sensitivity)) < least:
            return
        left, top, right, bottom = window = bodies.window(number, REACH * bodies.letter)
        rest, body = within(free, window), bodies.mask(number, window)
        if (rest & body).any():
            found = rest & (body | fringe(bodies, window, body, rest & ~body))
            rest &= ~found
            window = step * left, step * top, step * right, step * bottom
            dark = within(scan.once(dark_of), window)
            large = cv2.resize(found.view(np.uint8), None, None, step, step, cv2.INTER_NEAREST)
            yield window, dark & large[: len(dark), : dark.shape[1]].view(bool), sure
