"""Moves the focus: to the next error, to a page, to an example, or to what was clicked."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject

from gedi.eval.outcomes import MATCHED
from gedi.eval.scored_page import bounds_of
from gedi.eval.standings import Entry, Example, page_id
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.ranking import Ranking
from gedi.ui.session import Session
from gedi.ui.tools.tool import REACH


class Walker(QObject):
    def __init__(
        self,
        comparison: Comparison,
        ranking: Ranking,
        session: Session,
        canvas: Canvas,
        from_worst: bool,
    ) -> None:
        super().__init__(comparison)
        self._comparison, self._ranking = comparison, ranking
        self._session, self._canvas = session, canvas
        # Of the last error seen, which may be fixed by now.
        self._place: tuple[float, int] | None = None
        self._once_scored: list[Callable[[], object]] = []
        self._selecting = False
        self._start = (session.index, session.page.index) if from_worst else None
        ranking.completed.connect(self._go_to_worst)
        session.page_changed.connect(self._forget)
        session.selection_changed.connect(self._follow_selection)
        comparison.scored.connect(self._go_on)
        comparison.focus_changed.connect(self._note_place)

    def once_scored(self, action: Callable[[], object]) -> None:
        """Keys may come faster than pages are scored."""
        self._once_scored.append(action)
        self._go_on()

    def step(self, way: int) -> None:
        """To the next error or the previous one, down the list of pages."""
        self.once_scored(lambda: self._step(way))

    def turn(self, way: int) -> None:
        """To the next page of the list."""
        here = self._ranking.row
        if not self._ranking.order:
            self._session.turn(way)
        elif 0 <= (row := 0 if here is None else here + way) < len(self._ranking.order):
            self.open(self._ranking.entry(row))
        else:
            self._session.said.emit(
                f"This is the {'last' if way > 0 else 'first'} page of the list."
            )

    def open(self, entry: Entry, then: Callable[[], object] = lambda: None) -> None:
        session, document, waiting = self._session, entry.id[0], self._once_scored
        if self._comparison.page_id != entry.id:
            session.go_to(document, entry.number)
            # A file need not mention every page of its image.
            for number, image in enumerate(session.file.images if session.file else ()):
                if page_id(document, number, image) == entry.id:
                    session.go_to(document, number)
        self._once_scored = [then, *waiting]
        self._go_on()

    def show_example(self, example: Example) -> None:
        def find() -> None:
            page, findings = self._comparison.page, self._comparison.findings
            if page and findings is not None:
                roster = page.contest.truth if example.is_truth else page.contest.result
                box = example.box
                away = abs(roster.edges - (box.x, box.y, box.right, box.bottom)).sum(axis=1)
                for key in np.flatnonzero((away < 1e-3) & (roster.types >= 0))[:1].tolist():
                    self.show(
                        findings.row_of(key) if example.is_truth else findings.row_of(None, key)
                    )
            self._canvas.frame(example.box)

        self.open(example.entry, find)

    def show(self, row: int | None, move: bool = True) -> None:
        """While editing, the truth zone is selected too, so that the editor's keys work on it."""
        comparison, session = self._comparison, self._session
        page, findings = comparison.page, comparison.findings
        truth, result = findings.keys(row) if findings and row is not None else (None, None)
        picked = (
            []
            if truth is None or not (page and session.editable)
            else page.truth.words.get(truth, [truth])
        )
        self._selecting = True
        session.select(picked)
        self._selecting = False
        findings = comparison.findings  # selecting may have committed typed text
        comparison.set_focus(findings.row_of(truth, result) if findings else None)
        if move:
            self.frame_spot()

    def frame_spot(self) -> None:
        if (page := self._comparison.page) and (spot := self._comparison.spot):
            sides = zip((page.truth, page.result), spot, strict=True)
            self._canvas.frame(
                bounds_of([s for side, keys in sides for key in keys for s in side.parts[key]])
            )

    def pick(self, x: float, y: float, only_results: bool = False) -> None:
        """A click picks a result where the truth has nothing smaller."""
        comparison, session = self._comparison, self._session
        findings, results = comparison.findings, comparison.result_zones
        if not (findings and comparison.page):
            return
        firsts = {
            word: key for key, words in comparison.page.result.words.items() for word in words
        }
        under = results.under(x, y, REACH / self._canvas.view.scale)
        rows = ((key, findings.row_of(None, firsts.get(key, key))) for key in under)
        key, row = next(((key, row) for key, row in rows if row is not None), (0, None))
        ours = min((session.page[key].shape.area for key in session.selection), default=np.inf)
        left_over = row is not None and findings.keys(row)[0] is None
        smaller = left_over and not session.editable and results[key].shape.area < ours
        if only_results or not session.selection or smaller:
            self.show(row, move=False)

    def _step(self, way: int) -> None:
        ranking = self._ranking
        if self._step_on_page(way):
            return
        ranking.settle()
        here, count = ranking.row, len(ranking.order)
        start = here if here is not None else -1 if way > 0 else 0
        rows = ((start + way * n) % count for n in range(1, count + 1))
        row = next((r for r in rows if ranking.counts[ranking.order[r], MATCHED + 1 :].any()), None)
        if row is None:
            self._session.said.emit(
                "There are no errors to show."
                if ranking.complete
                else "No errors yet. Scoring goes on."
            )
            return
        if here is not None and (row - here) * way <= 0:
            ends = ("last", "first") if way > 0 else ("first", "last")
            self._session.said.emit("That was the {} error, so here is the {}.".format(*ends))
        self._place = None
        self.open(ranking.entry(row), lambda: self._step_on_page(way))

    def _go_to_worst(self) -> None:
        """Unless the user has begun to look around meanwhile."""
        session, start, self._start = self._session, self._start, None
        idle = self._comparison.focus is None and self._canvas.view.fitted and session.read_only
        if start == (session.index, session.page.index) and idle and self._ranking.order:
            self.open(self._ranking.entry(0))

    def _step_on_page(self, way: int) -> bool:
        findings = self._comparison.findings
        stops = findings.stops if findings else []
        at = 0 if way > 0 else len(stops) - 1
        if findings and self._place:
            at = (
                bisect_right(stops, self._place, key=findings.place)
                if way > 0
                else bisect_left(stops, self._place, key=findings.place) - 1
            )
        if 0 <= at < len(stops):
            self.show(stops[at])
            self._note_place()
        return 0 <= at < len(stops)

    def _note_place(self) -> None:
        findings, row = self._comparison.findings, self._comparison.focus
        if findings and row is not None and findings.outcome(row) != MATCHED:
            self._place = findings.place(row)

    def _follow_selection(self) -> None:
        page, findings, key = (
            self._comparison.page,
            self._comparison.findings,
            self._session.only_selected,
        )
        if page and findings and key is not None and not self._selecting:
            line = next((first for first, words in page.truth.words.items() if key in words), key)
            self._comparison.set_focus(findings.row_of(line))

    def _forget(self) -> None:
        self._place, self._once_scored = None, []

    def _go_on(self) -> None:
        while self._once_scored and not self._comparison.busy:
            self._once_scored.pop(0)()
