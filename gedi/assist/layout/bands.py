"""Follows the bands that the network draws along the middles of lines."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.arrays import linked_sets, members
from gedi.assist.layout import channels
from gedi.assist.layout.maps import PageMaps
from gedi.assist.networks import Maps, likelihood
from gedi.model.runs import Mask
from gedi.model.shapes import Points

# Logits: at a band's edge, of a band beyond doubt, of a saddle below its ridge, in a gap to bridge.
_EDGE, _SURE, _SADDLE, _GAP = -0.5, 1.0, 0.8, -1.0
_SHORTEST, _LONG = 0.3, 2.5  # in heights; the shape of a long band tells its direction
_WIDEST_GAP = 3  # in heights
_PASSED = -1, 1, 2  # the widest gap that is bridged, by how many neighbours run past it


class Band(NamedTuple):
    cells: Points  # the (x, y) of each
    middle: Points
    axes: Points  # unit vectors along it, and across it towards the next line
    height: float
    coarse: Maps  # the means of those maps along it

    @property
    def handwritten(self) -> bool:
        return bool(self.coarse[channels.HANDWRITTEN] > 0)

    @property
    def length(self) -> float:
        return float((self.middle[-1] - self.middle[0]) @ self.axes[0])


def find_bands(maps: PageMaps, reach: float) -> list[Band]:
    _, labels = cv2.connectedComponents(_ridges(maps.fine[channels.BAND]).view(np.uint8))
    y, x = np.nonzero(labels)
    places = np.column_stack([x, y]).astype(float)
    pieces = (places[own] for own in members(labels[y, x] - 1))
    bands = [_band(maps, cells) for cells in pieces if len(cells) > 2]
    if long := [band for band in bands if band.length > _LONG * band.height]:
        middles = np.array([band.middle.mean(axis=0) for band in long])
        for at, band in enumerate(bands):
            if band.length <= _LONG * band.height:
                nearest = long[abs(middles - band.middle[0]).sum(axis=1).argmin()]
                bands[at] = _band(maps, band.cells, nearest.axes[0])
    chains = linked_sets(len(bands), _bridges(maps, bands, reach))
    bands = [
        _band(maps, np.concatenate([bands[at].cells for at in chain]))
        if chain[1:]
        else bands[chain[0]]
        for chain in chains
    ]
    return [band for band in bands if band.length > _SHORTEST * band.height]


def _ridges(logits: Maps) -> Mask:
    """Where close lines blur into one, a saddle still lies between them."""
    likely = likelihood(logits)
    vertical = abs(np.diff(likely[::3])).sum() > abs(np.diff(likely[:, ::3], axis=0)).sum()
    kernel = np.ones((1, 7) if vertical else (7, 1), np.uint8)
    return np.asarray(
        (logits > _EDGE) & (cv2.dilate(logits, kernel).clip(max=_SURE) - logits < _SADDLE)
    )


def _band(maps: PageMaps, cells: Points, likely_way: Points | None = None) -> Band:
    coarse = maps.coarse_at(cells[:: 1 + len(cells) // 40]).mean(axis=1)
    height = channels.LINE_HEIGHT / 2 * float(np.exp(coarse[channels.HEIGHT].clip(-3, 3)))
    down_x, down_y = coarse[channels.DOWN]
    centred = cells - cells.mean(axis=0)
    (xx, xy), (_, yy) = centred.T @ centred
    angle = np.arctan2(2 * xy, xx - yy) / 2
    way = np.array([np.cos(angle), np.sin(angle)])
    if likely_way is not None and (
        abs(way @ likely_way) > 0.85 or np.ptp(cells @ way) < 1.2 * height
    ):
        way = likely_way
    # It runs to the right of its letters, or in vertical writing towards their feet.
    way = way if way @ (down_y + 0.5 * down_x, 0.5 * down_y - down_x) >= 0 else -way
    axes = np.array([way, (-way[1], way[0])])
    along, across = axes @ cells.T
    start, end = along.min() - 0.5, along.max() + 0.5
    count = max(1, round((end - start) / (2 * height)))
    bins = ((along - start) * (count / (end - start))).astype(int)
    sizes = np.bincount(bins)
    places, depths = (
        np.bincount(bins, values)[sizes > 0] / sizes[sizes > 0] for values in (along, across)
    )
    middle = np.column_stack([[start, *places, end], [depths[0], *depths, depths[-1]]]) @ axes
    return Band(cells, middle, axes, height, coarse)


def _bridges(maps: PageMaps, bands: Sequence[Band], reach: float) -> list[tuple[int, int]]:
    """Bands that go on in another."""
    starts = np.array([band.middle[0] for band in bands])
    heights = np.array([band.height for band in bands])
    links = []
    for at, band in enumerate(bands if reach else ()):
        along, across = band.axes @ (starts - band.middle[-1]).T / band.height
        alike = abs(np.log(heights / band.height)) < 0.5
        near = (
            alike
            & (along > -0.5)
            & (along < _WIDEST_GAP * reach)
            & (abs(across) < 0.35 + 0.04 * along)
        )
        near[at] = False
        if near.any():
            other = int(np.flatnonzero(near)[along[near].argmin()])
            aligned = band.axes[0] @ bands[other].axes[0] > 0.9
            if aligned and _is_bridged(maps, band, starts[other], along[other], reach):
                links.append((at, other))
    return links


def _is_bridged(maps: PageMaps, band: Band, to: Points, gap: float, reach: float) -> bool:
    """The network half sees a line in the gap, or the neighbours run past, so it is no gutter."""
    path = np.linspace(band.middle[-1], to, 8)
    x, y = maps.cells_at(path)
    if maps.fine[channels.INSIDE, y, x].min() > _GAP - 4 * (reach - 1):
        return True
    steps = np.multiply.outer([-1, 1], np.linspace(0.6, 2, 14) * band.height)
    x, y = maps.cells_at(path[:, None, None] + steps[..., None] * band.axes[1])
    passing = (maps.fine[channels.BAND, y, x].max(axis=2).min(axis=0) > 0).sum()
    return bool(gap < _PASSED[passing] * reach)
