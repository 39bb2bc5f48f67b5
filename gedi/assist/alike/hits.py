"""A look-alike, and the zone that may be in its place."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Floats
from gedi.assist.boxes import areas_of, shared_areas
from gedi.model.page import Page
from gedi.model.runs import Window
from gedi.model.shapes import Box
from gedi.model.zone import Key

USUAL_COUNT = 100  # of places that a search looks at closely
USUAL_LIKENESS = 0.72  # that joins two zones in a group
_SAME = 0.5  # intersection over union
_MOSTLY, _SMALL_PART = 0.7, 0.15  # of the smaller box, and of the larger


class Hit(NamedTuple):
    document: str  # its name in the collection
    page: int  # from 1
    box: Box
    likeness: float  # from 0 to 1
    type: str = ""  # of the zone that is there, if any; and so are the rest
    text: str = ""
    place: int = -1  # in the file


def zone_at(page: Page, box: Box, kind: str) -> Key | None:
    """The zone with about this box. Of this type, also one that holds it or is a part of it."""
    keys = page.touching(box).tolist()
    shared, smaller, larger = overlaps(box.window, [page[k].shape.bounds.window for k in keys])
    typed, both = np.array([page[k].type == kind for k in keys], bool), smaller + larger - shared
    nested = (shared >= _MOSTLY * smaller) & (shared >= _SMALL_PART * larger)
    scores = ((shared >= _SAME * both) | (typed & nested)) * (shared / both + typed)
    return keys[scores.argmax()] if scores.any() else None


def is_among(one: Window, others: Sequence[Window], least: float) -> bool:
    """Whether its intersection over union with any of the others reaches the least."""
    shared, smaller, larger = overlaps(one, others)
    return bool((shared >= least * (smaller + larger - shared)).any())


def overlaps(one: Window, others: Sequence[Window]) -> tuple[Floats, Floats, Floats]:
    """The area that each pair shares, that of the smaller, and that of the larger."""
    a, b = np.array(one, float), np.array(others, float).reshape(-1, 4)
    ours, theirs = areas_of(a).clip(1), areas_of(b)
    return shared_areas(a, b), np.minimum(ours, theirs), np.maximum(ours, theirs)
