"""Where the tokens of a text part, going by the gaps in its ink and by their lengths."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_MOST_CANDIDATES = 5  # places considered, for each token
_GAP_WORTH = 2.5  # of a gap of the usual width, against misfits of length


def find_cuts(profile: NDArray[np.float64], weights: Sequence[float]) -> list[float]:
    """`profile` is the ink at each offset, and `weights` the expected lengths, in that order."""
    inked, shares = np.flatnonzero(profile), np.array(weights, float) / sum(weights)
    sparse = len(inked) < 2 * len(weights)
    start, end = (0, len(profile)) if sparse else (inked[0], inked[-1] + 1)
    even = start + (end - start) * shares.cumsum()[:-1]
    if sparse or len(weights) < 2:
        return [*even.round().tolist()]
    places, worths = _candidates(profile[start:end], len(weights))
    # Where letters join, a cut may have to go through ink.
    places, firsts = np.unique(np.concatenate([places + start, even]).round(), return_index=True)
    worths = np.concatenate([worths, np.full(len(even), -1.0)])[firsts]
    places, worths = np.array([start, *places, end]), np.array([0, *worths, 0])
    lengths = places[None] - places[:, None]  # from the row's place to the column's
    unit = (end - start) / sum(weights)
    costs, trail = np.where(places == start, 0, np.inf), []
    for weight in weights:
        misfit = (lengths / unit - weight) ** 2 / (0.6 + 0.3 * weight)
        totals = np.where(lengths > 0, costs[:, None] + misfit / 2, np.inf)
        trail.append(totals.argmin(axis=0))
        costs = totals.min(axis=0) - _GAP_WORTH * worths
    cuts, at = [], len(places) - 1
    for before in trail[:0:-1]:
        at = before[at]
        cuts.append(float(places[at]))
    return cuts[::-1]


def _candidates(
    profile: NDArray[np.float64], tokens: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The middles of gaps and of thin places, and how much each looks like a gap between tokens."""
    places, worths = list[float](), list[float]()
    usual = np.median(profile[profile > 0])
    for level, worth in ((0, 1), (0.25, 0.3), (0.6, 0.08)):
        edges = np.flatnonzero(np.diff(profile <= level * usual, prepend=False, append=False))
        starts, ends = edges[::2], edges[1::2]
        inner = (starts > 0) & (ends < len(profile))
        starts, ends = starts[inner], ends[inner]
        apart = np.searchsorted(np.sort(places), starts) == np.searchsorted(np.sort(places), ends)
        places += ((starts + ends) / 2)[apart].tolist()
        worths += (worth * (ends - starts + 1))[apart].tolist()
    best = np.argsort(worths)[::-1][: min(_MOST_CANDIDATES * tokens, tokens + 200)]
    widths = np.array(worths)[best]
    typical = np.median(widths[: tokens - 1]) if len(best) else 1
    return np.array(places)[best], np.minimum(widths / typical, 2.5)
