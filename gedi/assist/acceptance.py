"""Turns proposals into zones: typed, nested and in reading order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import numpy as np

from gedi.assist import memory
from gedi.assist.found import READING, Found
from gedi.assist.likeness import layer_of, shares
from gedi.assist.offer import NONE, Offer
from gedi.assist.proposals import DETECTOR, LIKELY, PAGE, RETYPES
from gedi.imaging.decode import PageImage
from gedi.model import edits, ordering
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.model.draft import Draft
from gedi.model.levels import LEVELS, level_in, level_of
from gedi.model.page import Page
from gedi.model.shapes import solid
from gedi.model.types import TypeSet
from gedi.model.zone import LEVEL, NEXT, TEXT, TIES, Key

TEXT_DETECTOR = "text_detector"  # on a zone that got only its text from one
TYPE_DETECTOR = "type_detector"  # likewise, for its type
_INSIDE = 0.7  # of a proposal's area


class Acceptance(Draft):
    def __init__(self, document: Document, offer: Offer, types: TypeSet) -> None:
        super().__init__(document, offer.page)
        self.keys: dict[int, Key] = {}  # the zone that each proposal became, or changed
        self._offer, self._types = offer, types
        self._page_values: dict[str, str] = {}

    def accept(
        self, numbers: Iterable[int], retyped: dict[int, str] | None = None
    ) -> Iterator[None]:
        """Yields after each of these open proposals. Those `retyped` take another type."""
        offer = self._offer
        for number in sorted(numbers):
            if offer.proposals[number].type == PAGE:
                self._page_values |= offer.page_values(number)
            elif offer.proposals[number].type == READING:
                self._set_values(number)
            else:
                is_new = RETYPES not in offer.proposals[number].attributes
                name = (retyped or {}).get(number) or offer.type_of(number)
                (self._add if is_new else self._retype)(number, name)
            yield
        if offer.found.ordered:
            for family in self._siblings():
                self._chain(family)

    def change(self, label: str) -> Change:
        of_page = edits.set_page_attributes(self.page, self._page_values, label)
        return super().change(label)._replace(pages=of_page.pages)

    def _set_values(self, number: int) -> None:
        offer = self._offer
        key = self.keys[number] = int(offer.twins[number])
        values = offer.lacking(number, self[key].attributes)
        origin = {TEXT_DETECTOR: offer.found.detector} if TEXT in values else {}
        edits.set_attributes(self, [key], values | origin)

    def _retype(self, number: int, name: str) -> None:
        key = self.keys[number] = int(self._offer.twins[number])
        edits.retype(self, [key], self._types[name])
        edits.set_attributes(self, [key], {TYPE_DETECTOR: self._offer.found.detector})

    def _add(self, number: int, name: str) -> None:
        offer, level = self._offer, self._offer.levels[number]
        zone = offer.proposals[number].as_zone(offer.found.detector)
        own = {n: value for n, value in zone.attributes.items() if n not in TIES}
        zone = zone._replace(type=name, attributes=self._types[name].defaults | own)
        if level and level_of(zone, {}, 0) != level:
            zone = zone.with_attributes({LEVEL: LEVELS[level]})
        key = self.keys[number] = self.add(zone._replace(parent=self._holder(number)))
        for part in offer.family(number, offer.taken) if offer.proposals[number].parts else ():
            self._adopt(part, number, key)

    def _adopt(self, part: int, number: int, key: Key) -> None:
        """A line that was accepted before its region goes into it. A person's stays where it is."""
        offer = self._offer
        if offer.parents[part] == number and (twin := int(offer.twins[part])) != NONE:
            zone, holder = self[twin], self[key]
            loose = DETECTOR in zone.attributes and zone.parent == holder.parent
            if loose and shares(zone.shape, solid(holder.shape))[0] >= _INSIDE:
                edits.nest(self, twin, key)

    def _holder(self, number: int) -> Key | None:
        """The zone of the proposal around it; or else the smallest of a higher level that it lies
        in, but first of all those that the detector was asked to look in."""
        offer, page = self._offer, self.page
        for outer in offer.ancestors(number):
            if outer in self.keys:
                return self.keys[outer]
            if (twin := int(offer.twins[outer])) != NONE:
                if page[twin].shape == offer.proposals[outer].shape:
                    return twin
                break
        shape, level, within = (
            offer.proposals[number].shape,
            offer.levels[number],
            offer.found.within,
        )

        def fits(key: Key) -> bool:
            theirs, is_layout = level_in(page, key), not layer_of(page[key].type)
            above = theirs < level and is_layout and key not in page.ties.groups
            return above or (key in within and not theirs)

        def rank(key: Key) -> tuple[bool, int, float]:
            elsewhere = within.isdisjoint(self.lineage(key))
            return elsewhere, -level_in(page, key), page[key].shape.bounds.area

        around = page.touching(shape.bounds).tolist() if level or within else []
        ranked = sorted(filter(fits, around), key=rank)
        return next((k for k in ranked if shares(shape, solid(page[k].shape))[0] >= _INSIDE), None)

    def _siblings(self) -> Iterable[list[Key]]:
        """The zones of the proposals in their order, by parent and level."""
        offer, families = self._offer, defaultdict[object, dict[Key, None]](dict)
        for number in sorted({*self.keys, *np.flatnonzero(offer.twins != NONE).tolist()}):
            key, proposal = self.keys.get(number, int(offer.twins[number])), offer.proposals[number]
            if proposal.type != READING and not layer_of(proposal.type):
                families[self[key].parent, offer.levels[number]][key] = None
        return map(list, families.values())

    def _chain(self, family: list[Key]) -> None:
        """New zones slip in after the one before them, so no chain is cut, joined or reordered."""
        page = self.page
        if all(key in page for key in family):
            return
        chained = {k for k in family if k in page and (page[k].next_id or page.predecessors(k))}
        if not chained:
            keys = [key for key in family if DETECTOR in self[key].attributes]
            ordering.insert(self, keys[0], keys[1:])
            return
        keys, last = [key for key in family if key in chained or key not in page], None
        for is_old, group in groupby(keys, chained.__contains__):
            run = list(group)
            if is_old:
                last = run[-1]
            elif last is None:
                self._insert_before(keys[len(run)], run)
            else:
                ordering.insert(self, last, run)

    def _insert_before(self, key: Key, new: list[Key]) -> None:
        if earlier := self.page.predecessors(key):
            ordering.insert(self, earlier[0], new)
        else:
            self[new[0]] = self[new[0]].with_attributes({NEXT: self.id_for_link(key)})
            ordering.insert(self, new[0], new[1:])


def accept_all(
    document: Document,
    page: Page,
    image: PageImage | None,
    found: Found,
    types: TypeSet,
    chosen: Mapping[str, str],
    least: float = LIKELY,
) -> Acceptance:
    """All that is likely enough, but for duplicates and what the user has rejected on the image."""
    rejected = [rejection.proposal for rejection in memory.rejections_on(image)] if image else []
    offer = Offer(found, page, types, chosen, rejected, least)
    acceptance = Acceptance(document, offer, types)
    deque(acceptance.accept(np.flatnonzero(offer.open).tolist()), maxlen=0)
    return acceptance
