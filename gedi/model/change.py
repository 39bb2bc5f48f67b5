"""The record of an edit. It is also the undo step, the journal entry and the repaint notice."""

from __future__ import annotations

from collections.abc import Iterable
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

    @classmethod
    def joined(cls, label: str, changes: Iterable[Change]) -> Change:
        """The net effect of changes that were made one after the other."""
        zones: dict[tuple[int, Key], ZoneEntry] = {}
        pages: dict[int, PageEntry] = {}
        for change in changes:
            for entry in change.zones:
                first = zones.get(entry[:2])
                zones[entry[:2]] = first._replace(after=entry.after) if first else entry
            for page, before, after in change.pages:
                pages[page] = PageEntry(
                    page, pages[page].before if page in pages else before, after
                )
        return cls.net(label, zones.values(), pages.values())

    @classmethod
    def net(cls, label: str, zones: Iterable[ZoneEntry], pages: Iterable[PageEntry]) -> Change:
        """Without the entries that change nothing."""
        return cls(
            label,
            tuple(entry for entry in zones if entry.before != entry.after),
            tuple(entry for entry in pages if entry.before != entry.after),
        )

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
