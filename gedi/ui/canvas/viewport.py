"""How page pixels map to the widget: scale, turn and scroll."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QTransform

from gedi.imaging.decode import Size
from gedi.model.shapes import Box, Points

MARGIN = 16
MAX_ZOOM = 64


class ViewState(NamedTuple):
    scale: float = 1
    turn: int = 0  # degrees clockwise
    x: float = 0  # where the page's origin is
    y: float = 0
    aspect: float = 1  # a pixel's height over its width

    @property
    def transform(self) -> QTransform:
        return _transform(self)


@lru_cache(maxsize=4)  # a frame asks for it hundreds of times
def _transform(state: ViewState) -> QTransform:
    turned = QTransform().translate(state.x, state.y).rotate(state.turn)
    return turned.scale(state.scale, state.scale * state.aspect)


class Viewport:
    def __init__(self) -> None:
        self.state = ViewState()
        self.size = QSize(1, 1)
        self.page_size: Size = (1, 1)
        self.aspect = 1.0  # takes effect with the next fit
        self.density = 1.0  # device pixels to one of the widget's
        self.fitted = True

    @property
    def scale(self) -> float:
        return self.state.scale

    @property
    def zoom(self) -> float:
        """Device pixels to a page pixel."""
        return self.scale * self.density

    @property
    def transform(self) -> QTransform:
        return self.state.transform

    @property
    def page_rect(self) -> QRectF:
        return self.rect_of(Box(0, 0, *self.page_size))

    @property
    def visible(self) -> Box:
        return self.box_of(QRect(QPoint(), self.size))

    def to_page(self, point: QPointF) -> tuple[float, float]:
        mapped = self.transform.inverted()[0].map(point)
        return mapped.x(), mapped.y()

    def to_widget(self, x: float, y: float) -> QPointF:
        return self.transform.map(QPointF(x, y))

    def points_on_widget(self, points: Points) -> Points:
        t = self.transform
        matrix = np.array([[t.m11(), t.m12()], [t.m21(), t.m22()]])
        return np.asarray(points @ matrix + (t.dx(), t.dy()))

    def rect_of(self, box: Box) -> QRectF:
        return self.transform.mapRect(QRectF(*box))

    def box_of(self, rect: QRect) -> Box:
        mapped = self.transform.inverted()[0].mapRect(QRectF(rect))
        return Box(mapped.x(), mapped.y(), mapped.width(), mapped.height())

    def fit(self, turn: int | None = None) -> None:
        turn = self.state.turn if turn is None else turn
        self.state = ViewState(self._fitting_scale(turn), turn, aspect=self.aspect)
        self._shift(self._centre - self.page_rect.center())
        self.fitted = True

    def zoom_to(self, zoom: float, anchor: QPointF) -> None:
        """The point of the page under the anchor stays under it."""
        smallest = min(self._fitting_scale(self.state.turn) / 2, 1 / self.density)
        scale = min(max(zoom / self.density, smallest), MAX_ZOOM / self.density)
        held = self.to_page(anchor)
        self.state = self.state._replace(scale=scale)
        shift = anchor - self.to_widget(*held)
        self.state = self.state._replace(x=self.state.x + shift.x(), y=self.state.y + shift.y())
        self.fitted = False

    def slack(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """How far the page may move each way, on each axis."""
        rect = self.page_rect.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        across = -rect.left(), self.size.width() - rect.right()
        down = -rect.top(), self.size.height() - rect.bottom()
        if self.fitted:
            return (0, 0), (0, 0)
        return (min(0, *across), max(0, *across)), (min(0, *down), max(0, *down))

    def scroll(self, dx: float, dy: float) -> None:
        (left, right), (up, down) = self.slack()
        self._shift(QPointF(min(max(dx, left), right), min(max(dy, up), down)))

    def reveal(self, box: Box, below: int = 0) -> None:
        """Bring a box to the middle, unless it can be seen whole, with some room below it."""
        if not QRectF(QRect(QPoint(), self.size)).contains(
            self.rect_of(box.grown(1e-3)).adjusted(0, 0, 0, below)
        ):
            self._centre_on(box, below)

    def frame(self, box: Box) -> None:
        """Bring a box to the middle, zoomed so that it fills much of the view."""
        rect = self.rect_of(box.grown(1))
        room = min(
            0.8 * self.size.width() / rect.width(), 0.45 * self.size.height() / rect.height()
        )
        scale = min(self.scale * room, 1)
        if scale < 1.15 * self._fitting_scale(self.state.turn):
            self.fit()
        else:
            self.zoom_to(scale * self.density, rect.center())
            self._centre_on(box)

    @property
    def _centre(self) -> QPointF:
        return QPointF(self.size.width() / 2, self.size.height() / 2)

    def _centre_on(self, box: Box, below: int = 0) -> None:
        shift = self._centre - self.rect_of(box).center() - QPointF(0, below / 2)
        self.scroll(shift.x(), shift.y())

    def _fitting_scale(self, turn: int) -> float:
        size = self.page_size[0], self.page_size[1] * self.aspect
        width, height = size[::-1] if turn % 180 else size
        room = max(1, self.size.width() - 2 * MARGIN), max(1, self.size.height() - 2 * MARGIN)
        return min(room[0] / width, room[1] / height, MAX_ZOOM / self.density)

    def _shift(self, by: QPointF) -> None:
        """By whole device pixels, so that what is already drawn can be reused."""
        dx, dy = (round(step * self.density) / self.density for step in (by.x(), by.y()))
        self.state = self.state._replace(x=self.state.x + dx, y=self.state.y + dy)
