"""A page's zones as the strict tree of PAGE, ALTO and hOCR: region > line > word > glyph."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gedi.formats.ids import HOLDER, ID_PREFIX, Ids
from gedi.formats.kinds import kind_of
from gedi.formats.labels import PageLabels
from gedi.model import zone as names
from gedi.model.levels import LEVELS, LINE, PLAIN_TYPES, REGION, WORD, levels_of
from gedi.model.page import Page
from gedi.model.shapes import Box, encloses
from gedi.model.zone import ID, LEVEL, NEXT, TEXT, Zone

ALONE_IN_ORDER = "aloneInOrder"  # a reading order of one region, which no link can state


class Node:
    __slots__ = ("children", "holder", "id", "level", "parent", "rank", "zone")

    def __init__(self, zone: Zone, level: int, holder: bool = False) -> None:
        self.zone, self.level, self.holder = zone, level, holder
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.rank = math.inf  # in the reading order
        self.id = ""

    @property
    def text(self) -> str:
        return self.zone.attributes.get(TEXT, "")

    @property
    def kind(self) -> str:
        return kind_of(self.zone)

    def attributes(self) -> dict[str, str]:
        """Those that the node's id and place do not tell."""
        attributes = dict(self.zone.attributes)
        for name in (ID, NEXT, ALONE_IN_ORDER, *[LEVEL] * (attributes.get(LEVEL) in LEVELS)):
            attributes.pop(name, None)
        return attributes

    def at(self, level: int) -> list[Node]:
        return [child for child in self.children if child.level == level]

    def own_text(self) -> str:
        """A line's or word's, or else that of its parts. A region's lines come before its own."""
        text, parts = self.text.strip(), [part.own_text() for part in self.at(self.level + 1)]
        told = ("\n", " ", "", "")[self.level].join(filter(None, parts))
        if self.level != REGION:
            return text or told
        inside = " ".join(region.whole_text() for region in self.at(REGION))
        return told if (parts and all(parts)) or text.split() in ([], inside.split()) else text

    def whole_text(self) -> str:
        """With that of the regions in it."""
        texts = self.own_text(), *(region.whole_text() for region in self.at(REGION))
        return "\n".join(filter(None, texts))

    def inherited(self, name: str) -> str | None:
        return next(
            (n.zone.attributes[name] for n in self.lineage() if name in n.zone.attributes), None
        )

    def lineage(self) -> Iterator[Node]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent


