"""The shapes that the classic detectors propose."""

import numpy as np

from gedi.model.shapes import Box, Points, Polygon

MOST_PROPOSALS = 3000  # more than any page has lines


def on_page(outline: Points, page: tuple[int, int]) -> Box | Polygon:
    """In whole pixels, within a page of this width and height. A box, if it is all but one."""
    polygon = Polygon(outline.round().clip(0, page) + 0)
    upright = len(outline) == 4 and np.abs(np.diff(polygon.outline, axis=0)).min(axis=1).max() <= 2
    return polygon.bounds if upright else polygon
