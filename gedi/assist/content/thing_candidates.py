"""Boxes that may be things, each with the measurements that a judge weighs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist import pictures
from gedi.assist.content import odd_ink, zone_types
from gedi.assist.content.thing_boxes import around_marks, boxes_in
from gedi.assist.content.zone_page import standard_page
from gedi.assist.layout.channels import PAGE_CELL, SIDES, THINGS, THINGS_AREA, THINGS_STEP
from gedi.assist.networks import Maps, likelihood, maps_of
from gedi.assist.pictures import resized
from gedi.assist.proposals import FIGURE, LOGO, SIGNATURE, STAMP, TABLE
from gedi.imaging.decode import Picture, pixel_aspect
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points

TYPES = FIGURE, TABLE, SIGNATURE, LOGO, STAMP  # of THINGS

_MOST_SCALE = 2
_DEPTHS = {SIGNATURE: 0.5, LOGO: 0.8}  # see `around_marks`
_COLUMNS = 15  # for each type, and as many for patches of colour
_ALONE, _SHEET = 44, 128  # pixels: of a patch's mean side, and of the sheet that it is shown on


class Candidate(NamedTuple):
    type: str
    box: Box
    traits: Points


def candidates(scan: Scan) -> list[Candidate]:
    maps = scan.once(thing_maps)
    found = [*_seen(scan, maps), *_coloured(scan, maps)]
    kinds = zone_types.chances_of(scan, [box for _, box, _ in found]) if found else ()
    listed = []
    for (source, box, own), chances in zip(found, kinds, strict=True):
        type, traits = (*TYPES, STAMP)[source], np.zeros((len(TYPES) + 1, _COLUMNS))
        kind = math.log(chances[zone_types.TYPES.index(type)] + 0.01) / 2 + 1
        traits[source, : len(own) + 2] = 1, kind, *own
        listed.append(Candidate(type, box, traits.ravel()))
    return listed


def _seen(scan: Scan, maps: Maps) -> Iterator[tuple[int, Box, list[float]]]:
    cells, size = np.tile(maps.shape[:0:-1], 2), np.tile(scan.pixels.shape[1::-1], 2)
    for number, type in enumerate(TYPES):
        for edges, strength in boxes_in(likelihood(maps[number]), maps[SIDES]):
            _, y, width, height = Box.between(*edges / cells)
            box = Box.between(*np.rint(edges / cells * size).tolist())
            if type in _DEPTHS:
                box = around_marks(box, scan.once(standard_page), _DEPTHS[type])
            yield number, box, [
                math.log(strength / (1.01 - strength)),
                *_means(maps, Box.between(*edges)),
                math.log(width * height) / 2 + 2,
                math.log(_ink_share(scan, box) + 0.003) / 2 + 1,
                2 * min(0.4, y + height / 2) * (type in (SIGNATURE, LOGO)),
                _colour(scan, box) if type in (STAMP, FIGURE) else 0,
            ]  # fmt: skip


def _coloured(scan: Scan, maps: Maps) -> Iterator[tuple[int, Box, list[float]]]:
    """The network sees only grey, in which a stamp is often pale or lost among the writing."""
    step = np.divide(scan.pixels.shape[1::-1], maps.shape[:0:-1])
    for patch in odd_ink.patches(scan.pixels) if scan.pixels.ndim == 3 else ():
        box = patch.box
        yield len(TYPES), box, [
            *_means(maps, Box.around(box.outline / step))[2:],
            *_means(_shown_alone(patch.shades), Box(14, 14, 4, 4))[2:],
            2 * math.log(20 * patch.oddness), 3 * patch.purity, math.log(patch.share + 0.02) / 2,
            4 * patch.rim, abs(math.log(box.width / box.height)),
            abs(math.log(120 * box.area / scan.ink.size)),
        ]  # fmt: skip


def thing_maps(scan: Scan) -> Maps:
    grey = scan.once(pictures.grey)
    size = np.array(grey.shape[::-1], float) * (1, pixel_aspect(scan.image))
    size *= min(_MOST_SCALE, math.sqrt(THINGS_AREA / size.prod()))
    columns, rows = np.maximum(1, np.rint(size / THINGS_STEP)).astype(int).tolist()
    picture = resized(grey, [columns * THINGS_STEP, rows * THINGS_STEP])
    return maps_of("things", picture, PAGE_CELL, ["fine"])[0][:, :rows, :columns]


def _shown_alone(shades: Picture) -> Maps:
    size = np.rint(np.array(shades.shape[::-1]) * _ALONE / shades.size**0.5).astype(int)
    spare = _SHEET - size[::-1]
    sheet = np.pad(
        cv2.resize(shades, size.tolist(), interpolation=cv2.INTER_AREA),
        np.column_stack([spare // 2, spare - spare // 2]),
        constant_values=255,
    )
    return maps_of("things", sheet.astype(np.uint8), PAGE_CELL, ["fine"])[0]


def _means(maps: Maps, cells: Box) -> Points:
    left, top, right, bottom = cells.window
    inside = likelihood(maps[: len(THINGS), top:bottom, left:right])
    return np.asarray(3 * inside.sum(axis=(1, 2)) / max(1, inside[0].size))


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
