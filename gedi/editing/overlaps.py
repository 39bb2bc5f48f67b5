"""Taking zones out of each other."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely

from gedi.editing.reshaping import is_group, tidy
from gedi.errors import EditError
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.geometry import area_of, as_geometry
from gedi.model.levels import level_in
from gedi.model.raster import runs_of
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Pixels, Shape
from gedi.model.zone import Key

_INSIDE = 0.9  # of a zone's area. Then it lies in the other, and does not just overlap it.


def subtract(draft: Draft, key: Key, others: Iterable[Key]) -> None:
    shape = without(draft[key].shape, [draft[other].shape for other in others if other != key])
    if shape is None:
        raise EditError("Nothing would be left of the zone.")
    edits.reshape(draft, key, shape)


def rivals(draft: Draft, key: Key, among: Mask | None = None) -> list[Key]:
    """The zones of its level that may overlap a zone, but for its own family and groups."""
    near = draft.page.touching(draft[key].shape.bounds)
    level, lineage = level_in(draft, key), draft.lineage(key)
    return [
        other
        for other in (near if among is None else near[among[near]]).tolist()
        if other not in lineage
        and level_in(draft, other) == level
        and key not in draft.lineage(other)
        and not is_group(draft, other)
    ]


def remove_overlaps(draft: Draft, keys: Sequence[Key]) -> Iterator[None]:
    """Of two zones, the larger gives way. A zone that lies inside another is left there."""
    page, among = draft.page, np.isin(np.arange(draft.page.unused_key), keys)
    for key in keys:
        own = page[key].shape
        smaller = [
            other
            for other in ([] if is_group(draft, key) else rivals(draft, key, among))
            if (page[other].shape.area, other) < (own.area, key)
            and 0 < shared_area(own, page[other].shape) < _INSIDE * page[other].shape.area
        ]
        if smaller and (shape := without(own, [page[other].shape for other in smaller])):
            edits.reshape(draft, key, shape)
        yield


def shared_area(one: Shape, other: Shape) -> float:
    if isinstance(one, Pixels) or isinstance(other, Pixels):
        window = min(one, other, key=lambda shape: shape.bounds.area).bounds.window
        return (runs_of(one, window) & runs_of(other, window)).area
    return float((area_of(one) & area_of(other)).area)


def without(shape: Shape, others: list[Shape]) -> Shape | None:
    if isinstance(shape, Pixels):
        runs: Runs = shape.runs
        for other in others:
            runs -= runs_of(other, shape.runs.window)
        return None if not runs else shape if runs == shape.runs else shape.with_runs(runs)
    whole = area_of(shape)
    rest = whole - shapely.union_all(list(map(as_geometry, others)))
    return None if rest.area < 1 else shape if whole.area - rest.area < 0.5 else tidy(rest)
