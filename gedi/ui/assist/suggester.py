"""Suggests a type for the zone that was just drawn."""

from PySide6.QtCore import QObject, Signal

from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.proposals import LIKELY
from gedi.assist.table import LEARNED, TYPER
from gedi.ui.assist.choices import Choices
from gedi.ui.assist.page_runs import PageRuns
from gedi.ui.commands import retype_selection
from gedi.ui.session import Session


class Suggester(QObject):
    changed = Signal()

    def __init__(self, session: Session, choices: Choices) -> None:
        super().__init__(session)
        self.runs, self.active = PageRuns(self), False
        self.type, self.chance = "", 0.0
        self._session, self._choices = session, choices
        session.selection_changed.connect(self._ask)
        session.page_changed.connect(self._ask)

    def take(self) -> None:
        if retype_selection(self._session, self.type):
            self._show("", 0)

    def _ask(self) -> None:
        session, model = self._session, self._choices.own_model
        self.runs.abandon()
        self._show("", 0)
        if self.active and session.just_drawn and session.image and model.is_file():
            request = Request(TYPER, LEARNED, model)
            search = Search.of(request, session.page, session.types.all, session.selection)
            self.runs.run(session.image, search, False, self._hear)

    def _hear(self, found: Found) -> None:
        session = self._session
        drawn = {session.page[key].type for key in session.selection}
        for name, _, chance, *_ in found.proposals[:1]:
            if chance >= LIKELY and name not in drawn:
                self._show(name, chance)

    def _show(self, name: str, chance: float) -> None:
        if (name, chance) != (self.type, self.chance):
            self.type, self.chance = name, chance
            self.changed.emit()
