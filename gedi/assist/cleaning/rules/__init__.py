"""Rules, found and removed: those of ruled paper, printed separators, and the rulings of tables."""

from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.cleaning.confidence import DOUBTFUL, confidence
from gedi.assist.cleaning.removing import without
from gedi.assist.cleaning.rules.course import Course
from gedi.assist.cleaning.rules.erasing import erase
from gedi.assist.cleaning.rules.evidence import evidence_in
from gedi.assist.cleaning.rules.tracing import traces
from gedi.assist.pictures import grey, step_for
from gedi.assist.proposals import LIKELY, RULE, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Polygon
from gedi.model.zone import LEVEL

_SIDE = 2700  # pixels, at most, of the copy that is searched
_DOUBLE = 0.7  # letter sizes: the widest gap inside a double rule


class Rule(NamedTuple):
    course: Course  # on the reduced copy, transposed if it is upright
    upright: bool
    strength: float
    reach: float  # within which another rule is part of it


def detect(scan: Scan, *, sensitivity: float) -> list[Proposal]:
    return _proposals(scan, scan.once(_rules), sensitivity)


def separators(scan: Scan) -> list[Proposal]:
    """Without the rules of ruled paper."""
    return _proposals(scan, [rule for rule in scan.once(_rules) if rule.reach], 0.5)


def _proposals(scan: Scan, rules: list[Rule], sensitivity: float) -> list[Proposal]:
    step = step_for(scan.ink.shape, _SIDE)
    found = [rule for rule in rules if confidence(rule.strength, sensitivity) >= DOUBTFUL]
    return [
        Proposal(
            RULE,
            _outline(rule, step, scan),
            confidence(rule.strength, sensitivity),
            {LEVEL: "region"},
        )
        for rule in _doubles_joined(found)
    ]


def remove(scan: Scan, *, sensitivity: float, output: str) -> Picture:
    step, gone = step_for(scan.ink.shape, _SIDE), np.zeros(scan.ink.shape, bool)
    shades, ink, pen = scan.once(grey), scan.ink, _pen(scan.ink)
    for rule in scan.once(_rules):
        if confidence(rule.strength, sensitivity) >= LIKELY:
            layers = (shades.T, ink.T, gone.T) if rule.upright else (shades, ink, gone)
            erase(rule.course, step, pen, *layers)
    return without(scan, gone, output)


def _pen(ink: Mask) -> float:
    """How much of a column a slanting stroke covers. The thinnest runs may be rules."""
    columns = ink[:, :: step_for(ink.shape, 300)]
    lengths = np.diff(Runs.from_mask(columns.T).array[:, 1:])
    return float(np.quantile(lengths, 0.75)) if len(lengths) else 1.0


def _rules(scan: Scan) -> list[Rule]:
    return [
        Rule(course, bool(upright), strength, 0 if ruled else _DOUBLE * evidence.letter)
        for upright, evidence in enumerate(evidence_in(scan, step_for(scan.ink.shape, _SIDE)))
        for course, strength, ruled in traces(evidence)
    ]


def _doubles_joined(rules: list[Rule]) -> list[Rule]:
    """A double rule is one separator."""
    joined: list[Rule] = []
    for rule in sorted(rules, key=lambda rule: -len(rule.course.seen)):
        for at, longer in enumerate(joined):
            if longer.upright == rule.upright and (
                both := longer.course.around(rule.course, longer.reach)
            ):
                joined[at] = longer._replace(
                    course=both, strength=max(longer.strength, rule.strength)
                )
                break
        else:
            joined.append(rule)
    return sorted(joined, key=lambda rule: (rule.upright, rule.course.middles.mean()))


def _outline(rule: Rule, step: int, scan: Scan) -> Polygon:
    course = rule.course
    x = course.columns + 0.5
    x[[0, -1]] += -0.5, 0.5
    middle = cv2.approxPolyDP(np.column_stack([x, course.middles]).astype(np.float32), 0.4, False)[
        :, 0
    ]
    half = np.array([0, course.thickness / 2 + 1])
    points = step * np.concatenate([middle - half, (middle + half)[::-1]])
    points = points[:, ::-1] if rule.upright else points
    return Polygon(points.round().clip(0, scan.ink.shape[::-1]))
