"""What every writer is given, and the count of what its format cannot hold."""

import math
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count

from gedi.formats.geometry import clipped, traced
from gedi.formats.labels import PARENT, Names, PageLabels
from gedi.imaging.decode import Size
from gedi.model.shapes import Box, OrientedBox, Pixels, Points, Shape
from gedi.model.zone import BASELINE, CONFIDENCE, ID, LEVEL, NEXT, NO_ID, TEXT, TIES, Attributes

CLIPPED = "zones clipped to the page"
OFF_THE_PAGE = "zones with no area on the page, left out"
ROUNDED = "outlines rounded to whole pixels"
_TITLES = {
    TEXT: "texts",
    BASELINE: "baselines",
    NEXT: "links of the reading order",
    CONFIDENCE: "confidences",
    ID: "ids",
    LEVEL: "levels (region, line, word, glyph)",
}


@dataclass
class Writing:
    names: Names = field(default_factory=Names)
    lost: Counter[str] = field(default_factory=Counter)
    changed: datetime = field(default_factory=datetime.now)  # when the labels last were
    chosen: bool = False  # the zones were picked by type or level

    def lose_all_but(self, page: PageLabels, kept: Container[str] = ()) -> None:
        """For a format that holds no attributes but these, and no nesting."""
        names = Counter(
            n
            for zone in page.zones
            for n, v in zone.attributes.items()
            if v and not (n in TIES and v in NO_ID)
        )
        for name, number in names.items():
            if name not in kept:
                self.lost[_TITLES.get(name, f"attributes “{name}”")] += number
        self.lost["places inside a parent zone"] += sum(z.parent is not None for z in page.zones)
        self.lost.update(f"page attributes “{name}”" for name in page.further)

    def outline(self, shape: Shape) -> Points:
        """For a format that has no pixel regions."""
        if isinstance(shape, Pixels):
            self.lost["pixel regions, written as outlines"] += 1
            if isinstance(shape.frame, Box):
                return traced(shape.runs)
        return shape.outline

    def outline_on(self, size: tuple[float, float], shape: Shape) -> Points:
        outline, bounds = self.outline(shape), shape.bounds
        if min(bounds[:2]) >= 0 and bounds.right <= size[0] and bounds.bottom <= size[1]:
            return outline
        self.lost[CLIPPED] += 1
        inside = clipped(outline, *size)
        return inside if len(inside) > 2 else outline.clip(0, size)

    def whole_outline(self, shape: Shape) -> list[int]:
        """x, y, x, y and so on, for a format that has only whole numbers from 0."""
        if type(shape) is Box and shape.x >= 0 and shape.y >= 0:
            exact = shape.corners
        else:
            exact = self.outline_on((math.inf, math.inf), shape).ravel().tolist()
        whole = list(map(round, exact))
        if isinstance(shape, OrientedBox):
            self.lost["oriented boxes, written as polygons"] += 1
        elif whole != exact:
            self.lost[ROUNDED] += 1
        return whole

    def box_on(self, size: Size, shape: Shape) -> Box | None:
        """For a format that has only upright boxes on the page."""
        if type(shape) is not Box:
            self.lost["other shapes, written as upright boxes"] += 1
        box = shape.bounds
        left, top = max(box.x, 0), max(box.y, 0)
        right, bottom = min(box.right, size[0]), min(box.bottom, size[1])
        if right <= left or bottom <= top:
            self.lost[OFF_THE_PAGE] += 1
            return None
        if (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom):
            return box
        self.lost[CLIPPED] += 1
        return Box.between(left, top, right, bottom)


def flat_attributes(page: PageLabels) -> list[dict[str, str]]:
    """Each zone's attributes, with the id of its parent, for a format that does not nest."""
    listed = [dict(zone.attributes) for zone in page.zones]
    if parents := {zone.parent for zone in page.zones if zone.parent is not None}:
        uses = Counter(zone.id for zone in page.zones)
        unused = (name for name in map(str, count(1)) if name not in uses)
        for key in sorted(parents):
            if not page.zones[key].id or uses[page.zones[key].id] > 1:
                listed[key][ID] = next(unused)
        for zone, attributes in zip(page.zones, listed, strict=True):
            if zone.parent is not None:
                attributes[PARENT] = listed[zone.parent][ID]
    return listed


def confidence_in(attributes: Attributes) -> float | None:
    try:
        confidence = float(attributes[CONFIDENCE]) if CONFIDENCE in attributes else math.nan
    except ValueError:
        return None
    if not abs(confidence) < 1e9:
        return None
    return int(confidence) if confidence.is_integer() else confidence
