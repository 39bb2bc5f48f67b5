"""The detectors that rest on the page network."""

from collections.abc import Sequence

import numpy as np
import shapely

from gedi.assist import proposals
from gedi.assist.layout.line import Line
from gedi.assist.layout.order import in_order
from gedi.assist.layout.orientation import upright
from gedi.assist.layout.regions import Region, find_regions
from gedi.assist.layout.words import words_of
from gedi.assist.layout.zoning import typed, zones_of
from gedi.assist.proposals import BY_HAND, LOGO, SIGNATURE, STAMP, TABLE, Proposal, likely
from gedi.assist.reading_order import reads_leftwards
from gedi.imaging.scan import Scan
from gedi.model.geometry import area_of
from gedi.model.notation import points_text
from gedi.model.shapes import Pixels, solid
from gedi.model.zone import BASELINE, LEVEL, Zone

_BORDER, _FRAME = 0.08, 0.012  # of a side


def page(
    scan: Scan, *, depth: str, direction: str, grouping: float, reach: float
) -> list[Proposal]:
    def parts(line: Line) -> Proposal:
        return as_line(line)._replace(
            parts=_words(scan, line, direction, 1) if depth == "words" else ()
        )

    regions = zones_of(scan, grouping, reach, (SIGNATURE, LOGO, STAMP))
    regions = in_order(typed(scan, regions), reads_leftwards(scan, direction))
    found = [_region(region)._replace(parts=[*map(parts, region.lines)]) for region in regions]
    return found + _separators(scan, likely(found))


def zones(scan: Scan, *, direction: str, grouping: float) -> list[Proposal]:
    regions = in_order(zones_of(scan, grouping), reads_leftwards(scan, direction))
    return [*map(_region, regions)]


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    return [as_line(line, form) for line in _lines(scan, direction, reach)]


def words(scan: Scan, *, direction: str, gap: float) -> list[Proposal]:
    return [word for line in _lines(scan, direction) for word in _words(scan, line, direction, gap)]


def words_in(
    scan: Scan, zones: Sequence[Zone], *, direction: str, gap: float
) -> list[list[Proposal]]:
    """The page's words that lie in each. A line on its own would give the network less to go by."""
    return shared_out(words(scan, direction=direction, gap=gap), zones)


def shared_out(found: Sequence[Proposal], zones: Sequence[Zone]) -> list[list[Proposal]]:
    """Those whose middles lie in each zone."""
    middles = shapely.STRtree([shapely.Point(one.shape.outline.mean(axis=0)) for one in found])
    shares = (middles.query(area_of(solid(zone.shape)), "contains") for zone in zones)
    return [[found[at] for at in sorted(share)] for share in shares]


def _separators(scan: Scan, regions: Sequence[Proposal]) -> list[Proposal]:
    """A rule inside a region underlines something or rules a table, as one around a table does."""
    from gedi.assist.cleaning.rules import separators  # only this needs numba, which loads slowly

    margin = _FRAME * max(scan.ink.shape)
    shapes = (r.shape.bounds.grown(margin) if r.type == TABLE else r.shape for r in regions)
    taken = shapely.union_all([*map(area_of, shapes)])
    areas = ((rule, area_of(rule.shape)) for rule in separators(scan))
    return [
        rule._replace(confidence=rule.confidence / 3) if _is_edge(rule, regions, scan) else rule
        for rule, area in areas
        if area.intersection(taken).area < area.area / 2
    ]


def _is_edge(rule: Proposal, regions: Sequence[Proposal], scan: Scan) -> bool:
    """A sheet's edge parts nothing, and lies along the scan's border or runs into it."""
    size, box = np.array(scan.ink.shape[::-1]), rule.shape.bounds
    across = int(box.width > box.height)
    place, ends = box.outline[:, across].mean() / size[across], box.outline / size
    middles = np.array([region.shape.outline[:, across].mean() for region in regions])
    beyond = (middles / size[across] - place) * np.sign(place - 0.5) > 0
    margin, touches = min(place, 1 - place), min(ends.min(), 1 - ends.max()) < _BORDER / 3
    return bool(margin < _BORDER / 2 or (not beyond.any() and (margin < _BORDER or touches)))


def _lines(scan: Scan, direction: str, reach: float = 1.0) -> list[Line]:
    regions = find_regions(*upright(scan, reach), 0.5)
    return [
        line
        for region in in_order(regions, reads_leftwards(scan, direction))
        for line in region.lines
    ]


def _region(region: Region) -> Proposal:
    attributes = {LEVEL: "region"} | (BY_HAND if region.handwritten else {})
    return Proposal(region.type, region.shape, region.confidence, attributes)


def as_line(line: Line, form: str = "polygon") -> Proposal:
    shape = (
        Pixels(line.pixels, line.outline) if form == "pixels" and len(line.runs) else line.outline
    )
    attributes = {LEVEL: "line", BASELINE: points_text(line.baseline)}
    attributes |= BY_HAND if line.band.handwritten else {}
    return Proposal(proposals.LINE, shape, line.confidence, attributes)


def _words(scan: Scan, line: Line, direction: str, gap: float) -> list[Proposal]:
    found = words_of(line, upright(scan)[0], gap)
    attributes = {LEVEL: "word"} | (BY_HAND if line.band.handwritten else {})
    words = [Proposal(proposals.WORD, word.shape, word.confidence, attributes) for word in found]
    return words[::-1] if reads_leftwards(scan, direction) else words
