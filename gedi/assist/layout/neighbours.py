"""Which lines are neighbours, and what tells whether two of them are in one region."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Ints
from gedi.assist.layout import channels
from gedi.assist.layout.line import Line
from gedi.assist.layout.lines import numbered
from gedi.assist.layout.maps import PageMaps
from gedi.model.shapes import Points

_FARTHEST = 3.5  # heights


class Pair(NamedTuple):
    """The second is under the first, or else it goes on where the first ends."""

    first: int
    second: int
    beside: bool
    share: float  # of the first line's length, along which the second is next
    seen: float  # the least of the network's zone map between them, a logit


def pairs_of(maps: PageMaps, lines: Sequence[Line], farthest: float = _FARTHEST) -> Iterator[Pair]:
    """Found by rays: downwards from along each line, and one onward from its end."""
    numbers = numbered(maps, [line.band for line in lines])
    for at, band in enumerate(line.band for line in lines):
        along, across = (band.middle @ band.axes.T).T
        inset = min(0.4 * band.height, band.length / 2)
        count = 1 + int(1.5 * band.length / band.height)
        places = np.linspace(along[0] + inset, along[-1] - inset, count)
        starts = np.column_stack([places, np.interp(places, along, across)]) @ band.axes
        steps = np.arange(0, farthest * band.height, 0.7)[:, None]
        onward = band.middle[-1] + (steps - inset) * band.axes[0]
        x, y = maps.cells_at(np.concatenate([starts[:, None] + steps * band.axes[1], [onward]]))
        met = np.where(numbers[y, x] == at + 1, 0, numbers[y, x])
        ends = np.arange(count + 1), (met > 0).argmax(axis=1)
        lows, met = np.minimum.accumulate(maps.fine[channels.ZONE, y, x], axis=1)[ends], met[ends]
        for other in sorted(set(met.tolist()) - {0}):
            if band.axes[0] @ lines[other - 1].band.axes[0] > 0.8:
                own = np.sort(lows[met == other])
                yield Pair(
                    at, other - 1, other not in met[:-1], len(own) / count, own[len(own) // 2]
                )


def traits(lines: Sequence[Line], pairs: Sequence[Pair], leftwards: bool) -> Points:
    """A row for each pair: how the two lie and look, and so the lines before and after them."""
    first, second, beside = (np.array(column) for column in list(zip(*pairs, strict=True))[:3])
    under = sorted((pair for pair in pairs if not pair.beside), key=lambda pair: pair.share)
    before, after = np.arange(len(lines)), np.arange(len(lines))  # itself, where there is none
    for pair in under:
        before[pair.second], after[pair.first] = pair.first, pair.second
    ends = np.array([line.on_page(np.array([line.start, line.end]), 0) for line in lines])
    axes = np.array([line.axes for line in lines])[first]
    looks = np.log([looks_of(line) for line in lines])
    unit = np.exp(looks[first, 0] + looks[second, 0]) ** 0.5

    def steps(upper: Ints, lower: Ints) -> Points:
        """From one line to another: of the start, the end and the middle, and the pitch."""
        along, across = np.einsum("pij,pej->iep", axes, ends[lower] - ends[upper])
        start, end = -along[::-1] if leftwards else along
        return np.asarray(np.array([start, end, (start + end) / 2, across.mean(axis=0)]) / unit)

    own, above, below = (
        steps(first, second),
        steps(before[first], first),
        steps(second, after[second]),
    )
    usual = np.median((own[3] * unit)[~beside]) / unit if under else own[3]
    pitches = [
        np.where(p > 0, own[3] / np.maximum(p, 0.1) - 1, 0) for p in (above[3], below[3], usual)
    ]
    lengths = np.array([line.end - line.start for line in lines])
    columns = [
        *np.arcsinh(2 * np.concatenate([own, above, below])),
        *np.arcsinh(10 * np.array(pitches)),
        *np.log([lengths[first] / unit, lengths[second] / unit, lengths[first] / lengths.max()]),
        *np.arcsinh(6 * (looks[second] - looks[first]).T),
        *np.arcsinh(3 * (looks[first] - np.median(looks, axis=0)).T),
        *(before[first] == first, after[second] == second, after[first] == second),
        *(before[second] == first, beside, np.where(beside, 0, np.bincount(first)[first] > 1)),
    ]
    return np.column_stack(columns).astype(float)


def looks_of(line: Line) -> tuple[float, float, float, float]:
    """Its height, the spread of its ink, the width of its strokes and how dark it is."""
    if not len(line.runs):
        return line.height, line.height / 5, line.height / 10, 0.1
    ink = float(line.lengths.sum())
    spread = float(abs(line.across - line.across.mean()) @ line.lengths) / ink + 0.5
    return line.height, spread, ink / len(line.runs), ink / (5 * spread * (line.end - line.start))
