"""A problem as a script sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.errors import EditError
from gedi.model.zone import TIES
from gedi.review import inspection
from gedi.scripting.api.zone import Zone

if TYPE_CHECKING:
    from gedi.scripting.api.page import Page


class Problem:
    def __init__(self, page: Page, found: inspection.Problem) -> None:
        self.rule, self.message, self.fault = found.rule, found.message, found.fault
        self.zone = None if found.key is None else Zone(page, found.key)
        self._page, self._fix = page, found.fix
        self._keys = [key for key in (found.key, found.other) if key is not None]
        self._basis = self._as_they_are()

    @property
    def fixable(self) -> bool:
        """Not once the zones concerned have changed, in anything but their links."""
        return self._fix is not None and self._basis == self._as_they_are()

    def fix(self) -> None:
        if not (self._fix and self.fixable):
            raise EditError(f"There is no safe fix for this, as the page is now: {self.message}")
        with self._page._edit(self._fix.title) as draft:
            self._fix.make(draft)

    def _as_they_are(self) -> list[object]:
        zones = map(self._page._page.get, self._keys)
        return [zone and zone.with_attributes(dict.fromkeys(TIES)) for zone in zones]

    def __repr__(self) -> str:
        return f"<{'Fault' if self.fault else 'Hint'} {self.rule}: {self.message}>"
