"""Small pieces that several panels use."""

import html
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import GediError
from gedi.model.status import DONE
from gedi.ui import theme


def tip(text: str) -> str:
    """Qt takes a tool tip for HTML if it looks like it, so make sure that it is."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def check_box(title: str, checked: bool) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(checked)
    return box


def choice_box(name: str, titles: Mapping[str, str], choose: Callable[[str], object]) -> QComboBox:
    """`choose` gets the value of the title that is picked."""
    box = QComboBox(minimumContentsLength=6)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    _keep_modest(box, name)
    for value, title in titles.items():
        box.addItem(title, value)
    box.activated.connect(lambda at: choose(box.itemData(at)))
    return box


def slider(name: str, low: int, high: int, value: int) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setRange(low, high)
    made.setValue(value)
    _keep_modest(made, name)
    return made


def _keep_modest(control: QWidget, name: str) -> None:
    """A click leaves the keyboard with the page, and the wheel scrolls the panel."""
    control.setAccessibleName(name)
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    control.installEventFilter(_NoWheel(control))


class _NoWheel(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if wheel := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return wheel


def cross_button(purpose: str) -> QToolButton:
    cross = QToolButton(autoRaise=True)
    cross.setIcon(theme.icon("remove", theme.Role.PlaceholderText))
    cross.setToolTip(purpose)
    cross.setAccessibleName(purpose)
    cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return cross


def closing_cross(panel: QWidget, purpose: str) -> QToolButton:
    """It hides the panel's dock."""
    cross = cross_button(purpose)
    cross.clicked.connect(lambda: (panel.parentWidget() or panel).hide())
    return cross


def draw_swatch(painter: QPainter, rect: QRect, colour: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(QRectF(rect.x(), rect.center().y() - 4.5, 11, 11), 2.5, 2.5)


def draw_status(painter: QPainter, corner: QPointF, status: str) -> None:
    """A badge on the corner of a page's picture."""
    if status in theme.STATUS_COLOURS:
        centre = corner - QPointF(4, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.STATUS_COLOURS[status])
        painter.drawEllipse(centre, 7, 7)
        painter.setPen(QPen(Qt.GlobalColor.white, 1.8, c=Qt.PenCapStyle.RoundCap))
        tick, mark = [(-3, 0, -1, 2.5), (-1, 2.5, 3.2, -2.5)], [(0, -3.5, 0, 0.5), (0, 3.4, 0, 3.5)]
        painter.drawLines(
            [QLineF(*line).translated(centre) for line in (tick if status == DONE else mark)]
        )


def plain_label(text: str = "", role: theme.Role = theme.Role.WindowText) -> QLabel:
    """It shows any text as it is, and gives way when room is short."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setForegroundRole(role)
    label.setMinimumWidth(1)
    return label


def heading(title: str, margin: int = 0) -> QLabel:
    label = QLabel(title, margin=margin, indent=1)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


def button(title: str, run: Callable[[], object]) -> QPushButton:
    """It leaves the keyboard with the page."""
    made = QPushButton(title)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.clicked.connect(lambda: run())
    return made


def row_of(*widgets: QWidget, stretch: QWidget | None = None, margin: int = 6) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(margin, margin // 2, margin, margin // 2)
    row.setSpacing(6)
    for widget in widgets:
        row.addWidget(widget, int(widget is stretch))
    return row


def column_of(holder: QWidget, *parts: QWidget | QLayout) -> QVBoxLayout:
    """With no margins. The widgets take the spare room."""
    column = QVBoxLayout(holder)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for part in parts:
        column.addLayout(part) if isinstance(part, QLayout) else column.addWidget(part, 1)
    return column


def xml_path(chosen: str) -> Path:
    """The file that a save dialog's answer means. Not every system's dialog adds the suffix."""
    path = Path(chosen if Path(chosen).suffix else f"{chosen}.xml")
    if path != Path(chosen) and path.exists():  # the dialog has not asked about this one
        raise GediError(f"{path} exists already. To replace it, give its full name.")
    return path
