"""The labels whose type is likely to be a mistake. A click goes to one, or mends it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from gedi.assist.learning.figures import Dispute
from gedi.ui import theme
from gedi.ui.commands import retype_selection
from gedi.ui.panels.rows import MUTED, Rows
from gedi.ui.session import Session
from gedi.ui.widgets import closing_cross, column_of, plain_label, row_of

PAGE, OPINION, FIX = range(3)


class DisputesPanel(QWidget):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__()
        self.title, self.list = plain_label(), DisputeList(session, canvas)
        cross = closing_cross(self, "Close the disputed labels")
        column_of(self, row_of(self.title, cross, stretch=self.title), self.list)
        session.collection_changed.connect(lambda: self.show_disputes([], "Disputed labels"))

    def show_disputes(self, disputes: list[Dispute], title: str) -> None:
        self.title.setText(title)
        self.list.disputes, self.list.current = disputes, None
        self.list.set_count(len(disputes))


class DisputeList(Rows):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        height = canvas.fontMetrics().height() + 6
        super().__init__("disputes", canvas, height, ("Page", "Opinion", "Fix"))
        self.disputes: list[Dispute] = []
        self.current: int | None = None
        self._session, header = session, self.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def text(self, row: int, column: int) -> str:
        file, page, _, _, type, likelier, doubt = self.disputes[row]
        place = f"{file}, page {page}" if page > 1 else file
        return (place, f"{type} looks like {likelier} ({doubt:.0%})", f"Make it {likelier}")[column]

    def is_highlighted(self, row: int) -> bool:
        return row == self.current

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        role = (MUTED, theme.Role.Text, theme.Role.Accent)[column]
        self.write(painter, rect, self.text(row, column), role)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A zone is mended only once it has been seen."""
        at = event.position().toPoint()
        if (row := self.rowAt(at.y())) >= 0:
            mend = self.columnAt(at.x()) == FIX and row == self.current
            self.current = row
            if self._go_to(self.disputes[row]) and mend:
                self._mend(row)
            self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click must not mend the row that has moved up."""

    def _go_to(self, dispute: Dispute) -> bool:
        session = self._session
        if session.collection and dispute.file in session.collection.names:
            session.go_to(session.collection.names.index(dispute.file), dispute.page - 1)
            for key in session.page.touching(dispute.box).tolist():
                zone = session.page[key]
                if (zone.type, zone.shape.bounds) == (dispute.type, dispute.box):
                    session.types.reveal([zone.type])
                    session.select([key])
                    session.spotlight.emit(dispute.box)
                    return True
        session.said.emit("That zone has changed since it was checked.")
        return False

    def _mend(self, row: int) -> None:
        if retype_selection(self._session, self.disputes[row].likelier):
            del self.disputes[row]
            self.current = None
            self.set_count(len(self.disputes))
