"""A problem as a script sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.errors import EditError
from gedi.review import inspection
from gedi.scripting.api.zone import Zone

if TYPE_CHECKING:
    from gedi.scripting.api.page import Page


class Problem:
    def __init__(self, page: Page, found: inspection.Problem) -> None:
        self.rule, self.message, self.fault = found.rule, found.message, found.fault
        self.zone = None if found.key is None else Zone(page, found.key)
        self._page, self._fix = page, found.fix

    @property
    def fixable(self) -> bool:
        return self._fix is not None and not (self.zone and self.zone.deleted)

    def fix(self) -> None:
        if not (self._fix and self.fixable):
            raise EditError(f"There is no safe fix for this: {self.message}")
        with self._page._edit(self._fix.title) as draft:
            self._fix.make(draft)

    def __repr__(self) -> str:
        return f"<{'Fault' if self.fault else 'Hint'} {self.rule}: {self.message}>"
