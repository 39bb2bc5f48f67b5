"""Which way up a page is, by where the ink of its lines sticks out and where it ends evenly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gedi.assist.layout.line import Line
from gedi.assist.layout.lines import find_lines
from gedi.assist.layout.maps import PageMaps, page_maps
from gedi.assist.perceptrons import judged
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points

_VOTERS, _SHORTEST = 24, 4  # lines, and their length in heights
_MARGIN, _DOUBT = 0.37, 1.5  # of the mean vote, and of their sum: in doubt, a page is upright
_BINS, _REACH = 14, 3.5  # the reach is in spreads of the ink, from its middle


def upright(scan: Scan, reach: float = 1.0) -> tuple[PageMaps, list[Line]]:
    """What the network finds when it sees the page the right way up."""
    turns = scan.once(quarter_turns)
    return scan.once(page_maps, turns), scan.once(find_lines, turns, reach)


def quarter_turns(scan: Scan) -> int:
    """How often to turn the page counter-clockwise, as `np.rot90` does, to set it upright."""
    if not (lines := voters(scan.once(find_lines, 0, 1.0))):
        return 0
    as_found, flipped = (judged("upright", traits(lines, way)) for way in (1, -1))
    x, y = np.tanh((as_found - flipped) / 4) @ np.array([line.axes[1] for line in lines])
    return int(np.argmax([max(y, _MARGIN * len(lines) + _DOUBT), -x, -y, x]))


def voters(lines: Sequence[Line]) -> list[Line]:
    long = (line for line in lines if line.end - line.start > _SHORTEST * line.height)
    likely = [line for line in long if line.confidence > 0.2 and len(line.runs) > 20]
    return sorted(likely, key=lambda line: line.start - line.end)[:_VOTERS]


def traits(lines: Sequence[Line], way: int) -> Points:
    """Histograms down each line: of its ink, its marks' tops and bottoms, and its dots."""
    rows = []
    for line in lines:
        middle = np.average(line.across, weights=line.lengths)
        spread = np.average(abs(line.across - middle), weights=line.lengths) + 0.3
        depths = (way * (line.across - middle) / (1.25 * spread)).clip(-_REACH, _REACH)
        marks = np.unique(line.marks, return_inverse=True)[1]
        areas = np.bincount(marks, line.lengths)
        tops, bottoms = np.full(len(areas), np.inf), np.full(len(areas), -np.inf)
        np.minimum.at(tops, marks, depths)
        np.maximum.at(bottoms, marks, depths)
        dots = areas < 2 * spread**2
        samples = (
            (depths, line.lengths),
            (tops, ~dots),
            (bottoms, ~dots),
            (tops / 2 + bottoms / 2, dots),
        )
        counts = (np.bincount(_bin_of(places), weights, _BINS) for places, weights in samples)
        rows.append(np.concatenate([4 * np.sqrt(count / (count.sum() + 3)) for count in counts]))
    return np.array(rows)


def _bin_of(depths: Points) -> NDArray[np.intp]:
    """np.histogram spends most of its time on setting up."""
    return np.minimum((depths + _REACH) * (_BINS / 2 / _REACH), _BINS - 1).astype(np.intp)
