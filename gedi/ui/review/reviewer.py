"""Page status and comments, and the way in to the panels that are made when first needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gedi.model.status import DONE, set_status
from gedi.storage.survey import summarise
from gedi.ui.work import Steps

if TYPE_CHECKING:
    from gedi.ui.review.problems import ProblemsPanel
    from gedi.ui.review.stats import StatsPanel
    from gedi.ui.window import MainWindow


class Reviewer(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._problems: ProblemsPanel | None = None
        self._stats: StatsPanel | None = None

    def mark(self, status: str, go_on: bool) -> None:
        session = self._session
        if session.attempt(lambda file: file.document.commit(set_status(session.page, status))):
            empty = ", with no zones" * (not session.page)
            session.said.emit(
                f"Page {self._window.index.current + 1:,} is marked “{status}”{empty}."
            )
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
            session.said.emit("No other page is unfinished.")

        session.work.start("Look for an unfinished page", steps(), len(collection), is_edit=False)

    def problems(self) -> ProblemsPanel:
        """Shows the panel."""
        from gedi.ui.review.problems import ProblemsPanel

        self._problems = self._problems or ProblemsPanel(self._session, self._window.canvas)
        self._window.docks.open("Problems", self._problems, 170)
        return self._problems

    def stats(self) -> StatsPanel:
        from gedi.ui.review.stats import StatsPanel

        self._stats = self._stats or StatsPanel(self._session, self._window.canvas)
        self._window.docks.open("Statistics", self._stats)
        return self._stats

    def toggle(self, title: str, show: Callable[[], object]) -> None:
        docks = self._window.docks
        docks.toggle(title) if title in docks else show()

    def close(self) -> None:
        for panel in (self._problems, self._stats):
            if panel:
                panel.shut_down()
