"""The proposals on the open page, and the user's decisions on them."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from gedi.assist.acceptance import Acceptance
from gedi.assist.found import Found
from gedi.assist.offer import Offer
from gedi.assist.proposals import LIKELY
from gedi.errors import GediError, counted
from gedi.model.runs import Mask
from gedi.parallel.garbage import without_collection
from gedi.storage.journaled_file import JournaledFile
from gedi.ui.assist import rejecting
from gedi.ui.assist.choices import Choices
from gedi.ui.session import Session
from gedi.ui.work import Steps


class Review(QObject):
    changed = Signal()
    returned = Signal(int)  # Undo has brought this proposal back

    def __init__(self, session: Session, choices: Choices) -> None:
        super().__init__(session)
        self.offer: Offer | None = None
        self.open: Mask = np.zeros(0, bool)
        self.steps: list[int] = []  # the outermost open proposals, in the order of stepping
        self.least, self.doubtful_first = LIKELY, False
        self._session, self._choices = session, choices
        self._undoable: list[tuple[int, list[int]]] = []  # rejected, after so many edits
        session.edited.connect(self._follow_edit)

    @without_collection()
    def show(self, found: Found | None) -> None:
        session = self._session
        session.work.finish()
        if not (found and self.offer and found is self.offer.found):
            self._undoable.clear()
        self.offer = found and Offer(found, session.page, session.types.all, self._choices.types)
        try:
            if self.offer:
                rejecting.load(session, self.offer)
        except GediError as error:
            session.refused.emit(str(error))
        self._announce()

    def map_type(self, proposed: str, own: str) -> None:
        self._choices.choose_type(proposed, own)
        self.show(self.offer.found if self.offer is not None else None)

    def set_least(self, least: float) -> None:
        self.least = least
        self._announce()

    def set_doubtful_first(self, wanted: bool) -> None:
        self.doubtful_first = wanted
        self._announce()

    # Accepting

    def accept_all(self) -> None:
        self._accept(np.flatnonzero(self.open).tolist(), {})

    def accept(self, number: int, alone: bool = False, as_type: str = "") -> None:
        """With its parts, unless `alone`. A part brings what is around it, to nest in."""
        assert self.offer
        around = [outer for outer in self.offer.ancestors(number) if self.open[outer]]
        numbers = [number] if alone else self.offer.family(number, self.open)
        self._accept([*around, *numbers], {number: as_type})

    def _accept(self, numbers: list[int], retyped: dict[int, str]) -> None:
        session, offer, count = self._session, self.offer, counted(len(numbers), "proposal")

        def steps(file: JournaledFile) -> Steps:
            assert offer
            draft = Acceptance(file.document, offer, session.types.all)
            yield from draft.accept(numbers, retyped)
            with without_collection():
                session.commit(draft, f"Accept {count}")
            session.types.reveal({draft[key].type for key in draft.keys.values()})
            session.said.emit(f"Accepted {count}.")

        if numbers:
            session.attempt(
                lambda file: session.work.start(f"Accept {count}", steps(file), len(numbers))
            )

    # Rejecting

    @property
    def can_undo_rejection(self) -> bool:
        last = self._undoable[-1][0] if self._undoable else None
        return self._session.editable and last == self._edits

    def reject(self, number: int, alone: bool = False) -> None:
        assert self.offer
        numbers = [number] if alone else self.offer.family(number, self.offer.pending)
        if self._attempt(rejecting.reject, numbers):
            self._undoable.append((self._edits, numbers))
            self._session.said.emit(f"Rejected {counted(len(numbers), 'proposal')}.")
            self.changed.emit()

    def undo_rejection(self) -> None:
        numbers = self._undoable[-1][1]
        if self._attempt(rejecting.restore, numbers):
            self._undoable.pop()
            self._session.said.emit(f"Undone: Reject {counted(len(numbers), 'proposal')}.")
            self.changed.emit()
            self.returned.emit(numbers[0])

    def restore_rejected(self) -> None:
        if self.offer and self._attempt(
            rejecting.restore, np.flatnonzero(self.offer.rejected).tolist()
        ):
            self._undoable.clear()

    def _attempt(
        self, decide: Callable[[Session, Offer, list[int]], None], numbers: list[int]
    ) -> bool:
        offer = self.offer
        assert offer
        done = self._session.attempt(lambda _: decide(self._session, offer, numbers))
        self._announce()
        return done

    # Following the page

    @property
    def _edits(self) -> int:
        return len(self._session.file.document.undo_stack) if self._session.file else 0

    def _follow_edit(self) -> None:
        session, offer, was_open = self._session, self.offer, self.open
        if not (offer and session.file):
            return
        offer.follow(session.last_change)
        try:
            rejecting.follow_deletion(session, offer)
        except GediError as error:
            session.refused.emit(str(error))
        self._announce()
        if rejecting.is_undo(session) and (back := self.open & ~was_open).any():
            self.returned.emit(int(back.argmax()))

    def _announce(self) -> None:
        if offer := self.offer:
            offer.least = self.least
        self.open = offer.open if offer else np.zeros(0, bool)
        self.steps = offer.outermost(self.doubtful_first) if offer else []
        self.changed.emit()
