"""Clutter is ink that is far thicker than writing: borders, blobs, punch holes and streaks.

The distance transform gives the thickness. What is too thick for a stroke forms a body, and a
body's shape and place tell it from a logo or a headline. The ragged edge and the specks around it
go with it, while strokes that lead away from it stay."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.cleaning.pictures import grey, grown, is_bilevel, reduced, step_for, without
from gedi.assist.cleaning.sizes import letter_size, marks_in, page_side
from gedi.assist.proposals import CLUTTER, LIKELY, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.marks import Marks
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask, Runs, Window
from gedi.model.shapes import Box, Pixels

Depths = NDArray[np.float32]

_SIDE = 2000  # pixels, at most, of the copy that is searched
_MOST_BODIES = 200
_DOUBTFUL = 0.05  # the least confidence that is proposed
# In letter sizes.
_BODY = 0.3  # a body is made of discs of this radius
_RAGGED, _SPECKS = 0.6, 3.0  # how far from it attached and loose bits go with it


class _Page(NamedTuple):
    """A reduced copy."""

    shades: Picture
    ink: Mask  # with even the thinnest strokes
    depths: Depths  # of solid ink, from its edge
    letter: float
    side: float
    is_whole: bool


class _Piece(NamedTuple):
    corner: tuple[int, int]
    mask: Mask
    confidence: float


def detect(scan: Scan, *, sensitivity: float) -> list[Proposal]:
    shapes = ((Runs.from_mask(p.mask, *p.corner), p.confidence) for p in _pieces(scan, sensitivity))
    return [Proposal(CLUTTER, Pixels(runs), confidence) for runs, confidence in shapes if runs]


def remove(scan: Scan, *, sensitivity: float, output: str) -> Picture:
    clutter = np.zeros(scan.ink.shape, bool)
    for (left, top), mask, confidence in _pieces(scan, sensitivity):
        if confidence >= LIKELY:
            clutter[top : top + len(mask), left : left + mask.shape[1]] |= mask
    return without(scan, clutter, output)


def _pieces(scan: Scan, sensitivity: float) -> list[_Piece]:
    dark, step = scan.once(_dark), step_for(scan.ink.shape, _SIDE)
    page = scan.once(_reduced_page)
    radius = max(2.5, _BODY * page.letter)
    bodies = marks_in(_distances(page.depths > radius) <= radius + 0.5)
    pieces, free = [], page.ink & (bodies.labels == 0)
    for number, confidence in _confidences(page, bodies, sensitivity).items():
        left, top, _, _ = window = _window(bodies, number, 2 * _SPECKS * page.letter)
        body = _within(bodies.labels, window) == number
        fringe = _fringe(body, _within(free, window), page, window)
        _within(free, window)[fringe] = False
        found = cv2.resize((body | fringe).view(np.uint8), None, fx=step, fy=step, interpolation=0)
        ink = _within(dark, tuple(step * edge for edge in window))
        found = found[: len(ink), : ink.shape[1]].view(bool) & ink
        pieces.append(_Piece((left * step, top * step), found, confidence))
    return pieces


def _dark(scan: Scan) -> Mask:
    """The ink, and dark areas so wide that the scorer takes them for dark paper."""
    if scan.once(is_bilevel):
        return scan.ink
    shades = scan.once(grey)
    return scan.ink | (shades < 0.4 * np.percentile(shades[::8, ::8], 90))


def _reduced_page(scan: Scan) -> _Page:
    step = step_for(scan.ink.shape, _SIDE)
    shares = reduced(scan.once(_dark).view(np.uint8) * np.uint8(255), step)
    side, solid = page_side(scan) / step, shares > 127
    letter = letter_size(marks_in(solid), side)
    holes = marks_in(~solid)
    solid |= (holes.areas < max(3, (letter / 6) ** 2))[holes.labels]
    # Beyond the edge of a page it is as dark as at the edge.
    depths = _distances(~solid).clip(max=side)
    return _Page(reduced(scan.once(grey), step), shares > 0, depths, letter, side, not scan.page)


def _distances(mask: Mask) -> Depths:
    """Of each pixel from the mask."""
    return np.asarray(cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5), np.float32)


def _confidences(page: _Page, bodies: Marks, sensitivity: float) -> dict[int, float]:
    """By the number of each body that may be clutter, the largest first."""
    numbers = np.argsort(-bodies.areas)[: min(_MOST_BODIES, len(bodies.areas) - 1)]
    numbers = numbers[bodies.areas[numbers] > page.letter**2 / 2]
    depths = np.array([_deepest(page, bodies, number) for number in numbers])
    edges, found = bodies.edges[numbers], {}
    for number, depth, own in zip(numbers.tolist(), depths, edges, strict=True):
        gaps = np.maximum(edges[:, :2] - own[2:], own[:2] - edges[:, 2:]).max(axis=1)
        alike = (gaps < 3 * depth) & (depths < 2 * depth) & (depths > depth / 2)
        measure = max(
            _as_border(page, own, depth), _as_blob(page, bodies, number, depth, alike.sum() - 1)
        )
        odds = (measure * 2 ** (2 * sensitivity - 1)) ** 5
        if (confidence := float(odds / (1 + odds))) >= _DOUBTFUL:
            found[number] = confidence
    return found


def _deepest(page: _Page, bodies: Marks, number: int) -> float:
    window = _window(bodies, number, 0)
    return float(_within(page.depths, window)[_within(bodies.labels, window) == number].max())


def _as_border(page: _Page, edges: NDArray[np.int32], depth: float) -> float:
    """Over 1 for what touches the page's edge and is large, or runs far along it."""
    size, (left, top, right, bottom) = np.array(page.ink.shape[::-1]), edges
    inset = min(left, top, *(size - (right, bottom))) / page.side
    length = max(right - left, bottom - top) / page.side
    touching = min(2, max(length / 0.03, depth / page.letter * 2)) * (inset < 0.004)
    near, far = np.minimum(edges[2:], size - edges[:2]), (edges[2:] - edges[:2])[::-1]
    along = np.minimum(0.08 * page.side / near, far / size[::-1] / 0.3).max()
    return float(max(touching, min(2, along))) * page.is_whole


