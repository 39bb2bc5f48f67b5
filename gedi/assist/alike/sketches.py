"""A piece of ink at the one size that the network sees, whatever its own proportions."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Sketch = NDArray[np.float32]  # 1 is ink

ROWS, COLUMNS = 48, 128
CODE = 48  # numbers for a whole sketch
CELL, FEATURES = 4, 32  # the side of a cell in pixels, and the numbers for each


def sketch_of(ink: NDArray[Any], size: tuple[int, int] = (COLUMNS, ROWS)) -> Sketch:
    picture: Any = ink.astype(np.float32)
    # One way at a time, since OpenCV averages only where neither way grows.
    for step in ((size[0], len(ink)), size):
        grows = step[0] * step[1] > picture.size
        picture = cv2.resize(
            picture, step, interpolation=cv2.INTER_LINEAR if grows else cv2.INTER_AREA
        )
    return np.asarray(picture, np.float32)
