"""A text line as a level strip, for reading it off."""

from typing import Any

import cv2
import numpy as np

from gedi.imaging.decode import Picture, Size
from gedi.imaging.pyramid import Pyramid
from gedi.model.shapes import Box, OrientedBox, Points

_MOST_ENLARGED = 8
_MARGIN = 0.12  # of the line's height


def straightened(
    pyramid: Pyramid,
    outline: Points,
    baseline: Points | None,
    angle: float,
    room: Size,
    aspect: float = 1,
) -> Picture:
    """As large as fits. It is turned by the angle, and each column shifted onto the baseline."""
    stretch = np.array([1, aspect])
    along = OrientedBox(0, 0, 0, 0, angle).axes[0] * stretch
    axes = np.array([along, (-along[1], along[0])]) / np.hypot(*along)
    u, v = (outline * stretch @ axes.T).T
    spine = np.zeros((1, 2)) if baseline is None else baseline * stretch @ axes.T
    spine = spine[np.argsort(spine[:, 0])]
    level_outline = np.column_stack([u, v - np.interp(u, *spine.T)])
    box = Box.around(level_outline)
    box = box.grown(2 + _MARGIN * min(box.width, box.height) / 2)
    scale = min(room[0] / box.width, room[1] / box.height, _MOST_ENLARGED)
    us = box.x + (np.arange(max(1, int(box.width * scale))) + 0.5) / scale
    vs = box.y + (np.arange(max(1, int(box.height * scale))) + 0.5) / scale
    level = pyramid.level_for(scale)
    to_level = (axes / stretch / 2**level).astype(np.float32)
    feet = np.column_stack([us, np.interp(us, *spine.T)]) @ to_level - 0.5
    # OpenCV remaps only pictures of under 32,768 pixels a side, so it gets just the part needed.
    ends = np.concatenate([feet + vs[0] * to_level[1], feet + vs[-1] * to_level[1]])
    left, top, right, bottom = (max(0, edge) for edge in Box.around(ends).grown(3).window)
    if not (part := pyramid.levels[level][top:bottom, left:right]).size:
        return np.full((len(vs), len(us)), 255, np.uint8)
    feet, rises = (feet - (left, top)).astype(np.float32), vs.astype(np.float32)[:, None]
    x, y = (feet[:, axis] + rises * to_level[1, axis] for axis in (0, 1))
    strip = cv2.remap(part, x, y, cv2.INTER_LINEAR, borderValue=(255,) * 3)
    return _paled_outside(strip, (level_outline - box[:2]) * scale)


def _paled_outside(strip: Any, outline: Points) -> Picture:
    """So that the lines above and below do not distract."""
    corners, inside = [outline.round().astype(np.int32)], np.zeros(strip.shape[:2], np.uint8)
    cv2.polylines(cv2.fillPoly(inside, corners, (1,)), corners, True, (1,), 5)
    paper = np.full_like(strip, np.percentile(strip[::8, ::8], 75, axis=(0, 1)))
    return np.asarray(
        cv2.copyTo(strip, inside, cv2.addWeighted(strip, 0.4, paper, 0.6, 0)), np.uint8
    )
