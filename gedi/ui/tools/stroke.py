"""A line drawn with the pointer, which is taken as straight unless it is clearly bent."""

import cv2
import numpy as np

from gedi.model.shapes import Points

_WOBBLE = 4  # screen pixels


def steadied(points: list[tuple[float, float]], scale: float) -> Points:
    drawn = np.array(points, np.float32)
    wobble = max(_WOBBLE / scale, float(np.hypot(*(drawn[-1] - drawn[0]))) / 60)
    return np.asarray(cv2.approxPolyDP(drawn, wobble, False), float).reshape(-1, 2)
