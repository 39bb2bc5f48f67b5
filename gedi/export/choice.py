"""Keeps only the zones of some types, or of one level."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from gedi.formats.labels import PageLabels
from gedi.formats.tree import Ids, Tree
from gedi.model.levels import LEVELS, levels_of
from gedi.model.zone import ID, LEVEL, NEXT, Key, Zone


class Choice(NamedTuple):
    types: tuple[str, ...] = ()
    level: str = ""

    def __bool__(self) -> bool:
        return any(self)

    def of(self, page: PageLabels) -> list[Zone]:
        """They keep their levels, and the order in which the whole page is read."""
        zones: list[Zone] = []
        places: dict[Key | None, Key | None] = {None: None}  # of a zone, or of what holds it now
        kept = {}
        for key, (zone, level) in enumerate(zip(page.zones, levels_of(page.zones), strict=True)):
            places[key] = places[zone.parent]
            if zone.type in (self.types or [zone.type]) and self.level in ("", LEVELS[level]):
                stated = {LEVEL: LEVELS[level]} if level and LEVEL not in zone.attributes else {}
                zones.append(
                    zone._replace(parent=places[key]).with_attributes({**stated, NEXT: None})
                )
                places[key] = kept[id(zone)] = len(zones) - 1
        if any(zone.next_id for zone in page.zones):
            nodes = [
                node for node in Tree(page, Ids([page]), Counter()).walk() if id(node.zone) in kept
            ]
            for level in range(len(LEVELS)):
                for node, successor in pairwise(node for node in nodes if node.level == level):
                    a, b = kept[id(node.zone)], kept[id(successor.zone)]
                    name = (
                        successor.zone.id
                        if successor.id.endswith(successor.zone.id or " ")
                        else successor.id
                    )
                    zones[a] = zones[a].with_attributes({NEXT: name})
                    zones[b] = zones[b].with_attributes({ID: name})
        return zones
