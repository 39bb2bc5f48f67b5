"""Figures, tables, signatures, logos and stamps: the network's boxes, as a judge weighs them."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gedi.assist.cleaning import pictures
from gedi.assist.content.thing_boxes import boxes_in
from gedi.assist.layout import judges
from gedi.assist.layout.channels import PAGE_CELL, SIDES, THINGS, THINGS_AREA, THINGS_STEP
from gedi.assist.layout.maps import resized
from gedi.assist.networks import Maps, likelihood, maps_of
from gedi.assist.proposals import FIGURE, LIKELY, LOGO, SIGNATURE, STAMP, TABLE, Proposal
from gedi.imaging.decode import pixel_aspect
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points

TYPES = FIGURE, TABLE, SIGNATURE, LOGO, STAMP  # of THINGS

_MOST_SCALE = 2
_HOPELESS = 0.05  # a confidence
_COVERED = 0.6  # of a box, by a surer one


class Thing(NamedTuple):
    type: str
    box: Box
    confidence: float


class Candidate(NamedTuple):
    type: str
    box: Box
    traits: Points  # each type has columns of its own


def _detect(type: str, scan: Scan) -> list[Proposal]:
    return [Proposal(*thing) for thing in scan.once(find_things) if thing.type == type]


signatures, logos, stamps, tables = (partial(_detect, t) for t in (SIGNATURE, LOGO, STAMP, TABLE))


def likely_things(scan: Scan) -> list[Thing]:
    return [thing for thing in scan.once(find_things) if thing.confidence >= LIKELY]


def find_things(scan: Scan) -> list[Thing]:
    """The surest first."""
    if scan.page:  # a thing is told by its size and its place on the whole page
        return list(_cut_out(scan, scan.page.once(find_things)))
    judged = (
        Thing(type, box, float(likelihood(judges.odds("things", traits[None]))[0]))
        for type, box, traits in candidates(scan)
    )
    things: list[Thing] = []
    for thing in sorted(judged, key=lambda thing: -thing.confidence):
        if thing.confidence > _HOPELESS and not any(_repeats(thing, other) for other in things):
            things.append(thing)
    return things


def candidates(scan: Scan) -> Iterator[Candidate]:
    maps = _maps(scan)
    cells = np.tile(maps.shape[:0:-1], 2)
    for number, type in enumerate(TYPES):
        for edges, strength in boxes_in(likelihood(maps[number]), maps[SIDES]):
            left, top, right, bottom = Box.between(*edges).window
            _, y, width, height = Box.between(*edges / cells)
            box = Box.between(
                *np.rint(edges / cells * np.tile(scan.pixels.shape[1::-1], 2)).tolist()
            )
            traits = [
                1, math.log(strength / (1.01 - strength)),
                *likelihood(maps[: len(THINGS), top:bottom, left:right]).mean(axis=(1, 2)) * 3,
                math.log(width * height) / 2 + 2,
                math.log(_ink_share(scan, box) + 0.003) / 2 + 1,
                2 * min(0.4, y + height / 2) * (type in (SIGNATURE, LOGO)),
                _colour(scan, box) if type == STAMP else 0,
            ]  # fmt: skip
            yield Candidate(type, box, np.kron(np.eye(len(TYPES))[number], traits))


def share_inside(box: Box, other: Box) -> float:
    across = min(box.right, other.right) - max(box.x, other.x)
    down = min(box.bottom, other.bottom) - max(box.y, other.y)
    return max(0, across) * max(0, down) / max(1, box.area)


def _maps(scan: Scan) -> Maps:
    grey = scan.once(pictures.grey)
    size = np.array(grey.shape[::-1], float) * (1, pixel_aspect(scan.image))
    size *= min(_MOST_SCALE, math.sqrt(THINGS_AREA / size.prod()))
    columns, rows = np.maximum(1, np.rint(size / THINGS_STEP)).astype(int).tolist()
    picture = resized(grey, [columns * THINGS_STEP, rows * THINGS_STEP])
    return maps_of("things", picture, PAGE_CELL, ["fine"])[0][:, :rows, :columns]


def _ink_share(scan: Scan, box: Box) -> float:
    left, top, right, bottom = box.window
    return float(scan.ink[top:bottom:3, left:right:3].sum() * 9 / max(1, box.area))


def _colour(scan: Scan, box: Box) -> float:
    """How far the hue of its ink is from that of its paper."""
    left, top, right, bottom = box.window
    step = 1 + int(box.area**0.5) // 100
    if (part := scan.pixels[top:bottom:step, left:right:step]).ndim < 3 or not part.size:
        return 0
    hues = np.diff(np.log(part.reshape(-1, 3) + 40.0))
    return float(np.log1p(8 * np.quantile(abs(hues - np.median(hues, axis=0)).sum(axis=1), 0.95)))


def _repeats(thing: Thing, surer: Thing) -> bool:
    """A table may hold a signature, but one mark is not both a logo and a stamp."""
    if thing.type == surer.type:
        return share_inside(thing.box, surer.box) > _COVERED
    return min(share_inside(thing.box, surer.box), share_inside(surer.box, thing.box)) > _COVERED


def _cut_out(part: Scan, things: Sequence[Thing]) -> Iterator[Thing]:
    """Those that lie mostly in it."""
    for thing in things:
        box = thing.box.moved(-part.corner[0], -part.corner[1])
        inside = Box.between(*box.window_on(*part.pixels.shape[1::-1]))
        if inside.area > box.area / 2:
            yield thing._replace(box=inside)
