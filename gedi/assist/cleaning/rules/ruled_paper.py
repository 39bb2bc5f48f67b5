"""The rows of ruled paper, by a hidden Markov model of the projection profile.

The hidden states are the places of the rules. Each follows the last at about the page's pitch, and
shows as a peak. So a rule that is nearly gone is still found between its neighbours."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Floats
from gedi.compiled import compiled

_LEAST_PITCH = 8  # pixels
_SLACK = 0.08  # the deviation of a gap, as a share of the pitch
_NO_PEAK = -1.0  # the log-odds of a rule where the profile shows none. A usual peak gives 4 more


def rows_in(profile: Floats) -> tuple[list[int], int]:
    """The likeliest rows, and their pitch."""
    peaks = (_blurred(profile, 1.5) - _blurred(profile, 8)).clip(0)
    if not (pitch := _pitch(peaks)):
        return [], 0
    highest = cv2.dilate(peaks[:, None], np.ones((pitch, 1))).ravel()
    usual = np.quantile(highest, 0.7, weights=highest, method="inverted_cdf")
    odds = _NO_PEAK + 4 * np.minimum(peaks / usual, 1.2 + 0.1 * peaks / highest.clip(1e-9))
    scores, before = odds.copy(), np.full(len(odds), -1)
    _viterbi(odds, pitch, max(1.0, _SLACK * pitch), scores, before)
    rows = [int(scores.argmax())]
    while before[rows[-1]] >= 0:
        rows.append(int(before[rows[-1]]))
    return rows[::-1], pitch


def _blurred(profile: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(profile[None], (0, 1), sigma)[0], float)


def _pitch(peaks: Floats) -> int:
    """The least shift at which the profile is much like itself; 0 if there is none."""
    wide = _blurred(peaks, 2)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(wide - wide.mean(), 2 * len(wide))) ** 2)
    shifts = np.arange(_LEAST_PITCH, len(peaks) // 3)
    shifts = shifts[likeness[shifts] > np.maximum(likeness[shifts - 1], likeness[shifts + 1])]
    if not len(shifts) or likeness[shifts].max() < 0.15 * likeness[0]:
        return 0
    return int(shifts[likeness[shifts] >= 0.6 * likeness[shifts].max()][0])


@compiled
def _viterbi(
    odds: Floats, pitch: int, slack: float, scores: Floats, before: NDArray[np.intp]
) -> None:
    for row in range(len(odds)):
        for last in range(max(0, row - pitch - pitch // 3), row - pitch + pitch // 3 + 1):
            score = scores[last] + odds[row] - ((row - last - pitch) / slack) ** 2 / 2
            if score > scores[row]:
                scores[row], before[row] = score, last
