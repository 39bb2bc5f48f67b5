"""Tunes the segmenter's parameters to the labelled pages, by CMA-ES."""

from collections.abc import Sequence

import numpy as np
from cmaes import CMA
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from gedi.assist.learning.grouping import Cut
from gedi.assist.learning.lessons import NOBODY, RIGHT, Lesson
from gedi.model.shapes import Points

_GENERATIONS = 12
_SPREADS = np.array([0.3, 0.3, 1, 1, 1])  # of each parameter
_CAUTION = 0.5  # the corrections that a step of one spread must save


def tuned(lessons: Sequence[Lesson], level: int, learned: Sequence[Points]) -> Cut:
    """`learned` has the chances of each page's pairs, by trees that have not seen them."""
    firsts = np.cumsum([0, *(len(lesson.analysis.lines) for lesson in lessons)])
    pairs = np.vstack([n.analysis.pairs + at for n, at in zip(lessons, firsts, strict=False)])
    ink = np.concatenate([lesson.measures.line_ink for lesson in lessons])
    pages = np.repeat(np.arange(len(lessons)), np.diff(firsts))
    owners = np.concatenate([lesson.owners(level) for lesson in lessons])
    owned = owners != NOBODY
    zones = np.unique((pages << 32 | owners)[owned], return_inverse=True)[1]
    zone_ink = np.bincount(zones, ink[owned])

    def cost(steps: Points) -> float:
        """The zones to delete and to draw, going by their lines alone."""
        cut = _cut(steps)
        ties = [cut.ties(n.analysis, own) for n, own in zip(lessons, learned, strict=True)]
        held = pairs[np.concatenate(ties) > 0.5].T
        groups = connected_components(coo_array((held[0] + 1, held), (len(ink),) * 2), False)[1]
        shared = coo_array((ink[owned], (groups[owned], zones)))
        shared.sum_duplicates()
        union = np.bincount(groups, ink)[shared.row] + zone_ink[shared.col] - shared.data
        right = np.count_nonzero(shared.data >= RIGHT * union)
        wrong = len(np.unique(shared.row)) + len(zone_ink) - 2 * right
        return float(wrong + _CAUTION * steps @ steps)

    best = np.zeros(len(_SPREADS))
    least = cost(best) if owned.any() else 0
    search = CMA(best.copy(), 1, seed=0)
    for _ in range(_GENERATIONS):
        if not least:
            break
        tries = [(steps := search.ask(), cost(steps)) for _ in range(search.population_size)]
        search.tell(tries)
        best, least = min([(best, least), *tries], key=lambda tried: tried[1])
    return _cut(best)


def _cut(steps: Points) -> Cut:
    return Cut(*(np.array(Cut()) + steps * _SPREADS).tolist())
