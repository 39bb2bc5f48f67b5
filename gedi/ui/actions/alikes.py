"""The Look-alikes submenu of Assist."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gedi.ui.actions.action import Action

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_MENU = "Assist/Look-alikes"


def rows(window: MainWindow) -> list[Action]:
    session, browser = window.session, window.browser

    def browsable() -> object:
        return session.collection and not window.comparer.view

    def has_example() -> object:
        selected = session.image and session.only_selected is not None
        return browsable() and (selected or (browser.alikes and browser.alikes.has_example))

    def stop_indexing() -> None:
        if browser.alikes:
            browser.alikes.indexer.stop()

    # fmt: off
    return [
        Action("alikes_on_page", _MENU, "Find on This Page", ("Shift+H",), partial(browser.find_alikes, False), has_example),
        Action("alikes_in_collection", _MENU, "Find in the Collection", ("Ctrl+Shift+F",), partial(browser.find_alikes, True), has_example),
        Action("alike_groups", _MENU, "Group the Zones of a Type", ("Ctrl+Shift+G",), partial(browser.toggle, "groups"), browsable, partial(browser.is_shown, "groups")),
        Action("stop_indexing", _MENU, "Stop Indexing", (), stop_indexing, lambda: browser.alikes and browser.alikes.indexer.is_on),
    ]
    # fmt: on
