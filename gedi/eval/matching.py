"""Scores shapes against shapes with the scorer, without files in between."""

from collections.abc import Sequence

import numpy as np

from gedi.eval.overlap import Ground, Overlap, Roster
from gedi.eval.verdict import Contest, Verdict
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Shape, box_around


def verdict(
    truth: Sequence[Shape], found: Sequence[Shape], scan: Scan, threshold: float
) -> Verdict:
    return Verdict(contest(truth, found, Ground.of(scan.ink)), threshold)


def box_verdict(truth: Sequence[Shape], found: Sequence[Shape]) -> Verdict:
    """By area, at IoU 0.5."""
    right, bottom = box_around([Box(0, 0, 1, 1), *truth, *found]).window[2:]
    return Verdict(contest(truth, found, Ground((right, bottom))), 0.5)


def contest(truth: Sequence[Shape], found: Sequence[Shape], ground: Ground) -> Contest:
    rosters = _roster(truth), _roster(found)
    parts = [{key: [shape] for key, shape in enumerate(side)} for side in (truth, found)]
    links = Overlap(ground, (parts[0], parts[1]), rosters, 1).links
    return Contest(*rosters, links, np.zeros(len(found), bool))


def _roster(shapes: Sequence[Shape]) -> Roster:
    edges = np.array([shape.bounds.window for shape in shapes], float).reshape(-1, 4)
    return Roster(np.zeros(len(shapes), np.int64), edges, np.arange(len(shapes)))
