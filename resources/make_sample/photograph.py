"""A lighthouse on a headland, painted from noise and screened like a printed photograph."""

import numpy as np
from numpy.random import Generator

from .noise import Array, blur, clouds, noise, ramp

SCREEN_PITCH = 4.6  # pixels from dot to dot


def seascape(rng: Generator, width: int, height: int) -> Array:
    """Brightness from 0 to 1."""
    shape = (height, width)
    y, x = np.meshgrid(np.linspace(0, 1, height), np.linspace(0, 2.4, width), indexing="ij")
    horizon, glare = 0.6, np.exp(-(((x - 0.75) / 0.45) ** 2))

    cloud = clouds(rng, shape, 130, 3)
    lit_rims = cloud - np.roll(cloud, 7, axis=0)
    sky = 0.56 + 0.36 * y + 0.16 * glare - (horizon - y) * 0.42 * ramp(cloud, -0.5, 1.3)
    picture = sky - 0.06 * lit_rims * ramp(y, 0.02, 0.1)

    far_shore = horizon - (0.07 + 0.018 * clouds(rng, (1, width), 150)) * ramp(x, 1.25, 0.1)
    picture = np.where(y > far_shore, 0.46 + 0.02 * clouds(rng, shape, 30), picture)

    nearness = ramp(y, horizon, 1)
    waves = (1 - nearness) * noise(rng, shape, 2, 9) + nearness * clouds(rng, shape, 16, 6)
    picture = np.where(y > horizon, 0.42 + 0.3 * glare + (0.05 + 0.08 * glare) * waves, picture)

    picture = add_lighthouse(picture, x - 1.96, y)

    rock = clouds(rng, shape, 46, 1.3)
    shoreline = 0.7 + 0.2 * ramp(x, 1.4, 2.7) + 0.012 * rock
    skyline = 0.76 - 0.25 * ramp(x, 1.42, 1.86) ** 0.7 + 0.009 * clouds(rng, (1, width), 50)
    surf = np.exp(-np.abs(y - shoreline) / 0.03) * ramp(x, 1.25, 1.5) * ramp(waves, -1, 1)
    crags = 0.22 + 0.04 * rock + 0.2 * (rock - np.roll(rock, (3, 4), axis=(0, 1)))
    picture = np.where((y > skyline) & (y < shoreline), crags, picture + 0.6 * surf)
    return blur(picture.astype(np.float32), 0.9).clip(0.04, 0.96)


def add_lighthouse(picture: Array, x: Array, y: Array) -> Array:
    """Paints the tower, lit from the left, about x = 0, and the keeper's house beside it."""
    radius = 0.03 + 0.055 * (y - 0.2)
    band = np.where((y > 0.3) & (y < 0.38), 0.35, 1)
    parts = [
        ((abs(x - 0.14) < 0.11) & (y > 0.455) & (y < 0.56), 0.9),
        ((abs(x - 0.14) < 0.085 + (y - 0.415)) & (y > 0.415) & (y < 0.458), 0.2),
        ((abs(x - 0.19) < 0.008) & (y > 0.39) & (y < 0.42), 0.2),
        ((abs(x - 0.15) < 0.08) & (x % 0.055 < 0.018) & (abs(y - 0.482) < 0.012), 0.15),
        ((abs(x) < radius) & (y > 0.2) & (y < 0.56), band * (0.68 - 0.36 * x / radius.clip(0.01))),
        ((abs(x) < 0.043) & (abs(y - 0.2) < 0.009), 0.1),
        ((abs(x) < 0.026) & (abs(y - 0.165) < 0.028), np.where(abs(x) % 0.02 < 0.014, 0.85, 0.1)),
        ((abs(x) < (y - 0.1) * 0.8) & (y < 0.142), 0.12),
    ]
    for area, brightness in parts:
        picture = np.where(area, brightness, picture)
    return picture


def halftone(brightness: Array) -> Array:
    """Ink coverage after a dot screen at 45 degrees."""
    y, x = np.indices(brightness.shape) * (2 * np.pi / SCREEN_PITCH / np.sqrt(2))
    screen = 0.5 + (np.cos(x + y) + np.cos(x - y)) / 4
    return ramp(screen - brightness, -0.36, 0.5)
