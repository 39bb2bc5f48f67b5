"""Endless random crops of real and rendered pages, with their labels."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from gedi.assist.cleaning import degrading
from gedi.assist.layout.channels import LINE_HEIGHT
from training.sheets import KINDS, UNSURE, Grey, Points, Sheet, planes, read_grey
from training.typesetting import rendered

Item = TypeVar("Item")
Crop = dict[str, Any]

PAGE_SIDE, INK_SIDE = 512, 256
MOST_LINES = 1024
_remap: Any = cv2.remap  # its stubs know no map of both coordinates
# The shares of the crops.
SHARES = {
    "rendered": 34, "handwriting-latin": 22, "handwriting-arabic": 8, "typescripts": 4,
    "print-books": 5, "print-dta": 5, "words-modern": 2, "layout-japanese": 1, "layout-ocrd": 5,
    "layout-publaynet": 2, "newspapers": 3, "tables": 3, "tobacco800": 6,
}  # fmt: skip


class Source(NamedTuple):
    pictures: list[Grey]  # each is 0.7 of the one before
    planes: NDArray[np.int16]
    height: float
    lines: NDArray[np.float32]  # rows of: along (2), height, length, and the three flags of a Line
    known: NDArray[np.float32]

    @classmethod
    def of(cls, sheet: Sheet) -> "Source":
        del sheet.lines[MOST_LINES - 1 :]
        pictures = [sheet.picture]
        while max(pictures[-1].shape) > 400:
            pictures.append(
                _shrunk(pictures[-2], 0.5) if pictures[1:] else _shrunk(sheet.picture, 0.707)
            )
        lines = np.ones((MOST_LINES, 7), np.float32)
        for row, line in zip(lines[1:], sheet.lines, strict=False):
            row[:] = *line.axes[0], line.height, np.ptp(line.middle, axis=0).max(), *line[3:]
        known = np.array([kind in sheet.known for kind in KINDS], np.float32)
        return cls(pictures, planes(sheet), sheet.height, lines, known)


class Pool(Generic[Item]):
    """Reuses what is slow to make."""

    def __init__(self, make: Callable[[], Item], uses: int, rng: Generator) -> None:
        self._make, self._uses, self._rng, self._items = make, uses, rng, list[Item]()

    def take(self) -> Item:
        if not self._items or self._rng.random() < 1 / self._uses:
            self._items = [*self._items[-24:], self._make()]
        return self._items[self._rng.integers(len(self._items))]


def real_pages(pack: Path, parts: list[str]) -> dict[str, list[Source]]:
    with ThreadPoolExecutor() as threads:
        return {
            name: list(threads.map(lambda path: Source.of(Sheet.load(path)), paths))
            for name in SHARES
            if (
                paths := [
                    path for part in parts for path in sorted(pack.glob(f"{part}/{name}/*.json"))
                ]
            )
        }


def real_inks(pack: Path, parts: list[str]) -> list[tuple[Grey, Grey]]:
    masks = [path for part in parts for path in sorted(pack.glob(f"{part}/binarisation/*.png"))]
    return [(read_grey(mask.with_suffix(".webp")), read_grey(mask)) for mask in masks]


def page_crops(pack: Path, real: dict[str, list[Source]], rng: Generator) -> Iterator[Crop]:
    made = Pool(lambda: Source.of(_on_paper(pack, rng)), 30, rng)
    rulings, clutters = (
        Pool(partial(_overlay, kind, rng), 60, rng) for kind in ("ruling", "clutter")
    )
    names = ["rendered", *real]
    shares = np.array([SHARES[name] for name in names])
    while True:
        name = names[rng.choice(len(names), p=shares / shares.sum())]
        source = made.take() if name == "rendered" else real[name][rng.integers(len(real[name]))]
        crop = page_crop(source, name.startswith("handwriting"), rng)
        if rng.random() < 0.1:
            crop["picture"] = cv2.multiply(crop["picture"], rulings.take(), scale=1 / 255)
        if rng.random() < 0.08:
            crop["picture"] = cv2.multiply(
                crop["picture"], clutter := clutters.take(), scale=1 / 255
            )
            crop["planes"][..., 2] |= (
                (clutter[::2, ::2] < 230) * (crop["planes"][..., 0] > 0) * np.int16(UNSURE)
            )
        yield crop | {"clean": name == "rendered"}


def ink_crops(pack: Path, real: list[tuple[Grey, Grey]], rng: Generator) -> Iterator[Crop]:
    made = Pool(lambda: _on_paper(pack, rng).picture, 150, rng)
    while True:
        picture, mask = real[rng.integers(len(real))]
        scale, luck = np.exp(rng.uniform(-0.7, 0.5)), rng.random()
        if clean := luck < 0.55:
            picture = mask = mask if luck < 0.15 else made.take()
            scale *= 1 if luck < 0.15 else 2
        matrix = _matrix(scale, rng.uniform(-np.pi, np.pi) if rng.random() < 0.3 else 0, 0.15, rng)
        places = _places(mask.shape, matrix, INK_SIDE, 0, rng)
        way = _spread(places, INK_SIDE), None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
        picture, mask = _remap(picture, *way), _remap(mask, *way)
        if clean and rng.random() < 0.5:  # as crisp as a page that was not enlarged
            picture = np.asarray(cv2.addWeighted(picture, 2, picture, 0, -140), np.uint8)
        yield {"picture": picture, "ink": mask < 145, "clean": clean}


def _on_paper(pack: Path, rng: Generator) -> Sheet:
    sheet = rendered(pack / "fonts", rng)
    sheet.picture = 255 - sheet.picture
    return sheet


def _overlay(kind: str, rng: Generator) -> Grey:
    shape = (2 * PAGE_SIDE,) * 2
    mask = degrading.ruling(shape, rng)[0] if kind == "ruling" else degrading.clutter(shape, rng)
    return _shrunk(255 - mask * np.uint8(rng.integers(90, 256)), 0.5)


def page_crop(source: Source, wild: bool, rng: Generator) -> Crop:
    # Most writing has the size that detection aims at. The rest is for finding that size.
    least, most = [(0.78 + 0.15 * wild, 1.5 + 0.35 * wild), (0.2, 0.72), (1.5, 4.5)][
        rng.choice(3, p=(0.79, 0.12, 0.09))
    ]
    height = LINE_HEIGHT * np.exp(rng.uniform(np.log(least), np.log(most)))
    angle = rng.normal(0, 0.05 if wild else 0.02)
    if (luck := rng.random()) < 0.17:
        angle += rng.integers(1, 4) * np.pi / 2 if luck < 0.11 else rng.normal(0, 0.7)
    matrix = _matrix(scale := height / source.height, angle, 0.17 if wild else 0.08, rng)
    waves = rng.uniform(0, 0.3 if wild else 0.12) * source.height * min(1, LINE_HEIGHT / height)
    places = _places(source.planes.shape, matrix, PAGE_SIDE, waves, rng)
    level = int(np.clip(-2 * np.log2(scale) + rng.uniform(-0.7, 0.5), 0, len(source.pictures) - 1))
    picture = source.pictures[level]
    ratios = np.divide(picture.shape[::-1], source.planes.shape[1::-1])
    around = int(
        rng.choice(np.array([255, np.median(source.pictures[-1][::8, ::8]), rng.integers(256)]))
    )
    lines = source.lines.copy()
    along = lines[:, :2] @ matrix.T
    stretch = np.hypot(*along.T) + 1e-6
    lines[:, :2] = along / stretch[:, None]
    lines[:, 2] *= np.linalg.det(matrix) / stretch
    lines[:, 3] *= stretch
    return {
        "picture": _remap(
            picture, _spread(places * ratios, PAGE_SIDE), None, cv2.INTER_LINEAR, borderValue=around
        ),
        "planes": _remap(source.planes, _spread(places, PAGE_SIDE // 2), None, cv2.INTER_NEAREST),
        "lines": lines,
        "known": source.known,
        "height": np.float32(height),
    }


def _matrix(scale: float, angle: float, distortion: float, rng: Generator) -> Points:
    stretch, shear = (
        np.exp(rng.normal(0, distortion)),
        rng.normal(0, distortion) * (rng.random() < 0.3) * 0.5,
    )
    turn = np.array([(np.cos(angle), -np.sin(angle)), (np.sin(angle), np.cos(angle))])
    return np.asarray(scale * turn @ np.array([(stretch, shear), (0, 1)]))


def _places(
    shape: tuple[int, ...], matrix: Points, side: int, waves: float, rng: Generator
) -> Points:
    """Where on the source the cells of a coarse grid over the crop lie."""
    size, back = np.array(shape[1::-1]), np.linalg.inv(matrix)
    slack = np.maximum(size / 2 - 0.36 * side * abs(back).max(), 0.08 * size)
    steps = (np.arange(6) - 2.5) * side / 4  # one cell beyond the crop, all around
    grid = np.stack(np.meshgrid(steps, steps), axis=-1) @ back.T
    wobble = rng.normal(0, waves, grid.shape)
    return np.asarray(grid + wobble + size / 2 + rng.uniform(-slack, slack))


def _spread(places: Points, side: int) -> Any:
    """The same for each pixel. The outer cells are cut off again."""
    cell = side // 4
    return cv2.resize((places - 0.5).astype(np.float32), None, fx=cell, fy=cell)[
        cell:-cell, cell:-cell
    ]


def _shrunk(picture: Grey, scale: float) -> Grey:
    size = [round(side * scale) for side in picture.shape[::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
