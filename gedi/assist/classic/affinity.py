"""Lines by affinity propagation along the local orientation of the writing."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.polynomial import Polynomial
from scipy.special import expit

from gedi.assist.classic.components import DOT, LETTER, PICTURE, Components, components_of
from gedi.assist.classic.flow.field import PITCH, field_of, ridges_of
from gedi.assist.classic.flow.ownership import owners
from gedi.assist.classic.flow.spines import spines
from gedi.assist.classic.grouping import Ints, centres, gaps, members, nearest, sides
from gedi.assist.classic.outlines import MOST_PROPOSALS, formed
from gedi.assist.proposals import LINE, Proposal
from gedi.assist.reading_order import in_order
from gedi.imaging.scan import Scan
from gedi.model.notation import points_text
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Points
from gedi.model.zone import BASELINE, LEVEL

_SMOOTHING = 9  # points of a spine, so that it does not follow single letters
_BIAS = 2.0
_HEADLINE = 2.5  # times the usual height
_MOST_MARGIN = 200
_BEND = 7  # a baseline may bend once more in so many pitches
FEATS = []


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    components, found = scan.once(components_of), []
    for chosen, size in _sizes(components):
        for runs, baseline, confidence in _lines(components, chosen, size, reach):
            if runs := _on_page(runs, components.step, scan.ink):
                points = (baseline * components.step).round().clip(0, components.page) + 0
                attributes = {LEVEL: "line", BASELINE: points_text(points)}
                found.append(Proposal(LINE, formed(runs, form), confidence, attributes))
    return in_order(found, direction)


def _sizes(components: Components) -> Iterator[tuple[Mask, float]]:
    """The components and the height of the usual writing, then of headlines if there are any."""
    if not len(letters := components.of_kind(LETTER)):
        return
    heights = sides(components.marks.edges)[1]
    strokes = components.marks.areas / np.bincount(components.runs[:, 3]).clip(1)
    large = (heights > _HEADLINE * components.size) & (strokes > 2 * np.median(strokes[letters]))
    large &= np.isin(components.kinds, (LETTER, PICTURE))
    # Blots, initials and lines that touch are large too, but do not stand in rows.
    some = np.flatnonzero(large)
    edges = components.marks.edges[some]
    if len(some):
        others = edges[nearest(centres(edges), 3)]
        along, across = gaps(edges[:, None], others).T
        large[some] = ((along < heights[some]) & (across < -0.5 * heights[some])).sum(axis=0) > 1
    large &= large.sum() >= 4
    yield np.isin(components.kinds, (DOT, LETTER, PICTURE)) & ~large, components.size
    if large.any():
        yield large, float(np.median(heights[large]))


def _lines(components: Components, chosen: Mask, size: float, reach: float) -> Iterator[tuple[Runs, Points, float]]:
    if not len(runs := components.runs[chosen[components.runs[:, 3]]]):
        return
    # With paper all round, so that a lone line looks like a stripe.
    written = Runs(runs[:, :3])
    window = Box.around(written.window).grown(min(3 * size, _MOST_MARGIN)).window
    ink = written.mask(window)
    field = field_of(ink, size)
    if not len((ridges := ridges_of(field)).points):
        return
    points = ridges.points * np.divide(ink.shape, field.density.shape)[::-1]
    paths = sorted(spines(field, ridges, reach), key=len)[-MOST_PROPOSALS:]
    curves, pitch = [_smoothed(points[path]) for path in paths], field.cell * PITCH
    pixels = cv2.findNonZero(ink.view(np.uint8)).reshape(-1, 2)
    numbers = runs[:, 3].repeat(runs[:, 2] - runs[:, 1])
    at_border = components.at_border(points + window[:2])
    held = members(owners(curves, pixels, numbers, pitch))[1:]
    for path, curve, own in zip(paths, curves, held, strict=False):
        if len(own):
            shares = np.bincount(components.kinds[numbers[own]], minlength=PICTURE + 1) / len(own)
            f = [np.log(min(len(path), 20)), np.log(min(ridges.heights[path].mean(), 1)), at_border[path].mean(), shares[DOT], shares[PICTURE]]
            odds = 2 * f[0] + 2 * f[1] - 5 * f[2] - 4 * f[3] - 2 * f[4] - _BIAS
            FEATS.append((float(expit(odds)), f))
            axis = field.axes(ridges.points[path[:1]])[0]
            yield _runs(pixels[own] + window[:2]), _baseline(curve, axis, pixels[own], pitch) + window[:2], float(expit(odds))


def _smoothed(points: Points) -> Points:
    padded = np.pad(points, ((_SMOOTHING // 2,) * 2, (0, 0)), "reflect", reflect_type="odd")
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHING | 1, 0).mean(axis=2))


def _runs(pixels: Ints) -> Runs:
    """Of pixels that come row by row."""
    x, y = pixels.T
    starts = np.flatnonzero((np.diff(x, prepend=-2) != 1) | (np.diff(y, prepend=-1) != 0))
    return Runs(np.column_stack([y[starts], x[starts], x[starts] + np.diff(starts, append=len(x))]))


def _baseline(spine: Points, local_axis: Points, pixels: Ints, pitch: float) -> Points:
    """The spine, drawn out to the ends of the ink and lowered to where that thins out most."""
    chord = spine[-1] - spine[0]
    cos, sin = chord / np.hypot(*chord) if np.hypot(*chord) > 2 * pitch else local_axis
    axes = np.array([(cos, sin), (-sin, cos)])
    (x, y), (along, across) = (spine @ axes.T).T, (pixels @ axes.T).T
    bends = min(int(np.ptp(x) / (_BEND * pitch)), 3, len(x) // 4)
    curve = Polynomial.fit(x, y, bends) if bends else Polynomial(y.mean())
    depths = across - curve(along)
    counts, span = np.bincount((depths - depths.min()).round().astype(int)), int(pitch / 12) + 1
    falls = np.convolve(counts, np.repeat((-1, 1), span))[span - 1 :]
    places = np.linspace(along.min(), along.max() + 1, 2 * max(bends, 1))
    return np.column_stack([places, curve(places) + depths.min() + falls.argmax()]) @ axes


def _on_page(runs: Runs, step: int, ink: Mask) -> Runs:
    if step == 1:
        return runs
    left, top, right, bottom = (edge * step for edge in runs.window)
    part = ink[top:bottom, left:right]
    near = cv2.dilate(runs.mask().view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)
    near = near.repeat(step, axis=0).repeat(step, axis=1)[: part.shape[0], : part.shape[1]]
    return Runs.from_mask(part & near, left, top)
