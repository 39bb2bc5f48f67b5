"""How the zones of a page are tied together, indexed both ways."""

from bisect import bisect_left, insort
from collections.abc import Mapping
from typing import Any

from gedi.model.zone import MEMBERS, NEXT, Key, Zone
from gedi.parallel.garbage import in_one_go


class Ties:
    @in_one_go
    def __init__(self, zones: Mapping[Key, Zone]) -> None:
        self.holders: dict[str, list[Key]] = {}  # the zones that bear each id
        self.links: dict[Key, str] = {}
        self.linkers: dict[str, list[Key]] = {}  # the zones that link to each id
        self.children: dict[Key, list[Key]] = {}
        self.groups: set[Key] = set()
        for key, zone in zones.items():
            self._tie(key, zone)

    def follow(self, key: Key, old: Zone | None, new: Zone | None) -> bool:
        """Whether the edit bears on any tie."""
        if old and new and _are_alike(old, new):
            return False
        if old:
            self._untie(key, old)
        if new:
            self._tie(key, new)
        return True

    def is_linked(self, zone: Zone | None) -> bool:
        """Whether it links to a zone, or one to it. Others have no bearing on the order."""
        return bool(zone and (zone.next_id or zone.id in self.linkers))

    def _tie(self, key: Key, zone: Zone) -> None:
        if name := zone.id:
            insort(self.holders.setdefault(name, []), key)
        if NEXT in zone.attributes and (next_id := zone.next_id):
            self.links[key] = next_id
            insort(self.linkers.setdefault(next_id, []), key)
        if not zone.attributes.keys().isdisjoint(MEMBERS) and zone.member_ids:
            self.groups.add(key)
        if zone.parent is not None:
            insort(self.children.setdefault(zone.parent, []), key)

    def _untie(self, key: Key, zone: Zone) -> None:
        _strike(self.holders, zone.id, key)
        _strike(self.linkers, self.links.pop(key, ""), key)
        _strike(self.children, zone.parent, key)
        self.groups.discard(key)


def _references(zone: Zone) -> tuple[str, str, list[str]]:
    return zone.id, zone.next_id, zone.member_ids


def _are_alike(a: Zone, b: Zone) -> bool:
    same = a.attributes is b.attributes or _references(a) == _references(b)
    return same and a.parent == b.parent


def _strike(index: dict[Any, list[Key]], entry: object, key: Key) -> None:
    if keys := index.get(entry):
        del keys[bisect_left(keys, key)]
        if not keys:
            del index[entry]
