"""Classifiers as plain arrays. Each takes rows of traits, and gives a score for each class."""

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


def perceptron(model: Arrays, traits: Points, name: str = "perceptron") -> Points:
    return through([model[f"{name}_hidden"], model[f"{name}_output"]], traits)


def through(layers: Sequence[Points], traits: Points) -> Points:
    """The last row of each layer is its bias."""
    *hidden, last = layers
    for layer in hidden:
        traits = np.maximum(0, traits @ layer[:-1] + layer[-1])
    return np.asarray(traits @ last[:-1] + last[-1])


def chances(scores: Points) -> Points:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
