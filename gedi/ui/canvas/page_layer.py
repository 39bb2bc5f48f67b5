"""Draws the scan."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi.imaging.pyramid import Pyramid
from gedi.model.shapes import Box
from gedi.ui.canvas.drawing import image_of
from gedi.ui.canvas.viewport import Viewport

_SHARP_FROM = 2  # the zoom from which each pixel is a square


def draw_page(painter: QPainter, view: Viewport, pyramid: Pyramid | None, part: Box) -> None:
    painter.fillRect(view.page_rect.adjusted(-1, -1, 1, 1), QColor(0, 0, 0, 50))
    painter.fillRect(view.page_rect, Qt.GlobalColor.white)
    if pyramid is None:
        return
    level = pyramid.level_for(view.zoom)
    pixels, step = pyramid.levels[level], 2**level
    left, top, right, bottom = (max(0, edge // step) for edge in part.grown(2 * step).window)
    if (crop := pixels[top:bottom, left:right]).size:
        target = QRectF(left * step, top * step, crop.shape[1] * step, crop.shape[0] * step)
        painter.save()
        painter.setTransform(view.transform, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, view.zoom < _SHARP_FROM)
        painter.drawImage(target, image_of(crop))
        painter.restore()
