"""Draws the reading order as numbered arrows."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gedi.model.page import Keys, Page
from gedi.model.shapes import Points
from gedi.ui.canvas.drawing import Segments, draw_segments, draw_tag
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session
from gedi.ui.theme import faded

_LEGIBLE = 150  # zones in view, past which only the lines are drawn
_BADGE = 9  # radius
_COLOURS = ("#c2255c", "#0b7285", "#5f3dc4", "#2b8a3e", "#d9480f")


def chain_colour(number: int) -> QColor:
    return QColor(_COLOURS[number % len(_COLOURS)])


def centres(page: Page, keys: Keys | list[int]) -> Points:
    edges = page.rows["edges"][keys]
    return np.asarray((edges[:, :2] + edges[:, 2:]) / 2)


def arrows(starts: Points, ends: Points, scale: float) -> Segments:
    """Shafts and heads that stop short of the badges."""
    lengths = np.hypot(*(ends - starts).T)[:, None]
    along = (ends - starts) / np.maximum(lengths, 1e-9) / scale
    across = along[:, ::-1] * (1, -1)
    tips = ends - along * np.minimum(_BADGE + 2, lengths * scale / 2)
    wings = [np.hstack([tips - 8 * along + side * across, tips]) for side in (-4, 4)]
    return np.concatenate([np.hstack([starts, tips]), *wings])


def draw_order(painter: QPainter, view: Viewport, session: Session) -> None:
    page = session.page
    keys, numbers = page.order.keys, page.order.chain_numbers
    shown = session.types.shown(page)[keys]
    keys, numbers = keys[shown], numbers[shown]
    points = centres(page, keys)
    in_view = np.isin(keys, page.touching(view.visible))
    legible = in_view.sum() <= _LEGIBLE
    linked = (numbers[1:] == numbers[:-1]) & (in_view[1:] | in_view[:-1])
    for shade in range(len(_COLOURS)):
        at = np.flatnonzero(linked & (numbers[1:] % len(_COLOURS) == shade))
        colour = faded(chain_colour(shade), 220)
        if legible:
            draw_segments(
                painter, view, arrows(points[at], points[at + 1], view.scale), colour, 1.5
            )
        else:
            draw_segments(painter, view, np.hstack([points[at], points[at + 1]]), colour, 0)
    for i in np.flatnonzero(in_view).tolist() if legible else ():
        text, centre = page.order.label(int(keys[i])), view.to_widget(*points[i])
        half = max(_BADGE, painter.fontMetrics().horizontalAdvance(text) / 2 + 4)
        badge = QRectF(centre.x() - half, centre.y() - _BADGE, 2 * half, 2 * _BADGE)
        draw_tag(painter, badge, text, chain_colour(int(numbers[i])), _BADGE)
