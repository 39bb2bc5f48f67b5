"""Where to look next: the doubtful pages in the page list, and the disputed labels in a panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from gedi.assist.learning.figures import Dispute
from gedi.assist.table import LEARNED
from gedi.errors import counted
from gedi.ui.assist.choices import Choices
from gedi.ui.assist.collection_runs import CollectionRuns
from gedi.ui.assist.dispute_list import DisputesPanel

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_DISPUTES = "Disputed Labels"
_PULSE = 1500  # milliseconds between rankings, while the pages are still being analysed


class Outlook(QObject):
    def __init__(self, window: MainWindow, choices: Choices, runs: CollectionRuns) -> None:
        super().__init__(window)
        self.disputes: DisputesPanel | None = None
        self._window, self._choices, self._runs = window, choices, runs
        self._doubts: list[tuple[str, int, float]] = []
        self._pulse = QTimer(self, singleShot=True, interval=_PULSE)
        self._pulse.timeout.connect(self._rank)
        window.session.collection_leaving.connect(self._pulse.stop)

    def rank_by_doubt(self) -> None:
        def hear(page: tuple[str, int, float]) -> None:
            self._doubts.append(page)
            if not self._pulse.isActive():
                self._pulse.start()

        def done(failures: list[str]) -> None:
            self._rank()
            self._runs.end([f"Ordered {counted(len(self._doubts), 'unfinished page')}.", *failures])

        model = self._choices.own_model
        with self._window.troubles.reported():
            given = model if self._choices.method.name == LEARNED and model.is_file() else None
            self._runs.call(
                "Weighing the unfinished pages", "learning.doubts", done, given, part=hear
            )
            self._doubts = []

    def list_disputes(self) -> None:
        with self._window.troubles.reported():
            self._runs.call("Checking the types", "learning.disputes", self._show_disputes)

    def _rank(self) -> None:
        self._pulse.stop()
        collection = self._window.session.collection
        assert collection
        indexes = {name: at for at, name in enumerate(collection.names)}
        pages = sorted((p for p in self._doubts if p[0] in indexes), key=lambda page: -page[2])
        places = [(indexes[name], page) for name, page, _ in pages]
        notes = [f"{doubt:.1f}" for _, _, doubt in pages]
        self._window.pages.rank("By the corrections to expect", places, notes)

    def _show_disputes(self, outcome: tuple[list[Dispute], list[str]]) -> None:
        window, (disputes, lines) = self._window, outcome
        self._runs.end(lines)
        self.disputes = self.disputes or DisputesPanel(window.session, window.canvas)
        self.disputes.show_disputes(disputes, lines[0])
        window.docks.open(_DISPUTES, self.disputes, 170)
