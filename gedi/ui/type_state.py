"""The types in use: the config's, those met in the data, and which are current and shown."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal

from gedi import editing
from gedi.model.page import Page
from gedi.model.types import PAGE_TYPE, TypeSet, Visibility, ZoneType
from gedi.model.zone import Key


class TypeState(QObject):
    changed = Signal()
    look_changed = Signal()  # zones on screen may have another colour, or be hidden

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.all = TypeSet()
        self.limit: Callable[[Page], NDArray[np.bool_] | None] | None = None  # overrules the eyes
        self._current = ""
        self._toggled: dict[str, Visibility] = {}  # by the eye; no business of the config's

    def __getitem__(self, name: str) -> ZoneType:
        return self.all[name]

    @property
    def current(self) -> ZoneType:
        return self.all[self._current]

    def use(self, types: TypeSet) -> None:
        self.all = types if types.zone_types else types.with_plain(["ZONE"])
        self._toggled.clear()
        if self._current not in self.all:
            self._current = self.all.zone_types[0].name
        self._announce()

    def meet(self, names: Iterable[str], defined: Iterable[ZoneType] = ()) -> None:
        """Add the types that a document uses, or defines inside itself."""
        defined = list(defined)
        unknown = sorted(name for name in names if name not in self.all and name != PAGE_TYPE)
        if defined or unknown:
            self.all = self.all.merged(defined).with_plain(unknown)
            self.changed.emit()

    def choose(self, name: str) -> None:
        before = [self.is_shown(name), self.is_shown(self._current)]
        previous, self._current = self._current, name
        if before != [self.is_shown(name), self.is_shown(previous)]:
            self.look_changed.emit()
        self.changed.emit()

    def is_shown(self, name: str) -> bool:
        visibility = self._toggled.get(name) or self.all[name].visibility
        if visibility is Visibility.WHEN_CURRENT:
            return name == self._current
        return visibility is Visibility.SHOWN

    def set_shown(self, names: Iterable[str], shown: bool) -> None:
        visibility = Visibility.SHOWN if shown else Visibility.HIDDEN
        self._toggled.update(dict.fromkeys(names, visibility))
        self._announce()

    def lines(self, page: Page, among: Iterable[Key] | None = None) -> list[Key]:
        """The text lines in sight, in reading order."""
        return editing.lines_of(page, self.all, among, self.shown(page))

    def onward(self, page: Page, key: Key, step: int = 1) -> Iterator[Key]:
        """The zones in sight that take text, after this one or before it."""
        return editing.neighbours(page, key, step, self.all, self.shown(page))

    def reveal(self, names: Iterable[str]) -> None:
        if hidden := {name for name in names if not self.is_shown(name)}:
            self.set_shown(hidden, True)

    def shown(self, page: Page) -> NDArray[np.bool_]:
        """For each key of a page, whether there is a zone to be seen."""
        if self.limit and (shown := self.limit(page)) is not None:
            return np.asarray(shown & (page.rows["type"] >= 0))
        by_number = np.array([*map(self.is_shown, page.type_names), False])
        return np.asarray(by_number[page.rows["type"]])

    def with_hotkey(self, name: str, hotkey: str) -> TypeSet:
        return self.all.replaced(replace(self.all[name], hotkey=hotkey))

    def _announce(self) -> None:
        self.look_changed.emit()
        self.changed.emit()
