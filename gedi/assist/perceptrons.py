"""The bundled perceptrons, as plain arrays. Each takes rows of traits; training/ fits them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gedi.locations import bundled
from gedi.model.shapes import Points

Arrays = Mapping[str, NDArray[Any]]


@cache
def stored(name: str) -> Arrays:
    with np.load(bundled(f"resources/models/{name}.npz"), allow_pickle=False) as arrays:
        return dict(arrays)


def judged(judge: str, traits: Points) -> Points:
    """A logit for each row of traits."""
    return _through([*stored(judge).values()], traits)[:, 0]


def perceptron(model: Arrays, traits: Points, name: str = "perceptron") -> Points:
    """A score for each class."""
    return _through([model[f"{name}_hidden"], model[f"{name}_output"]], traits)


def chances(scores: Points) -> Points:
    """The softmax. scipy's takes longer to import than a page takes to judge."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _through(layers: Sequence[Points], traits: Points) -> Points:
    """The last row of each layer is its bias."""
    *hidden, last = layers
    for layer in hidden:
        traits = np.maximum(0, traits @ layer[:-1] + layer[-1])
    return np.asarray(traits @ last[:-1] + last[-1])
