"""Messages above the page, which stay until their cause is gone and never block the work."""

from collections.abc import Callable, Mapping
from enum import Enum

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QToolButton, QVBoxLayout, QWidget

from gedi.ui import theme
from gedi.ui.widgets import cross_button

_FLOATING_MS = 12_000


class Level(Enum):
    NOTE = "#2f81f7"
    WARNING = "#d29922"
    ERROR = "#e5484d"


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Banner] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)

    def put(
        self,
        topic: str,
        text: str,
        level: Level = Level.WARNING,
        buttons: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """Show a topic's one banner; empty text takes it away. Errors cannot be dismissed."""
        if old := self.shown.get(topic):
            if old.label.text() == text:
                return
            del self.shown[topic]
            old.hide()
            old.deleteLater()
        if text:
            dismiss = None if level is Level.ERROR else lambda: self.put(topic, "")
            self.shown[topic] = Banner(text, level, buttons or {}, dismiss)
            self._layout.addWidget(self.shown[topic])

    def float_over(self, page: QWidget, topic: str, text: str) -> None:
        """A note that passes by itself, and neither moves the page nor catches a click on it."""
        self.put(topic, "")
        banner = self.shown[topic] = Banner(text, Level.NOTE, {}, None)
        banner.setParent(page.parentWidget())
        banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        banner.setBackgroundRole(QPalette.ColorRole.Window)
        banner.setAutoFillBackground(True)
        banner.setGeometry(page.x(), page.y(), page.width(), banner.heightForWidth(page.width()))
        banner.show()
        QTimer.singleShot(_FLOATING_MS, banner, lambda: self.put(topic, ""))


class Banner(QWidget):
    def __init__(
        self,
        text: str,
        level: Level,
        buttons: Mapping[str, Callable[[], object]],
        dismiss: Callable[[], None] | None,
    ) -> None:
        super().__init__()
        self._level = level
        self.label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.label.setMinimumWidth(1)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 6, 6)
        layout.addWidget(self.label, 1)
        controls: list[tuple[QPushButton | QToolButton, Callable[[], object]]] = [
            (QPushButton(title), action) for title, action in buttons.items()
        ]
        if dismiss:
            cross = cross_button("Dismiss")
            controls.append((cross, dismiss))
        for button, action in controls:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, action=action: action())
            layout.addWidget(button)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.faded(self._level.value, 40))
            painter.fillRect(0, 0, 4, self.height(), theme.faded(self._level.value, 255))
