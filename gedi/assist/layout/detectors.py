"""The detectors that rest on the page network."""

from collections.abc import Sequence

import numpy as np
import shapely

from gedi.assist import proposals
from gedi.assist.layout.lines import Line, find_lines
from gedi.assist.layout.maps import page_maps
from gedi.assist.layout.regions import Region, find_regions
from gedi.assist.layout.words import words_of
from gedi.assist.proposals import Proposal
from gedi.editing.positions import in_columns
from gedi.imaging.scan import Scan
from gedi.model.geometry import area_of
from gedi.model.notation import points_text
from gedi.model.shapes import Box, Pixels, Shape, solid
from gedi.model.zone import BASELINE, LEVEL, Zone


def page(
    scan: Scan, *, depth: str, direction: str, grouping: float, reach: float
) -> list[Proposal]:
    def parts(line: Line) -> Proposal:
        return _line(line)._replace(
            parts=_words(scan, line, direction, 1) if depth == "words" else ()
        )

    regions = _regions(scan, direction, grouping, reach)
    return [_region(region)._replace(parts=[*map(parts, region.lines)]) for region in regions]


def zones(scan: Scan, *, direction: str, grouping: float) -> list[Proposal]:
    return [*map(_region, _regions(scan, direction, grouping))]


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    return [_line(line, form) for line in _lines(scan, direction, reach)]


def words(scan: Scan, *, direction: str, gap: float) -> list[Proposal]:
    return [word for line in _lines(scan, direction) for word in _words(scan, line, direction, gap)]


def words_in(
    scan: Scan, zones: Sequence[Zone], *, direction: str, gap: float
) -> list[list[Proposal]]:
    """The page's words that lie in each. A line on its own would give the network less to go by."""
    found = words(scan, direction=direction, gap=gap)
    middles = shapely.STRtree([shapely.Point(word.shape.outline.mean(axis=0)) for word in found])
    shares = (middles.query(area_of(solid(zone.shape)), "contains") for zone in zones)
    return [[found[at] for at in sorted(share)] for share in shares]


def _regions(scan: Scan, direction: str, grouping: float = 0.5, reach: float = 1.0) -> list[Region]:
    """In reading order, as are the lines of each."""
    found = scan.once(find_lines, reach)
    regions = find_regions(scan.once(page_maps), scan.ink, found, grouping)
    # The page's frame: along its lines as they are read, and onward from line to line.
    way = sum((line.axes[0] * (line.end - line.start) for line in found), np.array([1e-6, 0]))
    way /= np.hypot(*way)
    frame = np.array(
        [-way if _leftwards(scan, direction) and abs(way[0]) > 0.5 else way, (-way[1], way[0])]
    )

    def order(shapes: Sequence[Shape]) -> list[int]:
        boxes = [Box.around(shape.outline @ frame.T) for shape in shapes]
        return in_columns(np.array(boxes)) if boxes else []

    def in_rows(some: list[Line]) -> list[Line]:
        middles = [
            frame @ line.on_page(np.array([(line.start + line.end) / 2]), 0)[0] for line in some
        ]
        downwards = sorted(range(len(some)), key=lambda at: middles[at][1])
        steps = np.diff([middles[at][1] for at in downwards], prepend=-np.inf)
        rows = dict(
            zip(
                downwards,
                (steps > [0.4 * some[at].height for at in downwards]).cumsum(),
                strict=True,
            )
        )
        return [some[at] for at in sorted(rows, key=lambda at: (rows[at], middles[at][0]))]

    ordered = (regions[at] for at in order([region.shape for region in regions]))
    return [region._replace(lines=in_rows(region.lines)) for region in ordered]


def _lines(scan: Scan, direction: str, reach: float = 1.0) -> list[Line]:
    return [line for region in _regions(scan, direction, reach=reach) for line in region.lines]


def _leftwards(scan: Scan, direction: str) -> bool:
    return scan.once(page_maps).leftwards if direction == "auto" else direction == "right-to-left"


def _region(region: Region) -> Proposal:
    return Proposal(region.type, region.shape, region.confidence, {LEVEL: "region"})


def _line(line: Line, form: str = "polygon") -> Proposal:
    shape = (
        Pixels(line.pixels, line.outline) if form == "pixels" and len(line.runs) else line.outline
    )
    attributes = {LEVEL: "line", BASELINE: points_text(line.baseline)}
    return Proposal(proposals.LINE, shape, line.confidence, attributes)


def _words(scan: Scan, line: Line, direction: str, gap: float) -> list[Proposal]:
    found = words_of(line, scan.once(page_maps), gap)
    words = [
        Proposal(proposals.WORD, shape, confidence, {LEVEL: "word"}) for shape, confidence in found
    ]
    return words[::-1] if _leftwards(scan, direction) else words
