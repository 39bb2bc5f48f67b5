"""Endless whole pages for the network of things, with more things pasted onto them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from gedi.assist.cleaning import degrading
from gedi.assist.layout.channels import SIDES_UNIT, THINGS, THINGS_AREA, THINGS_STEP
from training import devices
from training.crops import Crop, Pool, loaded, on_paper, shrunk, without_paper
from training.sheets import Grey, Points, Sheet

SIDE = 480
# The shares of the pages.
SHARES = {
    "rendered": 14, "tobacco800": 42, "tables": 12, "handwriting-latin": 10, "typescripts": 3,
    "handwriting-arabic": 2, "print-books": 2, "print-dta": 4, "words-modern": 1,
    "layout-japanese": 1, "layout-ocrd": 3, "layout-publaynet": 3, "newspapers": 2,
}  # fmt: skip
FIGURE, TABLE, SIGNATURE, LOGO, STAMP = range(len(THINGS))
_KEPT = 1.3  # times the size at which detection sees a page
_SIDE_KEPT = _KEPT * THINGS_AREA**0.5


class Collage(NamedTuple):
    picture: Grey
    things: list[tuple[int, Points]]  # each with its left, top, right and bottom
    known: list[bool]  # for each of THINGS

    @classmethod
    def of(cls, sheet: Sheet) -> "Collage":
        scale = _SIDE_KEPT / sheet.picture.size**0.5
        things = [
            (thing, scale * np.concatenate([outline.min(axis=0), outline.max(axis=0)]))
            for thing, name in enumerate(THINGS)
            for outline in sheet.areas.get(name, ())
        ]
        return cls(shrunk(sheet.picture, scale), things, [name in sheet.known for name in THINGS])

    def part(self, box: Points) -> Grey:
        left, top, right, bottom = np.rint(box).clip(0).astype(int)
        return self.picture[top:bottom, left:right]

    def paste(self, thing: int | None, shades: Grey, middle: Points, opaque: bool = False) -> None:
        """Unless it would be cut off, or cover another thing."""
        start = np.rint(middle - np.array(shades.shape[::-1]) / 2)
        box = np.concatenate([start, start + shades.shape[::-1]])
        covers = any((box[:2] < b[2:]).all() and (b[:2] < box[2:]).all() for _, b in self.things)
        if not covers and (part := self.part(box)).shape == shades.shape:
            if opaque:
                self.erase(box + np.array([-8, -8, 8, 8]))
            part[:] = cv2.multiply(part, shades, scale=1 / 255)
            self.things.extend([] if thing is None else [(thing, box)])

    def erase(self, box: Points) -> None:
        self.part(box)[:] = np.quantile(self.picture[::9, ::9], 0.7)


def real_collages(pack: Path, parts: list[str]) -> dict[str, list[Collage]]:
    return loaded(pack, parts, SHARES, Collage.of)


def collage_crops(pack: Path, real: dict[str, list[Collage]], rng: Generator) -> Iterator[Crop]:
    made = Pool(lambda: Collage.of(on_paper(pack, rng, busy=True)), 12, rng)
    clutters = Pool(partial(degrading.clutter, (SIDE, SIDE), rng), 30, rng)
    paster, names = _Paster(pack / "fonts", real, rng), ["rendered", *real]
    shares = np.array([SHARES[name] for name in names])
    while True:
        name = names[rng.choice(len(names), p=shares / shares.sum())]
        source = made.take() if name == "rendered" else real[name][rng.integers(len(real[name]))]
        collage = Collage(source.picture.copy(), [*source.things], source.known)
        if name == "rendered" and rng.random() < 0.08:
            collage.picture[:], collage.things[:] = 255, []
        paster.add_to(collage, name)
        crop = collage_crop(collage, rng)
        if rng.random() < 0.1:
            crop["picture"][clutters.take()] = rng.integers(100)
        yield crop | {"clean": name in ("rendered", "tobacco800", "tables") and rng.random() < 0.6}


class _Paster:
    def __init__(self, fonts: Path, real: dict[str, list[Collage]], rng: Generator) -> None:
        self.rng, self.hands = rng, real["handwriting-latin"]
        self.made = {
            STAMP: Pool(partial(devices.stamp, fonts, rng), 3, rng),
            LOGO: Pool(partial(devices.logo, fonts, rng), 3, rng),
        }
        self.cut: list[list[Grey]] = [[] for _ in THINGS]
        for page in (page for pages in real.values() for page in pages):
            for thing, box in page.things:
                if min((part := page.part(box)).shape) > 8:
                    self.cut[thing].append(without_paper(part, 41))

    def add_to(self, page: Collage, name: str) -> None:
        rng, size = self.rng, np.array(page.picture.shape[::-1])
        for at, (thing, box) in reversed([*enumerate(page.things)]):
            if thing in (SIGNATURE, LOGO) and rng.random() < 0.35:  # another, in the usual place
                page.erase(page.things.pop(at)[1])
                page.paste(thing, self.one(thing), (box[:2] + box[2:]) / 2)
        chances = 0.06, 0.1 * (name != "tobacco800"), 0.1, 0.1, 0.3
        for thing in (thing for thing, chance in enumerate(chances) if rng.random() < chance):
            place = rng.uniform(0.07, (0.93, 0.2 if thing == LOGO else 0.93))
            place = rng.uniform(0.3, 0.7, 2) if thing in (FIGURE, TABLE) else place
            opaque = thing != STAMP and (thing != SIGNATURE or rng.random() < 0.5)
            page.paste(thing, self.one(thing), size * place, opaque)
        if rng.random() < 0.15:  # a note by hand is no signature
            hand = self.hands[rng.integers(len(self.hands))]
            start = rng.uniform(0.25, 0.45, 2) * hand.picture.shape[::-1]
            note = hand.part(np.concatenate([start, start + rng.uniform((90, 60), (250, 130))]))
            page.paste(None, without_paper(note, 15), size * rng.uniform(0.1, 0.9, 2))

    def one(self, thing: int) -> Grey:
        rng = self.rng
        if thing in self.made and rng.random() < (0.8 if thing == STAMP else 0.35):
            shades = 255 - self.made[thing].take()
            side = _SIDE_KEPT * np.exp(rng.uniform(-3, -1.6 if thing == STAMP else -2.1))
            scale = side / shades.size**0.5
        else:
            shades = self.cut[thing][rng.integers(len(self.cut[thing]))]
            scale = np.exp(rng.normal(-0.3 * (thing in (FIGURE, TABLE)), 0.2))
            shades = np.rot90(shades, int(rng.integers(4)) * (thing == STAMP))
        size = scale * np.exp(rng.normal(0, 0.1, 2)) * shades.shape[::-1] + 2
        return np.asarray(
            cv2.resize(shades, size.astype(int).tolist(), interpolation=cv2.INTER_AREA), np.uint8
        )


def collage_crop(page: Collage, rng: Generator) -> Crop:
    scales = np.exp(rng.normal(0, 0.2 if rng.random() < 0.85 else 0.4) + rng.normal(0, 0.07, 2))
    scales[0] *= -1 if rng.random() < 0.1 else 1
    angle = rng.normal(0, 0.015) + rng.integers(4) * np.pi / 2 * (rng.random() < 0.12)
    turn = np.array([(np.cos(angle), -np.sin(angle)), (np.sin(angle), np.cos(angle))])
    matrix, size = turn * scales / _KEPT, np.array(page.picture.shape[::-1])
    slack = abs(abs(matrix) @ size - SIDE) / 2 + 12
    offset = rng.uniform(-slack, slack)
    if small := [box for thing, box in page.things if thing >= SIGNATURE]:  # keep one in sight
        wanted = matrix @ (size - small[rng.integers(len(small))].reshape(2, 2).sum(axis=0)) / 2
        offset = offset.clip(wanted - 0.4 * SIDE, wanted + 0.4 * SIDE)
    shift = SIDE / 2 - matrix @ size / 2 + offset
    paper = int(np.median(page.picture[::9, ::9]) if rng.random() < 0.8 else rng.integers(256))
    picture = cv2.warpAffine(
        page.picture, np.column_stack([matrix, shift]), (SIDE, SIDE), borderValue=paper
    )
    cells = SIDE // THINGS_STEP
    inside, sides = np.zeros((len(THINGS), cells, cells), bool), np.zeros((4, cells, cells), "f2")
    weights, places = np.zeros((cells, cells), "f2"), (np.arange(cells) + 0.5) * THINGS_STEP
    # The small ones come last, and so lie on top.
    for thing, box in sorted(page.things, key=lambda pair: -np.prod(pair[1][2:] - pair[1][:2])):
        middles = np.array([(box[0], box[1::2].mean()), (box[2], box[1::2].mean())])
        middles = np.vstack([middles, [(box[::2].mean(), box[1]), (box[::2].mean(), box[3])]])
        middles = (middles @ matrix.T + shift).clip(0, SIDE)
        (left, top), (right, bottom) = middles.min(axis=0), middles.max(axis=0)
        x, y = (slice(*np.searchsorted(places, ends)) for ends in ((left, right), (top, bottom)))
        across, down = np.meshgrid(places[x], places[y])
        steps = np.array([across - left, down - top, right - across, bottom - down])
        inside[thing, y, x], sides[:, y, x] = True, np.arcsinh(steps / SIDES_UNIT)
        weights[y, x] = min(5, 30 / max(1, across.size) ** 0.5 + 0.1)
    known = np.array(page.known, np.float32)
    return {
        "picture": picture, "inside": inside, "sides": sides, "weights": weights, "known": known,
    }  # fmt: skip