def _as_blob(page: _Page, bodies: Marks, number: int, depth: float, companions: int) -> float:
    """Over 1 for what is thick, plain, of one shade and alone. The weakest of these counts."""
    window = _window(bodies, number, max(page.letter, depth / 2))
    body, ink = _within(bodies.labels, window) == number, _within(page.ink, window)
    outlines, _ = cv2.findContours(body.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    area, outline = bodies.areas[number], sum(cv2.arcLength(line, True) for line in outlines)
    _, sides, _ = cv2.minAreaRect(np.concatenate(outlines))
    thick = max(
        depth / max(0.65 * page.letter, page.side / 250),
        min(max(sides) / page.side / 0.15, depth / page.letter / 0.45),
    )
    plain = area / max(outline * depth, 1) / 0.33  # the ratio is a half for a disc, 1 for a bar
    shades = _within(page.shades, window)[body & (_within(page.depths, window) > depth / 4)]
    even = 25 / (shades.std() + 1)
    bare = 0.45 / (np.count_nonzero(ink & ~body) / max(1, body.size - area) + 0.01)
    D.append(
        (
            tuple(bodies.edges[number].tolist()),
            *(round(float(v), 2) for v in (thick, plain**2, even, bare, companions)),
        )
    )
    return float(min(thick, plain**2, even, bare, 2.5 / (companions + 1)))


def _fringe(body: Mask, rest: Mask, page: _Page, window: Window) -> Mask:
    """The ink near a body that is no writing."""
    marks, distances = marks_in(rest), _distances(body)
    places = np.flatnonzero(rest)
    numbers, away = marks.labels.ravel()[places], distances.ravel()[places] / page.letter
    nearest, farthest = (
        np.full(len(marks.areas), np.inf, np.float32),
        np.zeros(len(marks.areas), np.float32),
    )
    np.minimum.at(nearest, numbers, away)
    if page.is_whole:  # the thin end of a border clings to the page's edge
        y, x = np.array(np.divmod(places, rest.shape[1])) + np.array(window[1::-1])[:, None]
        inset = np.min([x, y, page.ink.shape[1] - x, page.ink.shape[0] - y], axis=0)
        away = np.minimum(away, inset / page.letter)
    np.maximum.at(farthest, numbers, away)
    ragged = (farthest < _RAGGED) & (nearest * page.letter < 3)
    small = marks.areas < (page.letter / 2.5) ** 2
    writing = ~small & (nearest * page.letter >= 3)
    writing[0] = False
    reach = round(page.letter / 2)
    dots = (
        np.bincount(numbers, grown(writing[marks.labels], reach, reach).ravel()[places], len(small))
        > 0
    )
    gone = ragged | (small & ~dots & (nearest < _SPECKS))
    gone[0] = False
    return np.asarray(gone[marks.labels] | (rest & (distances < 1.5)))


def _window(marks: Marks, number: int, margin: float) -> Window:
    return Box.around(marks.edges[number]).grown(margin).window_on(*marks.labels.shape[::-1])


def _within(array: NDArray[Any], window: Sequence[int]) -> NDArray[Any]:
    left, top, right, bottom = window
    return array[top:bottom, left:right]


D = []
