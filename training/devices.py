"""Random stamps and logos, as ink. The public sets have few of either, and those much alike."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.figures import clouds, figure
from training.sheets import Grey
from training.typefaces import Typeface, any_script

_SIDE = 200


def stamp(fonts: Path, rng: Generator) -> Grey:
    face = Typeface(fonts, any_script(rng), False, 24, rng, spaced=0.3)
    ink = (_seal if rng.random() < 0.62 else _label)(fonts, face, rng)
    ink = _turned(ink, rng.uniform(-180, 180) if rng.random() < 0.3 else rng.normal(0, 12))
    pressure = rng.uniform(0.75, 1.3) + rng.uniform(0, 0.4) * clouds(ink.shape, 120, rng)
    pressure += rng.uniform(0, 0.4) * clouds(ink.shape, 6, rng)
    return np.asarray(ink * pressure.clip(0, 1) * rng.uniform(0.3, 1), np.uint8)


def logo(fonts: Path, rng: Generator) -> Grey:
    """A letter or an emblem, often set in a shape or cut out of it."""
    ink = np.zeros((_SIDE, round(_SIDE * rng.choice([1, 1, rng.uniform(0.7, 2.2)]))), np.uint8)
    solid = rng.random() < 0.5
    _rim(ink, int(rng.integers(4)), 8, -1 if solid else int(rng.integers(4, 14)), rng)
    middle = np.zeros_like(ink)
    _fit(_emblem(fonts, rng), middle, rng.uniform(0.5, 0.8))
    return _trimmed(np.asarray(cv2.absdiff(ink, middle), np.uint8))


def _seal(fonts: Path, face: Typeface, rng: Generator) -> Grey:
    """Round or oval, with a legend around its rim."""
    radius, depth = _SIDE // 2, int(rng.integers(18, 36))
    ring = np.zeros((radius, 4 * radius), np.uint8)  # unrolled, with the rim at the top
    if rng.random() < 0.85:
        legend = _row(face, int(rng.integers(2, 6)))
        length = round(ring.shape[1] * rng.uniform(0.45, 0.97))
        ring[9 : 9 + depth, :length] = cv2.resize(legend, (length, depth))
    for place, chance in ((1, 0.95), (7, 0.3), (depth + 12, 0.5)):
        ring[place : place + rng.integers(2, 6)] |= np.uint8(255 * (rng.random() < chance))
    polar = np.roll(np.rot90(ring, -1), rng.integers(4 * radius), axis=0)
    way = cv2.WARP_INVERSE_MAP | cv2.WARP_FILL_OUTLIERS | cv2.INTER_LINEAR
    ink = np.asarray(cv2.warpPolar(polar, (_SIDE, _SIDE), (radius, radius), radius, way), np.uint8)
    middle = _emblem(fonts, rng) if rng.random() < 0.55 else _rows(face, rng)
    _fit(middle, ink, 0.75 * (radius - depth - 10) / radius)
    oval = rng.choice([1, 1, rng.uniform(0.5, 1.25)])
    return np.asarray(cv2.resize(ink, None, fx=1, fy=oval, interpolation=cv2.INTER_AREA), np.uint8)


def _label(_fonts: Path, face: Typeface, rng: Generator) -> Grey:
    """A few words, mostly in a frame."""
    ink = np.pad(_rows(face, rng), int(rng.integers(12, 24)))
    for inset in (3, 8)[: rng.choice(3, p=(0.2, 0.6, 0.2))]:
        _rim(ink, int(rng.choice([1, 1, 2])), inset, int(rng.integers(2, 5)), rng)
    return ink


def _rim(ink: Grey, kind: int, inset: int, thickness: int, rng: Generator) -> None:
    """An oval, a box, a rounded box or a polygon."""
    angles = np.linspace(0, 2 * np.pi, rng.integers(3, 8) if kind == 3 else 64, endpoint=False)
    corners = np.column_stack([np.sin(angles), -np.cos(angles)])
    corners = np.sign(corners) * abs(corners) ** (1, 0.02, 0.3, 1)[kind]
    half = np.array(ink.shape[::-1]) / 2
    outline = np.rint(half + corners * (half - inset)).astype(np.int32)
    cv2.drawContours(ink, [outline], 0, 255, thickness, cv2.LINE_AA)


def _emblem(fonts: Path, rng: Generator) -> Grey:
    if (luck := rng.random()) < 0.25:
        return figure(90, 90, rng)
    face = Typeface(fonts, "ornaments" if luck < 0.6 else "latin", rng.random() < 0.2, 80, rng)
    return _trimmed(face.drawn(face.text()[: rng.integers(1, 4)].upper()).ink)


def _row(face: Typeface, count: int) -> Grey:
    return _trimmed(face.drawn(" ".join(face.text() for _ in range(count)).upper()).ink)


def _rows(face: Typeface, rng: Generator) -> Grey:
    rows = [_row(face, int(rng.integers(1, 3))) for _ in range(rng.integers(1, 5))]
    width = max(row.shape[1] for row in rows)
    spare = ((row, width - row.shape[1]) for row in rows)
    return np.vstack([np.pad(row, ((4, 4), (n // 2, n - n // 2))) for row, n in spare])


def _fit(part: Grey, ink: Grey, share: float) -> None:
    """Into the middle."""
    size = np.maximum(1, share * min(np.divide(ink.shape, part.shape)) * np.array(part.shape))
    (height, width), (top, left) = size.astype(int), ((ink.shape - size) // 2).astype(int)
    part = np.asarray(cv2.resize(part, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    ink[top : top + height, left : left + width] |= part


def _turned(ink: Grey, degrees: float) -> Grey:
    side = int(np.hypot(*ink.shape))
    turn = cv2.getRotationMatrix2D((ink.shape[1] / 2, len(ink) / 2), degrees, 1)
    turn[:, 2] += (side - np.array(ink.shape[::-1])) / 2
    return _trimmed(np.asarray(cv2.warpAffine(ink, turn, (side, side)), np.uint8))


def _trimmed(ink: Grey) -> Grey:
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + max(1, height), left : left + max(1, width)]
