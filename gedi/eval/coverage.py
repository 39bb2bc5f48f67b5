"""Which pixels lie in the truth's zones, in the result's, or in both, for tinting their ink."""

from collections.abc import Iterable

import numpy as np

from gedi.imaging.decode import Picture
from gedi.model.raster import filled
from gedi.model.runs import Mask, Runs, Window
from gedi.model.shapes import Pixels, Shape


def coverage(truth: Iterable[Shape], result: Iterable[Shape], window: Window, step: int) -> Picture:
    """For each cell of step x step pixels: 0, or 1 more than its place in `outcomes.INKS`."""
    ours, theirs = (_covered(list(side), window, step).view(np.uint8) for side in (truth, result))
    return ours + theirs + theirs


def _covered(shapes: list[Shape], window: Window, step: int) -> Mask:
    left, top, right, bottom = window
    cells = 0, 0, -((left - right) // step), -((top - bottom) // step)
    outlines = [(s.outline - (left, top)) / step for s in shapes if not isinstance(s, Pixels)]
    runs = [shape.runs.array for shape in shapes if isinstance(shape, Pixels)]
    mask = filled(outlines, cells).mask(cells) if outlines else np.zeros(cells[:1:-1], bool)
    return mask | Runs(np.concatenate(runs)).mask(window, step) if runs else mask
