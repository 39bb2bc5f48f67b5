"""The measurements of an image that tell a document from a picture, and find text in a picture."""

from functools import reduce

import cv2
import numpy as np
from cv2.typing import MatLike

from gedi.assist.pictures import reduced
from gedi.imaging.decode import Picture
from gedi.imaging.ink import in_grey
from gedi.model.shapes import Points

# In pixels. Every image is looked at in the same three sizes, whatever its resolution.
_AREA, LEVELS = 240_000, 3
CELL, WINDOW = 10, (2, 4)  # a window is so many cells down and across
_STEP = 14  # shades: above grain and the artefacts of JPEG
_CONTRASTS = 8
_TOP = np.array([0, 2, 7, 20])  # ranks
_QUANTILES = np.array([0.02, 0.25, 0.5, 0.75, 0.9, 0.98])
_PATTERNS = 59
_AROUND = (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)
_UNIFORM = [code for code in range(256) if (code ^ (code >> 1 | code << 7 & 255)).bit_count() <= 2]
_PATTERN_OF = np.full(256, _PATTERNS - 1, np.uint8)
_PATTERN_OF[_UNIFORM] = range(_PATTERNS - 1)


def thumbnail(pixels: Picture) -> Picture:
    height, width = pixels.shape[:2]
    scale = (_AREA / (height * width)) ** 0.5
    least = CELL * max(WINDOW) * 2 ** (LEVELS - 1)
    size = [min(max(round(side * scale), least), _AREA // least) for side in (width, height)]
    while min(pixels.shape[1] / size[0], pixels.shape[0] / size[1]) >= 2:
        pixels = np.asarray(
            cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2)), np.uint8
        )
    return np.asarray(
        cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC),
        np.uint8,
    )


def levels_of(small: Picture) -> list[Points]:
    """At each size, the patterns of dark and of light strokes, as (row, column, trait)."""
    grey = in_grey(small)
    return [_windows(reduced(grey, 2**level)) for level in range(LEVELS)]


def image_traits(small: Picture, textness: list[Points]) -> Points:
    """`textness` has a logit for each window of each level."""
    return np.hstack([*map(_pooled, textness), *_tones(small)], dtype=np.float32)


def _windows(grey: Picture) -> Points:
    rows, columns = (side // CELL for side in grey.shape)
    grey = np.ascontiguousarray(grey[: rows * CELL, : columns * CELL])
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    planes = (
        (_patterns(grey), _PATTERNS),
        (_patterns(~grey), _PATTERNS),
        (
            cv2.LUT(contrast, (np.sqrt(np.arange(256) / 256) * _CONTRASTS).astype(np.uint8)),
            _CONTRASTS,
        ),
    )
    cells = np.arange(rows * columns).reshape(rows, columns).repeat(CELL, 0).repeat(CELL, 1)
    counts = np.hstack(
        [
            np.bincount((cells * bins + plane).ravel(), None, rows * columns * bins).reshape(
                -1, bins
            )
            for plane, bins in planes
        ],
        dtype=np.float32,
    ).reshape(rows, columns, -1)
    down, across = WINDOW
    sums = reduce(np.add, (counts[at : rows - down + 1 + at] for at in range(down)))
    sums = reduce(np.add, (sums[:, at : columns - across + 1 + at] for at in range(across)))
    return np.asarray(np.sqrt(sums / (down * across * CELL**2)))


def _patterns(grey: Picture) -> Picture:
    """Which neighbours of each pixel are lighter by more than a step: uniform binary patterns."""
    rows, columns = grey.shape
    around = cv2.copyMakeBorder(grey, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    level, codes = np.minimum(grey, 255 - _STEP) + np.uint8(_STEP), np.zeros_like(grey)
    for y, x in _AROUND:
        codes += codes
        codes += (around[y : y + rows, x : x + columns] > level).view(np.uint8)
    return np.asarray(cv2.LUT(codes, _PATTERN_OF), np.uint8)


def _pooled(logits: Points) -> Points:
    """The likeliest windows, alone and in a row; and how much of the image is text."""
    pairs = np.minimum(logits[:, 2:], logits[:, :-2]) if logits.shape[1] > 2 else logits
    tops = [np.sort(-each, axis=None)[_TOP.clip(max=each.size - 1)] for each in (logits, pairs)]
    return np.hstack(
        [-np.hstack(tops).clip(-9, 9), np.sqrt([(logits > level).mean() for level in (-2, 0, 2)])]
    )


def _tones(small: Picture) -> list[Points]:
    """Paper is even in shade and hue, and what is on it is thin and darker."""
    small = reduced(small, 2)
    grey, kernel = in_grey(small), np.ones((9, 9), np.uint8)
    paper, shadow = (
        cv2.morphologyEx(grey, way, kernel) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)
    )
    edges = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, kernel)
    off = cv2.absdiff(paper, np.full_like(paper, np.median(paper[::4, ::4])))
    smooth = cv2.medianBlur(grey, 5)
    planes = (
        grey,
        paper,
        off,
        edges,
        paper - grey,
        grey - shadow,
        cv2.subtract(smooth, grey),
        cv2.subtract(grey, smooth),
    )
    colours = np.atleast_3d(small)[::4, ::4].astype(np.float32)
    chroma = colours - colours.mean(axis=2, keepdims=True)
    spreads = [
        np.sqrt((each**2).sum(axis=2).mean() / 255)
        for each in (chroma, chroma - chroma.mean(axis=(0, 1)))
    ]
    return [*map(_quantiles, planes), np.sqrt(spreads)]


def _quantiles(plane: MatLike) -> Points:
    counts = cv2.calcHist([plane], [0], None, [256], [0, 256]).cumsum()
    return np.asarray(np.sqrt(np.searchsorted(counts, plane.size * _QUANTILES) / 255))
