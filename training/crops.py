"""Endless random crops of real and rendered pages, with their labels."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from gedi.assist.cleaning import degrading
from gedi.assist.layout.channels import LINE_HEIGHT
from training import devices
from training.sheets import KINDS, OUTLINED, PENNED, UNSURE, Grey, Points, Sheet, planes, read_grey
from training.typesetting import rendered

Item = TypeVar("Item")
Crop = dict[str, Any]

PAGE_SIDE, INK_SIDE = 512, 256
MOST_LINES, _MOST_NOTES = 1024, 6
_remap: Any = cv2.remap  # its stubs know no map of both coordinates
# The shares of the crops.
SHARES = {
    "rendered": 42, "handwriting-latin": 23, "handwriting-arabic": 7, "typescripts": 4,
    "print-books": 5, "print-dta": 5, "words-modern": 2, "layout-japanese": 2, "layout-ocrd": 5,
    "layout-publaynet": 2, "newspapers": 3,
}  # fmt: skip
_NOTES = 0.7, 0.12, 0.18


class Source(NamedTuple):
    pictures: list[Grey]  # each is 0.7 of the one before
    planes: NDArray[np.int16]
    height: float
    lines: NDArray[np.float32]  # rows of: along (2), height, length, and the three flags of a Line
    known: NDArray[np.float32]

    @classmethod
    def of(cls, sheet: Sheet) -> "Source":
        del sheet.lines[MOST_LINES - _MOST_NOTES - 1 :]
        pictures = [sheet.picture]
        while max(pictures[-1].shape) > 400:
            pictures.append(
                shrunk(pictures[-2], 0.5) if pictures[1:] else shrunk(sheet.picture, 0.707)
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


def loaded(
    pack: Path, parts: list[str], names: Iterable[str], make: Callable[[Sheet], Item]
) -> dict[str, list[Item]]:
    """In processes: after threads have used OpenCV, a fork can hang."""
    paths = {n: [p for part in parts for p in pack.glob(f"{part}/{n}/*.json")] for n in names}
    with ProcessPoolExecutor() as workers:
        begun = {n: workers.map(partial(_load, make), sorted(paths[n])) for n in paths if paths[n]}
        return {name: list(items) for name, items in begun.items()}


def _load(make: Callable[[Sheet], Item], path: Path) -> Item:
    return make(Sheet.load(path))


def real_pages(pack: Path, parts: list[str]) -> dict[str, list[Source]]:
    return loaded(pack, parts, SHARES, Source.of)


def real_inks(pack: Path, parts: list[str]) -> list[tuple[Grey, Grey]]:
    masks = [path for part in parts for path in sorted(pack.glob(f"{part}/binarisation/*.png"))]
    return [(read_grey(mask.with_suffix(".webp")), read_grey(mask)) for mask in masks]


def page_crops(pack: Path, real: dict[str, list[Source]], rng: Generator) -> Iterator[Crop]:
    made = Pool(lambda: Source.of(on_paper(pack, rng)), 30, rng)
    rulings, clutters = (
        Pool(partial(_overlay, kind, rng), 60, rng) for kind in ("ruling", "clutter")
    )
    stamps = Pool(partial(devices.stamp, pack / "fonts", rng), 5, rng)
    names = ["rendered", *real]
    shares = np.array([SHARES[name] for name in names])

    def any_crop(name: str, size: float = 1) -> Crop:
        source = made.take() if name == "rendered" else real[name][rng.integers(len(real[name]))]
        return page_crop(source, name.startswith("handwriting"), rng, size)

    while True:
        crop = any_crop(name := names[rng.choice(len(names), p=shares / shares.sum())])
        if rng.random() < (0.06 if name.startswith("handwriting") else 0.22):
            other = rng.choice(["handwriting-latin", "handwriting-arabic", "rendered"], p=_NOTES)
            annotate(crop, any_crop(str(other), rng.uniform(0.9, 2)), rng)
        if rng.random() < 0.06:
            _stamp(crop, stamps.take(), rng)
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


def annotate(crop: Crop, other: Crop, rng: Generator) -> None:
    """Lays parts of a few lines of another crop over it: beside its lines, and across them."""
    own, theirs = crop["planes"], other["planes"]
    numbers = np.unique(theirs[::4, ::4, 0])[1:]
    if not numbers.size or not 0.6 < other["height"] / LINE_HEIGHT < 3.5:
        return
    ink, chosen = 255 - without_paper(other["picture"], 15), np.zeros(own.shape[:2], bool)
    boost = rng.uniform(130, 280) / max(50, np.quantile(ink[::3, ::3], 0.995))
    shades = 255 - np.asarray(cv2.convertScaleAbs(ink, alpha=boost), np.uint8)
    strokes = shrunk(shades, 0.5) < 215
    for at, number in enumerate(rng.choice(numbers, rng.integers(1, _MOST_NOTES + 1)), 1):
        line, start = theirs[..., 0] == number, rng.integers(-60, len(own) - 30)
        line[:, : max(0, start)] = line[:, start + rng.integers(70, 250) :] = False
        free = line & (own[..., 0] == 0)
        if free.sum() < 0.6 * line.sum() and rng.random() < 0.6:
            continue
        chosen |= line
        crop["lines"][-at] = other["lines"][number]
        own[free, 0], own[free, 1] = MOST_LINES - at, theirs[free, 1]
        own[free, 2] |= OUTLINED
        own[line & strokes, 2] |= PENNED * int(other["lines"][number, 5])
    np.copyto(shades, 255, where=~chosen.repeat(2, 0).repeat(2, 1))
    crop["picture"] = cv2.multiply(crop["picture"], shades, scale=1 / 255)


def _stamp(crop: Crop, ink: Grey, rng: Generator) -> None:
    """Some sets count its words as lines, so they are neither right nor wrong."""
    shades = 255 - shrunk(ink, rng.uniform(50, 160) / max(ink.shape))
    top, left = rng.integers(PAGE_SIDE - 162, size=2)
    bottom, right = top + len(shades), left + shades.shape[1]
    part = crop["picture"][top:bottom, left:right]
    part[:] = cv2.multiply(part, shades, scale=1 / 255)
    crop["planes"][top // 2 : bottom // 2, left // 2 : right // 2, 2] |= UNSURE


def without_paper(picture: Grey, widest_stroke: int) -> Grey:
    paper = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((widest_stroke,) * 2, np.uint8))
    return np.asarray(cv2.divide(picture, paper, scale=275), np.uint8)


def ink_crops(pack: Path, real: list[tuple[Grey, Grey]], rng: Generator) -> Iterator[Crop]:
    made = Pool(lambda: on_paper(pack, rng).picture, 150, rng)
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


def on_paper(pack: Path, rng: Generator, busy: bool = False) -> Sheet:
    sheet = rendered(pack / "fonts", rng, busy)
    sheet.picture = 255 - sheet.picture
    return sheet


def _overlay(kind: str, rng: Generator) -> Grey:
    shape = (2 * PAGE_SIDE,) * 2
    mask = degrading.ruling(shape, rng)[0] if kind == "ruling" else degrading.clutter(shape, rng)
    return shrunk(255 - mask * np.uint8(rng.integers(90, 256)), 0.5)


def page_crop(source: Source, wild: bool, rng: Generator, size: float = 1) -> Crop:
    # Most writing has the size that detection aims at. The rest is for finding that size.
    least, most = [(0.78 + 0.15 * wild, 1.5 + 0.35 * wild), (0.2, 0.72), (1.5, 4.5)][
        rng.choice(3, p=(0.79, 0.12, 0.09))
    ]
    height = size * LINE_HEIGHT * np.exp(rng.uniform(np.log(least), np.log(most)))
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


def shrunk(picture: Grey, scale: float) -> Grey:
    size = [max(1, round(side * scale)) for side in picture.shape[::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
