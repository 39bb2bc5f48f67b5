"""The window's way in to the grid and the gallery. They are imported when first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from gedi.ui.browse.view import BrowseView
    from gedi.ui.window import MainWindow


class Browser(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.view: BrowseView | None = None  # the one on screen
        self.views: dict[str, BrowseView] = {}
        self._window = window
        session = window.session
        for signal in (session.collection_leaving, session.page_leaving, session.selection_changed):
            signal.connect(self.leave)

    def is_shown(self, name: str) -> bool:
        return self.view is not None and self.view is self.views.get(name)

    def toggle(self, name: str) -> None:
        shown = self.is_shown(name)
        self.leave()
        if not shown:
            self._enter(self.views.get(name) or self._make(name))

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
        from gedi.ui.browse.gallery import Gallery
        from gedi.ui.browse.grid import Grid

        window = self._window
        session, index = window.session, window.index
        view = (
            Grid(session, index, window.pages.list) if name == "grid" else Gallery(session, index)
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
