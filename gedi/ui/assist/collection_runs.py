"""Detects on all pages of a collection, and accepts or discards what waits on them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from gedi.assist.detectors import Request
from gedi.assist.table import USUAL
from gedi.errors import GediError, counted, failure_lines
from gedi.storage import ledger
from gedi.ui.assist.page_runs import plainly
from gedi.ui.host import Host

if TYPE_CHECKING:
    from gedi.scripting.batch.report import Report
    from gedi.ui.window import MainWindow

_MOST_LINES = 4  # about failures


class CollectionRuns(QObject):
    reached = Signal(object)  # a page's image, which now has proposals
    ended = Signal(str)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.host = Host(self)
        self.title = ""
        self._window, self._session = window, window.session
        self._detector, self._root = USUAL, Path()
        self.host.failed.connect(lambda message, _: self._end(plainly(self._detector, message)))
        self._session.collection_leaving.connect(self.stop)

    def detect(self, request: Request) -> None:
        """Raises GediError, as the next two do."""

        def done(outcome: tuple[int, dict[str, str]]) -> None:
            pages, failures = outcome
            waiting = f"Proposals wait on {counted(pages, 'page')}."
            self.end([waiting, *failure_lines(failures)])

        self._detector = request.name
        self.call(
            "Detecting on all pages",
            "assisting.on_collection",
            done,
            request,
            self._session.types.all,
        )

    def discard(self) -> None:
        self.call(
            "Discarding",
            "assisting.forget_all",
            lambda _: self._end("All proposals are discarded."),
        )

    def accept(self, chosen: Mapping[str, str], least: float) -> None:
        session = self._session
        session.refuse_if_read_only()
        session.refuse_if_locked()
        assert session.config
        given = session.types.all, chosen, least, session.config.path, session.saver.user
        self.call("Accepting on all pages", "assisting.plan_acceptance", self._apply, *given)

    def stop(self) -> None:
        if self.host.busy:
            self.host.stop()
            ledger.drop_dead_previews(self._root)

    def call(
        self,
        title: str,
        name: str,
        done: Callable[[Any], object],
        *given: object,
        part: Callable[[Any], object] | None = None,
    ) -> None:
        """A function under `scripting.live`. It gets the collection first; `done` calls `end`."""
        if self.host.busy:
            raise GediError(f"{self.title} is under way. Wait for it, or cancel it.")
        collection = self._window.scripter.saved_collection()
        self.title, self._root = title, collection.root
        self.host.call(
            f"live.{name}",
            collection.recipe,
            *given,
            done=done,
            progress=True,
            part=part or self.reached.emit,
        )

    def end(self, lines: list[str]) -> None:
        """With a headline, and then the failures."""
        self._end("\n".join(lines[: 1 + _MOST_LINES]))

    def _apply(self, outcome: tuple[Path, Report, dict[str, str]]) -> None:
        record, report, files = outcome
        self._end("" if files else "No page has a proposal to accept.")
        with self._window.troubles.reported():
            self._window.scripter.apply(record, bool(files))
            if report.failures:
                raise GediError("\n".join(failure_lines(report.failures)[:_MOST_LINES]))

    def _end(self, message: str) -> None:
        self.host.stop()  # with its workers' memory
        self.ended.emit(message)
