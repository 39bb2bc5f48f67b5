"""The colours of a design's strokes, and the connected blobs of pixels near each colour."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats, Ints
from gedi.assist.pictures import reduced
from gedi.compiled import compiled
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan

_MOST_PIXELS = 2_200_000
_MOST_COLOURS = 20
_APART = 26  # between two colours
_RADII = 95, 50, 26, 13  # one of them lies about halfway from a letter's colour to its ground's
_FURTHEST = np.float32(255)
_LARGEST = 0.35  # a letter, as a share of the page's longer side
_MOST_BLOBS = 2500  # of one colour and radius
_MOST_RUNS = 150_000  # of those blobs

Table = NDArray[np.int32]


class Blobs(NamedTuple):
    """They lie on a copy of the page that is `step` times smaller."""

    step: int
    runs: Ints  # row, first column, end column and blob
    layers: Ints  # one for each colour and radius
    areas: Floats
    perimeters: Floats
    inside: Floats  # the mean distance of its pixels from the layer's colour
    outside: Floats  # and that of the pixels just beside it
    unrest: Floats  # how much the ground beside it changes from row to row
    blurred: Floats  # the share of its outline that is no edge

    @property
    def colours(self) -> Ints:
        return self.layers // len(_RADII)

    @property
    def strokes(self) -> Floats:
        return 2 * self.areas / self.perimeters


def in_luma_and_chroma(picture: Picture) -> Picture:
    """Blends stay straight lines there, and chroma, which JPEG smears, counts for less."""
    colour = picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.cvtColor(colour, cv2.COLOR_RGB2YCrCb), np.uint8)


def blobs_of(scan: Scan) -> Blobs:
    """Call it through `Scan.once`."""
    step = math.ceil(math.sqrt(math.prod(scan.pixels.shape[:2]) / _MOST_PIXELS))
    picture = in_luma_and_chroma(reduced(scan.pixels, step))
    height, width = picture.shape[:2]
    planes, distances = np.moveaxis(picture, 2, 0).copy(), np.empty((height, width), np.uint8)
    room = np.empty((2, height * (width // 2 + 1), 4), np.int32)
    all_runs, tables, count = [np.zeros((0, 4), np.intp)], [np.zeros((0, 7))], 0
    for colour in _colours(picture):
        _measure(planes.reshape(3, -1), colour.astype(np.float32), distances.reshape(-1))
        runs: Table = np.zeros((height, 4), np.int32)
        runs[:, 0], runs[:, 2] = np.arange(height), width
        for at, radius in enumerate(_RADII):
            runs = room[at % 2, : _narrow(distances, radius, runs, room[at % 2])]
            sums = np.zeros((_label(runs), 11), np.int32)
            _add_up(distances, radius, runs, sums)
            kept, table = _like_letters(sums, (width, height))
            numbers = np.full(len(sums), -1)
            numbers[kept] = count + np.arange(len(kept))
            own = runs[numbers[runs[:, 3]] >= 0]
            all_runs.append(np.column_stack([own[:, :3], numbers[own[:, 3]]]))
            tables.append(np.column_stack([np.full(len(kept), len(tables) - 1), table]))
            count += len(kept)
    layers, *columns = np.vstack(tables).T
    return Blobs(step, np.vstack(all_runs), layers.astype(np.intp), *columns)


def _colours(picture: Picture) -> Iterator[Floats]:
    """The centres of the clusters among pixels that stand out from their surroundings."""
    differences = cv2.absdiff(picture, cv2.blur(picture, (15, 15)))[::2, ::2].reshape(-1, 3)
    strengths = differences.astype(np.float32) @ np.ones(3, np.float32)
    colours, weights = picture[::2, ::2].reshape(-1, 3)[strengths > 12], strengths[strengths > 12]
    cells = (colours // 8).astype(np.intp) @ (1024, 32, 1)
    totals = np.bincount(cells, weights**2)
    used = np.flatnonzero(totals)
    sums = [np.bincount(cells, weights**2 * channel)[used] for channel in colours.T]
    means, totals = np.transpose(sums) / totals[used, None], totals[used]
    for _ in range(_MOST_COLOURS):
        if not totals.any():
            return
        yield (centre := means[totals.argmax()])
        totals[np.linalg.norm(means - centre, axis=1) < _APART] = 0


def _like_letters(sums: Table, size: tuple[int, int]) -> tuple[Ints, Floats]:
    """Which blobs may be letters, and their measures."""
    kept = np.flatnonzero(sums[:, 0] >= 8)
    area, shared, runs, inside, outside, unrest, blurred, *edges = sums[kept].T.astype(float)
    width, height = edges[2] + edges[0] - size[0], edges[3] + edges[1] - size[1]
    perimeter, ends = 2 * (runs + area - shared), 2 * runs
    table = np.transpose(
        [area, perimeter, inside / area, outside / ends, unrest / ends, blurred / ends]
    )
    plausible = (np.maximum(width, height) >= 5) & (blurred < 0.45 * ends)
    plausible &= (width < size[0]) & (height < size[1]) & (runs < 4000)
    plausible &= np.minimum(width, height) < _LARGEST * max(size)
    best = np.flatnonzero(plausible)
    best = best[table[best, -1].argsort(kind="stable")[:_MOST_BLOBS]]
    best = best[runs[best].cumsum() < _MOST_RUNS]
    return kept[best], table[best]


@compiled
def _measure(planes: Picture, colour: Floats, distances: Picture) -> None:
    luma, red, blue = planes[0], planes[1], planes[2]
    for at in range(len(distances)):
        y = np.float32(luma[at]) - colour[0]
        r = np.float32(red[at]) - colour[1]
        b = np.float32(blue[at]) - colour[2]
        distances[at] = min(np.sqrt(y * y + r * r + b * b), _FURTHEST)


@compiled
def _narrow(distances: Picture, radius: int, wider: Table, runs: Table) -> int:
    """Write the runs within the radius, which lie in those of a wider one. Returns their number."""
    count = 0
    for at in range(len(wider)):
        y, x, end = wider[at, 0], wider[at, 1], wider[at, 2]
        row = distances[y]
        while x < end:
            while x < end and row[x] > radius:
                x += 1
            start = x
            while x < end and row[x] <= radius:
                x += 1
            if x > start:
                runs[count, 0], runs[count, 1], runs[count, 2] = y, start, x
                count += 1
    return count


@compiled
def _label(runs: Table) -> int:
    """Write each run's blob into its last column, by union-find. Returns the number of blobs."""
    first = 0
    for at in range(len(runs)):
        runs[at, 3] = root = at
        y, start, end = runs[at, 0], runs[at, 1], runs[at, 2]
        while runs[first, 0] < y - 1 or (runs[first, 0] == y - 1 and runs[first, 2] < start):
            first += 1
        above = first
        while runs[above, 0] == y - 1 and runs[above, 1] <= end:
            other = above
            while runs[other, 3] != other:
                runs[other, 3] = runs[runs[other, 3], 3]
                other = runs[other, 3]
            runs[max(root, other), 3] = root = min(root, other)
            above += 1
    count = 0
    for at in range(len(runs)):
        is_root = runs[at, 3] == at
        runs[at, 3] = count if is_root else runs[runs[at, 3], 3]
        count += is_root
    return count


