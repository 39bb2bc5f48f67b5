"""Chains of blobs that are alike and in line, and how much each looks like text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import centres, sides
from gedi.assist.classic.colour.blobs import Blobs
from gedi.assist.classic.grouping import linked, means, spans
from gedi.assist.classic.turning import extents
from gedi.compiled import compiled

_ANGLES = range(-75, 91, 15)
_GAP = 1.3  # in heights of the taller blob
_UNLIKE = 2.6  # a ratio of heights, or of stroke widths
_MOST_SLOPE = 0.2  # any steeper chain is found at the next angle
_TRIES = 0.6  # off the log odds, since a place is judged by the best of its many chains
_FIT = 0.45  # how much it tells against a chain to look like a scrap of a line
_MOST_CHAINS = 20_000
_DOUBTFUL = -1.5  # log odds, under which a chain is not worth offering

# What each trait adds to two log odds: that a chain lies on text, and that it is then just the
# faces of one whole line. benchmarks/accuracy/detectors/colour.py fits them.
WEIGHTS = {
    "base": (-10.8, -16.0),
    "many": (-1.1, 1.7),
    "level": (-0.7, 0.8),
    "count": (2.0, 1.6),
    "length": (-0.4, -0.8),
    "height": (-0.4, 1.4),
    "crooked": (-1.8, -8.2),
    "tall": (1.1, 1.2),
    "sparse": (0.5, -10.9),
    "overlapping": (-1.5, -3.7),
    "uneven": (-10.6, 2.0),
    "thin": (0.1, -1.5),
    "fat": (-1.8, 1.6),
    "winding": (1.2, 2.2),
    "plain": (-0.0, -0.2),
    "wide": (-2.6, 0.3),
    "streaky": (1.3, -4.1),
    "ragged": (-5.2, -8.3),
    "solid": (-0.8, -2.2),
    "repeated": (-6.5, -1.5),
    "large": (-1.7, 4.2),
    "motley": (-5.0, -6.5),
    "written": (1.7, 1.1),
    "stroked": (3.0, 1.3),
    "crisp": (-1.0, -0.1),
    "contrast": (2.1, -0.2),
    "patchy": (-4.2, -1.5),
    "blurred": (-3.2, -5.2),
    "restless": (-0.3, -0.1),
}


class Chain(NamedTuple):
    odds: float  # of being text; their logarithm
    blobs: Ints
    angle: float
    height: float  # of its blobs


class Candidates(NamedTuple):
    """All the chains at about one angle."""

    blobs: Ints
    chains: Ints  # of each of those
    angles: Floats
    heights: Floats
    traits: dict[str, Floats]


def chains(blobs: Blobs, reach: float) -> list[Chain]:
    """The best first. They overlap, since a letter is a blob in several layers."""
    found, merits = [], []
    for some, groups, angles, heights, traits in candidates(blobs, reach):
        odds, fit = np.transpose([WEIGHTS[name] for name in traits]) @ np.array([*traits.values()])
        odds += _FIT * np.minimum(fit, 0) - _TRIES
        ordered, starts = some[groups.argsort()], np.r_[0, np.bincount(groups).cumsum()]
        for at in np.flatnonzero((odds > _DOUBTFUL) & np.isfinite(angles)):
            found.append(
                Chain(
                    float(odds[at]),
                    ordered[starts[at] : starts[at + 1]],
                    float(angles[at]),
                    float(heights[at]),
                )
            )
            merits.append(
                fit[at] + min(odds[at] - 1, 0) - 99 * (odds[at] < 0)
            )  # doubtful ones last
    return [found[at] for at in np.argsort(merits)[::-1][:_MOST_CHAINS]]


def candidates(blobs: Blobs, reach: float) -> Iterator[Candidates]:
    """A chain that is too steep for the angle tried has none."""
    for angle in _ANGLES if len(blobs.areas) else ():
        some, groups, edges = _grouped(blobs, angle, reach)
        if len(some):
            slopes, traits = _traits(blobs, some, groups, edges, angle)
            turns = np.where(abs(slopes) < _MOST_SLOPE, np.degrees(np.arctan(slopes)), np.nan)
            yield Candidates(some, groups, angle - turns, means(groups, sides(edges)[1]), traits)


def _grouped(blobs: Blobs, angle: int, reach: float) -> tuple[Ints, Ints, Floats]:
    """The blobs that are in a chain at this angle, their chains, and their edges."""
    edges = extents(blobs.runs, np.full(len(blobs.areas), float(angle)))
    order = np.lexsort((edges[:, 0], blobs.layers))
    edges, following = edges[order], np.arange(len(order)).repeat(2).reshape(-1, 2)
    _link(edges, blobs.layers[order], blobs.strokes[order], _GAP * reach, following)
    groups = linked(len(order), np.arange(len(order)).repeat(2), following.ravel())
    width, height = sides(spans(groups, edges))
    enough = (height >= 5) & ((np.bincount(groups) >= 3) | (angle == 0) | (width > 3 * height))
    kept = enough[groups]
    return order[kept], (enough.cumsum() - 1)[groups[kept]], edges[kept]


@compiled
def _link(edges: Floats, layers: Ints, strokes: Floats, gap: float, following: Ints) -> None:
    """Write the next two like blobs of each. They come sorted by layer, and from the left."""
    for one in range(len(edges)):
        height, count = edges[one, 3] - edges[one, 1], 0
        for other in range(one + 1, len(edges)):
            space = edges[other, 0] - edges[one, 2]
            if count == 2 or layers[other] != layers[one] or space > 1.5 * gap * height:
                break
            shared = min(edges[one, 3], edges[other, 3]) - max(edges[one, 1], edges[other, 1])
            other_height = edges[other, 3] - edges[other, 1]
            low, high = min(height, other_height), max(height, other_height)
            thin, thick = min(strokes[one], strokes[other]), max(strokes[one], strokes[other])
            alike = high < _UNLIKE * low and thick < _UNLIKE * thin
            if alike and shared > 0.55 * low and space <= gap * high:
                following[one, count] = other
                count += 1


def _traits(
    blobs: Blobs, some: Ints, groups: Ints, edges: Floats, angle: int
) -> tuple[Floats, dict[str, Floats]]:
    """The slope of each chain, and what tells of whether it is text."""
    (widths, heights), (x, y) = sides(edges), centres(edges).T
    areas, strokes = blobs.areas[some], blobs.strokes[some]
    counts = np.bincount(groups)

    def mean(values: Floats) -> Floats:
        return means(groups, values, widths)

    def spread(values: Floats) -> Floats:
        return mean(abs(values - mean(values)[groups]))

    height, x = mean(heights), x - mean(x)[groups]
    # Short chains lean towards the angle tried, since their ascenders would tilt them.
    slopes = mean(x * y) / (mean(x * x) + 4 * height**2)
    tops, bottoms = (edges[:, side] - slopes[groups] * x for side in (1, 3))
    length = sides(spans(groups, edges))[0]
    contrasts = np.maximum(blobs.outside[some] - blobs.inside[some], 1)
    boldness = np.log(mean(strokes) / height)
    winding = blobs.perimeters[some] / (2 * (widths + heights))
    sameness = spread(np.log(areas)) + spread(np.log(heights))
    crisp = np.exp(-10 * mean(blobs.blurred[some] + blobs.unrest[some] / contrasts))
    covered = np.bincount(groups, widths) / length
    return slopes, {
        "base": np.ones(len(counts)),
        "many": np.log(counts),
        "level": np.full(len(counts), angle == 0, float),
        "count": np.log(np.minimum(counts, 12)),
        "length": np.log(np.minimum(length / height, 12)),
        "height": np.log(np.minimum(height, 40)),
        "crooked": np.minimum(spread(tops), spread(bottoms)) / height,
        "tall": np.log(sides(spans(groups, np.column_stack([x, tops, x, bottoms])))[1] / height),
        "sparse": np.maximum(0.75 - covered, 0),
        "overlapping": np.maximum(covered - 1, 0),
        "uneven": spread(np.log(strokes)),
        "thin": np.maximum(-2.6 - boldness, 0),
        "fat": np.maximum(boldness + 1.7, 0),
        "winding": np.minimum(mean(winding), 1.5),
        "plain": mean(winding < 1.04),
        "wide": np.maximum(mean(np.log(widths / heights)), 0),
        "streaky": mean(np.log(widths / heights).clip(0) * (winding < 1.4)),
        "ragged": mean(np.log(winding / 2).clip(0)),
        "solid": mean(areas > 0.75 * widths * heights),
        "repeated": (counts > 1) * np.exp(-10 * sameness),
        "large": np.log(np.clip(height / 40, 1, 3)),
        "motley": spread(np.log(heights)),
        "written": np.log(np.minimum(np.bincount(groups, blobs.perimeters[some]) / height, 40)),
        "stroked": np.exp(-4 * (boldness + 2.2) ** 2) * crisp,
        "crisp": crisp,
        "contrast": np.log(mean(contrasts)),
        "patchy": spread(np.log(contrasts)),
        "blurred": mean(blobs.blurred[some]),
        "restless": np.log(mean(blobs.unrest[some] / contrasts) + 0.02),
    }
