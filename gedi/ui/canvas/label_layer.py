"""Names each zone's type in a tag beside it, where the tag covers neither ink nor another zone."""

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from gedi.imaging.pyramid import Pyramid
from gedi.model.shapes import Shape
from gedi.ui.canvas.drawing import TAG_HEIGHT, draw_tag
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session

_CROWD = 400  # zones in view, past which no tag has room worth looking for
_MOST_TAGS = 60


def draw_labels(painter: QPainter, view: Viewport, session: Session) -> None:
    page = session.page
    keys = page.touching(view.visible)
    keys = keys[session.types.shown(page)[keys]]
    if not 0 < len(keys) <= _CROWD:
        return
    corners = view.points_on_widget(page.rows["edges"][keys].reshape(-1, 2)).reshape(-1, 2, 2)
    (left, top), (right, bottom) = corners.min(axis=1).T, corners.max(axis=1).T
    widths = np.array([tag_width(painter.fontMetrics(), name) for name in page.type_names])
    wide_enough = widths[page.rows["type"][keys]] <= right - left
    candidates = np.flatnonzero(wide_enough & (page.rows["parent"][keys] < 0))
    for i in candidates.tolist() if len(candidates) <= _MOST_TAGS else ():
        zone = page[int(keys[i])]
        above, below = tag_places(painter.fontMetrics(), view, zone.shape, zone.type)
        # Below a zone, a tag must leave room for that of the next one down.
        for rect, spare in ((above, 0), (below, TAG_HEIGHT)):
            x, y, end, foot = rect.left(), rect.top(), rect.right(), rect.bottom() + spare
            covered = (left < end) & (right > x) & (top < foot) & (bottom > y + 1)
            covered[i] = False
            if not covered.any() and is_blank(session.pictures.pyramid, view, rect):
                draw_tag(
                    painter,
                    QRectF(rect),
                    zone.type,
                    QColor(session.colouring.colour_of(page, int(keys[i]))),
                )
                break


def tag_width(metrics: QFontMetrics, text: str) -> int:
    return metrics.horizontalAdvance(text) + 8


def tag_places(metrics: QFontMetrics, view: Viewport, shape: Shape, text: str) -> list[QRect]:
    """On top of a shape's highest point, and under its lowest."""
    width = tag_width(metrics, text)
    xs, ys = view.points_on_widget(shape.outline).T
    places = []
    for y, offset in ((ys.min(), -TAG_HEIGHT), (ys.max(), 0)):
        x = max(xs.min(), min(xs[abs(ys - y) <= 4].min(), xs.max() - width))
        places.append(QRect(round(x), round(y) + offset, width, TAG_HEIGHT))
    return places


def is_blank(pyramid: Pyramid | None, view: Viewport, rect: QRect) -> bool:
    if pyramid is None:
        return True
    level = pyramid.level_for(view.zoom)
    window = view.box_of(rect.adjusted(0, 1, 0, -1)).window
    left, top, right, bottom = (max(0, edge >> level) for edge in window)
    patch = pyramid.levels[level][top:bottom, left:right]
    return not patch.size or bool(np.count_nonzero(patch < 0.6 * patch.max()) < 0.02 * patch.size)
