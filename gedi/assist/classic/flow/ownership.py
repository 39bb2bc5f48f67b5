"""Gives ink to the lines whose spines pass through it."""

import cv2
import numpy as np

from gedi.assist.arrays import Ints
from gedi.assist.classic.grouping import least_of_each
from gedi.model.shapes import Points

_HOLD = 0.7  # in pitches: ink that is further from every spine is in no line
_WHOLE = 0.85  # a component with this share in one line is not cut


def owners(spines: list[Points], pixels: Ints, components: Ints, pitch: float) -> Ints:
    """The line of each pixel, from 1; or 0 for none."""
    nearest = _nearest(spines, pixels, pitch)
    count = len(spines) + 1
    pairs, shares = np.unique(components.astype(np.intp) * count + nearest, return_counts=True)
    component, line = np.divmod(pairs, count)
    main = least_of_each(component, -shares)
    main = main[shares[main] >= _WHOLE * np.bincount(component, shares)[component[main]]]
    whole = np.full(component.max() + 1, -1)
    whole[component[main]] = line[main]
    return np.where(whole[components] < 0, nearest, whole[components])


def _nearest(spines: list[Points], pixels: Ints, pitch: float) -> Ints:
    step = max(1, round(pitch / 16))
    x, y = (pixels // step).T
    drawn = np.zeros((y.max() + 1, x.max() + 1), np.int32)
    for number, spine in enumerate(spines, 1):
        cv2.polylines(drawn, [(spine.repeat(2, axis=0) / step).astype(np.int32)], False, (number,))
    distances, cells = cv2.distanceTransformWithLabels(
        (drawn == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    numbers = np.r_[0, drawn[drawn > 0]]
    return np.asarray(numbers[cells[y, x]] * (distances[y, x] * step < _HOLD * pitch))
