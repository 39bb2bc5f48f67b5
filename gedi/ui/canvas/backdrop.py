"""The page with its resting zones, kept as a pixmap and redrawn only where it changed."""

import time
from typing import Protocol

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion

from gedi.model.shapes import Box
from gedi.ui import theme
from gedi.ui.canvas.page_layer import draw_page
from gedi.ui.canvas.viewport import Viewport, ViewState
from gedi.ui.canvas.zone_layer import ZoneLayer, look_for
from gedi.ui.session import Session

_QUICK = 0.007  # seconds. A backdrop that takes longer is stretched while the user zooms.


class Underlay(Protocol):
    """What is not in the document, and is too much to draw anew for each frame."""

    def draw(self, painter: QPainter, view: Viewport, part: Box) -> None: ...
    def draw_over(self, painter: QPainter, view: Viewport) -> None: ...


class Backdrop:
    def __init__(self, session: Session, view: Viewport, layer: ZoneLayer) -> None:
        self._session, self._view, self.layer = session, view, layer
        self.proposals: Underlay | None = None
        self._pixmap = QPixmap()  # its coordinates, and those of `_stale`, are device pixels
        self._drawn: ViewState | None = None
        self._stale = QRegion()
        self._cost = 0.0
        self._look = look_for(session, view)

    def invalidate(self, box: Box | None = None) -> None:
        if box is None or self._drawn != self._view.state:
            self._drawn = None
        else:
            rect, density = self._view.rect_of(box).adjusted(-7, -7, 7, 7), self._view.density
            rect = QRectF(rect.topLeft() * density, rect.size() * density)
            self._stale += rect.intersected(QRectF(self._pixmap.rect())).toAlignedRect()

    def paint(self, painter: QPainter) -> bool:
        """Returns False if it painted a rough picture, to be invalidated once the user pauses."""
        view, drawn = self._view, self._drawn
        size = (view.size.toSizeF() * view.density).toSize()
        if size != self._pixmap.size():
            self._pixmap, drawn = QPixmap(size), None
        if drawn and drawn.scale != view.scale and self._cost > _QUICK:
            self._paint_rough(painter, drawn)
            return False
        if drawn != view.state or not self._stale.isEmpty():
            look, self._look = self._look, look_for(self._session, view)
            drawn = drawn if look == self._look else None
        if not (drawn and self._scroll_from(drawn)):
            start = time.perf_counter()
            self._redraw(self._pixmap.rect())
            self._cost = time.perf_counter() - start
        else:
            rects = list(self._stale)  # type: ignore[call-overload]
            for rect in rects if len(rects) <= 4 else [self._stale.boundingRect()]:
                self._redraw(rect)
        self._drawn, self._stale = view.state, QRegion()
        self._blit(painter)
        return True

    def _scroll_from(self, drawn: ViewState) -> bool:
        """Reuse the pixmap, if the view has only moved, and by whole pixels."""
        state, density = self._view.state, self._view.density
        dx, dy = (state.x - drawn.x) * density, (state.y - drawn.y) * density
        if drawn[:2] != state[:2] or abs(dx - round(dx)) + abs(dy - round(dy)) > 1e-3:
            return False
        whole = self._pixmap.rect()
        if abs(dx) >= whole.width() or abs(dy) >= whole.height():
            return False
        if shift := QPoint(round(dx), round(dy)):
            self._pixmap.scroll(shift.x(), shift.y(), whole)
            kept = QRegion(whole).subtracted(self._stale).translated(shift)
            self._stale = QRegion(whole).subtracted(kept)
        return True

    def _redraw(self, rect: QRect) -> None:
        view, density = self._view, self._view.density
        part = view.box_of(
            QRectF(
                rect.topLeft().toPointF() / density, rect.size().toSizeF() / density
            ).toAlignedRect()
        )
        with QPainter(self._pixmap) as painter:
            painter.setClipRect(rect)
            painter.fillRect(rect, theme.colour(theme.Role.Dark))
            painter.scale(density, density)
            if self._session.collection:
                draw_page(painter, view, self._session, part)
                self.layer.draw(painter, view, part, self._look)
                if self.proposals:
                    self.proposals.draw(painter, view, part)

    def _paint_rough(self, painter: QPainter, drawn: ViewState) -> None:
        view = self._view
        whole = QRect(QPoint(), view.size)
        stretch = drawn.transform.inverted()[0] * view.transform
        if not stretch.mapRect(whole).contains(whole):
            painter.fillRect(whole, theme.colour(theme.Role.Dark))
            draw_page(painter, view, self._session, view.visible)
        painter.save()
        painter.setTransform(stretch)
        self._blit(painter)
        painter.restore()

    def _blit(self, painter: QPainter) -> None:
        source = QRectF(self._pixmap.rect())
        painter.drawPixmap(
            QRectF(source.topLeft(), source.size() / self._view.density), self._pixmap, source
        )
