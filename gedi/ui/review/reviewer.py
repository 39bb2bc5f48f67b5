"""Page status and comments, and the way in to the panels that are made when first needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from gedi.model.status import DONE, set_status
from gedi.storage.survey import summarise
from gedi.ui.work import Steps

if TYPE_CHECKING:
    from gedi.ui.review.problems import ProblemsPanel
    from gedi.ui.review.stats import StatsPanel
    from gedi.ui.window import MainWindow

Area = Qt.DockWidgetArea


class Reviewer(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._problems: ProblemsPanel | None = None
        self._stats: StatsPanel | None = None

    def mark(self, status: str, go_on: bool) -> None:
        session = self._session
        if session.attempt(lambda file: file.document.commit(set_status(session.page, status))):
            session.said.emit(f"The page is marked “{status}”.")
            if go_on:
                self.next_unfinished()

    def next_unfinished(self) -> None:
        """Round the collection if need be. Documents not yet counted are looked at on the way."""
        session, index = self._session, self._window.index
        if not (collection := session.collection):
            return

        def steps() -> Steps:
            start, here, found = session.index, session.page.index, {}
            for turn in range(len(collection) + 1):
                document = (start + turn) % len(collection)
                if not (summary := index.summaries.get(document)):
                    summary = found[document] = summarise(collection[document])
                pages = range(len(summary.statuses))
                pages = (
                    pages[here + 1 :] if not turn else pages[:here] if document == start else pages
                )
                if (
                    page := next((n for n in pages if summary.statuses[n] != DONE), None)
                ) is not None:
                    index.take({at: found[at] for at in found.keys() - index.summaries.keys()})
                    session.go_to(document, page)
                    return
                yield document
            session.said.emit("Every other page is done.")

        session.work.start("Look for an unfinished page", steps(), len(collection), is_edit=False)

    def problems(self) -> ProblemsPanel:
        """Shows the panel."""
        from gedi.ui.review.problems import ProblemsPanel

        self._problems = self._problems or ProblemsPanel(self._session, self._window.canvas)
        self._show("Problems", self._problems, Area.BottomDockWidgetArea, 170)
        return self._problems

    def stats(self) -> StatsPanel:
        from gedi.ui.review.stats import StatsPanel

        self._stats = self._stats or StatsPanel(self._session, self._window.canvas)
        self._show(
            "Statistics", self._stats, Area.LeftDockWidgetArea, self._window.height() * 2 // 3
        )
        return self._stats

    def is_shown(self, title: str) -> bool:
        return title in self._window.docks and not self._window.docks[title].isHidden()

    def toggle(self, title: str, show: Callable[[], object]) -> None:
        self._window.docks[title].hide() if self.is_shown(title) else show()

    def close(self) -> None:
        for panel in (self._problems, self._stats):
            if panel:
                panel.shut_down()

    def _show(self, title: str, panel: QWidget, area: Area, height: int) -> None:
        window = self._window
        if title not in window.docks:
            window.add_dock(title, panel, area, headed=False)
            window.docks[title].show()
            window.resizeDocks([window.docks[title]], [height], Qt.Orientation.Vertical)
            window.docks[title].visibilityChanged.connect(window.menus.refresh)
        window.docks[title].show()
