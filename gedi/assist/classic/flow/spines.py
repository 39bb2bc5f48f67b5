"""Clusters the points of ridges into fragments by affinity propagation, and joins those."""

import numpy as np

from gedi.assist.arrays import Floats, Ints, members
from gedi.assist.classic.flow.field import PITCH, Field, Ridges, at
from gedi.assist.classic.grouping import least_of_each, linked, means, nearest, pairs_of, renumbered
from gedi.model.runs import Mask
from gedi.model.shapes import Points

_NEIGHBOURS = 20  # messages pass only between them, so that the cost grows with the page
_ROUNDS, _DAMPING = 30, 0.6
# In pitches.
_ALONG, _ACROSS = 1.2, 0.22  # at these distances, a point would as soon be an exemplar itself
_GAP = 3.0
_STEP = 0.52  # across, from one fragment to the next
_SHADOW = 0.52  # a line so close beside a longer one is its accents or its tails


def spines(field: Field, ridges: Ridges, reach: float) -> list[Ints]:
    """The points of each line, in order along it."""
    points, axes = ridges.points, field.axes(ridges.points)
    neighbours = nearest(points, _NEIGHBOURS)
    first, second = pairs_of(neighbours)
    along, across = _offsets(points[second] - points[first], axes[first], axes[second])
    similarities = -((along / _ALONG) ** 2) - (across / _ACROSS) ** 2
    similarities[_crosses(ridges.gutters, points[first], points[second])] = -99
    fragments = renumbered(_exemplars(neighbours, similarities.reshape(neighbours.shape)))
    lines = _joined(fragments, field, ridges, reach)[fragments]
    weights = np.bincount(lines, ridges.heights)[lines]
    beside = (abs(across) < _SHADOW) & (abs(along) < 0.6) & (weights[second] > weights[first])
    shadowed = means(lines, np.bincount(first, beside) > 0) > 0.5
    return [
        _in_order(own, points)
        for own, lost in zip(members(lines), shadowed, strict=True)
        if not lost
    ]


def _offsets(vectors: Points, one: Points, other: Points) -> tuple[Floats, Floats]:
    """Along and across the mean of two axes, in pitches."""
    axes = one + other * np.where((one * other).sum(axis=1) < 0, -1, 1)[:, None]
    cos, sin = axes.T / np.hypot(*axes.T) / PITCH
    return vectors[:, 0] * cos + vectors[:, 1] * sin, vectors[:, 1] * cos - vectors[:, 0] * sin


def _crosses(gutters: Mask, starts: Points, ends: Points) -> Mask:
    shares = np.linspace(0.1, 0.9, 9)
    return np.asarray(np.any([at(gutters, starts + s * (ends - starts)) for s in shares], axis=0))


def _exemplars(neighbours: Ints, similarities: Floats) -> Ints:
    """Frey and Dueck's messages, with a row for each point. Column 0 is the point itself."""
    rows = np.arange(len(neighbours))
    similarities[:, 0] = -1 - rows % 7 / 100  # equal preferences would never settle
    responsibilities, availabilities = np.zeros((2, *neighbours.shape))
    for _ in range(_ROUNDS):
        offers = availabilities + similarities
        best, top = offers.argmax(axis=1), offers.max(axis=1)
        offers[rows, best] = -999
        new = similarities - top[:, None]
        new[rows, best] = similarities[rows, best] - offers.max(axis=1)
        responsibilities += (1 - _DAMPING) * (new - responsibilities)
        support = responsibilities.clip(0)
        support[:, 0] = responsibilities[:, 0]
        new = np.bincount(neighbours.ravel(), support.ravel())[neighbours] - support
        new[:, 1:] = np.minimum(new[:, 1:], 0)
        availabilities += (1 - _DAMPING) * (new - availabilities)
    is_exemplar = (availabilities + responsibilities).argmax(axis=1) == 0
    similarities[:, 1:][~is_exemplar[neighbours[:, 1:]] | is_exemplar[:, None]] = -999
    return np.asarray(neighbours[rows, similarities.argmax(axis=1)])


def _joined(fragments: Ints, field: Field, ridges: Ridges, reach: float) -> Ints:
    """The line of each fragment. Each end joins only one other, so lines never fork."""
    points = ridges.points
    centres = np.column_stack([means(fragments, values) for values in points.T])
    axes = field.axes(centres)
    along = ((points - centres[fragments]) * axes[fragments]).sum(axis=1)
    tips = np.vstack([points[least_of_each(fragments, way * along)] for way in (-1, 1)])
    outwards, count = np.vstack([axes, -axes]), len(centres)
    first, second = pairs_of(nearest(tips + outwards * PITCH * reach, 24, tips))
    gap, step = _offsets(tips[second] - tips[first], outwards[first], -outwards[second])
    fits = ((outwards[first] * outwards[second]).sum(axis=1) < -0.9) & (
        first % count != second % count
    )
    fits &= (gap > -0.3) & (gap < 0.8 + (_GAP - 0.8) * reach) & (abs(step) < _STEP)
    fits[fits] = ~_crosses(ridges.gutters, tips[first[fits]], tips[second[fits]])
    strengths = np.tile(means(fragments, ridges.heights), 2).clip(0, 1)
    costs = abs(gap) + 6 * abs(step) - strengths[first] - strengths[second]
    partners = np.arange(len(tips))
    for one, other in np.transpose([first, second])[fits][costs[fits].argsort()].tolist():
        if partners[one] == one and partners[other] == other:
            partners[one], partners[other] = other, one
    return linked(count, np.arange(len(tips)) % count, partners % count)


def _in_order(own: Ints, points: Points) -> Ints:
    """From the left, or from the top if the line is nearly vertical."""
    width, height = np.ptp(points[own], axis=0)
    return np.asarray(own[points[own, int(height > 2 * width)].argsort()])
