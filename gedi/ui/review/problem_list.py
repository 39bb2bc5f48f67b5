"""The rows of the problems panel."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from gedi.review.inspection import Problem
from gedi.ui import theme
from gedi.ui.panels.rows import MUTED, Rows
from gedi.ui.session import Session

ZONE, MESSAGE, FIX = range(3)


class ProblemList(Rows):
    chosen = Signal(int)
    fix_wanted = Signal(int)

    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(
            "problems", canvas, canvas.fontMetrics().height() + 6, ("Zone", "Problem", "Fix")
        )
        self.problems: Sequence[Problem] = ()
        self.current: int | None = None
        self.moved_up = False  # the one gone to is cured, and the next has taken its row
        self._session = session
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.hide()
        header.setStretchLastSection(False)
        header.resizeSection(ZONE, 24 * digit)
        header.resizeSection(FIX, 19 * digit)
        header.setSectionResizeMode(MESSAGE, QHeaderView.ResizeMode.Stretch)

    def show_problems(self, problems: Sequence[Problem]) -> None:
        if self.current is not None:
            was = self.problems[self.current]
            rows = [
                at
                for at, now in enumerate(problems)
                if (now.rule, now.key, now.box) == (was.rule, was.key, was.box)
            ]
            self.moved_up = self.moved_up or not rows
            self.current = (
                rows[0] if rows else min(self.current, len(problems) - 1) if problems else None
            )
        self.problems = problems
        self.set_count(len(problems))

    def choose(self, row: int) -> None:
        self.current, self.moved_up = row, False
        self.reveal(row)
        self.viewport().update()

    def text(self, row: int, column: int) -> str:
        message, key, _, fix, *_ = self.problems[row]
        if column == ZONE:
            zone = None if key is None else self._session.page.get(key)
            return f"{zone.type} {zone.id}" if zone else "Page"
        return message if column == MESSAGE else fix.title if fix else ""

    def is_highlighted(self, row: int) -> bool:
        return row == self.current and not self.moved_up

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        problem, text = self.problems[row], self.text(row, column)
        if column == ZONE:
            calm = theme.CAUTION if problem.rule == "comment" else theme.colour(theme.Role.Mid)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.DANGER if problem.fault else calm)
            painter.drawEllipse(QRectF(rect.x(), rect.center().y() - 3.5, 9, 9))
            self.write(painter, rect.adjusted(16, 0, 0, 0), text, MUTED)
        else:
            self.write(painter, rect, text, theme.Role.Accent if column == FIX else theme.Role.Text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (row := self.rowAt(at.y())) >= 0:
            self.chosen.emit(row)
            if self.columnAt(at.x()) == FIX and self.problems[row].fix:
                self.fix_wanted.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click must not fix the problem that has moved into the row."""
