"""The hybrid pairwise classifier on partial least squares, after Abd-Almageed, Agrawal, Seo and
Doermann (ICPR 2008). A pair's vote counts as far as the zone seems to be one of the two."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import LogisticRegression

from gedi.model.runs import Mask
from gedi.model.shapes import Points

_COMPONENTS = 10


def hybrid(
    traits: Points, classes: NDArray[np.intp], weights: Points
) -> Callable[[Points], Points]:
    """What it returns gives the logarithm of each class's chance."""
    count, judges = classes.max() + 1, {}
    for one, other in combinations(range(count), 2):
        pair = np.isin(classes, (one, other))
        judges[one, other] = (
            _binary(traits, pair, weights),
            _binary(traits[pair], classes[pair] == one, weights[pair]),
        )

    def scores(rows: Points) -> Points:
        votes = np.full((len(rows), count), 1e-6)
        for (one, other), both in judges.items():
            either, first = (judge(rows) for judge in both)
            votes[:, one] += either * first
            votes[:, other] += either * (1 - first)
        return np.asarray(np.log(votes / votes.sum(axis=1, keepdims=True)))

    return scores


def _binary(traits: Points, answers: Mask, weights: Points) -> Callable[[Points], Points]:
    reduction = PLSRegression(_COMPONENTS, scale=False).fit(traits, answers)
    judge = LogisticRegression(C=0.1).fit(reduction.x_scores_, answers, weights / weights.mean())
    return lambda rows: expit(judge.decision_function(reduction.transform(rows)))