class Tree:
    def __init__(self, page: PageLabels, ids: Ids, lost: Counter[str]) -> None:
        self.roots: list[Node] = []
        self._ids, self._lost = ids, lost
        self.nodes = nodes = list(map(Node, page.zones, levels_of(page.zones)))  # by key
        linked = any(NEXT in zone.attributes for zone in page.zones)
        chains = Page(0, {}, page.zones).order.chains if linked else []
        self._chains = [[nodes[key] for key in chain] for chain in chains]
        for rank, node in enumerate(node for chain in self._chains for node in chain):
            node.rank = rank
        for node in nodes:
            node.id = ids.like(node.zone.id) or ""
            if not node.id:
                node.id = ids.new(f"{LEVELS[node.level]}-")
                lost["ids that are repeated or are no XML names, replaced"] += bool(node.zone.id)
        self._follow_new_ids()
        self._hang()
        self._sort()

    def walk(self, nodes: list[Node] | None = None) -> Iterator[Node]:
        for node in self.roots if nodes is None else nodes:
            yield node
            if node.children:
                yield from self.walk(node.children)

    def region_chains(self) -> list[list[Node]]:
        """The reading order of regions. A chain of lines orders the regions that hold them."""
        chains, listed = [], set[Node]()
        for chain in sorted(self._chains, key=lambda nodes: min(node.level for node in nodes)):
            regions = (next(n for n in node.lineage() if n.level == REGION) for node in chain)
            fresh = [region for region in dict.fromkeys(regions) if region not in listed]
            if len(fresh) > 1 or (fresh and fresh[0].holder and not fresh[0].parent):
                chains.append(fresh)
                listed.update(fresh)
        marked = (n for n in self.nodes if not n.level and ALONE_IN_ORDER in n.zone.attributes)
        return chains + [[node] for node in marked if node not in listed]

    def count_lost_order(self, lowest_level: int) -> None:
        """From this level down, the format orders zones only by their places in the file."""
        if self._chains:
            places = {node: place for place, node in enumerate(self.walk())}
            self._lost["links of the reading order that the nesting contradicts"] += sum(
                # A region's own lines are written apart from the regions in it.
                (places[b] < places[a] or (a.parent is b.parent and a.level > b.level))
                and max(a.level, b.level) >= lowest_level
                for chain in self._chains
                for a, b in pairwise(chain)
            )

    def _follow_new_ids(self) -> None:
        new = {n.zone.id: n.id.removeprefix(ID_PREFIX) for n in reversed(self.nodes) if n.zone.id}
        if new := {old: name for old, name in new.items() if old != name}:
            for node in self.nodes:
                if members := node.zone.member_ids:
                    node.zone = node.zone.with_members([new.get(name, name) for name in members])
                if (line := node.zone.attributes.get(names.LINE)) in new:
                    node.zone = node.zone.with_attributes({names.LINE: new[line]})

    def _hang(self) -> None:
        homeless: dict[int, list[Node]] = {level: [] for level in range(len(LEVELS))}
        for node in self.nodes:
            parent = given = self._parent_of(node)
            while parent and parent.level and parent.level >= node.level:
                parent = self._parent_of(parent)
            if parent is not given:
                self._lost["places inside a zone of the same or a lower level"] += 1
            node.parent = parent
            if parent and _fits(node, parent):
                parent.children.append(node)
            else:
                homeless[node.level].append(node)
        for level in range(len(LEVELS) - 1, REGION, -1):
            if left := self._adopt(sorted(homeless[level], key=lambda n: n.rank), level):
                for holder in self._holders(left):
                    if holder.parent and _fits(holder, holder.parent):
                        holder.parent.children.append(holder)
                    else:
                        homeless[level - 1].append(holder)
        self.roots = homeless[REGION]

    def _parent_of(self, node: Node) -> Node | None:
        return None if node.zone.parent is None else self.nodes[node.zone.parent]

    def _adopt(self, orphans: list[Node], level: int) -> list[Node]:
        """A word joins the line that its lineID names, and any zone the one that it lies in."""
        hosts = (
            [n for n in self.nodes if n.level == level - 1 and _fits(orphans[0], n)]
            if orphans
            else []
        )
        if not hosts:
            return orphans
        hosts.sort(key=lambda host: host.zone.shape.area)
        by_id = {host.id.removeprefix(ID_PREFIX): host for host in hosts if level == WORD}
        left, top, width, height = np.array([host.zone.shape.bounds for host in hosts]).T
        right, bottom, homeless = left + width, top + height, []
        for node in orphans:
            box = node.zone.shape.bounds
            x, y = box.x + box.width / 2, box.y + box.height / 2
            near = np.flatnonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom))
            around = (hosts[at] for at in near if encloses(hosts[at].zone.shape.outline, x, y))
            named = by_id.get(node.zone.attributes.get(names.LINE, ""))
            if host := named or next((h for h in around if node.parent in (None, h.parent)), None):
                node.parent = host
                host.children.append(node)
            else:
                homeless.append(node)
        return homeless

    def _holders(self, orphans: list[Node]) -> Iterator[Node]:
        groups: dict[object, list[Node]] = {}
        group: object = None
        for before, node in pairwise([None, *orphans]):
            assert node
            if node.level == WORD and (line := node.zone.attributes.get(names.LINE)):
                group = node.parent, line
            elif node.level == LINE or not (before and _follows(before, node)):
                group = (node.level == LINE and node.parent) or node
            groups.setdefault(group, []).append(node)
        for members in groups.values():
            level, box = members[0].level - 1, members[0].zone.shape.bounds
            if len(members) > 1:
                box = Box.around([member.zone.shape.bounds.outline for member in members])
            holder = Node(Zone(PLAIN_TYPES[level], box), level, holder=True)
            holder.id, holder.parent, holder.children = (
                self._ids.new(HOLDER),
                members[0].parent,
                members,
            )
            holder.rank = members[0].rank
            for member in members:
                member.parent = holder
            yield holder

    def _sort(self) -> None:
        """Zones in the reading order come first, and the rest as the file has them."""
        for chain in self._chains:
            if len({node.parent for node in chain}) > 1:
                for node in chain:
                    for above in node.lineage():
                        above.rank = node.rank if above.rank == math.inf else above.rank
        places = {node: place for place, node in enumerate(self.nodes)}

        def place(node: Node) -> tuple[float, int]:
            first = node
            while first.holder:
                first = first.children[0]
            return node.rank, places[first]

        self.roots.sort(key=place)
        for node in self.walk():
            if len(node.children) > 1:
                node.children.sort(key=place)


def _fits(node: Node, parent: Node) -> bool:
    if node.level == REGION:
        return True
    return parent.level == node.level - 1 and (node.level != LINE or parent.kind == "text")


def _follows(before: Node, node: Node) -> bool:
    """Whether a word or a glyph goes on where the one before it ends."""
    a, b = before.zone.shape.bounds, node.zone.shape.bounds
    level_with = min(a.bottom, b.bottom) - max(a.y, b.y) > min(a.height, b.height) / 2
    gap = max(a.x, b.x) - min(a.right, b.right)
    near = gap < max(a.height, b.height) * (3 if node.level == WORD else 0.3)
    return level_with and near and before.parent is node.parent
