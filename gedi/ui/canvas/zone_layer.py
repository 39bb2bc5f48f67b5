"""Draws the zones at rest, and the selection."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPainter

from gedi.model.notation import baseline_of
from gedi.model.page import Keys, Page
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Pixels
from gedi.model.types import distinct_colour
from gedi.model.zone import BASELINE, Key
from gedi.ui.canvas.drawing import (
    Segments,
    draw_outline,
    draw_segments,
    fill_boxes,
    tint,
    zone_segments,
)
from gedi.ui.canvas.label_layer import draw_labels
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session
from gedi.ui.theme import faded

_FEW = 60  # zones on a page, up to which outlines are bolder
_MANY = 1500  # from which they are hairlines
_FEW_SELECTED = 100  # up to which each has a bold outline
_BASELINE = "#e5484d"
_HIGHLIGHTER = QColor(255, 200, 0, 70)


def region_colour(key: Key) -> QColor:
    return QColor(distinct_colour(key))


class Look(NamedTuple):
    """How resting outlines are drawn. It holds for the whole page."""

    width: float
    alpha: int


def look_for(page: Page, view: Viewport) -> Look:
    if len(page) <= _FEW:
        return Look(1.4, 255)
    # Around words that are small on screen, a full outline would outweigh the letters.
    edges = page.rows["edges"]
    small = np.nanmedian(edges[:, 3] - edges[:, 1]) * view.zoom < 14
    return Look(1 if len(page) < _MANY else 0, 110 if small else 210)


class ZoneLayer:
    """What the canvas shows of the zones. The compare view has another."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, painter: QPainter, view: Viewport, part: Box, look: Look) -> None:
        """Into the backdrop."""
        draw_zones(
            painter, view, self._session, part, look, self._session.types.shown(self._session.page)
        )

    def draw_over(self, painter: QPainter, view: Viewport, labels: bool) -> None:
        """On top of it, for each frame."""
        if labels:
            draw_labels(painter, view, self._session)


def draw_zones(
    painter: QPainter, view: Viewport, session: Session, part: Box, look: Look, shown: Mask
) -> None:
    page = session.page
    keys = page.touching(part.grown(3 / view.scale))
    keys = keys[shown[keys]]
    selected = np.zeros(page.unused_key, bool)
    selected[list(session.selection)] = True
    inked = page.rows["ink"][keys]
    for key in keys[inked].tolist():
        shape = page[key].shape
        assert isinstance(shape, Pixels)
        tint(painter, view, shape.runs, region_colour(key), part, 110 if selected[key] else 45)
    resting = ~selected[keys]
    _outlines(painter, view, session, keys[resting & inked], min(look.width, 1), alpha=90)
    _outlines(painter, view, session, keys[resting & ~inked], *look)
    _baselines(painter, view, session, keys[page.rows["baseline"][keys]], look)
    chosen = keys[selected[keys]]
    if len(session.selection) > 1:  # among many, a bolder outline alone does not stand out
        fill_boxes(painter, view, page.rows["edges"][chosen], _HIGHLIGHTER)
    if len(session.selection) <= _FEW_SELECTED:
        for key in chosen.tolist():
            zone = page[key]
            colour, fill = (
                QColor(session.types[zone.type].colour),
                0 if page.rows["ink"][key] or len(session.selection) > 1 else 30,
            )
            draw_outline(painter, view, zone.shape.outline, colour, 2, fill)
    else:
        _outlines(painter, view, session, chosen, 0)


def _baselines(painter: QPainter, view: Viewport, session: Session, keys: Keys, look: Look) -> None:
    lines = [_baseline_segments(session.page[key].attributes[BASELINE]) for key in keys.tolist()]
    if lines:
        draw_segments(
            painter, view, np.concatenate(lines), faded(_BASELINE, look.alpha), min(look.width, 1)
        )


@lru_cache(maxsize=20_000)
def _baseline_segments(text: str) -> Segments:
    points = baseline_of({BASELINE: text})
    return np.empty((0, 4)) if points is None else np.hstack([points[:-1], points[1:]])


def _outlines(
    painter: QPainter, view: Viewport, session: Session, keys: Keys, width: float, alpha: int = 255
) -> None:
    page = session.page
    numbers = page.rows["type"][keys]
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        colour = faded(session.types[page.type_names[number]].colour, alpha)
        upright, others = zone_segments(page, keys[numbers == number])
        draw_segments(painter, view, upright, colour, width, smooth=False)
        draw_segments(painter, view, others, colour, width if len(others) < 2000 else 0)
