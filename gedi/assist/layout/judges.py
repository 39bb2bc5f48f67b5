"""Small perceptrons that judge by a few measurements. training/judges.py fits them."""

import numpy as np

from gedi.assist.content.zone_classifiers import stored
from gedi.model.shapes import Points


def odds(judge: str, traits: Points) -> Points:
    """A logit for each row of traits. The last row of each layer is its bias."""
    *hidden, last = stored(judge).values()
    for layer in hidden:
        traits = np.maximum(0, traits @ layer[:-1] + layer[-1])
    return np.asarray(traits @ last[:-1, 0] + last[-1, 0])
