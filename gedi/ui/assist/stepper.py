"""Going through the proposals one by one, with the keyboard or by clicking them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from gedi.model.page import touching
from gedi.model.shapes import Box, edge_distances, encloses, extent
from gedi.ui.assist.review import Review
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.session import Session
from gedi.ui.tools.tool import REACH

HINT = (
    "Enter accepts, a type's key accepts as that type, Delete rejects; with Shift, not the parts. "
    "Tab skips, Esc stops."
)
_LEGIBLE = 14  # screen pixels


class Stepper(QObject):
    """A proposal is current only while no zone is selected, so a key never means two things."""

    changed = Signal()

    def __init__(self, session: Session, canvas: Canvas, review: Review) -> None:
        super().__init__(canvas)
        self.current: int | None = None
        self.stepping = False  # it goes on when there are proposals again, as on the next page
        self._session, self._canvas, self._review = session, canvas, review
        self._found: object = None  # what `current` is a number in
        self._deciding = False
        self._clicked: int | None = None
        self._keys: dict[str, Callable[[], object]] = {
            "Tab": partial(self.step, 1),
            "Shift+Tab": partial(self.step, -1),
            "Shift+Backtab": partial(self.step, -1),
            "Esc": self.stop,
        }
        for keys, decide in (
            ("Return Enter Num+Enter", self.accept),
            ("Del Backspace", self.reject),
        ):
            for key in keys.split():
                self._keys |= {key: decide, f"Shift+{key}": partial(decide, alone=True)}
        canvas.installEventFilter(self)
        canvas.clicked.connect(self._pick)
        canvas.tools.changed.connect(self.stop)
        session.selection_changed.connect(lambda: self.stop() if session.selection else None)
        session.type_picked.connect(lambda name: self.accept(as_type=name))
        review.changed.connect(self._follow)
        review.returned.connect(lambda number: self._go(number) if self.stepping else None)

    def begin(self, number: int | None = None, show: bool = True) -> None:
        if steps := self._review.steps:
            number = next(n for n in (number, self.current, steps[0]) if n is not None)
            self._canvas.tools.choose("select")
            self._session.select(())
            self._canvas.setFocus()
            self.stepping = True
            self._go(number, show)

    def stop(self) -> None:
        self.stepping = False
        self._go(None)

    def step(self, step: int) -> None:
        if self.current is None:
            self.begin()
        else:
            steps, outer = self._review.steps, self._outermost(self.current)
            self._go(steps[(steps.index(outer) + step) % len(steps)])

    def accept(self, alone: bool = False, as_type: str = "") -> None:
        self._decide(partial(self._review.accept, alone=alone, as_type=as_type))

    def reject(self, alone: bool = False) -> None:
        self._decide(partial(self._review.reject, alone=alone))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """These keys are ours, and not the menu's."""
        kind = event.type()
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        command = self._keys.get(QKeySequence(event.keyCombination()).toString())
        occupied = self._canvas.tools.current.busy or self._session.work.busy
        held_past_the_last = self.stepping and event.isAutoRepeat()
        if not command or occupied or (self.current is None and not held_past_the_last):
            return False
        event.accept()
        if kind == QEvent.Type.KeyPress:
            command()
        return True

    def _decide(self, decide: Callable[[int], object]) -> None:
        self._session.work.finish()
        if self.current is not None:
            self._deciding = True
            try:
                decide(self.current)
                self._session.work.finish()
            finally:
                self._deciding = False
            if self.current is None:
                self._canvas.fit()

    def _follow(self) -> None:
        """On to the next proposal, if the current one is open no more."""
        review, offer = self._review, self._review.offer
        found, self._found = self._found, offer and offer.found
        if not (offer and review.steps and self.stepping):
            self._go(None)
        elif found is not offer.found or self.current is None:
            self._go(review.steps[0], show=False)
        elif not review.open[self.current]:
            self._go(self._after(self.current), show=self._deciding)

    def _after(self, number: int) -> int:
        review, offer = self._review, self._review.offer
        assert offer
        if (outer := self._outermost(number)) != number:
            return outer

        def rank(n: int) -> tuple[float, int]:
            return offer.confidences[n] * review.doubtful_first, n

        return next((n for n in review.steps if rank(n) > rank(number)), review.steps[0])

    def _outermost(self, number: int) -> int:
        assert self._review.offer
        around = self._review.offer.ancestors(number)
        return next((n for n in reversed(around) if self._review.open[n]), number)

    def _go(self, number: int | None, show: bool = True) -> None:
        review = self._review
        if number is not None and not review.open[number]:
            return
        if (number is None) != (self.current is None):
            self._session.hinted.emit("" if number is None else HINT)
        self.current = number
        if number is not None and review.offer and show:
            self._bring_into_view(extent(review.offer.proposals[number].shape))
        self._canvas.update()
        self.changed.emit()

    def _bring_into_view(self, box: Box) -> None:
        """The zoom changes only when it must, so that the eye keeps its place."""
        rect, room = self._canvas.view.rect_of(box), QRectF(self._canvas.rect())
        fits = rect.width() <= room.width() and rect.height() <= room.height()
        legible = min(rect.width(), rect.height()) >= _LEGIBLE or self._canvas.view.scale >= 1
        self._canvas.reveal(box, below=30) if fits and legible else self._canvas.frame(box)

    def _pick(self, x: float, y: float) -> None:
        """The smallest first. A further click takes the one around it, or else leaves the zone."""
        session, offer, reach = self._session, self._review.offer, REACH / self._canvas.view.scale
        if not offer or len(session.selection) > 1:
            return
        near = touching(offer.edges, Box(x, y, 0, 0).grown(reach))
        most = min(
            (session.page[key].shape.bounds.area for key in session.selection), default=np.inf
        )
        ranked = []
        for number in near[self._review.open[near]].tolist():
            shape = offer.proposals[number].shape
            inside = encloses(shape.outline, x, y)
            hit = inside or edge_distances(shape.outline, (x, y)).min() <= reach
            if hit and shape.bounds.area < most:
                ranked.append((not inside, shape.bounds.area, -number))
        under = [-negated for _, _, negated in sorted(ranked)]
        again = self._clicked in under and (session.selection or self._clicked == self.current)
        later = under[under.index(self._clicked or 0) + 1 :] if again else under
        self._clicked = next(iter(later or ([] if session.selection else under)), None)
        self.stop() if self._clicked is None else self.begin(self._clicked, show=False)
