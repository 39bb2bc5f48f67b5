"""Finds the rules that run across a page: first those of ruled paper, then any that stand alone."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist.cleaning.rules.course import Course, fitted
from gedi.assist.cleaning.rules.evidence import MIDDLE, PAPER, STRIP, Cells, Evidence
from gedi.assist.cleaning.rules.judging import strength_alone, strength_among, stretches
from gedi.assist.cleaning.rules.paths import course_through
from gedi.assist.cleaning.rules.ruled_paper import rows_in

_MOST_TRIES = 1000  # a texture would offer no end of them
_LEAST_FAMILY = 4  # rules


class Trace(NamedTuple):
    course: Course
    strength: float  # 1 where it is as likely a rule as not
    ruled: bool  # whether it is one of a family


def traces(evidence: Evidence) -> Iterator[Trace]:
    thin, clear, empty = evidence.cells()
    gains = 0.4 * thin + 0.6 * clear - 0.5 * empty
    lenient = 0.3 * thin + 0.7 * clear - 0.08 * empty
    ruled = _family(evidence, lenient)
    for trace in ruled and ruled + _family(evidence, lenient):  # a form can have two pitches
        x = trace.course.columns[:: STRIP // 2]
        y = trace.course.middles[:: STRIP // 2] + evidence.levelling(x) + np.arange(-2, 3)[:, None]
        gains[y.astype(int).clip(0, len(gains) - 1), x // STRIP] = -1
        yield trace
    for cell in islice(_starts(gains, evidence.shortest), _MOST_TRIES):
        if course := course_through(evidence, gains, cell, 1 + evidence.letter / STRIP):
            for part in _unbroken_parts(course, evidence.letter):
                yield Trace(part, strength_alone(part, evidence), False)


def _family(evidence: Evidence, gains: Cells) -> list[Trace]:
    """The rules of ruled paper. They vouch for one another."""
    rows, pitch = rows_in(gains.clip(0).sum(axis=1, dtype=float))
    if len(rows) < _LEAST_FAMILY or len(rows) * pitch < evidence.side / 10:
        return []
    means = cv2.blur(gains, (9, 1))

    @cache
    def member(row: int) -> Trace | None:
        top = max(0, row - pitch // 6 - 1)
        down, strip = divmod(int(means[top : row + pitch // 6 + 2].argmax()), means.shape[1])
        course = course_through(evidence, gains, (top + down, strip), 4)
        return course and Trace(course, strength_among(course, evidence, pitch), True)

    # A few of them tell whether the rest is worth the time.
    sample = list(filter(None, map(member, rows[:: -(-len(rows) // 9)])))
    if len(sample) < _LEAST_FAMILY:
        return []
    usual = float(np.median([trace.strength for trace in sample]))
    length = float(np.quantile([len(trace.course.seen) for trace in sample], 0.6))
    if usual < 1 or length < max(4 * pitch, min(evidence.side / 6, evidence.kinds.shape[1] * 0.8)):
        return []
    sound = {
        r: t
        for r in rows
        if (t := member(r)) and t.strength >= 1 and len(t.course.seen) > 0.9 * length
    }
    found, credit = [], 2 + 2 * len(sound) / len(rows)
    for row in rows:
        trace = member(row)
        if sound and row not in sound:
            model = min(sound, key=lambda other: abs(other - row))
            beside = _beside(evidence, sound[model].course, row - model, pitch)
            trace = max(filter(None, [beside, trace]), key=_worth, default=None)
        if trace and trace.course.seen.sum() > 0.06 * length:
            found.append(trace._replace(strength=credit * min(usual, trace.strength)))
    return [trace for trace in found if trace.strength >= 1]


def _worth(trace: Trace) -> float:
    return min(1, trace.strength) * float(trace.course.seen.sum())


def _beside(evidence: Evidence, model: Course, distance: int, pitch: int) -> Trace | None:
    """A rule that is too worn or too hidden to be followed runs like its neighbour."""
    shifts = distance + np.arange(-pitch // 5, pitch // 5 + 1)
    rows = (model.middles.astype(int) + shifts[:, None]).clip(0, len(evidence.kinds) - 1)
    counts = np.convolve(
        (evidence.kinds[rows, model.columns] >= MIDDLE).sum(axis=1), (1, 2, 1), "same"
    )
    course = fitted(evidence.kinds, model.left, model.middles + shifts[counts.argmax()])
    return course and Trace(course, strength_among(course, evidence, pitch), True)


def _starts(gains: Cells, shortest: float) -> Iterator[tuple[int, int]]:
    """The cells in the middle of a good stretch, the best first, unless a rule has taken them."""
    means = cv2.blur(gains, (max(2, round(shortest / STRIP)), 1))
    best = (means >= cv2.dilate(means, np.ones((5, 9)))) & (means > 0.36)
    cells = np.argwhere(best)[np.argsort(-means[best], kind="stable")].tolist()
    return ((row, strip) for row, strip in cells if gains[row, strip] > 0)


def _unbroken_parts(course: Course, letter: float) -> list[Course]:
    """A gap in a rule that is otherwise whole was meant: it parts two rules."""
    gaps = stretches(course.kinds == PAPER)
    wide = gaps[gaps[:, 1] - gaps[:, 0] >= max(4, 0.6 * letter)]
    parts = [
        course.part(*ends) for ends in np.array([0, *wide.flat, len(course.seen)]).reshape(-1, 2)
    ]
    whole = all(len(p.seen) > 6 * letter and (p.kinds == PAPER).mean() < 0.03 for p in parts)
    return parts if whole else [course]
