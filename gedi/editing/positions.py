"""The order in which zones are read, going by where they lie."""

from collections.abc import Iterable, Sequence

import numpy as np

from gedi.editing.transcripts import reads_leftwards
from gedi.model import ordering
from gedi.model.draft import Draft
from gedi.model.levels import WORD, level_in
from gedi.model.shapes import Points
from gedi.model.zone import Key

_SLACK = 0.2  # of a zone's shorter side: neighbours may overlap a little
_HEAD = 0.05  # of the height of the columns
_MOST_SLACK = 0.01  # of the width of all the zones together


def order_by_position(draft: Draft, keys: Iterable[Key], right_to_left: bool | None = None) -> None:
    """Make a chain of the zones of each parent."""
    families = ordering.by_parent(draft, keys)
    ordering.chain(draft, *(by_position(draft, family, right_to_left) for family in families))


def by_position(draft: Draft, keys: Sequence[Key], right_to_left: bool | None = None) -> list[Key]:
    """Column by column, from top to bottom. Words go line by line."""
    leftwards = reads_leftwards(draft.page, keys) if right_to_left is None else right_to_left
    boxes = np.array([draft[key].shape.bounds for key in keys], float)
    if leftwards:
        boxes[:, 0] = -boxes[:, 0] - boxes[:, 2]
    low, height, high = np.quantile(boxes[:, 3], (0.25, 0.5, 0.75))
    like_words = len(keys) >= 12 and high < 2 * low and np.median(boxes[:, 2]) < 6 * height
    small = height < np.ptp(boxes[:, 0]) / 8
    words = (like_words and small) or level_in(draft, keys[0]) >= WORD
    return [keys[at] for at in (_in_lines(boxes, height) if words else in_columns(boxes))]


def _in_lines(boxes: Points, height: float) -> list[int]:
    middles = boxes[:, 1] + boxes[:, 3] / 2
    downwards, lines = middles.argsort(), np.zeros(len(boxes), int)
    lines[downwards[1:]] = np.cumsum(np.diff(middles[downwards]) > 0.5 * height)
    return list(np.lexsort((boxes[:, 0], lines)).tolist())


def in_columns(boxes: Points) -> list[int]:
    """Cut at the gutters, or else into bands. Bands that share a gutter stay together."""
    most = _MOST_SLACK * np.ptp(boxes[:, :2] + boxes[:, 2:], axis=0).max()
    slack = np.minimum(_SLACK * boxes[:, 2:].min(axis=1), max(most, 20))[:, None]
    starts, ends = boxes[:, :2] + slack, boxes[:, :2] + boxes[:, 2:] - slack
    across, down = (
        list(zip(starts[:, a].tolist(), ends[:, a].tolist(), strict=True)) for a in (0, 1)
    )
    ordered, waiting = [], [list(range(len(boxes)))]
    while waiting:
        some = waiting.pop()
        parts, bands = _cut(some, across), _cut(some, down)
        if len(parts) < 2:
            parts = []
            for band in bands:
                if parts and len(_cut(parts[-1] + band, across)) > 1:
                    parts[-1] += band
                else:
                    parts.append(band)
        elif len(bands) > 1:  # a running head or foot may lie across only some of the columns
            for edge in (bands[0], bands[-1]):
                rest = sorted(set(some) - set(edge))
                low = boxes[edge, 3].max() < _HEAD * (ends[some, 1].max() - starts[some, 1].min())
                if low and len(_cut(rest, across)) > len(_cut(some, across)):
                    parts = [edge, rest] if edge is bands[0] else [rest, edge]
                    break
        if len(parts) < 2:
            ordered += sorted(some, key=lambda at: (down[at][0], across[at]))
        else:
            waiting += parts[::-1]
    return ordered


def _cut(keys: list[int], spans: Sequence[tuple[float, float]]) -> list[list[int]]:
    """The groups between gaps that no zone bridges."""
    groups: list[list[int]] = []
    reach = float("-inf")
    for key in sorted(keys, key=spans.__getitem__):
        start, end = spans[key]
        if start >= reach:
            groups.append([])
        groups[-1].append(key)
        reach = max(reach, end)
    return groups
