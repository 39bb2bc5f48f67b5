"""Random pictures of the kinds that pages have, as ink."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.sheets import Grey


def figure(height: int, width: int, rng: Generator) -> Grey:
    ink = np.zeros((height, width), np.uint8)
    (_photograph, _engraving, _chart, _diagram)[rng.integers(4)](ink, rng)
    if rng.random() < 0.3:
        cv2.rectangle(ink, (1, 1), (width - 2, height - 2), 255, 2)
    return ink


def clouds(shape: tuple[int, ...], cell: float, rng: Generator) -> NDArray[np.float32]:
    """Noise at all sizes from `cell` down, with a deviation of about 1."""
    total = np.zeros((2, 2), np.float32)
    for octave in range(5):
        size = [int(side / max(2, cell / 2**octave)) + 2 for side in shape[::-1]]
        total = np.asarray(cv2.resize(total, size, interpolation=cv2.INTER_CUBIC), np.float32)
        total += rng.standard_normal(total.shape, np.float32) * 0.6**octave
    return np.asarray(cv2.resize(total, shape[::-1]), np.float32)


def _photograph(ink: Grey, rng: Generator) -> None:
    tones = 130 + 45 * clouds(ink.shape, rng.uniform(30, 200), rng)
    tones += rng.uniform(-90, 90) * (clouds(ink.shape, 150, rng) > 0)
    dithered = rng.random() < 0.35
    ink[:] = 255 * (tones > rng.integers(0, 255, ink.shape)) if dithered else tones.clip(0, 255)


def _engraving(ink: Grey, rng: Generator) -> None:
    form = clouds(ink.shape, rng.uniform(25, 160), rng)
    y, x = np.ogrid[: ink.shape[0], : ink.shape[1]]
    hatching = np.sin(np.float32(x * rng.uniform(-1, 1) + y * rng.uniform(-1.4, 1.4)) + 9 * form)
    strokes = (hatching + form > 0.7) | (abs(form) < 0.06)
    oval = np.hypot(2 * x / ink.shape[1] - 1, 2 * y / ink.shape[0] - 1) + 0.1 * form
    ink[strokes & (oval < rng.choice([0.95, 9]))] = 255


def _chart(ink: Grey, rng: Generator) -> None:
    height, width = ink.shape
    cv2.polylines(ink, [np.array([(2, 0), (2, height - 3), (width, height - 3)])], False, 255, 2)
    places = np.linspace(8, width - 8, rng.integers(5, 40)).astype(int)
    for y in range(0, height, height // 5 + 1) if rng.random() < 0.4 else ():
        cv2.line(ink, (0, y), (width, y), 130)
    for _ in range(rng.integers(1, 4)):
        values = (height * (0.5 + rng.normal(0, 0.08, len(places)).cumsum())).astype(int)
        points, kind, tone = (
            np.column_stack([places, values]),
            rng.integers(3),
            int(rng.integers(90, 256)),
        )
        cv2.polylines(ink, [points] * int(kind == 0), False, tone, 2, cv2.LINE_AA)
        for x, y in points.tolist():
            if kind == 1:
                cv2.rectangle(ink, (x, y), (x + width // len(places) // 2, height), tone, -1)
            else:
                cv2.circle(ink, (x, y), 4, tone, -1)


def _diagram(ink: Grey, rng: Generator) -> None:
    for _ in range(rng.integers(6, 30)):
        start, end = (rng.random((2, 2)) * ink.shape[::-1]).astype(int).tolist()
        thickness = int(rng.integers(1, 4))
        if rng.random() < 0.3:
            cv2.circle(ink, start, int(rng.uniform(0.02, 0.3) * min(ink.shape)), 255, thickness)
        else:
            (cv2.line, cv2.rectangle)[rng.integers(2)](ink, start, end, 255, thickness)
