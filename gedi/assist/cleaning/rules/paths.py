"""Follows a rule from strip to strip of the page, over gaps and through writing."""

import numpy as np
from numpy.typing import NDArray

from gedi.assist.cleaning.rules.course import Course, fitted
from gedi.assist.cleaning.rules.evidence import PAPER, STRIP, Cells, Evidence
from gedi.assist.cleaning.rules.judging import longest_piece, unlike_writing
from gedi.compiled import compiled

_DRIFT = 32  # rows that a path may stray from where it began
_BEND = 0.3  # the cost of a step up or down, where a strip of clear rule gains 1


def course_through(
    evidence: Evidence, gains: Cells, cell: tuple[int, int], patience: float
) -> Course | None:
    """The best one through a cell. It may lose `patience` before it gains again.

    Its cells are struck out of the `gains`."""
    (row, strip), (onward, back) = cell, np.zeros((2, gains.shape[1]), np.intp)
    after = _follow(gains, row, strip, 1, float(patience), onward)
    before = _follow(gains, row, strip, -1, float(patience), back)
    rows, strips = (
        np.concatenate([back[before:0:-1], onward[: after + 1]]),
        np.arange(strip - before, strip + after + 1),
    )
    gains[(rows + np.arange(-2, 3)[:, None]).clip(0, len(gains) - 1), strips] = -1
    columns = np.arange(
        max(0, strips[0] - 1) * STRIP, min((strips[-1] + 2) * STRIP, evidence.kinds.shape[1])
    )
    path = np.interp(columns, (strips + 0.5) * STRIP, rows + 0.5) - evidence.levelling(columns)
    course = fitted(evidence.kinds, int(columns[0]), path)
    return course and _trimmed(course, evidence.letter)


def _trimmed(course: Course, letter: float) -> Course | None:
    """Cut back to where the rule ends. After a gap, one that is worn is likelier to go on."""
    gap_cost = 0.12 if longest_piece(course) < 0.4 * course.seen.sum() else 0.7
    gains = unlike_writing(course, letter) + gap_cost * (
        0.3 * course.seen - (course.kinds == PAPER)
    )
    sums = np.concatenate([[0], np.cumsum(gains - 0.01)])
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    start = int(sums[: end + 1].argmin())
    return course.part(start, end) if end > start + 3 else None


@compiled
def _follow(
    gains: Cells, row: int, strip: int, way: int, patience: float, path: NDArray[np.intp]
) -> int:
    """Fills in the best path from a cell, and gives its steps."""
    height, strips = gains.shape
    scores = np.full((strips, 2 * _DRIFT + 3), -1e9)
    scores[0, _DRIFT + 1] = best = 0.0
    steps, end, top = 0, _DRIFT + 1, row - _DRIFT - 1
    for step in range(1, strips - strip if way > 0 else strip + 1):
        now, last, alive = scores[step], scores[step - 1], False
        for at in range(max(1, -top), min(2 * _DRIFT + 2, height - top)):
            score = max(last[at], last[at - 1] - _BEND, last[at + 1] - _BEND)
            score += gains[top + at, strip + way * step]
            if score > best - patience:
                now[at], alive = score, True
                if score > best:
                    best, steps, end = score, step, at
        if not alive:
            break
    for step in range(steps, 0, -1):
        path[step], last = top + end, scores[step - 1]
        other = end - 1 if last[end - 1] > last[end + 1] else end + 1
        end = other if last[other] - _BEND > last[end] else end
    path[0] = row
    return steps
