"""The record of an edit. It is also the undo step, the journal entry and the repaint notice."""

from __future__ import annotations

from typing import NamedTuple

from gedi.model.zone import Attributes, Key, Zone


class ZoneEntry(NamedTuple):
    page: int
    key: Key
    before: Zone | None
    after: Zone | None


class PageEntry(NamedTuple):
    page: int
    before: Attributes
    after: Attributes


class Change(NamedTuple):
    label: str
    zones: tuple[ZoneEntry, ...] = ()
    pages: tuple[PageEntry, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.zones or self.pages)

    @property
    def touched_pages(self) -> set[int]:
        return {entry.page for entry in self.zones} | {entry.page for entry in self.pages}

    def inverse(self, label: str | None = None) -> Change:
        return Change(
            label or self.label,
            tuple(ZoneEntry(page, key, after, before) for page, key, before, after in self.zones),
            tuple(PageEntry(page, after, before) for page, before, after in self.pages),
        )
