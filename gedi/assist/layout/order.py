"""The order in which regions and their lines are read, on a page that may be turned."""

from collections.abc import Sequence

import numpy as np

from gedi.assist.layout.line import Line
from gedi.assist.layout.regions import Region
from gedi.editing.positions import in_columns
from gedi.model.shapes import Box, Points, Shape

_SAME_ROW = 0.4  # heights


def in_order(regions: Sequence[Region], leftwards: bool) -> list[Region]:
    frame = frame_of([line for region in regions for line in region.lines], leftwards)
    ordered = (regions[at] for at in order_of([region.shape for region in regions], frame))
    return [region._replace(lines=_in_rows(region.lines, frame)) for region in ordered]


def frame_of(lines: Sequence[Line], leftwards: bool) -> Points:
    """The way along the lines, and that to the next. Vertical writing is like a page turned
    clockwise, and so goes from the right."""
    way = sum((n.axes[0] * (n.end - n.start) * n.confidence for n in lines), np.array([1e-6, 0]))
    way /= np.hypot(*way)
    return np.array([-way if leftwards else way, (-way[1], way[0])])


def order_of(shapes: Sequence[Shape], frame: Points) -> list[int]:
    boxes = [Box.around(shape.outline @ frame.T) for shape in shapes]
    return list(in_columns(np.array(boxes))) if boxes else []


def _in_rows(lines: Sequence[Line], frame: Points) -> list[Line]:
    along, down = frame @ np.reshape([line.centre for line in lines], (-1, 2)).T
    downwards, rows = down.argsort(), np.zeros(len(lines))
    heights = np.array([line.height for line in lines])[downwards]
    rows[downwards] = (np.diff(down[downwards], prepend=0) > _SAME_ROW * heights).cumsum()
    return [lines[at] for at in np.lexsort((along, rows)).tolist()]
