"""Random fields, from which all the flaws of paper, ink and hand are made."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def noise(rng: Generator, shape: tuple[int, ...], size: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `size` high and `stretch` times as wide."""
    height, width = shape[:2]
    knots = (int(height / size) + 2, int(width / size / stretch) + 2)
    coarse = rng.standard_normal(knots, dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, shape: tuple[int, ...], size: float, stretch: float = 1) -> Array:
    """Noise with detail at every scale below `size`."""
    octaves = [noise(rng, shape, size / 2**level, stretch) * 0.55**level for level in range(5)]
    return np.asarray(sum(octaves))


def blur(field: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(field, (0, 0), sigma)


def ramp(field: Array, start: float, end: float) -> Array:
    """0 at `start`, 1 at `end`, and level beyond them."""
    return np.asarray(np.clip((field - start) / (end - start), 0, 1), dtype=np.float32)
