"""Keeps only the zones of some types, or of one level."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from gedi.formats.ids import ID_PREFIX, Ids
from gedi.formats.labels import ANGLE, PageLabels
from gedi.formats.tree import Node, Tree
from gedi.model.levels import LEVELS
from gedi.model.zone import ID, LEVEL, NEXT, TEXT, Key, Zone


class Choice(NamedTuple):
    types: tuple[str, ...] = ()
    level: str = ""

    def __bool__(self) -> bool:
        return any(self)

    def of(self, page: PageLabels) -> list[Zone]:
        """They keep their levels, their places in the reading order, and what they had only
        through the others: the text of their parts, and the angle of their parents."""
        tree = Tree(page, Ids([page]), Counter())
        wanted = (n for n in tree.nodes if n.zone.type in (self.types or [n.zone.type]))
        kept = dict.fromkeys(node for node in wanted if self.level in ("", LEVELS[node.level]))
        changes: dict[Node, dict[str, str | None]] = {node: {NEXT: None} for node in kept}
        for node, change in changes.items():
            change[ANGLE] = node.inherited(ANGLE)
            if node.level and LEVEL not in node.zone.attributes:
                change[LEVEL] = LEVELS[node.level]
            if node.children and not any(part in kept for part in tree.walk(node.children)):
                change[TEXT] = node.whole_text() or None
        read = [node for node in tree.walk() if node in kept]
        for level in range(len(LEVELS)) if any(zone.next_id for zone in page.zones) else ():
            for node, successor in pairwise(node for node in read if node.level == level):
                changes[node][NEXT] = changes[successor][ID] = successor.id.removeprefix(ID_PREFIX)
        zones: list[Zone] = []
        places: dict[Key | None, Key | None] = {None: None}  # of a zone, or of what holds it now
        for key, node in enumerate(tree.nodes):
            places[key] = places[node.zone.parent]
            if node in kept:
                zones.append(node.zone._replace(parent=places[key]).with_attributes(changes[node]))
                places[key] = len(zones) - 1
        return zones