@compiled
def _add_up(distances: Picture, radius: int, runs: Table, sums: Table) -> None:
    """The last four sums are how far a blob reaches to the left, up, to the right and down."""
    height, width = distances.shape
    for at in range(len(runs)):
        y, start, end, blob = runs[at, 0], runs[at, 1], runs[at, 2], runs[at, 3]
        row, above = distances[y, start:end], distances[max(y - 1, 0), start:end]
        shared = inside = 0
        for x in range(end - start):
            shared += above[x] <= radius
            inside += row[x]
        sums[blob, 0] += end - start
        sums[blob, 1] += shared * (y > 0)
        sums[blob, 2] += 1
        sums[blob, 3] += inside
        for x, way in ((start - 1, -1), (end + 0, 1)):
            rim = distances[y, min(max(x, 0), width - 1)]
            beside = max(rim, distances[y, min(max(x + way, 0), width - 1)])
            sums[blob, 4] += beside
            far = min(max(x + 2 * way, 0), width - 1)
            here, there = distances[y, far], distances[min(y + 2, height - 1), far]
            sums[blob, 5] += max(here, there) - min(here, there) if min(here, there) > radius else 0
            sums[blob, 6] += beside < 1.2 * radius + 5
        sums[blob, 7] = max(sums[blob, 7], width - start)
        sums[blob, 8] = max(sums[blob, 8], height - y)
        sums[blob, 9] = max(sums[blob, 9], end)
        sums[blob, 10] = y + 1
