"""A document: its pages, its history, and the commit through which every edit goes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain

from gedi.errors import EditError
from gedi.model.change import Change, PageEntry, ZoneEntry
from gedi.model.checks import NameRules, check_attributes, check_zone
from gedi.model.page import Page
from gedi.model.zone import LINE, Attributes, Key, Zone


class Document:
    def __init__(self, pages: Sequence[Page], other_ids: Iterable[str], names: NameRules) -> None:
        """`other_ids` belong to zones that could not be read."""
        self.pages = pages
        self.names = names
        self.undo_stack: list[Change] = []
        self.redo_stack: list[Change] = []
        self.revision = 0
        # Called before each change is applied. It may refuse by raising.
        self.journal: Callable[[Change], None] = lambda change: None
        self.listeners: list[Callable[[Change], None]] = []
        self._net: dict[tuple[int, Key], ZoneEntry] = {}  # the zones that are not as opened
        self._opened_pages: dict[int, Attributes] = {}
        self.other_ids = other_ids
        self._last_id: int | None = None  # found when the first new one is needed
        self._named_ids: set[str] = set()

    def commit(self, change: Change) -> None:
        """Check, journal, apply, notify. All or nothing."""
        if change:
            self.check(change)
            self.journal(change)
            self.undo_stack.append(change)
            self.redo_stack.clear()
            self._apply(change)

    def check(self, change: Change) -> None:
        """Raises EditError."""
        stale = any(self.pages[e.page].get(e.key) != e.before for e in change.zones)
        if stale or any(self.pages[e.page].attributes != e.before for e in change.pages):
            raise EditError(
                f"“{change.label}” was prepared before a newer edit, so it was not made."
            )
        for _, _, before, after in change.zones:
            if after:
                check_zone(before, after, self.names)
        for entry in change.pages:
            check_attributes(entry.before, entry.after, self.names)

    def replay(self, change: Change) -> None:
        """Apply a change from a journal, which was checked when it was first made."""
        self.undo_stack.append(change)
        self._apply(change)

    def undo(self) -> Change | None:
        return self._travel(self.undo_stack, self.redo_stack)

    def redo(self) -> Change | None:
        return self._travel(self.redo_stack, self.undo_stack)

    def since_opened(self) -> Change:
        """The net effect of all edits."""
        pages = (
            PageEntry(page, attributes, self.pages[page].attributes)
            for page, attributes in sorted(self._opened_pages.items())
        )
        zones = tuple(sorted(self._net.values()))  # by page and key, which no two share
        return Change.net("Edits since opening", (), pages)._replace(zones=zones)

    def rest(self, opened: Callable[[int], Page]) -> None:
        """Keep little but the history. `opened` gives a page as it was opened, if it is needed."""
        edits: dict[int, dict[Key, Zone | None]] = defaultdict(dict)
        for index, key, _, after in self._net.values():
            edits[index][key] = after
        for page in self.pages:
            page.rest(partial(opened, page.index), edits[page.index])

    def id_after(self, last: int = 0) -> int:
        """The largest id plus one, passing over any that a dangling reference would seize."""
        if self._last_id is None:
            steps = (*self.undo_stack, *self.redo_stack)  # a deleted zone may come back
            past = (zone.id for step in steps for e in step.zones for zone in e[2:] if zone)
            present = (page.ties.holders for page in self.pages)
            self._last_id = _largest(chain(self.other_ids, past, *present))
            for page in self.pages:
                self._named_ids.update(page.ties.links.values())
                self._named_ids.update(
                    name for k in page.ties.groups for name in page[k].member_ids
                )
                self._named_ids.update([zone.attributes.get(LINE, "") for zone in page.zones])
        number = max(last, self._last_id) + 1
        while str(number) in self._named_ids:
            number += 1
        return number

    def _travel(self, source: list[Change], target: list[Change]) -> Change | None:
        if not source:
            return None
        change = source[-1].inverse()
        self.journal(change)
        source.pop()
        target.append(change)
        self._apply(change)
        return change

    def _apply(self, change: Change) -> None:
        by_page: dict[int, dict[Key, Zone | None]] = defaultdict(dict)
        for entry in change.zones:
            page, key, before, after = entry
            by_page[page][key] = after
            if first := self._net.pop((page, key), None):
                entry = ZoneEntry(page, key, before := first.before, after)
            if before != after:
                self._net[page, key] = entry
        for page, zones in by_page.items():
            self.pages[page].put(zones)
        for page, attributes_before, attributes in change.pages:
            self._opened_pages.setdefault(page, attributes_before)
            self.pages[page].attributes = attributes
        if self._last_id is not None:
            newest = _largest(entry.after.id for entry in change.zones if entry.after)
            self._last_id = max(self._last_id, newest)
        self.revision += 1
        for listener in list(self.listeners):
            listener(change)


def _largest(ids: Iterable[str]) -> int:
    return max([int(name) for name in ids if name.isdecimal() and len(name) < 100], default=0)
