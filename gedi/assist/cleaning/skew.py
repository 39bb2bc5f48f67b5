"""How far a page is turned: the angle at which its ink lines up best."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.arrays import Floats
from gedi.assist.cleaning.confidence import confidence
from gedi.assist.cleaning.degrading import turned
from gedi.assist.cleaning.profiles import Cloud
from gedi.assist.layout.orientation import quarter_turns
from gedi.assist.pictures import black_on_white, is_bilevel, reduced, shares_of, step_for
from gedi.assist.proposals import LIKELY, PAGE, Proposal
from gedi.formats.labels import ANGLE
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.page import VIEW_TURN
from gedi.model.shapes import Box

SKEW = "skew"  # the page attribute

_SIDE, _ROUGH_SIDE = 2200, 600  # pixels, at most, for the fine and for the rough search
_LEVEL = 0.02  # degrees: turning by less would only blur the page
_NEARLY_LEVEL = 5  # degrees, up to which the way up can be told without turning
_RULED_SPREAD = 0.3  # degrees: lines that agree this well are straight enough for a closer look
_COLUMN = 0.3  # the least share of the ink
_GUTTER = 0.45  # of the usual ink: a figure may lie across a gutter
_CONTRAST = 2.0  # where there are no lines, the best angle is about 1.5 times as sharp as others


class Skew(NamedTuple):
    degrees: float  # counter-clockwise, from -45 to 45
    confidence: float


def detect(scan: Scan) -> list[Proposal]:
    degrees, sure = scan.once(skew_of)
    if not sure:
        return []
    turns = _quarter_turns(scan)
    attributes = {SKEW: degrees, ANGLE: 180 - (180 - degrees + 90 * turns) % 360}
    stated = {name: f"{round(value, 2) + 0:g}" for name, value in attributes.items()}
    if turns:
        stated[VIEW_TURN] = str(-90 * turns % 360)
    return [Proposal(PAGE, Box(0, 0, *scan.ink.shape[::-1]), sure, stated)]


def deskew(scan: Scan, *, orient: str) -> Picture:
    turns = _quarter_turns(scan) if orient == "yes" else 0
    return np.ascontiguousarray(np.rot90(scan.once(_levelled).pixels, turns))


def _quarter_turns(scan: Scan) -> int:
    steep = abs(scan.once(skew_of).degrees) > _NEARLY_LEVEL
    return quarter_turns(scan.once(_levelled) if steep else scan)


def _levelled(scan: Scan) -> Scan:
    degrees, sure = scan.once(skew_of)
    if sure < LIKELY or abs(degrees) < _LEVEL:
        return Scan(scan.pixels)
    if scan.once(is_bilevel):
        return Scan(black_on_white(turned(black_on_white(scan.ink), -degrees, grow=True) < 128))
    return Scan(turned(scan.pixels, -degrees, grow=True))


def skew_of(scan: Scan) -> Skew:
    writing, around = _writing(scan), np.arange(-90, 90, 0.5)
    small = Cloud.of(reduced(writing, step_for(writing.shape, _ROUGH_SIDE)), 30_000)
    if not len(small.x):
        return Skew(0, 0)
    rough, cloud = small.sharpness(around, 0.8, 4), Cloud.of(writing, 300_000)
    best = float(around[rough.argmax()])
    near = best + np.linspace(-4, 4, 41)
    columns = _columns(cloud, near[small.sharpness(near + 90, 1, 4).argmax()])
    size = max(400, math.hypot(cloud.x.std(), cloud.y.std()))
    degrees, spread = _peak(columns, near, size / 300, size / 40)
    if spread < _RULED_SPREAD:
        degrees, _ = _peak(columns, degrees + np.linspace(-0.5, 0.5, 21), 0.7, 2.5)
    contrast = rough.max() / np.percentile(rough, 75)
    return Skew((degrees + 45) % 90 - 45, confidence(contrast / _CONTRAST))


def _writing(scan: Scan) -> Picture:
    """The ink, with frames, borders and the paper's edges paled: they may lie at another angle."""
    weights = shares_of(scan.ink, step_for(scan.ink.shape, _SIDE))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(weights)
    sizes = np.hypot(stats[:, 2], stats[:, 3]) / (max(weights.shape) / 4)
    shares = (255 * (0.15 + 0.85 / (1 + sizes**4))).astype(np.uint8)
    return np.asarray(cv2.multiply(weights, shares.take(labels), scale=1 / 255), np.uint8)


def _columns(cloud: Cloud, degrees: float) -> list[Cloud]:
    """Columns count apart, since the lines of one need not be level with those of the next."""
    along = cloud.along(degrees)
    bins = ((along - along.min()) * 200 / (np.ptp(along) + 1)).astype(int)
    ink = np.bincount(bins, cloud.weights)
    shares, cuts = ink.cumsum() / ink.sum(), [0]
    for gutter in np.flatnonzero(ink < _GUTTER * np.median(ink[bins])):
        if shares[cuts[-1]] + _COLUMN < shares[gutter] < 1 - _COLUMN:
            cuts.append(int(gutter))
    return [cloud.part((bins >= left) & (bins < right)) for left, right in pairwise([*cuts, 200])]


def _peak(columns: list[Cloud], degrees: Floats, fine: float, coarse: float) -> tuple[float, float]:
    """The middle and the spread of the sharpest angles. The very tip is ragged for handwriting."""
    sharpness = np.sum([column.sharpness(degrees, fine, coarse) for column in columns], axis=0)
    top = (sharpness - 0.7 * sharpness.max()).clip(0) + 1e-9
    middle = float(np.average(degrees, weights=top))
    return middle, float(np.average(np.abs(degrees - middle), weights=top))
