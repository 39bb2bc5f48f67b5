"""Says what the colours stand for, when they are not those of the types."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from gedi.ui import theme
from gedi.ui.widgets import draw_swatch

_MARGIN = 8


def draw_legend(painter: QPainter, title: str, entries: list[tuple[str, str]]) -> None:
    metrics = painter.fontMetrics()
    line, texts = metrics.height() + 2, [title, *(text for _, text in entries)]
    width = max(map(metrics.horizontalAdvance, texts)) + 18 + 2 * _MARGIN
    card = QRect(_MARGIN, _MARGIN, width, line * len(texts) + _MARGIN)
    painter.fillRect(card.adjusted(-1, -1, 1, 1), theme.colour(theme.Role.Mid))
    painter.fillRect(card, theme.colour(theme.Role.Base))
    for at, (colour, text) in enumerate([("", title), *entries]):
        row = QRect(card.x() + _MARGIN, card.y() + _MARGIN // 2 + at * line, width, line)
        if colour:
            draw_swatch(painter, row, colour)
        painter.setPen(theme.colour(theme.Role.Text if colour else theme.Role.PlaceholderText))
        painter.drawText(
            row.adjusted(18 * bool(at), 0, 0, 0),
            Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine,
            text,
        )
