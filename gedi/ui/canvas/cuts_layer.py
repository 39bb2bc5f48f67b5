"""Draws a zone's cells, each with its token over it."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi.model import cuts
from gedi.model.zone import CUTS, Zone
from gedi.ui.canvas.drawing import Segments, draw_outline, draw_segments
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.theme import ACCENT, faded

_MOST_CELLS = 300
_TEXT, _SMALLEST_TEXT = 17, 9  # pixels
_CROWDED = QColor("#b35900")  # a cell with more than its one token, or with none


def cut_segments(zone: Zone) -> Segments:
    return _segments(cuts.ruler_of(zone), zone.attributes.get(CUTS, ""))


@lru_cache(maxsize=20_000)
def _segments(ruler: cuts.Ruler, listed: str) -> Segments:
    first, step = ruler.across(0).ravel(), np.tile(ruler.frame.axes[int(ruler.down)], 2)
    offsets = [cut for cut in cuts.cuts_in(listed) if 0 < cut < ruler.length]
    return np.asarray(first + np.array(offsets)[:, None] * step).reshape(-1, 4)


def draw_cells(painter: QPainter, view: Viewport, zone: Zone) -> None:
    ruler, font = cuts.ruler_of(zone), painter.font()
    painter.save()
    font.setBold(False)
    for at, (cell, text) in enumerate(cuts.told_cells(zone)[:_MOST_CELLS]):
        outline = ruler.band(cell.start, cell.end).outline
        if at % 2:
            draw_outline(painter, view, outline, faded(ACCENT, 0), 0, fill=26)
        corners = view.points_on_widget(outline)
        (left, top), (right, _) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        if text and right > 0 and left < view.size.width():
            font.setPixelSize(_TEXT)
            painter.setFont(font)
            squeeze = (right - left - 3) / max(1, painter.fontMetrics().horizontalAdvance(text))
            font.setPixelSize(int(np.clip(_TEXT * squeeze, _SMALLEST_TEXT, _TEXT)))
            painter.setFont(font)
            tag = QRectF(QPointF(left + 0.5, top - 1.6 * _TEXT), QPointF(right - 0.5, top - 1))
            tag.translate(0, 1.6 * _TEXT * ruler.down)
            painter.fillRect(
                tag,
                faded(ACCENT if len(cell.tokens) == 1 else _CROWDED, 150 if ruler.down else 235),
            )
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, " ".join(text.split()))
    painter.restore()
    draw_segments(painter, view, cut_segments(zone), ACCENT, 1.5)
