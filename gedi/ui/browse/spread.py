"""Edits that reach into many documents, each one step to undo."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer

from gedi.errors import GediError, counted
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.storage.survey import Summary, summary_of
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.work import WAITING, Steps

_MOST_UNSAVED = 8  # each holds a journal open
_SHOW_MS = 300  # a repaint takes as long as editing ten documents


class Outcome(NamedTuple):
    """What an edit did to one document, and what to call when that is made or taken back."""

    change: Change
    show: Callable[[bool], object] = lambda made: None


Job = Callable[[Document], Outcome]


class _Step(NamedTuple):
    label: str
    outcomes: dict[int, Outcome]  # by document


class Spread:
    """Each document gets an ordinary commit, and so its journal, its save and its own undo."""

    def __init__(self, session: Session, index: PageIndex, changed: Callable[[], object]) -> None:
        self._session, self._index, self._changed = session, index, changed
        self.revisions = 0  # that it has made, in all documents
        self._stacks: dict[bool, list[_Step]] = {True: [], False: []}  # to go back, and forth
        self._unseen: dict[int, Summary] = {}  # of the documents edited since the last repaint
        self._showing = QTimer(index, singleShot=True, interval=_SHOW_MS)
        self._showing.timeout.connect(self._show)

    def clear(self) -> None:
        self._stacks = {True: [], False: []}

    def edit(self, label: str, edits: Mapping[int, Job]) -> None:
        def commit(edit: Job, document: Document) -> Outcome:
            outcome = edit(document)
            document.commit(outcome.change)
            self._stacks[False].clear()
            return outcome

        self._start(label, {at: partial(commit, edit) for at, edit in edits.items()}, made=True)

    def travel(self, back: bool) -> None:
        def move(at: int, document: Document) -> Outcome:
            outcome, stack = outcomes.pop(at), document.undo_stack if back else document.redo_stack
            if stack[-1:] != [outcome.change if back else outcome.change.inverse()]:
                raise GediError("It has been edited since.")
            document.undo() if back else document.redo()
            return outcome

        self._session.work.finish()
        if steps := [step for step in self._stacks[back] if step.outcomes]:
            label, outcomes = steps[-1]
            jobs = {at: partial(move, at) for at in outcomes}
            self._start(label, jobs, not back, "Undone: " if back else "Redone: ")
        else:
            self._session.said.emit(f"There is nothing to {'undo' if back else 'redo'} here.")

    def _start(self, label: str, jobs: Mapping[int, Job], made: bool, verb: str = "") -> None:
        """Cancelled halfway, what is done so far is the step."""
        session, step, faults = self._session, _Step(label, {}), list[str]()

        def steps() -> Steps:
            assert session.collection
            session.refuse_if_read_only()
            self._stacks[made].append(step)
            for at, job in jobs.items():
                try:
                    file = session.saver.hold(session.collection[at])
                    outcome = job(file.document)
                except GediError as error:
                    faults.append(f"{session.collection.names[at]}: {error}")
                else:
                    self.revisions += bool(outcome.change)
                    outcome.show(made)
                    step.outcomes.update({at: outcome} if outcome.change else {})
                    self._unseen[at] = summary_of(file)
                    session.saver.note_edit()
                    if not self._showing.isActive():
                        self._showing.start()
                yield from self._let_saves_catch_up()
                yield at
            if not faults:
                session.said.emit(f"{verb}{label}.")
            else:
                raise GediError(f"{counted(len(faults), 'document')} stayed as before. {faults[0]}")

        def reporting() -> Steps:
            try:
                yield from steps()
            except GeneratorExit:
                session.said.emit(
                    f"Stopped after {counted(len(step.outcomes), 'document')}: {verb}{label}."
                )
                raise
            finally:
                self._show()

        session.work.start(label, reporting(), len(jobs))

    def _show(self) -> None:
        self._showing.stop()
        unseen, self._unseen = self._unseen, {}
        self._index.take(unseen)
        self._changed()

    def _let_saves_catch_up(self) -> Steps:
        saver = self._session.saver
        while len(saver.unsaved) - len(saver.failures) >= _MOST_UNSAVED:
            if self._session.work.hurried:
                saver.save_now()
            saver.save_in_background()  # which also lets go of those that are saved
            yield WAITING
