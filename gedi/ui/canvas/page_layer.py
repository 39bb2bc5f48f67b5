"""Draws the scan."""

import cv2
import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi.imaging.decode import Picture
from gedi.model.shapes import Box
from gedi.ui.canvas.drawing import image_of
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.options import Options
from gedi.ui.session import Session

_SHARP_FROM = 2  # the zoom from which each pixel is a square


def draw_page(painter: QPainter, view: Viewport, session: Session, part: Box) -> None:
    pyramid = session.pictures.displayed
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
        painter.drawImage(target, image_of(toned(crop, session.options)))
        painter.restore()


def toned(pixels: Picture, options: Options) -> Picture:
    """With the user's brightness and contrast."""
    brightness, contrast = options["brightness"] / 50, options["contrast"] / 50
    if not (brightness or contrast):
        return pixels
    # A gamma, so that faint ink darkens while the paper stays light.
    levels = np.linspace(0, 1, 256) ** (2**-brightness)
    table = (255 * ((levels - 0.5) * 2**contrast + 0.5)).clip(0, 255).round().astype(np.uint8)
    return np.asarray(cv2.LUT(pixels, table), np.uint8)
