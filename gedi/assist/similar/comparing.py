"""How alike pages look, from 0 to 1."""

import numpy as np
from numpy.typing import NDArray

from gedi.assist.index import Rows
from gedi.assist.networks import likelihood
from gedi.assist.similar.landmark_votes import votes

Likeness = NDArray[np.float64]

SAME_FORM = 0.5  # from which two pages are likely to share a form or a letterhead
REMOTE = 0.35  # below which they seldom do
_WEIGHTS = {"texture": 0.0057, "line_pairs": 0.0039}  # of distances, against the votes' root
_EVEN = 0.5  # the evidence that gives SAME_FORM


def likeness(query: np.void, looks: Rows) -> Likeness:
    """It goes by the two pages alone, so a threshold holds in any collection."""
    evidence = np.sqrt(votes(query, looks))
    for name, weight in _WEIGHTS.items():
        differences = np.subtract(looks[name], query[name], dtype=np.float32)
        evidence -= weight * np.sqrt(np.einsum("ij,ij->i", differences, differences))
    return likelihood(evidence - _EVEN)
