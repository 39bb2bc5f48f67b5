"""Fits perceptrons. scikit-learn's cannot learn from a label that allows several classes."""

import numpy as np
from scipy.optimize import minimize

from gedi.assist.perceptrons import Arrays, chances
from gedi.model.shapes import Points

_BATCH, _RATE = 128, 3e-3


def fitted(
    traits: Points,
    allowed: Points,
    weights: Points,
    *,
    name: str = "perceptron",
    width: int = 128,
    voters: int = 3,
    rounds: int = 25,
    noise: float = 0.5,
    decay: float = 0.05,
) -> Arrays:
    """`allowed` says for each example how well each class would do, from 0 to 1. The voters are
    fitted from different starts and joined. `noise` is in deviations of a trait."""
    mean, spread = traits.mean(axis=0), traits.std(axis=0) + 0.01
    even = ((traits - mean) / spread).astype(np.float32)
    each = [
        _voter(even, allowed, weights, width, rounds, noise, decay, seed) for seed in range(voters)
    ]
    first, bias, last, offset = zip(*each, strict=True)
    scaled = np.hstack(first) / spread[:, None]
    hidden = np.vstack([scaled, np.hstack(bias) - mean @ scaled])
    output = np.vstack([*last, sum(offset)]) / voters
    return {
        f"{name}_hidden": hidden.astype(np.float32),
        f"{name}_output": output.astype(np.float32),
    }


def _voter(
    traits: Points,
    allowed: Points,
    weights: Points,
    width: int,
    rounds: int,
    noise: float,
    decay: float,
    seed: int,
) -> list[Points]:
    """By AdamW, with dropout."""
    rng, (count, inputs), classes = np.random.default_rng(seed), traits.shape, allowed.shape[1]
    shapes = (inputs, width), (width,), (width, classes), (classes,)
    layers = [rng.standard_normal(s, np.float32) * (len(s) - 1) / s[0] ** 0.5 for s in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    allowed, steps = allowed.astype(np.float32), rounds * count // _BATCH
    for step, batch in enumerate(rng.choice(count, (steps, _BATCH), p=weights / weights.sum())):
        first, bias, last, offset = layers
        x = traits[batch] + noise * 12**0.5 * (rng.random((_BATCH, inputs), np.float32) - 0.5)
        sums = x @ first + bias
        gate = ((sums > 0) & (rng.random(sums.shape, np.float32) < 0.8)) / np.float32(0.8)
        given = chances((hidden := sums * gate) @ last + offset)
        wanted = (given + 1e-9) * allowed[batch]
        error = (given - wanted / wanted.sum(axis=1, keepdims=True)) / _BATCH
        back = error @ last.T * gate
        slopes = x.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)
        rate = _RATE * min(step / 100, 1 - step / steps)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + decay * layer)
    return layers


def fusion(scores: Points, answers: Points) -> Points:
    """The weight of each classifier that makes their sum's chances truest. For one classifier,
    that calibrates it. `scores` are (classifier, example, class), of examples it did not see."""

    def surprise(weights: Points) -> float:
        given = chances(np.tensordot(weights, scores, 1))
        return float(-np.log((given * answers).sum(axis=1) + 1e-4).mean())

    count = len(scores)
    return np.asarray(minimize(surprise, np.full(count, 1 / count), bounds=[(0, 9)] * count).x)
