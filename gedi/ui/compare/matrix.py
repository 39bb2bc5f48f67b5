"""The confusion matrix of the collection. A cell leads to its zones."""

from collections import Counter

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from gedi.eval.outcomes import COLOURS, DETECTED, FALSE, MATCHED, MISSED, NAMES
from gedi.eval.verdict import Confusion
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.ranking import Ranking
from gedi.ui.panels.rows import Rows
from gedi.ui.theme import faded

_CORNER = "Result \\ truth"
_NAMES_WIDTH = 118


class Matrix(Rows):
    """Results down and the truth across, as the original report has them."""

    chosen = Signal(object, object)  # the truth's type and the result's; None for no partner

    def __init__(self, comparison: Comparison, ranking: Ranking, canvas: QWidget) -> None:
        super().__init__("confusion", canvas, canvas.fontMetrics().height() + 5, (_CORNER,))
        self.truths: list[str | None] = []
        self.results: list[str | None] = []
        self._cells: Confusion = {}
        self._numbers: dict[str, int] = {}
        self._comparison, self._ranking = comparison, ranking
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(18)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.clicked.connect(lambda index: self._choose(index.row(), index.column()))
        ranking.changed.connect(self._recount)

    def sizeHint(self) -> QSize:
        return QSize(370, 260)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def text(self, row: int, column: int) -> str:
        if not column:
            return self._name(self.results[row], "MISSED")
        count = self._cells.get((self.truths[column - 1], self.results[row]), 0)
        return f"{count:,}" if count else ""

    def tip(self, row: int, column: int) -> str:
        count = self.text(row, column)
        return (
            f"{count}: {cell_title(self.truths[column - 1], self.results[row])}"
            if column and count
            else count
        )

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        text = self.text(row, column)
        if not column:
            self.write(painter, rect.adjusted(0, 0, 6, 0), text)
        elif text:
            outcome = _outcome(self.truths[column - 1], self.results[row])
            painter.fillRect(rect.adjusted(-5, 1, 5, -1), faded(COLOURS[outcome], 75))
            self.write(
                painter, rect.adjusted(-6, 0, 6, 0), text, align=Qt.AlignmentFlag.AlignCenter
            )

    def _name(self, type: str | None, otherwise: str) -> str:
        return otherwise if type is None else f"{self._numbers[type]} {type}"

    def _recount(self) -> None:
        standings = self._ranking.standings
        self._cells = (
            standings.verdict.confusion(list(self._comparison.numbers)) if standings else {}
        )
        ours, theirs = Counter[str | None](), Counter[str | None]()
        for (truth, result), count in self._cells.items():
            ours[truth] += count
            theirs[result] += count
        names = sorted((n for n in {*ours, *theirs} if n is not None), key=lambda n: (-ours[n], n))
        self._numbers = {name: number for number, name in enumerate(names, 1)}
        self.truths, self.results = ([*filter(side.get, names), None] for side in (ours, theirs))
        self._fit()

    def _fit(self) -> None:
        """Rows and columns give way, as far as they stay legible, before it has to scroll."""
        self._head()
        self.set_count(len(self.results) if self._cells else 0)
        line, room = self.fontMetrics().height(), self.height() - self.horizontalHeader().height()
        height = min(max(room // max(1, self.count), line - 2), line + 5)
        self.verticalHeader().setDefaultSectionSize(height)

    def _head(self) -> None:
        """The columns bear the types' names if there is room, and else only their numbers."""
        advance, types = self.fontMetrics().horizontalAdvance, self.truths[:-1]
        last, bar = advance("FALSE") + 12, self.verticalScrollBar().sizeHint().width()
        share = (self.width() - bar - _NAMES_WIDTH - last) // max(1, len(types))
        width = min(max(share, advance(f"{max(self._cells.values(), default=0):,}") + 4, 18), 130)
        titles = [self._name(name, "") for name in types]
        titles = titles if share > advance("1 Name") else [title.split()[0] for title in titles]
        if (headings := (_CORNER, *titles, "FALSE")) != self.headings:
            self.set_headings(headings)
        for column, size in enumerate([_NAMES_WIDTH, *[width] * len(types), last]):
            self.horizontalHeader().resizeSection(column, size)

    def _choose(self, row: int, column: int) -> None:
        if column and self.text(row, column):
            self.chosen.emit(self.truths[column - 1], self.results[row])


def cell_title(truth: str | None, result: str | None) -> str:
    outcome = _outcome(truth, result)
    return (
        f"{truth} taken for {result}"
        if outcome == DETECTED
        else f"{NAMES[outcome]} {truth or result}"
    )


def _outcome(truth: str | None, result: str | None) -> int:
    if truth is None or result is None:
        return FALSE if truth is None else MISSED
    return MATCHED if truth == result else DETECTED
