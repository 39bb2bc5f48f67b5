"""The letters of a printed page, measured along and across its lines."""

from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Floats, Ints
from gedi.assist.boxes import centres, sides
from gedi.assist.classic.components import LETTER, Components, components_of
from gedi.assist.classic.grouping import nearest, pairs_of
from gedi.assist.classic.turning import axes_at
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

_NEIGHBOURS = 16  # enough to reach the next line of double-spaced text
_SLOPE_STEP = 0.003


class Letters(NamedTuple):
    components: Components
    numbers: Ints  # among the components
    pairs: tuple[Ints, Ints]  # of near neighbours with no rule between them
    angle: float  # of the lines, in degrees
    extents: Floats  # of all components, along and across the lines
    sizes: Floats  # the height of the type around each letter

    @property
    def edges(self) -> Floats:
        return self.extents[self.numbers]

    @property
    def places(self) -> Points:
        return centres(self.components.marks.edges[self.numbers])


def letters_of(scan: Scan) -> Letters | None:
    """Call it through `Scan.once`."""
    components = scan.once(components_of)
    if not len(numbers := components.of_kind(LETTER)):
        return None
    places = centres(components.marks.edges[numbers])
    neighbours = nearest(places, _NEIGHBOURS)
    angle = _angle(places, neighbours)
    turned = places @ axes_at(angle).T
    angle -= float(np.degrees(np.arctan(slope_of(turned, components.size, 0.05))))
    extents = components.extents(angle)
    sizes = np.median(sides(extents[numbers])[1][neighbours[:, :7]], axis=1)
    first, second = pairs_of(neighbours)
    free = ~components.parted(places[first], places[second])
    return Letters(components, numbers, (first[free], second[free]), angle, extents, sizes)


def _angle(places: Points, neighbours: Ints) -> float:
    """The commonest direction from a letter to the next ones."""
    first, second = pairs_of(neighbours[:, 1:5])
    x, y = (places[second] - places[first]).T
    angles = np.degrees(np.arctan2(-y, x))
    angle = 0.0
    if len(angles) > 100:
        counts = np.bincount(angles.round().astype(int) % 180, minlength=180).astype(float)
        angle = float(np.convolve(np.tile(counts, 3), np.hanning(31), "same")[180:360].argmax())
        for width in (12, 8, 8):
            turns = (angles - angle + 90) % 180 - 90
            near = abs(turns) < width
            angle += float(turns[near].sum() / max(1, near.sum()))
    return (angle + 90) % 180 - 90


def slope_of(places: Points, size: float, most: float) -> float:
    """That at which the letters in these places fall into the sharpest rows."""
    if len(places) < 30:
        return 0
    x, y = (places[:: len(places) // 4000 + 1] * 4 / size).T

    def sharpness(slope: float) -> float:
        levels = y - slope * x
        counts = np.convolve(np.bincount((levels - levels.min()).astype(int)), (1, 2, 1))
        return float(counts @ counts)

    steps = round(most / _SLOPE_STEP)
    return _SLOPE_STEP * max(
        sorted(range(-steps, steps + 1), key=abs), key=lambda n: sharpness(n * _SLOPE_STEP)
    )
