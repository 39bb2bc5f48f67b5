"""Lines by affinity propagation along the local orientation of the writing."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy.special import expit

from gedi.assist.arrays import Floats, Ints, members
from gedi.assist.boxes import centres, gaps, sides
from gedi.assist.classic.components import DOT, LETTER, PICTURE, SPECK, Components, components_of
from gedi.assist.classic.flow.curves import baseline_under, smoothed
from gedi.assist.classic.flow.field import PITCH, field_of, ridges_of
from gedi.assist.classic.flow.ownership import owners
from gedi.assist.classic.flow.spines import spines
from gedi.assist.classic.grouping import nearest
from gedi.assist.classic.outlines import MOST_PROPOSALS
from gedi.assist.pictures import grown
from gedi.assist.proposals import LINE, Proposal
from gedi.assist.reading_order import in_order, reads_leftwards
from gedi.imaging.marks import envelope
from gedi.imaging.scan import Scan
from gedi.model.notation import points_text
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Pixels, Points, Polygon, Shape
from gedi.model.zone import BASELINE, LEVEL

_HEADLINE = 2.5  # times the usual height
_MOST_MARGIN = 200  # pixels


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    components, found = scan.once(components_of), []
    for kinds, size in _sizes(components):
        for runs, baseline, confidence in _lines(components, kinds, size, reach):
            if shape := _shape(runs, form, components.step, scan.ink):
                points = (baseline * components.step).round().clip(0, components.page) + 0
                attributes = {LEVEL: "line", BASELINE: points_text(points)}
                found.append(Proposal(LINE, shape, confidence, attributes))
    return in_order(found, reads_leftwards(scan, direction))


def _sizes(components: Components) -> Iterator[tuple[Ints, float]]:
    """The usual writing, then any headlines: the kind of each component there, and the height."""
    if not len(letters := components.of_kind(LETTER)):
        return
    heights = sides(components.marks.edges)[1]
    strokes = components.marks.areas / np.bincount(components.runs[:, 3]).clip(1)
    thick = strokes > 2 * np.median(strokes[letters])
    large = (heights > _HEADLINE * components.size) & thick
    large &= np.isin(components.kinds, (LETTER, PICTURE))
    # Blots, initials and lines that touch are large too, but do not stand in rows.
    some = np.flatnonzero(large)
    edges = components.marks.edges[some]
    if len(some):
        others = edges[nearest(centres(edges), 3)]
        along, across = gaps(edges[:, None], others).T
        large[some] = ((along < heights[some]) & (across < -0.5 * heights[some])).sum(axis=0) > 1
    large &= large.sum() >= 4
    touching = (components.kinds == PICTURE) & ~thick  # lines that have run together
    usual = (np.isin(components.kinds, (DOT, LETTER)) | touching) & ~large
    yield np.where(usual, components.kinds, SPECK), components.size
    if large.any():
        yield np.where(large, LETTER, SPECK), float(np.median(heights[large]))


def _lines(
    components: Components, kinds: Ints, size: float, reach: float
) -> Iterator[tuple[Runs, Points, float]]:
    if not len(runs := components.runs[kinds[components.runs[:, 3]] != SPECK]):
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
    curves, pitch = [smoothed(points[path]) for path in paths], field.cell * PITCH
    pixels = np.asarray(cv2.findNonZero(ink.view(np.uint8)), np.intp).reshape(-1, 2)
    numbers = runs[:, 3].repeat(runs[:, 2] - runs[:, 1])
    at_border = components.at_border(points + window[:2])
    held = members(owners(curves, pixels, numbers, pitch))[1:]
    for path, curve, own in zip(paths, curves, held, strict=False):
        if len(own):
            axis = field.axes(ridges.points[path[:1]])[0]
            yield (
                _runs(pixels[own] + window[:2]),
                baseline_under(curve, axis, pixels[own], pitch) + window[:2],
                _confidence(ridges.heights[path], at_border[path], kinds[numbers[own]]),
            )


def _confidence(heights: Floats, at_border: Mask, kinds: Ints) -> float:
    """From the points of a line's ridge, and the kinds of component that its pixels are in."""
    length, height = np.log(min(len(heights), 20)), np.log(min(heights.mean(), 1))
    flaws = 2.8 * at_border.mean() + 2 * np.mean(kinds == DOT) + 3.5 * np.mean(kinds == PICTURE)
    return float(expit(1.5 * length + 0.5 * height - flaws - 2.3))


def _runs(pixels: Ints) -> Runs:
    """Of pixels that come row by row."""
    x, y = pixels.T
    starts = np.flatnonzero((np.diff(x, prepend=-2) != 1) | (np.diff(y, prepend=-1) != 0))
    return Runs(np.column_stack([y[starts], x[starts], x[starts] + np.diff(starts, append=len(x))]))


def _shape(runs: Runs, form: str, step: int, ink: Mask) -> Shape | None:
    """On the page, which is `step` times the size."""
    if form == "polygon":
        return Polygon((envelope(runs).outline * step).clip(0, ink.shape[::-1]))
    left, top, right, bottom = (edge * step for edge in runs.window)
    part = ink[top:bottom, left:right]
    near = grown(runs.mask(), *[int(step > 1)] * 2).repeat(step, axis=0).repeat(step, axis=1)
    own = Runs.from_mask(part & near[: part.shape[0], : part.shape[1]], left, top)
    return Pixels(own) if own else None
