"""The window's way in to the grid and the galleries. They are imported when first needed."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from gedi.ui.alike.view import AlikeView
    from gedi.ui.browse.view import BrowseView
    from gedi.ui.window import MainWindow

_VIEWS = {
    "grid": "gedi.ui.browse.grid.Grid",
    "gallery": "gedi.ui.browse.gallery.Gallery",
    "alikes": "gedi.ui.alike.view.AlikeView",
    "groups": "gedi.ui.alike.groups.Groups",
}


class Browser(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.view: BrowseView | None = None  # the one on screen
        self.views: dict[str, BrowseView] = {}
        self._window = window
        session = window.session
        for signal in (session.collection_leaving, session.page_leaving, session.selection_changed):
            signal.connect(self.leave)

    @property
    def alikes(self) -> AlikeView | None:
        return cast("AlikeView | None", self.views.get("alikes"))

    def is_shown(self, name: str) -> bool:
        return self.view is not None and self.view is self.views.get(name)

    def toggle(self, name: str) -> None:
        shown = self.is_shown(name)
        self.leave()
        if not shown:
            self._enter(self.views.get(name) or self._make(name))

    def find_alikes(self, far: bool) -> None:
        """Of the selected zone, on its page or `far`. With no selection, the last ones found."""
        self.leave()
        view = self.alikes or cast("AlikeView", self._make("alikes"))
        view.far = far
        self._enter(view)

    def leave(self) -> None:
        if view := self.view:
            window, self.view = self._window, None
            window.session.work.finish()
            window.scrolled.show()
            window.canvas.setFocus()
            view.hide()
            window.menus.hand_over(None)
            window.session.hinted.emit("")

    def close(self) -> None:
        for view in self.views.values():
            view.shut_down()

    def _make(self, name: str) -> BrowseView:
        window = self._window
        session, index = window.session, window.index
        module, _, kind = _VIEWS[name].rpartition(".")
        needs: dict[str, list[object]] = {"grid": [window.pages.list], "alikes": [window.settings]}
        view: BrowseView = getattr(import_module(module), kind)(
            session, index, *needs.get(name, [])
        )
        view.left.connect(self.leave)
        window.column.addWidget(view, 1)
        return self.views.setdefault(name, view)

    def _enter(self, view: BrowseView) -> None:
        window = self._window
        window.session.typing_ends.emit()
        window.canvas.tools.choose("select")
        window.scrolled.hide()
        view.show()
        window.column.activate()
        view.enter()
        window.session.select(())  # or a type's key would retype it unseen
        view.setFocus()
        self.view = view
        window.menus.hand_over(view.commands())
        window.session.hinted.emit(view.hint)
