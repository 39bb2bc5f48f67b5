"""Cuts lines into words at their gaps."""

from collections.abc import Iterator

import numpy as np

from gedi.assist.layout import channels
from gedi.assist.layout.bands import Numbers, groups
from gedi.assist.layout.lines import Line
from gedi.assist.layout.maps import PageMaps
from gedi.assist.networks import likelihood
from gedi.model.shapes import Box, Points, Shape

_SLANTS = np.array([0, 0.12, 0.25, -0.12, 0.45, 0.7])
A, B, C = 1.0, 4.0, 0.0


def words_of(line: Line, maps: PageMaps, gap: float) -> Iterator[tuple[Shape, float]]:
    """Each with its confidence, from the start of the line."""
    if not len(line.runs):
        return
    clusters, widths, places = _clusters(line)
    odds = _odds(line, maps, widths, places) - 5 * np.log(gap)
    numbers = np.concatenate([[0], (odds > 0).cumsum()])
    sureness = np.pad(likelihood(abs(odds)), 1, constant_values=1)
    for number, own in enumerate(groups(numbers[clusters], np.arange(len(clusters)))):
        if line.lengths[own].sum() > (0.07 * line.height) ** 2:  # or it is a speck
            first, last = np.searchsorted(numbers, (number, number + 1))
            yield _shape(line, own), min(line.confidence, float(sureness[first : last + 1].min()))


def _clusters(line: Line) -> tuple[Numbers, Points, Points]:
    """Ink that no gap parts, at the slant that shows most gaps: the cluster of each run, and
    the widths and places of the gaps."""
    best = None
    for slant in _SLANTS:
        places = line.along + slant * line.across
        origin = (places - line.half_along).min()
        starts, ends = (
            np.rint(places + way * line.half_along - origin).astype(int) for way in (-1, 1)
        )
        ends = np.maximum(ends, starts + 1)
        inked = (np.bincount(starts, minlength=ends.max() + 1) - np.bincount(ends)).cumsum() > 0
        cost = inked.sum() * (1 + 0.01 * bool(slant))
        if best is None or cost < best[0]:
            best = cost, origin, starts, inked
    assert best
    _, origin, starts, inked = best
    edges = np.flatnonzero(np.diff(inked))[:-1] + 1
    opens, closes = edges[::2], edges[1::2]
    return (
        np.searchsorted(closes, starts, "right"),
        (closes - opens).astype(float),
        origin + (opens + closes) / 2,
    )


def _odds(line: Line, maps: PageMaps, widths: Points, places: Points) -> Points:
    """That each gap is between words, as a logit."""
    if not len(widths):
        return widths
    x, y = (
        (line.on_page(places, 0) / maps.cell)
        .astype(int)
        .clip(0, np.array(maps.fine.shape[:0:-1]) - 1)
        .T
    )
    seen = maps.fine[channels.SPACE, y, x].clip(-5, 5)
    sure = widths[seen > 1]
    usual = np.clip(np.median(sure) / line.height, 0.25, 0.8) if len(sure) else 0.45
    return np.asarray(A * seen + B * np.log(widths / (0.55 * usual * line.height)) + C)


def _shape(line: Line, own: Numbers) -> Shape:
    if line.band.handwritten or 0.1 < abs(line.axes[0, 0]) < 0.995:
        along, half = line.along[own], line.half_along[own]
        return line.outline_of(own, (along - half).min(), (along + half).max())
    rows, lefts, rights = line.runs[own].T.tolist()
    return Box.between(min(lefts), min(rows), max(rights), max(rows) + 1)
