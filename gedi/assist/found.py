"""One run of a detector on one page: where it looks, and what it gives for review."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from gedi import editing
from gedi.assist.detectors import Request, propose, propose_in
from gedi.assist.likeness import distinct, layer_of
from gedi.assist.methods import Gives
from gedi.assist.proposals import Proposal
from gedi.imaging.scan import Scan
from gedi.model.levels import LEVELS, level_in
from gedi.model.page import Page
from gedi.model.shapes import Shape, extent, solid
from gedi.model.types import TypeSet
from gedi.model.zone import LEVEL, TEXT, Key, Zone

READING = TEXT  # as a proposal's type. Not a zone: it has values for the zone with its shape


class Found(NamedTuple):
    detector: str
    proposals: Sequence[Proposal]
    ordered: bool = False
    within: frozenset[Key] = frozenset()  # the zones that it was asked to look in


class Search(NamedTuple):
    """It has all that it needs of the page, so another process can run it."""

    request: Request
    zones: Sequence[Zone] | None = None  # None is the whole page, and a zone with no type an area
    within: frozenset[Key] = frozenset()

    @classmethod
    def of(
        cls,
        request: Request,
        page: Page,
        types: TypeSet,
        keys: Collection[Key] = (),
        area: Shape | None = None,
    ) -> "Search":
        """Inside these zones, or else the area, or else the page."""
        within, gives = frozenset(key for key in keys if key in page), request.job.gives
        if gives is Gives.TEXT and (lines := _lines(page, types, within, area)):
            return cls(request, _detached(page, (key for key in lines if not page[key].text)))
        if gives is Gives.TYPE and ((regions := _typed(page, within, area, request)) or keys):
            return cls(request, _detached(page, regions))
        if keys:
            outermost = (key for key in within if page[key].parent not in within)
            return cls(request, _detached(page, sorted(outermost, key=page.order.rank)), within)
        return cls(request, None if area is None else [Zone("", area, {})])

    def run(self, scan: Scan) -> Found:
        """Raises GediError."""
        request, zones, gives = self.request, self.zones, self.request.job.gives
        if zones is None:
            proposals = propose(request, scan)
        else:
            each = propose_in(request, scan, zones) if zones else []
            if gives in (Gives.TEXT, Gives.SCRIPT) and all(zone.type for zone in zones):
                proposals = _readings(zones, each, str(gives))
            else:  # zones that overlap each have a type of their own
                proposals = [*chain(*each)] if gives is Gives.TYPE else distinct(each)
        return Found(request.name, list(map(_plain, proposals)), request.job.ordered, self.within)


def _lines(page: Page, types: TypeSet, keys: Collection[Key], area: Shape | None) -> list[Key]:
    if keys:
        return editing.lines_of(page, types, keys) or sorted(keys)
    among = None if area is None else page.inside(extent(area)).tolist()
    return editing.lines_of(page, types, among) if page else []


def _typed(page: Page, keys: Collection[Key], area: Shape | None, request: Request) -> list[Key]:
    """Noise and ink are no part of the layout, and a group has no shape of its own. Only a user's
    model knows types of lines."""
    among = keys or (page if area is None else page.inside(extent(area)).tolist())
    regions = (key for key in among if request.model or not level_in(page, key))
    regions = (key for key in regions if key not in page.ties.groups)
    laid_out = (key for key in regions if layer_of(page[key].type) in ("", "rules"))
    return sorted(laid_out, key=page.order.rank)


def _detached(page: Page, keys: Iterable[Key]) -> list[Zone]:
    """Each states its level, which may have followed from its parent's."""
    return [
        Zone(zone.type, zone.shape, {**zone.attributes, LEVEL: LEVELS[level_in(page, key)]})
        for key in keys
        for zone in [page[key]]
    ]


def _readings(
    zones: Sequence[Zone], found: Sequence[Sequence[Proposal]], name: str
) -> list[Proposal]:
    return [
        Proposal(
            READING, solid(zone.shape), p.confidence, {name: value, LEVEL: zone.attributes[LEVEL]}
        )
        for zone, some in zip(zones, found, strict=True)
        for p in some[:1]
        if (value := p.attributes.get(name))
    ]


def _plain(proposal: Proposal) -> Proposal:
    """With none of a plug-in's own classes, which the editor would have to import."""
    name, shape, confidence, attributes, parts = proposal
    texts = {str(attribute): str(value) for attribute, value in attributes.items()}
    return Proposal(str(name), shape, float(confidence), texts, list(map(_plain, parts)))
