"""Small perceptrons that judge by a few measurements. training/judges.py fits them."""

from functools import cache

import numpy as np

from gedi.locations import bundled
from gedi.model.shapes import Points


def odds(judge: str, traits: Points) -> Points:
    """A logit for each row of traits."""
    *hidden, last = _layers(judge)
    for layer in hidden:
        traits = np.maximum(0, traits @ layer[:-1] + layer[-1])
    return np.asarray(traits @ last[:-1, 0] + last[-1, 0])


@cache
def _layers(judge: str) -> list[Points]:
    """The last row of each is its bias."""
    with np.load(bundled(f"resources/models/{judge}.npz"), allow_pickle=False) as stored:
        return list(stored.values())
