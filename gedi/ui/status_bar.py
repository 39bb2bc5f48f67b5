"""The line at the bottom: a hint or a message, the pointer, the zoom, and whether all is saved."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from gedi.ui import theme
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.widgets import button

_FIRST_STEPS = "Press R and drag to draw a zone, or Ctrl+U to detect them. ? lists the keys."


class StatusBar(QStatusBar):
    def __init__(self, session: Session, canvas: Canvas, index: PageIndex) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._canvas, self._index = session, canvas, index
        self.hint = _Hint(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.addWidget(self.hint, 1)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(140, 12)
        self.cancel = button("Cancel", session.work.cancel)
        self.cancel.setFixedHeight(self.fontMetrics().height() + 2)
        self.lock = QLabel("Geometry locked", indent=6)
        for widget in (self.progress, self.cancel, self.lock):
            self.addPermanentWidget(widget)
            widget.hide()
        self._other_hint = ""
        self.pointer = self._cell("00000, 00000")
        self.zoom = self._cell("0000%")
        self.place = self._cell("Page 00,000 of 00,000")
        self.saved = self._cell("Read-only")
        self._passing = QTimer(self, singleShot=True, interval=4000)
        self._passing.timeout.connect(self._show_hint)
        session.said.connect(self._say)
        session.hinted.connect(self._use_hint)
        session.work.changed.connect(self._show_work)
        for signal in (session.types.changed, session.page_changed, session.edited):
            signal.connect(lambda: None if self._passing.isActive() else self._show_hint())
        canvas.tools.changed.connect(self._show_hint)
        session.mode_changed.connect(self._show_hint)
        canvas.pointer_moved.connect(self._show_pointer)
        canvas.view_changed.connect(self._show_view)
        index.renumbered.connect(self._show_view)
        for signal in (session.saver.changed, session.mode_changed, session.page_changed):
            signal.connect(self._show_saved)
        self._show_hint()

    def _cell(self, widest: str) -> QLabel:
        """Of a fixed size, so that new text does not lay the window out again."""
        label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        label.setFixedSize(self.fontMetrics().size(0, widest) + QSize(12, 2))
        self.addPermanentWidget(label)
        return label

    def _say(self, text: str) -> None:
        self.hint.setForegroundRole(theme.Role.WindowText)
        self.hint.setText(text)
        self._passing.start()

    def _show_hint(self) -> None:
        self.hint.setForegroundRole(theme.Role.PlaceholderText)
        tools = self._canvas.tools
        hint = tools.current.hint
        if tools.name == "select" and not tools.is_usable("rectangle"):
            hint = "Click a zone to select it."
        elif tools.name == "select" and not self._session.page:
            hint = _FIRST_STEPS
        self.hint.setText(self._other_hint or hint)
        self.lock.setVisible(self._session.options["geometry_locked"])

    def _use_hint(self, hint: str) -> None:
        self._other_hint = hint
        self._show_hint()

    def _show_work(self) -> None:
        work = self._session.work
        if work.busy:
            self._say(f"{work.title}…")
            self.progress.setRange(0, max(work.total, work.done + 1) * bool(work.done))
            self.progress.setValue(work.done)
        elif self.hint.text() == f"{work.title}…":
            self._show_hint()
        self.progress.setVisible(work.busy)
        self.cancel.setVisible(work.busy)

    def _show_pointer(self, x: float, y: float) -> None:
        width, height = self._session.size
        self.pointer.setText(f"{int(x)}, {int(y)}" if 0 <= x < width and 0 <= y < height else "")

    def _show_view(self) -> None:
        self.zoom.setText(f"{self._canvas.view.zoom:.0%}")
        if self._session.collection:
            self.place.setText(f"Page {self._index.current + 1:,} of {len(self._index):,}")

    def _show_saved(self) -> None:
        saver = self._session.saver
        if self._session.read_only:
            self.saved.setText("Read-only")
        elif saver.failures:
            self.saved.setText("Not saved")
        else:
            self.saved.setText("Saving…" if saver.unsaved else "Saved")


class _Hint(QLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.rect().adjusted(6, 0, 0, 0)
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, text)
