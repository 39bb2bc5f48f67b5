"""Tells rules from rows of writing, pen strokes, textures and the edges of the paper.

A strength is 1 where a course is as likely a rule as not."""

import numpy as np
from numpy.typing import NDArray

from gedi.assist.cleaning.rules.course import Course
from gedi.assist.cleaning.rules.evidence import CLEAR, MIDDLE, PAPER, Evidence
from gedi.imaging.decode import Picture
from gedi.model.runs import Mask

_HOPELESS = 0.4


def strength_alone(course: Course, evidence: Evidence) -> float:
    """With no neighbours to vouch for it, it must pass every test."""
    length, letter = len(course.seen), evidence.letter
    clear = np.count_nonzero(course.seen & (course.kinds == CLEAR)) - 0.1 * length
    strength = max(clear / (3 * letter), _unbroken(course, letter))
    strength = min(strength, length / (8 * course.thickness), length / evidence.shortest)
    if strength < _HOPELESS:
        return strength
    if course.seen.mean() < 0.8:
        worn = max(_crispness(course), _unbroken(course, letter) / 2)
        strength = min(strength, worn, _prominence(course, evidence, letter))
    return min(strength, _straightness(course, evidence), *_setting(course, evidence))


def strength_among(course: Course, evidence: Evidence, pitch: int) -> float:
    """As a rule of ruled paper, which may be worn and written over from end to end."""
    letter = evidence.letter
    worn = min(float(np.mean(unlike_writing(course, letter))) / 0.13, _crispness(course))
    prominence = _prominence(course, evidence, min(letter, pitch / 2.5))
    return min(max(worn, _unbroken(course, letter)), prominence, pitch / (3.5 * course.thickness))


def unlike_writing(course: Course, letter: float) -> Mask:
    """Where it is seen in a piece that touches nothing, or that is longer than any word."""
    ends = stretches(course.kinds != PAPER)
    lengths, seen = np.diff(ends)[:, 0], _seen_in(course, ends)
    chosen = np.zeros(len(course.seen), bool)
    chosen[course.kinds != PAPER] = np.repeat(
        (seen >= 0.9 * lengths) | (seen > 8 * letter), lengths
    )
    return np.asarray(course.seen & (chosen | (course.kinds == CLEAR)))


def stretches(mask: Mask) -> NDArray[np.intp]:
    """The start and the end of each."""
    framed = np.concatenate([[False], mask, [False]])
    return np.flatnonzero(framed[1:] != framed[:-1]).reshape(-1, 2)


def _seen_in(course: Course, ends: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.diff(np.concatenate([[0], course.seen.cumsum()])[ends])[:, 0]


def longest_piece(course: Course) -> int:
    """The most columns in which it is seen between two gaps."""
    return int(_seen_in(course, stretches(course.kinds != PAPER)).max(initial=0))


def _unbroken(course: Course, letter: float) -> float:
    """Rows of writing have flat strokes too, but these end with each word."""
    return longest_piece(course) / (10 * letter)


def _crispness(course: Course) -> float:
    """Small, flat handwriting makes dashes too, but with ragged edges."""
    errors = course.errors[course.kinds >= MIDDLE].clip(max=2)
    return float((0.72 + course.thickness / 40) * len(errors) / (errors.sum() + 0.1)) ** 2


def _prominence(course: Course, evidence: Evidence, reach: float) -> float:
    """In faint writing, several rows that are close together hold as much thin ink."""
    offsets = np.arange(-int(reach) - 1, int(reach) + 2)
    rows = (course.middles[::3].astype(int) + offsets[:, None]).clip(0, len(evidence.kinds) - 1)
    shares = (evidence.kinds[rows, course.columns[::3]] >= MIDDLE).mean(axis=1)
    rivals = np.convolve(shares, (1, 1, 1), "same")[np.abs(offsets) > course.thickness / 2 + 2]
    return float(course.seen.mean() / (rivals.max(initial=0) + 0.01) / 1.9)


def _straightness(course: Course, evidence: Evidence) -> float:
    """A pen wavers more than paper bends."""
    length = len(course.middles)
    x = np.arange(length) - (length - 1) / 2
    slope = x @ course.middles / (x @ x)
    wavering = (course.middles - slope * x).std()
    astray = abs(slope - evidence.slope) * length
    return float(
        min((0.25 + length / 400) / (wavering + 0.01), (2.5 + length / 40) / (astray + 0.1))
    )


def _setting(course: Course, evidence: Evidence) -> list[float]:
    """A rule stands out, with the same bare paper on both sides, away from the page's edge."""
    height, every = len(evidence.kinds), max(1, len(course.seen) // 100)
    x, y = course.columns[course.seen][::every], course.middles[course.seen][::every]
    beside = course.thickness / 2 + np.arange(2, 3 + max(6, evidence.letter))[:, None]
    flanks = [((y + way * beside).astype(int).clip(0, height - 1), x) for way in (-1, 1)]
    crowding = min(np.count_nonzero(evidence.kinds[flank]) / flank[0].size for flank in flanks)
    tests = [0.25 / (crowding + 0.01)]
    inset = min(y.mean(), height - y.mean()) / evidence.side if evidence.is_whole else 1
    gaps = np.mean(course.kinds == PAPER) + 0.3 * np.mean(~course.seen)
    tests.append(inset / min(0.05, 0.012 + gaps / 2))
    if evidence.shades is not None:
        darker, paler = sorted(_paper(evidence.shades[flank]) for flank in flanks)
        rows = (y.astype(int) + np.arange(-1, 2)[:, None]).clip(0, height - 1)
        contrast = 1 - np.median(evidence.shades[rows, x].min(axis=0)) / darker
        outside = inset < 0.15
        tests.append(max(0, contrast) / (0.25 if outside else 0.15))
        tests.append((0.08 if outside else 0.4) / (1.001 - darker / paler))
    return tests


def _paper(shades: Picture) -> float:
    """Writing may cover much of it."""
    return float(np.sort(shades, axis=None, kind="stable")[shades.size * 7 // 10]) + 1
