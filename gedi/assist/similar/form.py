"""The zones of a labelled page, as proposals for another scan of the same form."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.found import Found
from gedi.assist.proposals import Proposal
from gedi.assist.similar.alignment import Alignment
from gedi.imaging.decode import Size
from gedi.model.levels import LEVELS, level_in
from gedi.model.notation import baseline_of, points_text
from gedi.model.page import Page
from gedi.model.shapes import Box, OrientedBox, Outline, Polygon, Shape, solid
from gedi.model.zone import (
    BASELINE,
    COMMENT,
    CONFIDENCE,
    CUTS,
    LEVEL,
    SEGMENTATION,
    TEXT,
    TIES,
    Key,
)

CARRIER = "carry"  # as a detector's name
# These tell of one page's content, as do the names that end so: AuthorID, lineID, text_detector.
_OWN, _OWN_ENDINGS = TIES | {TEXT, CUTS, SEGMENTATION, COMMENT, CONFIDENCE}, ("ID", "detector")


class Form(NamedTuple):
    zones: Sequence[Proposal]
    ordered: bool

    @classmethod
    def of(cls, page: Page, keys: Iterable[Key], without: Collection[str] = ()) -> "Form":
        """These zones, `without` some further attributes. Groups stay behind."""
        chosen = set(keys) - page.ties.groups

        def among(siblings: Iterable[Key], nested: bool) -> Iterator[Proposal]:
            for key in sorted(siblings, key=page.order.rank):
                parts = list(among(page.children(key), nested or key in chosen))
                if key not in chosen:
                    yield from parts
                    continue
                zone = page[key]
                kept = {
                    n: v for n, v in zone.attributes.items() if _travels(n) and n not in without
                }
                if nested:  # or a proposal's part would count as a level below it
                    kept[LEVEL] = LEVELS[level_in(page, key)]
                yield Proposal(zone.type, solid(zone.shape), 1, kept, parts)

        zones = list(among((key for key in page if page[key].parent is None), False))
        return cls(zones, len(chosen.intersection(page.order.keys.tolist())) > 1)

    @property
    def types(self) -> set[str]:
        return {member.type for zone in self.zones for member in zone.family()}

    def on(self, size: Size, alignment: Alignment) -> Found:
        """A zone whose middle is off the page is left out."""

        def placed(zones: Iterable[Proposal]) -> Iterator[Proposal]:
            for name, shape, _, attributes, inner in zones:
                parts, middle = list(placed(inner)), alignment.moved(shape.outline.mean(axis=0))
                if not np.array_equal(middle, middle.clip(0, size)):
                    yield from parts
                    continue
                if (baseline := baseline_of(attributes)) is not None:
                    moved = points_text(alignment.moved(baseline).round())
                    attributes = {**attributes, BASELINE: moved}
                outline = _moved(shape, alignment, size)
                yield Proposal(name, outline, alignment.confidence, attributes, parts)

        return Found(CARRIER, list(placed(self.zones)), self.ordered)


def _travels(attribute: str) -> bool:
    return attribute not in _OWN and not attribute.endswith(_OWN_ENDINGS)


def _moved(shape: Shape, alignment: Alignment, size: Size) -> Outline:
    """Each keeps its kind, so a rectangle grows to hold its turned corners."""
    points = alignment.moved(shape.outline)
    if isinstance(shape, OrientedBox):
        corner, across, _, down = points
        (dx, dy), height = across - corner, math.dist(down, corner)
        angle = math.degrees(math.atan2(-dy, dx))
        return OrientedBox(corner[0], corner[1], math.hypot(dx, dy), height, angle).rounded()
    points = points.clip(0, size).round()
    return Box.around(points.astype(int)) if isinstance(shape, Box) else Polygon(points)
