"""Gathers the zone replacements of one edit, and turns them into a Change."""

from collections.abc import Iterable

from gedi.errors import EditError
from gedi.model.change import Change, ZoneEntry
from gedi.model.document import Document
from gedi.model.page import Page
from gedi.model.zone import ID, Key, Zone

MAX_NESTING = 100  # well within what a file may have, with the elements around the zones


class Draft:
    def __init__(self, document: Document, page: Page) -> None:
        self.document = document
        self.page = page
        self.zones: dict[Key, Zone | None] = {}
        self._next_key = page.unused_key
        self._last_id = 0

    def __getitem__(self, key: Key) -> Zone:
        return self.zones.get(key) or self.page[key]

    def __setitem__(self, key: Key, zone: Zone | None) -> None:
        self.zones[key] = zone

    def children(self, key: Key) -> list[Key]:
        """Of those that it has on the page, the ones that it still holds, in reading order."""
        kept = (k for k in self.page.children(key) if not self.removes(k) and self[k].parent == key)
        return sorted(kept, key=self.page.order.rank)

    def removes(self, key: Key) -> bool:
        return key in self.zones and self.zones[key] is None

    def add(self, zone: Zone) -> Key:
        """Add a zone under a new key, with a new id."""
        self.check_depth(len(self.lineage(zone.parent)) + 1)
        key, self._next_key = self._next_key, self._next_key + 1
        others = {name: value for name, value in zone.attributes.items() if name != ID}
        self.zones[key] = zone._replace(attributes={ID: self._new_id(), **others})
        return key

    def outermost(self, keys: Iterable[Key]) -> list[Key]:
        """Those that lie in none of the others."""
        chosen = set(keys)
        return sorted(key for key in chosen if chosen.isdisjoint(self.lineage(key)[1:]))

    def lineage(self, key: Key | None) -> list[Key]:
        """A zone, its parent, and so on."""
        return [] if key is None else [key, *self.lineage(self[key].parent)]

    @staticmethod
    def check_depth(depth: int) -> None:
        if depth > MAX_NESTING:
            raise EditError(f"Zones cannot nest more than {MAX_NESTING} deep.")

    def id_for_link(self, key: Key) -> str:
        """An id that names this zone alone. Only now does a zone without one get one."""
        zone = self[key]
        if not zone.id or self.page.with_id(zone.id) not in (key, None):
            self.renumber(key)
        return self[key].id

    def renumber(self, key: Key) -> None:
        self[key] = self[key].with_attributes({ID: self._new_id()})

    def change(self, label: str) -> Change:
        page = self.page
        entries = (ZoneEntry(page.index, k, page.get(k), zone) for k, zone in self.zones.items())
        return Change(label, tuple(entry for entry in entries if entry.before != entry.after))

    def _new_id(self) -> str:
        self._last_id = self.document.id_after(self._last_id)
        return str(self._last_id)
