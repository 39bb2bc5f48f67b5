"""Names each zone's type in a tag beside it, where the tag covers neither ink nor another zone."""

import weakref

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from gedi.imaging.pyramid import Pyramid
from gedi.model.shapes import Shape, solid
from gedi.model.zone import Key, Zone
from gedi.ui.canvas.drawing import TAG_HEIGHT, draw_tag
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session

_CROWD = 400  # zones in view, past which no tag has room worth looking for
_MOST_TAGS = 60


class LabelLayer:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Places take a while to find. They count from the page's origin, so a scroll moves none.
        self._places: dict[Key, tuple[Zone, list[QRect]]] = {}
        self._blank: dict[tuple[int, int, int], bool] = {}
        self._found_for: object = None

    def draw(self, painter: QPainter, view: Viewport) -> None:
        session, page, metrics = self._session, self._session.page, painter.fontMetrics()
        keys = page.touching(view.visible)
        keys = keys[session.types.shown(page)[keys]]
        if not 0 < len(keys) <= _CROWD:
            return
        rows = page.rows[keys]
        corners = view.points_on_widget(rows["edges"].reshape(-1, 2)).reshape(-1, 2, 2)
        (left, top), (right, bottom) = corners.min(axis=1).T, corners.max(axis=1).T
        widths = np.array([tag_width(metrics, name) for name in page.type_names])
        candidates = np.flatnonzero((widths[rows["type"]] <= right - left) & (rows["parent"] < 0))
        if not 0 < len(candidates) <= _MOST_TAGS:
            return
        state, origin = view.state, view.to_widget(0, 0).toPoint()
        pyramid = session.pictures.pyramid  # held weakly, or a large page would outlast its turn
        found_for = state.scale, state.turn, state.aspect, pyramid and weakref.ref(pyramid)
        if found_for != self._found_for:
            self._found_for, self._places, self._blank = found_for, {}, {}
        tagged = keys[candidates].tolist()
        places = [self._places_of(key, metrics, view, origin) for key in tagged]
        coordinates = [[rect.translated(origin).getCoords() for rect in both] for both in places]
        x, y, end, foot = np.array(coordinates).T[..., None]
        foot[1] += TAG_HEIGHT  # below a zone, a tag must leave room for that of the next one down
        covered = (left < end) & (right > x) & (top < foot) & (bottom > y + 1)
        covered[:, np.arange(len(tagged)), candidates] = False
        for key, both, taken in zip(tagged, places, covered.any(axis=2).T.tolist(), strict=True):
            for rect, is_taken in zip(both, taken, strict=True):
                if not is_taken and self._is_blank(view, rect, origin):
                    colour = QColor(session.colouring.colour_of(page, key))
                    draw_tag(painter, QRectF(rect.translated(origin)), page[key].type, colour)
                    break

    def _places_of(
        self, key: Key, metrics: QFontMetrics, view: Viewport, origin: QPoint
    ) -> list[QRect]:
        zone = self._session.page[key]
        if key not in self._places or self._places[key][0] is not zone:
            places = tag_places(metrics, view, zone.shape, zone.type)
            self._places[key] = zone, [place.translated(-origin) for place in places]
        return self._places[key][1]

    def _is_blank(self, view: Viewport, rect: QRect, origin: QPoint) -> bool:
        if (place := (rect.x(), rect.y(), rect.width())) not in self._blank:
            pyramid = self._session.pictures.pyramid
            self._blank[place] = is_blank(pyramid, view, rect.translated(origin))
        return self._blank[place]


def tag_width(metrics: QFontMetrics, text: str) -> int:
    return metrics.horizontalAdvance(text) + 8


def tag_places(metrics: QFontMetrics, view: Viewport, shape: Shape, text: str) -> list[QRect]:
    """On top of a shape's highest point, and under its lowest."""
    width = tag_width(metrics, text)
    xs, ys = view.points_on_widget(shape.outline).T
    around, places = view.rect_of(solid(shape).bounds), []
    for y, offset in ((around.top(), -TAG_HEIGHT), (around.bottom(), 0)):
        last = around.right() - width
        x = max(around.left(), xs[abs(ys - y) <= 4].min(initial=last))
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
