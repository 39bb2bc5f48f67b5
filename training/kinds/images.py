"""Documents, and photographs with and without text, all spoilt in the same ways."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from gedi.assist.content.image_kind import DOCUMENT, PICTURE, PICTURE_WITH_TEXT
from gedi.imaging.decode import PageImage, Picture, decode, halvings_for
from gedi.imaging.ink import in_grey
from training import splits
from training.kinds.formulas import row
from training.kinds.labels import LAYOUT_SETS, OTHER_SETS
from training.kinds.photographs import WITHOUT_TEXT
from training.typefaces import SCRIPTS, Typeface

_SETS = (
    *LAYOUT_SETS,
    *OTHER_SETS,
    "handwriting-arabic",
    "print-books",
    "words-modern",
    "binarisation",
)
_MOST_PAGES = 30  # of a set
_AREA = 500_000  # pixels


class Sample(NamedTuple):
    pixels: Picture
    kind: str
    source: str
    lines: Picture | None = None  # of rendered text: each line's height, in thousandths of the side


def pages(data: Path, *parts: splits.Part) -> Iterator[Path]:
    for name in _SETS:
        images = splits.images(data / name, *parts)
        yield from images[:: len(images) // _MOST_PAGES + 1]


def documents(data: Path, parts: Sequence[splits.Part], views: int) -> Iterator[Sample]:
    rng = np.random.default_rng(0)
    for path in pages(data, *parts):
        page = _read(path)
        for view in range(views):
            pixels = _cropped(page, rng.uniform(0.55, 1), rng) if view else page
            pixels = np.rot90(pixels, rng.choice([0, 0, 0, 0, 1, 2]))
            if pixels.ndim == 2 and rng.random() < 0.5:  # or colour would speak for a picture
                pixels = (pixels[..., None] * rng.uniform(0.7, 1, 3)).astype(np.uint8)
            yield Sample(_spoilt(pixels, rng), DOCUMENT, path.stem[:8])


def bare_pages(data: Path, parts: Sequence[splits.Part]) -> Iterator[Sample]:
    """Paper with little or nothing on it is a document too."""
    rng = np.random.default_rng(2)
    for path in [*pages(data, *parts)][::2]:
        page = _sized(_read(path), _AREA)
        paper = np.asarray(
            cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8)), np.uint8
        )
        top, height = rng.integers(len(page)), rng.choice([0, 30, 90])
        paper[top : top + height] = page[top : top + height]
        yield Sample(_spoilt(paper, rng), DOCUMENT, path.stem[:8])


def pictures(
    pack: Path, parts: Sequence[splits.Part], views: int, seed: int = 0
) -> Iterator[Sample]:
    """Each view of a photograph comes without text, and with it."""
    rng = np.random.default_rng([seed, "test" in parts])
    for path in splits.images(pack / WITHOUT_TEXT, *parts):
        photograph = _read(path)
        for _ in range(views):
            view = _cropped(photograph, rng.uniform(0.4, 1), rng)
            view = np.rot90(view, rng.choice([0, 0, 0, 1]))[
                :, :: rng.choice([1, -1]), rng.permutation(3)
            ]
            view = _sized(np.ascontiguousarray(view), _AREA)
            if rng.random() < 0.3:  # or any board would pass for text
                _cover(_cropped(view, rng.uniform(0.1, 0.4), rng), rng)
            yield Sample(_spoilt(view, rng), PICTURE, path.stem)
            lines = _write_on(view := view.copy(), pack / "fonts", rng)
            yield Sample(_spoilt(view, rng), PICTURE_WITH_TEXT, path.stem, lines)


def _read(path: Path) -> Picture:
    return decode(image := PageImage(path), halvings_for(image, 4 * _AREA))


def _sized(pixels: Picture, area: float) -> Picture:
    scale = (area / pixels.shape[0] / pixels.shape[1]) ** 0.5
    way = cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=way), np.uint8)


def _cropped(pixels: Picture, share: float, rng: Generator) -> Picture:
    sides = np.array(pixels.shape[:2])
    height, width = size = (sides * np.minimum(1, share * rng.uniform(0.8, 1.25, 2))).astype(int)
    top, left = rng.integers(sides - size + 1)
    return pixels[top : top + height, left : left + width]


def _spoilt(pixels: Picture, rng: Generator) -> Picture:
    """So that neither resolution, greyness, exposure nor compression tells the kind."""
    pixels = in_grey(pixels) if rng.random() < 0.35 else pixels
    pixels = _sized(np.ascontiguousarray(pixels), _AREA * 2 ** rng.uniform(-2, 0))
    black, white = rng.uniform(-20, 30), rng.uniform(200, 290)
    shades = black + (white - black) * np.linspace(0, 1, 256) ** rng.uniform(0.7, 1.4)
    pixels = np.asarray(cv2.LUT(pixels, shades.clip(0, 255).astype(np.uint8)), np.uint8)
    packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 98))])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_UNCHANGED), np.uint8)


def _write_on(canvas: Picture, fonts: Path, rng: Generator) -> Picture:
    """Captions and signs: one to three blocks, of one to four lines."""
    weights = np.array([*SCRIPTS.values()]) ** 1.5
    script = str(rng.choice([*SCRIPTS], p=weights / weights.sum()))
    lines, (rows, columns) = np.zeros(canvas.shape[:2], np.uint8), canvas.shape[:2]
    for _ in range(rng.choice([1, 1, 2, 3])):
        share = 0.02 * 8 ** rng.random()
        height = share * _AREA**0.5
        face = Typeface(fonts, script, rng.random() < 0.12, height, rng, 0.1)
        ink, marked = np.zeros((2, rows, columns), np.uint8)
        x, y = (
            int(rng.uniform(0.03, 0.5) * columns),
            int(rng.uniform(0.03, 0.97) * (rows - 1.5 * height)),
        )
        for _ in range(rng.integers(1, 5)):
            words = [face.drawn(face.text()) for _ in range(rng.integers(2, 5))]
            line = row(words, face.space).ink[: max(0, rows - y), : columns - x - 10]
            window = np.s_[y : y + len(line), x : x + line.shape[1]]
            ink[window], marked[window] = line, round(1000 * share)
            y += round(len(line) + rng.uniform(0.1, 0.5) * height)
        turn = cv2.getRotationMatrix2D((x, y), rng.normal(0, 6) * (rng.random() < 0.4), 1)
        ink[:] = cv2.warpAffine(ink, turn, (columns, rows))
        marked[:] = cv2.warpAffine(marked, turn, (columns, rows), flags=cv2.INTER_NEAREST)
        left, top, width, length = cv2.boundingRect(marked)
        margin = round(height * rng.uniform(0.3, 1.5))
        window = np.s_[
            max(0, top - margin) : top + length + margin,
            max(0, left - margin) : left + width + margin,
        ]
        _paint(canvas[window], ink[window], rng)
        np.maximum(lines, marked, out=lines)
    return lines


def _cover(part: Picture, rng: Generator) -> None:
    cover = rng.uniform(0.7, 1)
    part[:] = (1 - cover) * part + cover * rng.uniform(0, 255, 3)


def _paint(part: Picture, ink: Picture, rng: Generator) -> None:
    """In a colour that can be read there, and at times on a board."""
    if rng.random() < 0.35:
        _cover(part, rng)
    behind = in_grey(part)[ink > 0].mean() if ink.any() else 0
    shade = rng.uniform(0, behind - 100) if behind > 128 else rng.uniform(behind + 100, 255)
    alpha = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 0.9))[..., None] / np.float32(255)
    part[:] = (1 - alpha) * part + alpha * (shade + rng.normal(0, 25, 3)).clip(0, 255)
