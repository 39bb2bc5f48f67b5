"""Shares a page out among its things and its regions of text, and types those."""

from collections.abc import Sequence

from gedi.assist.boxes import share_inside
from gedi.assist.content.things import Thing, find_things
from gedi.assist.content.zone_types import TEXT_TYPES, kinds_of
from gedi.assist.layout.figures import figures_and_tables, holds
from gedi.assist.layout.line import Line
from gedi.assist.layout.orientation import upright
from gedi.assist.layout.regions import Region, find_regions, mostly_by_hand
from gedi.assist.proposals import FIGURE, HANDWRITING, LIKELY, REGION, SIGNATURE, TABLE
from gedi.imaging.scan import Scan
from gedi.model.shapes import box_around

_PLAINLY = 0.7  # a text in doubt is better left a text
_OWN = 0.6  # of a line's box, inside a signature, a logo or a stamp


def zones_of(
    scan: Scan, grouping: float, reach: float = 1.0, marks: Sequence[str] = ()
) -> list[Region]:
    """`marks` are the types of thing that are wanted besides figures and tables."""
    maps, free = upright(scan, reach)
    things, regions = scan.once(find_things), []
    for thing in (thing for thing in things if thing.type in marks):
        free = [line for line in free if thing.confidence < LIKELY or not _is_part(line, thing)]
        regions.append(Region(*thing, []))
    known = [thing for thing in things if thing.type in (FIGURE, TABLE, *marks)]
    for type, box, confidence in figures_and_tables(scan, maps, free, known):
        own: list[Line] = []
        for _ in range(2 * (confidence >= LIKELY)):  # its long lines widen it to its short ones
            own = [line for line in free if holds(box, line)]
            box = box_around([box, *(line.outline for line in own)])
        free = [line for line in free if line not in own]
        regions.append(Region(type, box, confidence, own))
    return regions + find_regions(maps, free, grouping)


def typed(scan: Scan, regions: Sequence[Region]) -> list[Region]:
    """Text as titles and maths, and as handwriting where that stands out from the page's print."""
    if mostly_by_hand([line for region in regions for line in region.lines]):
        return list(regions)
    regions = [r._replace(type=HANDWRITING) if r.handwritten else r for r in regions]
    texts = [at for at, r in enumerate(regions) if r.type == REGION and r.confidence >= LIKELY]
    kinds = kinds_of(scan, [regions[at].shape for at in texts], TEXT_TYPES)
    for at, kind in zip(texts, kinds, strict=True):
        regions[at] = regions[at]._replace(type=kind.type if kind.confidence > _PLAINLY else REGION)
    return regions


def _is_part(line: Line, thing: Thing) -> bool:
    """The typed name that a signature crosses stays text."""
    inside = share_inside(line.outline.bounds, thing.box) > _OWN
    return inside and (thing.type != SIGNATURE or line.band.handwritten)
