"""Seeded damage for pictures. The training imports it, so it needs only numpy and OpenCV.

Sizes go by the picture's longer side, so a page looks alike at any resolution."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Points = NDArray[np.float64]
Shape = tuple[int, ...]

_PAGE = 3300  # pixels: the page that the sizes below are for, at 300 dpi
_BAND = 256  # rows at a time, to save memory


def blurred(picture: Picture, rng: Generator, strength: float = 1.0) -> Picture:
    """Out of focus, and often more in one direction."""
    sigma = strength * rng.uniform(0.6, 1.6) * max(1, max(picture.shape) / _PAGE)
    across, down = sigma * rng.uniform(0.7, 1.3, 2) + 1e-3
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), across, sigmaY=down), np.uint8)


def noisy(picture: Picture, rng: Generator, strength: float = 1.0) -> Picture:
    """With grain, and black and white specks."""
    height, width = picture.shape[:2]
    spoilt, sigma = picture.copy(), strength * rng.uniform(4, 16)
    for top in range(0, height, _BAND):
        band = np.atleast_3d(spoilt[top : top + _BAND])
        grain = rng.standard_normal((len(band), width, 1), np.float32) * sigma
        band[:] = (band + grain).round().clip(0, 255)
    for shade in (0, 255):
        count = round(strength * rng.uniform(0, 0.001) * height * width)
        x, y = rng.integers(width, size=count), rng.integers(height, size=count)
        for dx, dy in rng.integers(2, size=(3, 2, count)):
            spoilt[np.minimum(y + dy, height - 1), np.minimum(x + dx, width - 1)] = shade
    return spoilt


def turned(picture: Picture, degrees: float, grow: bool = False) -> Picture:
    """Counter-clockwise about the centre, on bare paper. If it may `grow`, no corner is lost."""
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    size = np.array([width, height])
    if grow:
        size = np.ceil(np.abs(turn[:, :2]) @ size - 1e-6).astype(int)
        turn[:, 2] += (size - (width, height)) / 2
    step = max(1, min(height, width) // 200)
    paper = np.percentile(picture[::step, ::step], 75, axis=(0, 1), method="higher")
    fill = np.atleast_1d(paper).tolist()
    return np.asarray(
        cv2.warpAffine(picture, turn, size.tolist(), flags=cv2.INTER_CUBIC, borderValue=fill),
        np.uint8,
    )


def ruling(shape: Shape, rng: Generator, strength: float = 1.0) -> tuple[Mask, list[Points]]:
    """The ink of ruled paper, and the (x, y) along each rule. More `strength` is bolder."""
    mask, scale = np.zeros(shape[:2], bool), max(shape) / _PAGE
    height, width = mask.shape
    pitch = max(8, scale * rng.uniform(55, 150))
    thickness = max(1, strength * scale * rng.uniform(1.5, 5.5))
    slope, wear = np.tan(np.radians(rng.normal(0, 0.7))), rng.choice([0, 0.1, 0.25, 0.45])
    top, bottom = height * rng.uniform(0.01, 0.15), height * rng.uniform(0.9, 0.99)
    rows = np.arange(top, bottom, pitch)
    lines = _rules(mask, rows, slope, thickness, wear, rng)
    kind = rng.choice(["plain", "margin", "grid"], p=[0.55, 0.3, 0.15])
    if kind != "plain":
        margin = np.array([width * rng.uniform(0.08, 0.2)])
        columns = np.arange(pitch * rng.uniform(0.5, 1), width, pitch) if kind == "grid" else margin
        upright = _rules(mask.T, columns, -slope, thickness, wear, rng)
        lines += [line[:, ::-1] for line in upright]
    return mask, lines


def _rules(
    mask: Mask, rows: Points, slope: float, thickness: float, wear: float, rng: Generator
) -> list[Points]:
    """Draws rules across a mask. Those that would mostly miss it are left out."""
    height, width = mask.shape
    inset = width * rng.uniform(0, 0.1, 2) * rng.integers(2)
    x = np.arange(int(inset[0]), width - int(inset[1]))
    bow = rng.normal(0, 0.0012) * width * (2 * x / width - 1) ** 2
    lines = []
    for row in rows:
        y = row + rng.normal(0, thickness / 4) + (slope + rng.normal(0, 3e-4)) * (x - width / 2)
        y += bow
        if (on_page := (y >= 0) & (y < height)).mean() < 0.5:
            continue
        fading = (_waves((1, len(x)), width / 12, rng) + _waves((1, len(x)), width / 150, rng))[0]
        fading -= np.quantile(fading, min(0.8, wear * rng.uniform(0.3, 1.6))) if wear else -9
        half = thickness / 2 * np.clip(0.6 + fading, 0, 1)
        for offset in range(-int(thickness), int(thickness) + 2):
            ys = np.floor(y).astype(int) + offset
            inked = np.abs(ys + 0.5 - y) <= np.maximum(0.5, half + rng.normal(0, 0.2, len(x)))
            inked &= (fading > rng.normal(0, 0.1, len(x))) & (ys >= 0) & (ys < height)
            mask[ys[inked], x[inked]] = True
        along = np.column_stack([x + 0.5, y])[on_page]
        lines.append(along[np.linspace(0, len(along) - 1, 9).astype(int)])
    return lines


def clutter(shape: Shape, rng: Generator, strength: float = 1.0) -> Mask:
    """Black borders, blobs, punch holes and streaks, in fringes of specks."""
    height, width = shape[:2]
    step = max(1, max(shape) // 800)  # the outlines are smooth enough to be drawn small
    solid = np.zeros((-(-height // step), -(-width // step)), np.uint8)
    kinds = [_border, _border, _border, _blob, _blob, _holes, _streak]
    for at in [0, *rng.integers(len(kinds), size=rng.integers(1, 2 + round(3 * strength)))]:
        kinds[at](np.rot90(solid, int(rng.integers(4))), rng, strength)
    side, fringe = max(solid.shape), rng.choice([0.0005, 0.001, 0.003])
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3).clip(0, side)
    depth -= cv2.distanceTransform(1 - solid, cv2.DIST_L2, 3).clip(0, side)
    depth += _waves(solid.shape, side / 100, rng) * side * rng.uniform(0, 0.002)
    size = min(width, 2 * _PAGE), min(height, 2 * _PAGE)
    depth = cv2.resize(depth / (fringe * side), size)
    depth += _waves(size[::-1], max(size) / _PAGE * rng.uniform(2, 6), rng)
    inked = cv2.resize((depth > 0).view(np.uint8), (width, height), interpolation=cv2.INTER_NEAREST)
    return np.asarray(inked > 0)


def _border(solid: Picture, rng: Generator, strength: float) -> None:
    """Along the top, of even depth or as a wedge."""
    height, width = solid.shape
    ends = strength * height * rng.uniform(0.015, 0.08) * np.array([1, rng.uniform(-0.5, 1.5)])
    ragged = _waves((1, width), width / 10, rng)[0] * height * rng.uniform(0, 0.008)
    first, last = rng.permutation(ends)
    solid |= np.arange(height)[:, None] < np.linspace(first, last, width) + ragged


def _blob(solid: Picture, rng: Generator, strength: float) -> None:
    radii = strength * max(solid.shape) * rng.uniform(0.012, 0.06, 2)
    distance = _distances(solid, rng.uniform(0, solid.shape), radii)
    solid |= distance < 1 + 0.2 * _waves(solid.shape, radii.min(), rng)


def _holes(solid: Picture, rng: Generator, _strength: float) -> None:
    height, width = solid.shape
    radius, row = max(solid.shape) * rng.uniform(0.009, 0.014), height * rng.uniform(0.03, 0.06)
    for place in np.linspace(0.2, 0.8, rng.integers(2, 5)):
        solid |= _distances(solid, np.array([row, place * width]), np.array([radius] * 2)) < 1


def _streak(solid: Picture, rng: Generator, strength: float) -> None:
    """It runs in from the left edge."""
    height, width = solid.shape
    radii = np.array([strength * max(solid.shape) * rng.uniform(0.004, 0.01), width])
    radii[1] *= rng.uniform(0.4, 2)
    solid |= _distances(solid, np.array([rng.uniform(0, height), 0]), radii) < 1


def _distances(solid: Picture, centre: Points, radii: Points) -> NDArray[Any]:
    """Of each pixel from the centre of an ellipse, whose edge is at 1."""
    y, x = ((np.arange(n) - c) / r for n, c, r in zip(solid.shape, centre, radii, strict=True))
    return np.asarray(np.hypot(y[:, None], x))


def _waves(shape: Shape, length: float, rng: Generator) -> NDArray[np.float32]:
    """Smooth noise, whose bumps are about this long and 1 high."""
    cells = [int(side / max(1, length)) + 2 for side in shape[:2]]
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC), np.float32)
