"""What age and handling do to a sheet."""

import numpy as np

from .ink import Point, circle, path
from .noise import blur, clouds, noise, ramp
from .sheet import HEIGHT, WIDTH, Sheet

PAGE = (HEIGHT, WIDTH)
BROWNING = np.array([0.45, 0.7, 1.15], np.float32)  # old paper loses blue first


def show_through(sheet: Sheet, strength: float) -> None:
    """Print on the back. Mirrored, shifted and blurred, the front passes for it."""
    back = np.roll(1 - sheet.light[:, ::-1, 0], 83, axis=0)
    seen = blur(back, 1.8) * (1 + 0.3 * noise(sheet.rng, PAGE, 150))
    sheet.light *= 1 - strength * seen[..., None]


def fold(sheet: Sheet, y: float) -> None:
    """A crease across the sheet: a thin dark line between a shaded and a lit side."""
    wander = clouds(sheet.rng, (1, WIDTH), 300) + np.linspace(-3, 3, WIDTH)
    below = np.arange(HEIGHT)[:, None] - y - wander
    depth = 1 + 0.3 * clouds(sheet.rng, (1, WIDTH), 200)
    crease = 0.11 * np.exp(-((below / 1.5) ** 2))
    slope = np.where(below < 0, 0.045, -0.018) * np.exp(-np.abs(below) / 55)
    sheet.light *= (1 - depth * (crease + slope))[..., None]


def punch(sheet: Sheet, *centres: Point) -> None:
    for x, y in centres:
        hole = circle((x, y), 25, filled=True).padded(12)
        lit = blur(np.roll(hole.coverage, (5, 3), axis=(0, 1)), 3)
        cut = hole.coverage[..., None]
        lid = 0.12 + 0.16 * lit[..., None]
        sheet.light[hole.window] = sheet.light[hole.window] * (1 - cut) + lid * cut


def age(sheet: Sheet, strength: float) -> None:
    """Browns the edges and scatters spots of foxing."""
    rows, columns = np.indices(PAGE, dtype=np.float32)
    inset = np.minimum(np.minimum(rows, HEIGHT - rows), np.minimum(columns, WIDTH - columns))
    edges = np.exp(-inset / 70) * (1 + 0.3 * clouds(sheet.rng, PAGE, 200))
    spots = ramp(clouds(sheet.rng, PAGE, 36) + 0.5 * noise(sheet.rng, PAGE, 400), 2.7, 4.8)
    sheet.light *= 1 - strength * (edges + 2 * spots)[..., None] * BROWNING


def speckle(sheet: Sheet, count: int) -> None:
    for _ in range(count):
        centre = sheet.rng.uniform((30, 30), (WIDTH - 30, HEIGHT - 30))
        trail = centre + sheet.rng.normal(0, sheet.rng.uniform(0.3, 1.6), (3, 2)).cumsum(axis=0)
        grey = int(sheet.rng.integers(40, 190))
        sheet.press(path(trail, sheet.rng.uniform(0.6, 2.2)), (grey + 12, grey + 4, grey))
