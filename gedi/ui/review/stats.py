"""Counts over the collection, as bar plots."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gedi.errors import GediError, counted
from gedi.review.stats import Stats
from gedi.ui import theme
from gedi.ui.host import Host
from gedi.ui.panels.rows import MUTED, RIGHT, Rows
from gedi.ui.session import Session
from gedi.ui.widgets import button, closing_cross, column_of, plain_label, row_of


class StatsPanel(QWidget):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__()
        self._session, self._host = session, Host(self)
        self.plots = Plots(session, canvas)
        self.message = plain_label(role=MUTED)
        self.message.setWordWrap(True)
        self.again = button("Count Again", lambda: self._stop() if self.busy else self.count())
        cross = closing_cross(self, "Close the statistics")
        column_of(self, row_of(self.message, self.again, cross, stretch=self.message), self.plots)
        self._host.busy_changed.connect(
            lambda: self.again.setText("Stop" if self.busy else "Count Again")
        )
        self._host.progressed.connect(
            lambda done, total: self.message.setText(f"Counting… {done / total:.0%}")
        )
        self._host.failed.connect(lambda message, _: self.message.setText(message))
        session.collection_changed.connect(self.count)
        session.edited.connect(self._note_edit)

    @property
    def busy(self) -> bool:
        return self._host.busy

    def sizeHint(self) -> QSize:
        return QSize(270, 400)

    def showEvent(self, event: object) -> None:
        self.count()

    def count(self) -> None:
        if not self.isVisible():
            return
        if self.busy:
            self._host.stop()
        try:
            self._session.save_for("the statistics")
        except GediError as error:
            self.message.setText(str(error))
            return
        assert self._session.collection
        recipe = self._session.collection.recipe
        self.message.setText("Counting…")
        self._host.call(
            "live.surveys.stats", recipe, done=self._end, progress=True, part=self.plots.show_stats
        )

    def shut_down(self) -> None:
        self._host.stop()

    def _note_edit(self) -> None:
        if not self.busy:
            self.message.setText("There have been edits since this count.")

    def _stop(self) -> None:
        self._host.stop()
        self.message.setText(f"Stopped after {self.plots.stats.headline}.")

    def _end(self, _: object) -> None:
        stats = self.plots.stats
        failed = f" {counted(len(stats.failures), 'file')} could not be read." * stats.failed
        self.message.setText(f"{stats.headline}.{failed}")


class Plots(Rows):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__("statistics", canvas, canvas.fontMetrics().height() + 5)
        self.stats = Stats()
        self._session = session
        self._rows: list[tuple[str, int | None, float, QColor]] = []  # a title has no count

    def show_stats(self, stats: Stats) -> None:
        self.stats, self._rows, accent = stats, [], theme.colour(theme.Role.Accent)
        for number, (title, bars) in enumerate(stats.plots()):
            most = max([1, *(count for _, count in bars)])
            self._rows.append((title, None, 0, accent))
            for name, count in bars:
                colour = (
                    QColor(self._session.types[name].colour)
                    if not number
                    else theme.STATUS_COLOURS.get(name, accent)
                )
                self._rows.append((" ".join(name.split()), count, count / most, colour))
        self.set_count(len(self._rows))

    def text(self, row: int, column: int) -> str:
        name, count, _, _ = self._rows[row]
        return name if count is None else f"{name}: {count:,}"

    def paint_cell(self, painter: QPainter, rect: QRect, row: int, column: int) -> None:
        name, count, share, colour = self._rows[row]
        if count is None:
            painter.save()
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            self.write(painter, rect.adjusted(0, 3, 0, 0), name)
            painter.restore()
        else:
            width = max(bool(count), round(share * rect.width()))
            painter.fillRect(
                rect.x(), rect.y() + 1, width, rect.height() - 2, theme.faded(colour, 90)
            )
            self.write(painter, rect.adjusted(4, 0, -55, 0), name)
            self.write(painter, rect.adjusted(0, 0, -4, 0), f"{count:,}", align=RIGHT)
