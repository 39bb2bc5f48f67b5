"""The mark, word or line at a point of the page."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gedi.imaging.marks import Marks, on_page, stroke_width
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box

Numbers = NDArray[np.intp]  # of marks

# In heights of a letter.
_WIDEST_SPACE, _TALLEST, _SMALLEST = 3.6, 4, 0.55


def mark_at(ink: Mask, x: float, y: float, reach: float) -> Runs:
    radius = 30 * stroke_width(ink)
    while True:  # a wider look, for as long as the mark runs out of it
        box = Box(x, y, 0, 0).grown(radius + reach)
        marks = Marks.of(ink, box)
        if (seed := _nearest(marks, ink, x, y, reach)) is None:
            return Runs()
        if box.holds(Box.between(*marks.edges[seed].tolist()).grown(1)):
            return marks.runs(np.array([seed]))
        radius *= 4


def line_at(ink: Mask, x: float, y: float, reach: float) -> Runs:
    found = _line(ink, x, y, reach)
    return found[0].runs(found[1]) if found else Runs()


def word_at(ink: Mask, x: float, y: float, reach: float) -> Runs:
    if not (found := _line(ink, x, y, reach, span=30)):
        return Runs()
    marks, line, height = found
    line = line[np.argsort(marks.edges[line, 0])]
    lefts, rights = marks.edges[line, 0], np.maximum.accumulate(marks.edges[line, 2])
    gaps = lefts[1:] - rights[:-1]
    words = np.concatenate([[0], np.cumsum(gaps > _least_space(gaps[gaps > 0], height))])
    nearest = np.maximum(lefts - x, x - marks.edges[line, 2]).argmin()
    return marks.runs(line[words == words[nearest]])


def letter_height(ink: Mask, x: float, y: float) -> float:
    """That of the usual letter near a point. 0 on blank paper."""
    stroke = stroke_width(ink)
    marks = Marks.of(ink, Box(x - 50 * stroke, y - 25 * stroke, 100 * stroke, 50 * stroke))
    heights = marks.edges[:, 3] - marks.edges[:, 1]
    away = np.maximum(marks.edges[:, :2] - (x, y), (x, y) - marks.edges[:, 2:]).clip(0)
    # Dots count for little, and so do marks on other lines.
    weights = np.sqrt(marks.areas) / (stroke + away[:, 0] / 20 + away[:, 1])
    weights *= (marks.areas >= stroke**2) & (heights > stroke)
    if not weights.any():
        return 0
    return float(np.quantile(heights, 0.4, weights=weights, method="inverted_cdf"))


def _line(
    ink: Mask, x: float, y: float, reach: float, span: float = 200
) -> tuple[Marks, Numbers, float] | None:
    """The marks of a line, up to `span` letters' heights each way, and that height."""
    if not (height := letter_height(ink, x, y)):
        return None
    half = span * height, (3 + span / 60) * height
    marks = Marks.of(ink, Box(x - half[0], y - half[1], 2 * half[0], 2 * half[1]))
    left, top, right, bottom = marks.edges.T
    sizes, middles = bottom - top, (top + bottom) / 2
    walls = (sizes > _TALLEST * height) & (marks.areas > 0)
    letters = (sizes >= _SMALLEST * height) & (marks.areas >= height) & ~walls
    away = np.hypot(*np.maximum(marks.edges[:, :2] - (x, y), (x, y) - marks.edges[:, 2:]).clip(0).T)
    distances = np.where(letters & (away <= reach + height), away + abs(middles - y) / 2, np.inf)
    if not np.isfinite(distances[seed := int(distances.argmin())]):
        return None
    candidates = np.flatnonzero(letters | (walls & (right - left < height)))
    ahead = candidates[left[candidates] >= left[seed]]
    behind = candidates[left[candidates] < left[seed]]
    level = (y + middles[seed]) / 2
    rows = np.column_stack([left, right, top, bottom, walls])
    mirrored = np.column_stack([-right, -left, top, bottom, walls])
    line = np.array(
        [
            *_follow(ahead[np.argsort(left[ahead])], rows, right[seed], level, height),
            *_follow(behind[np.argsort(-right[behind])], mirrored, -left[seed], level, height),
            seed,
        ]
    )
    line = line[np.argsort(left[line] + right[line])]
    centres = (left + right) / 2
    levels = np.interp(centres, centres[line], _smoothed(middles[line]))
    within = (right > left[line].min() - height / 2) & (left < right[line].max() + 0.8 * height)
    small = ~letters & ~walls & (marks.areas >= (height / 9) ** 2) & (right - left < 3 * height)
    leeway = np.where(right - left > 3 * sizes, 0.6, 1.05)  # less for a dash, or a bit of a rule
    dots = np.flatnonzero(small & within & (abs(middles - levels) < leeway * height))
    return marks, np.union1d(line, dots), height


def _follow(
    numbers: Numbers, rows: NDArray[np.int32], end: float, level: float, height: float
) -> Iterable[int]:
    """The letters that go on from `end`, until a wide gap, a gutter or a rule."""
    for number, (left, right, top, bottom, wall) in zip(
        numbers.tolist(), rows[numbers].tolist(), strict=True
    ):
        if left > end + _WIDEST_SPACE * height or (wall and top < level < bottom and left >= end):
            return
        if not wall and top < level + 0.25 * height and bottom > level - 0.25 * height:
            if left > end + height and _is_gutter(rows[numbers], left, height):
                return
            end = max(end, right)
            level += np.clip((top + bottom) / 2 - level, -height / 3, height / 3) * min(
                0.3, (right - left) / height / 6
            )
            yield number


def _is_gutter(rows: NDArray[np.int32], resumes: float, height: float) -> bool:
    """Whether the lines above and below are blank before this place too, and begin at it."""
    left, right, top = rows[:, :3].T
    bridged = ((left < resumes - height / 2) & (right > resumes - height)).any()
    beginning = top[abs(left - resumes) < height / 2]
    return not bridged and len(beginning) > 3 and bool(np.ptp(beginning) > 5 * height)


def _smoothed(values: NDArray[np.float64]) -> NDArray[np.float64]:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(values, 4, "reflect"), 9)
    return np.asarray(np.median(windows, axis=1))


def _least_space(gaps: NDArray[np.int32], height: float) -> float:
    """What parts the gaps in words from those between them, by Otsu's rule."""
    gaps = np.sort(np.minimum(gaps, height))
    if len(gaps) < 6:
        return 0.4 * height
    counts, sums = np.arange(1, len(gaps)), gaps.cumsum()[:-1]
    apart = (gaps.sum() - sums) / (len(gaps) - counts) - sums / counts
    at = int((counts * (len(gaps) - counts) * apart**2).argmax())
    return float(np.clip(gaps[at : at + 2].mean(), 0.22 * height, 0.8 * height))


def _nearest(marks: Marks, ink: Mask, x: float, y: float, reach: float) -> int | None:
    left, top, right, bottom = on_page(Box(x, y, 1, 1).grown(reach), ink)
    points = np.argwhere(ink[top:bottom, left:right]) + np.array([top, left])
    if not len(points):
        return None
    row, column = points[np.hypot(*(points + 0.5 - (y, x)).T).argmin()]
    return int(marks.labels[row - marks.window[1], column - marks.window[0]])
