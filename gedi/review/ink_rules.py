"""Hints from the image: ink with no zone, and zones with no ink."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.imaging.marks import covered, on_page, stroke_width
from gedi.model.shapes import Box
from gedi.review.inspection import Inspection, Problem

_MOST_PLACES = 40
_RULE = 31  # widths of a stroke, from which a line is a rule
_LEAST_INK = 12  # squares of a stroke's width: two or three letters


def blank_zones(on: Inspection) -> Iterator[Problem]:
    if on.ink is None:
        return
    page, step = on.page, round(stroke_width(on.ink))
    keys, sums = (
        np.flatnonzero(page.rows["type"] >= 0),
        cv2.integral(on.ink[::step, ::step].astype(np.uint8)),
    )
    limits = np.tile(np.array(sums.shape[::-1]) - 1, 2)
    left, top, right, bottom = (
        np.ceil(page.rows["edges"][keys] / step).clip(0, limits).astype(int).T
    )
    sampled = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
    for key in keys[sampled == 0].tolist():
        left, top, right, bottom = on_page(page[key].shape.bounds, on.ink)
        if (part := on.ink[top:bottom, left:right]).size and not part.any():
            yield Problem("It holds no ink.", key, fault=False)


def uncovered_ink(on: Inspection) -> Iterator[Problem]:
    """The largest patches, from the top down. Rules and dark borders are none."""
    if on.ink is None:
        return
    page, stroke = on.page, stroke_width(on.ink)
    step = round(stroke)
    ink = on.ink[::step, ::step].astype(np.uint8)
    ink &= ~_rules(ink)
    covering = page.rows["type"] >= 0
    covering[list(page.ties.groups)] = False
    boxes = (page.rows["edges"][covering & page.rows["box"]] / step).round().astype(np.intp)
    ink &= ~covered(boxes + np.array([-1, -1, 2, 2]), ink.shape)
    for key in np.flatnonzero(covering & ~page.rows["box"]).tolist():
        outline = (page[key].shape.outline / step).round().astype(np.int32)
        cv2.polylines(cv2.fillPoly(ink, [outline], (0,)), [outline], True, (0,), 3)
    # Letters run together into blocks.
    blocks = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((9, 13), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(blocks)
    amounts = np.bincount(labels[ink.view(bool)], minlength=len(stats))
    starts, ends = stats[:, :2], stats[:, :2] + stats[:, 2:4]
    at_edge = (starts < 3).any(axis=1) | (ends > np.array(ink.shape[::-1]) - 3).any(axis=1)
    amounts[(at_edge & (amounts > 0.6 * stats[:, 4])) | (stats[:, 2:4].min(axis=1) < 3)] = 0
    largest = np.argsort(-amounts)[:_MOST_PLACES]
    for at in np.sort(largest[amounts[largest] >= _LEAST_INK]).tolist():
        box = Box(*(stats[at, :4] * step).tolist())
        message = "No zone covers the ink at {}, {} ({} x {}).".format(*box)
        yield Problem(message, fault=False, box=box)


def _rules(ink: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Long thin lines, and what frays beside them."""

    def fitting(height: int, width: int) -> NDArray[np.uint8]:
        return np.asarray(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((height, width), np.uint8)))

    lines = (fitting(1, _RULE) | fitting(_RULE, 1)) & ~fitting(7, 7)
    return np.asarray(cv2.dilate(lines, np.ones((3, 3), np.uint8)), np.uint8)
