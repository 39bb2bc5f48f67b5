"""The pages, from the worst."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gedi.errors import counted
from gedi.eval.figures import Figures
from gedi.eval.outcomes import COLOURS
from gedi.ui.compare.ranking import Ranking
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.session import Session


class WorstPages(Rows):
    chosen = Signal(int)

    def __init__(self, ranking: Ranking, session: Session, canvas: QWidget) -> None:
        super().__init__("worst pages", canvas, 2 * canvas.fontMetrics().height() + 14)
        self._ranking = ranking
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("00 errors 00 of 00 right") + 36)
        self.pressed.connect(lambda index: self.chosen.emit(index.row()))
        ranking.changed.connect(self._count)
        session.page_changed.connect(self._follow_page)

    def sizeHint(self) -> QSize:
        return QSize(235, 2000)

    def text(self, row: int, column: int) -> str:
        return f"{self._ranking.entry(row).name}\n{counted(self._figures(row).errors, 'error')}"

    def is_highlighted(self, row: int) -> bool:
        return row == self._ranking.row

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        ranking, figures, line = self._ranking, self._figures(row), self.fontMetrics().height()
        assert ranking.standings
        upper = QRect(rect.x(), rect.y() + 3, rect.width(), line)
        self.write(painter, upper, ranking.entry(row).name, elide=Qt.TextElideMode.ElideMiddle)
        self.write(painter, upper.translated(0, line), counted(figures.errors, "error"), MUTED)
        whole = Figures(*ranking.standings.counts[ranking.order[row]].tolist())
        rate = f"{whole.matched:,} of {whole.truth:,} right" if whole.truth else ""
        self.write(painter, upper.translated(0, line), rate, MUTED, RIGHT)
        total, before = sum(figures), 0
        for count, colour in zip(figures, COLOURS, strict=False):
            if count:
                left, right = (rect.width() * n // total for n in (before, before + count))
                painter.fillRect(
                    rect.x() + left, rect.bottom() - 7, max(1, right - left), 4, QColor(colour)
                )
                before += count

    def _figures(self, row: int) -> Figures:
        return Figures(*self._ranking.counts[self._ranking.order[row]].tolist())

    def _count(self) -> None:
        self.set_count(len(self._ranking.order))

    def _follow_page(self) -> None:
        if (row := self._ranking.row) is not None:
            self.reveal(row)
        self.viewport().update()
